//! How each language writes its definitions: one row a language.

use super::Kind;
use crate::languages::Language;

type Words = &'static [&'static str];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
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

#[derive(Clone, Copy)]
pub(super) enum Privacy {
    /// Private with one of these words in the signature.
    Marked(Words),
    /// Private without one of these words in the signature.
    Unmarked(Words),
    Underscore,
    LowerCase,
    /// Private without `export` or an assignment to `exports`.
    Exports,
}

pub(super) struct Rules {
    formats: Words,
    pub style: Style,
    functions: Words,
    types: Words,
    modules: Words,
    /// Start a function that `name =` may bind.
    pub lambdas: Words,
    /// Start a line that belongs to the definition below it.
    pub attributes: Words,
    /// Start a line that carries a definition on, although it is not indented.
    pub continuations: Words,
    pub privacy: Privacy,
    /// Names run on to the next space or bracket, as `valid?` and `Get-Item` do.
    pub punctuated_names: bool,
    /// The documentation is a string at the start of the body.
    pub docstrings: bool,
}

impl Rules {
    /// What a keyword defines.
    pub fn introduces(&self, word: &str) -> Option<Kind> {
        [(self.functions, Kind::Function), (self.types, Kind::Type), (self.modules, Kind::Module)]
            .into_iter()
            .find_map(|(keywords, kind)| keywords.contains(&word).then_some(kind))
    }
}

pub(super) fn of(language: &Language) -> Option<&'static Rules> {
    ROWS.iter().find(|rules| rules.formats.contains(&language.name))
}

const BRACES: Rules = Rules {
    formats: &[],
    style: Style::Braces,
    functions: &[],
    types: &[],
    modules: &[],
    lambdas: &[],
    attributes: &["@"],
    continuations: &["{", "where"],
    privacy: Privacy::Marked(&["private", "protected"]),
    punctuated_names: false,
    docstrings: false,
};
const TYPED: Rules = Rules { style: Style::Typed, ..BRACES };
const ENDED: Rules = Rules { style: Style::Indented, continuations: &[], punctuated_names: true, ..BRACES };

static ROWS: &[Rules] = &[
    Rules {
        formats: &["javascript", "jsx", "typescript", "tsx", "flow", "n4js", "actionscript"],
        style: Style::Script,
        privacy: Privacy::Exports,
        ..BRACES
    },
    Rules {
        formats: &["python"],
        style: Style::Indented,
        functions: &["def"],
        types: &["class"],
        lambdas: &["lambda"],
        continuations: &[],
        privacy: Privacy::Underscore,
        docstrings: true,
        ..BRACES
    },
    Rules {
        formats: &["go"],
        functions: &["func"],
        types: &["type"],
        lambdas: &["func"],
        continuations: &[],
        privacy: Privacy::LowerCase,
        ..BRACES
    },
    Rules {
        formats: &["rust"],
        functions: &["fn", "macro_rules"],
        types: &["struct", "enum", "union", "trait", "impl"],
        modules: &["mod"],
        attributes: &["#"],
        privacy: Privacy::Unmarked(&["pub", "impl"]),
        ..BRACES
    },
    Rules { formats: &["zig", "wgsl"], functions: &["fn"], privacy: Privacy::Unmarked(&["pub"]), ..BRACES },
    Rules {
        formats: &["swift"],
        functions: &["func", "init", "deinit", "subscript"],
        types: &["class", "struct", "enum", "protocol", "extension", "actor"],
        privacy: Privacy::Marked(&["private", "fileprivate"]),
        ..BRACES
    },
    Rules {
        formats: &["php", "haxe", "cfscript"],
        functions: &["function"],
        lambdas: &["function"],
        types: &["class", "interface", "trait", "enum"],
        attributes: &["#", "@"],
        ..BRACES
    },
    Rules {
        formats: &["solidity"],
        functions: &["function", "modifier"],
        types: &["contract", "library", "interface", "struct"],
        ..BRACES
    },
    Rules { formats: &["perl"], functions: &["sub"], privacy: Privacy::Underscore, ..BRACES },
    Rules { formats: &["awk"], functions: &["function"], ..BRACES },
    Rules { formats: &["r"], lambdas: &["function"], punctuated_names: true, ..BRACES },
    Rules { formats: &["powershell"], functions: &["function"], punctuated_names: true, ..BRACES },
    Rules {
        formats: &["bash"],
        style: Style::Shell,
        functions: &["function"],
        punctuated_names: true,
        ..BRACES
    },
    Rules {
        formats: &["kotlin"],
        style: Style::Layout,
        functions: &["fun"],
        types: &["class", "interface", "object"],
        ..BRACES
    },
    Rules {
        formats: &["scala"],
        style: Style::Layout,
        functions: &["def"],
        types: &["class", "trait", "object", "enum"],
        continuations: &["{", "extends", "with"],
        ..BRACES
    },
    Rules {
        formats: &["ruby", "crystal"],
        functions: &["def"],
        types: &["class", "struct"],
        modules: &["module"],
        attributes: &[],
        continuations: &["rescue", "ensure", "else", "private", "protected", "public"],
        ..ENDED
    },
    Rules {
        formats: &["elixir"],
        functions: &["def", "defp", "defmacro", "defmacrop", "defguard"],
        modules: &["defmodule", "defprotocol", "defimpl"],
        continuations: &["rescue", "catch", "after", "else"],
        privacy: Privacy::Marked(&["defp", "defmacrop"]),
        ..ENDED
    },
    Rules {
        formats: &["lua"],
        functions: &["function"],
        lambdas: &["function"],
        privacy: Privacy::Marked(&["local"]),
        ..ENDED
    },
    Rules {
        formats: &["gdscript"],
        functions: &["func"],
        types: &["class"],
        privacy: Privacy::Underscore,
        ..ENDED
    },
    Rules { formats: &["julia"], functions: &["function", "macro"], types: &["struct"], ..ENDED },
    Rules {
        formats: &["nim"],
        style: Style::Indented,
        functions: &["proc", "func", "method", "iterator", "template", "macro"],
        privacy: Privacy::Unmarked(&["*"]),
        ..BRACES
    },
    Rules {
        formats: &["clojure", "lisp", "scheme", "racket"],
        style: Style::Lisp,
        functions: &["defn", "defn-", "defmacro", "defmethod", "defun", "define"],
        types: &["defrecord", "deftype", "defprotocol", "defclass", "defstruct"],
        attributes: &[],
        privacy: Privacy::Marked(&["defn-", "-", ":private", "private"]),
        ..BRACES
    },
    Rules {
        formats: &["c", "c-header", "cpp", "cpp-header", "objectivec", "arduino", "glsl", "hlsl", "opencl"],
        types: &["class", "struct", "union", "enum"],
        modules: &["namespace"],
        attributes: &["template", "["],
        privacy: Privacy::Marked(&["static"]),
        ..TYPED
    },
    Rules {
        formats: &["java", "groovy", "apex", "processing"],
        types: &["class", "interface", "enum", "record", "trait"],
        ..TYPED
    },
    Rules {
        formats: &["csharp", "vala", "d"],
        types: &["class", "interface", "enum", "record", "struct"],
        modules: &["namespace"],
        attributes: &["["],
        privacy: Privacy::Unmarked(&["public", "internal", "namespace"]),
        ..TYPED
    },
    Rules {
        formats: &["dart"],
        types: &["class", "enum", "mixin", "extension"],
        privacy: Privacy::Underscore,
        ..TYPED
    },
];
