//! How tightly operators bind.

use super::Language;

/// Operators from the loosest to the tightest, with equals in one text. `not_` is a prefix, and `_` stands for
/// the usual prefixes.
pub type Operators = &'static [&'static str];

const ASSIGNMENTS: &str = "= := += -= *= /=";

pub(super) const AS_IN_C: Operators = &[
    ASSIGNMENTS,
    "?",
    "??",
    "|| or",
    "&& and",
    "not_",
    "|",
    "^",
    "&",
    "== != === !== <>",
    "< > <= >= in instanceof is",
    "<< >> >>>",
    "+ -",
    "* / %",
    "_",
    "**",
];
pub(super) const AS_IN_GO: Operators =
    &[ASSIGNMENTS, "?", "||", "&&", "== != < > <= >=", "??", "+ - | ^", "* / % & &^ << >>", "_"];
pub(super) const AS_IN_LUA: Operators =
    &["or", "and", "== ~= < > <= >=", "|", "~", "&", "<< >>", "..", "+ -", "* / // %", "_ not_ #_", "^"];
/// Bits are combined before they are compared, unlike in C.
pub(super) const AS_IN_PYTHON: Operators = &[
    ASSIGNMENTS,
    "if",
    "or",
    "and",
    "not_",
    "== != < > <= >= in is",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / // % @",
    "_",
    "**",
];
pub(super) const AS_IN_RUBY: Operators = &[
    "and or",
    "not_",
    ASSIGNMENTS,
    "?",
    "||",
    "&&",
    "== != === =~ <=>",
    "< > <= >=",
    "| ^",
    "&",
    "<< >>",
    "+ -",
    "* / %",
    "_",
    "**",
];
pub(super) const AS_IN_RUST: Operators = &[
    ASSIGNMENTS,
    ".. ..=",
    "||",
    "&&",
    "== != < > <= >=",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / %",
    "as",
    "_",
];

/// A greater one binds more tightly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precedence(usize);

impl Precedence {
    /// Of `a.b`, `a[b]` and `a(b)`.
    pub const MEMBER: Self = Self(usize::MAX);

    /// Whether `a ** b ** c` is `a ** (b ** c)`.
    pub fn groups_rightwards(operator: &str) -> bool {
        matches!(operator, "**" | "?" | "if") || lists(ASSIGNMENTS, operator)
    }

    /// Whether `a && (b && c)` means the same without its parentheses.
    pub fn may_group_rightwards(outer: &str, inner: &str) -> bool {
        Self::groups_rightwards(outer) || outer == inner && lists("&& || ?? and or & | ..", outer)
    }
}

impl Language {
    pub fn binary_precedence(&self, operator: &str) -> Option<Precedence> {
        self.precedence_where(|listed| listed == operator && !listed.ends_with('_'))
    }

    pub fn prefix_precedence(&self, operator: &str) -> Option<Precedence> {
        let name = if lists("! ~ - + * & await", operator) { "" } else { operator };
        self.precedence_where(|listed| !operator.is_empty() && listed.strip_suffix('_') == Some(name))
    }

    fn precedence_where(&self, is_it: impl Fn(&str) -> bool) -> Option<Precedence> {
        self.operators.iter().position(|equals| equals.split(' ').any(&is_it)).map(Precedence)
    }
}

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}
