//! The part of a record that names a language's tree-sitter grammar, and the kinds of its nodes.

type Context = (&'static str, &'static str);

/// Every list is separated by spaces.
#[derive(Debug)]
pub struct Grammar {
    /// The grammar's name in `tree-sitter-language-pack`.
    pub name: &'static str,
    /// Text to put before and after a function so that it parses alone. They are tried in order.
    pub contexts: &'static [Context],
    /// The context to try first for a function literal, where it needs its own.
    pub literal_context: Option<Context>,
    /// The same for an accessor.
    pub accessor_context: Option<Context>,
    /// The context to try if the grammar sees no function in any other.
    pub last_context: Option<Context>,
    pub functions: &'static str,
    /// Nodes whose named children are statements.
    pub blocks: &'static str,
    /// Names that are blanked, unless their place shows a member, a type or something called.
    pub variables: &'static str,
    /// Names that always count: members and types.
    pub names: &'static str,
    pub literals: &'static str,
    /// Nodes that make the name before them a called one.
    pub arguments: &'static str,
    /// Nodes whose first named child is called, or labels the rest.
    pub headed: &'static str,
    /// Nodes whose children are types, for grammars that spell types like variables.
    pub types: &'static str,
    /// Nodes that say nothing of what a function does.
    pub ignored: &'static str,
}

impl Grammar {
    pub(super) const ALONE: (&str, &str) = ("", "\n");
    pub(super) const IN_CLASS: (&str, &str) = ("class C {\n", "\n}\n");
    pub(super) const BASE: Self = Self {
        name: "",
        contexts: &[Self::ALONE],
        literal_context: None,
        accessor_context: None,
        last_context: None,
        functions: "",
        blocks: "block",
        variables: "identifier",
        names: "",
        literals: "",
        arguments: "argument_list",
        headed: "",
        types: "",
        ignored: "",
    };
}
