//! What keywords and operators do. Ranking, similarity and complexity each weigh these roles in their own way.

use super::Language;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum WordRole {
    #[default]
    Other,
    /// Opens another path through the code: a condition, a loop or a handler.
    Decision,
    /// One arm of a choice among many.
    Case,
    /// Steers without deciding anything itself, as `switch` and `finally` do.
    Control,
    /// Opens the block that belongs with a decision.
    Companion,
    /// Evaluates its right side only sometimes.
    Connective,
    Comparison,
    Negation,
    Sum,
    /// `*` is missing, since it more often makes a pointer than a product.
    Arithmetic,
    /// Leaves or suspends a function.
    Jump,
    /// Makes a variable.
    Binding,
    /// Comes between a value and its member.
    Accessor,
    /// Comes between a module or a type and its member.
    PathSeparator,
    /// Starts a function.
    Definer,
    /// Starts a method, where no keyword need.
    Modifier,
}

const USUAL: &[(WordRole, &str)] = &[
    (WordRole::Decision, "if elif elsif elseif unless guard when for foreach while until doseq"),
    (WordRole::Decision, "catch except rescue"),
    (WordRole::Case, "case"),
    (WordRole::Control, "switch match cond loop finally ensure"),
    (WordRole::Companion, "else try"),
    (WordRole::Connective, "&& || and or ??"),
    (WordRole::Comparison, "== != === !== <= >="),
    (WordRole::Negation, "not !"),
    (WordRole::Sum, "+ - += -="),
    (WordRole::Arithmetic, "/ % *= ^ ++ -- << >> >>> |"),
    (WordRole::Jump, "return throw raise yield await"),
    (WordRole::Binding, "const let var val := ||="),
    (WordRole::Accessor, ". ?. &."),
    (WordRole::PathSeparator, "::"),
    (WordRole::Definer, "def fn fun func function"),
    (WordRole::Modifier, "override private protected public"),
];

impl WordRole {
    pub fn precedes_member(self) -> bool {
        matches!(self, Self::Accessor | Self::PathSeparator)
    }
}

impl Language {
    /// Each role with some of its words, separated by spaces. A later entry overrides an earlier one.
    pub fn word_roles(&self) -> impl Iterator<Item = (WordRole, &'static str)> {
        let definers = self.definitions.into_iter().flat_map(|definitions| definitions.functions);
        USUAL.iter().chain(self.words).copied().chain(definers.map(|&word| (WordRole::Definer, word)))
    }
}
