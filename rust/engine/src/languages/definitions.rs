//! The part of a record that says how a language writes its definitions.

type Words = &'static [&'static str];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DefinitionKind {
    /// Also a component, or an arrow function bound to a name.
    Function,
    Method,
    /// A getter, a setter or an observer of a property, whose name it has.
    Accessor,
    /// A function that is a value. It has the name that it is bound to, or none.
    Literal,
    /// A class, struct, interface, trait, enum or `impl` block.
    Type,
    /// A module, a namespace or an object literal that holds functions.
    Module,
}

impl DefinitionKind {
    pub fn is_callable(self) -> bool {
        !matches!(self, DefinitionKind::Type | DefinitionKind::Module)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DefinitionStyle {
    /// A keyword, a name and a body in braces.
    Braces,
    /// As `Braces`, but a body may also follow `=` or `:` and run as far as it is indented.
    Layout,
    /// A keyword, a name and an indented body, which `end` may close.
    Indented,
    /// As `Braces`, and also `name() { ... }`.
    Shell,
    /// `(keyword name ...)`.
    Lisp,
    /// Functions have a return type in place of a keyword, as in C.
    Typed,
    /// JavaScript and TypeScript.
    Script,
}

/// A way to write a function as a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LiteralForm {
    /// This word, then parameters and a body.
    Keyword(&'static str),
    /// Parameters, this operator and a body.
    Arrow(&'static str),
    /// `(parameters) { ... }` or `(parameters) => value`.
    Parameters,
    /// `[captures](parameters) { ... }`.
    Captures,
    /// `|parameters| value`.
    Bars,
    /// `{ ... }`.
    Braces,
}

#[derive(Debug, Clone, Copy)]
pub enum Privacy {
    /// Private with one of these words in the signature.
    Marked(Words),
    /// Private without one of these words in the signature.
    Unmarked(Words),
    Underscore,
    LowerCase,
    /// Private without `export` or an assignment to `exports`.
    Exports,
}

#[derive(Debug)]
pub struct Definitions {
    pub style: DefinitionStyle,
    pub functions: Words,
    pub types: Words,
    pub modules: Words,
    /// Start a member that has no other name.
    pub self_named: Words,
    /// Start a literal that counts wherever it stands. Bound to a name at the top level, it is a function.
    pub lambdas: Words,
    /// The literals that count only where they are bound to a name.
    pub literals: &'static [LiteralForm],
    /// Come before the name of a variable or a property.
    pub declarers: Words,
    pub accessors: Words,
    /// Start code that runs when a type or a value is set up.
    pub initialisers: Words,
    /// Start a list in which `(name [parameters] ...)` is a method.
    pub implementers: Words,
    /// Start a line that belongs to the definition below it.
    pub attributes: Words,
    /// Start a line that carries a definition on, although it is not indented.
    pub continuations: Words,
    pub privacy: Privacy,
    /// A method with one of these before its body needs no instance.
    pub statics: Words,
    /// Names run on to the next space or bracket, as `valid?` and `Get-Item` do.
    pub punctuated_names: bool,
    /// The documentation is a string at the start of the body.
    pub docstrings: bool,
    /// A line that starts with `#` is for a preprocessor.
    pub directives: bool,
}

impl Definitions {
    pub(super) const BRACES: Self = Self {
        style: DefinitionStyle::Braces,
        functions: &[],
        types: &[],
        modules: &[],
        self_named: &[],
        lambdas: &[],
        literals: &[],
        declarers: &[],
        accessors: &[],
        initialisers: &[],
        implementers: &[],
        attributes: &["@"],
        continuations: &["{", "where"],
        privacy: Privacy::Marked(&["private", "protected"]),
        statics: &["static"],
        punctuated_names: false,
        docstrings: false,
        directives: false,
    };
    pub(super) const TYPED: Self = Self { style: DefinitionStyle::Typed, ..Self::BRACES };
    pub(super) const ENDED: Self =
        Self { style: DefinitionStyle::Indented, continuations: &[], punctuated_names: true, ..Self::BRACES };

    /// What a keyword defines.
    pub fn introduces(&self, word: &str) -> Option<DefinitionKind> {
        [
            (self.functions, DefinitionKind::Function),
            (self.self_named, DefinitionKind::Function),
            (self.types, DefinitionKind::Type),
            (self.modules, DefinitionKind::Module),
        ]
        .into_iter()
        .find_map(|(keywords, kind)| keywords.contains(&word).then_some(kind))
    }

    pub fn is_literal_keyword(&self, word: &str) -> bool {
        self.literals.iter().any(|form| matches!(form, LiteralForm::Keyword(keyword) if *keyword == word))
    }
}
