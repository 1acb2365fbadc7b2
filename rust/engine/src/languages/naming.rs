//! Where a language has names that its tokens alone do not show, for matching renamed copies.

use super::record::Texts;

#[derive(Debug)]
pub struct Naming {
    /// The keywords that can also be names, separated by spaces: `record` in C#.
    pub soft_keywords: &'static str,
    /// Those that stand for a type where they are no name: `number` in TypeScript.
    pub soft_types: &'static str,
    pub labels: &'static [LabelForm],
    /// A string interpolates in the first of these ways that applies to it.
    pub interpolations: &'static [Interpolation],
}

impl Naming {
    pub const PLAIN: Self = Self { soft_keywords: "", soft_types: "", labels: &[], interpolations: &[] };
}

/// A way to write a name that labels a value, and is no variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelForm {
    /// `open(mode=m)`
    AssignedArgument,
    /// `open(mode: m)`
    ColonArgument,
    /// `{ mode = m }`
    AssignedKey,
    /// `{ mode: m }`
    ColonKey,
    /// `open mode: m` and `:mode`, in any brackets or none.
    Atom,
    /// `<File mode={m}>`
    Attribute,
}

/// How some of a language's strings hold code.
#[derive(Debug)]
pub struct Interpolation {
    pub strings: Strings,
    /// What opens a hole. Its code starts after the last bracket of this, and ends at the partner of that.
    pub holes: Texts,
    /// What ends the code of a hole early: the `:` of `{price:.2f}`.
    pub format_marks: &'static str,
    /// What comes before a variable that needs no hole. In `$total`, it is `$`.
    pub sigils: &'static str,
    /// Whether the sigil is part of the variable's name outside strings too.
    pub names_have_sigils: bool,
    /// What leads from such a variable to a member, as in `"$row->size"`.
    pub accessor: Option<&'static str>,
    /// Text that opens nothing, though a part of it would.
    pub escapes: Texts,
}

/// Strings, by how their text begins, in any case.
#[derive(Debug)]
pub enum Strings {
    Only(Texts),
    /// The body of a heredoc can begin with anything.
    AllBut(Texts),
    /// Those among the arguments of a macro: `format!("{total}")`.
    InMacros,
}
