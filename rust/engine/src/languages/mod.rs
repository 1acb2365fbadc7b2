//! One row of data per format. Shared code asks the row what to do and never tests a language's name.

mod lookup;
mod rows;
pub(crate) mod syntax;

use std::sync::LazyLock;

pub use lookup::{by_alias, by_file_name, by_name, by_shebang};
use syntax::{Form, Place, Syntax};

/// What a format is for, which says how much a copy in it matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Code,
    Markup,
    Style,
    Data,
    Prose,
}

#[derive(Debug, Clone, Copy)]
pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Whole base names, such as `Makefile`.
    pub file_names: &'static [&'static str],
    /// Reserved words, separated by spaces. They are never renamed.
    pub keywords: &'static str,
    pub keywords_ignore_case: bool,
    /// Whether `@Name(...)` is an annotation or a decorator.
    pub annotations: bool,
    pub role: Role,
    /// Position in [`all`], for tables kept per language.
    pub index: usize,
    /// Other names in Markdown fences and `lang` attributes.
    aliases: &'static [&'static str],
    /// Programs in a `#!` line, without their version.
    interpreters: &'static [&'static str],
    pub(crate) syntax: Syntax,
}

impl Language {
    /// What opens a comment that runs to the end of the line, when written after indentation.
    pub fn line_comment(&self) -> Option<&'static str> {
        self.indentable_rules().find_map(|rule| {
            matches!(rule.form, Form::LineComment { .. } | Form::IndentedComment).then_some(rule.open)
        })
    }

    /// What opens and closes a comment.
    pub fn block_comment(&self) -> Option<(&'static str, &'static str)> {
        self.indentable_rules().find_map(|rule| match rule.form {
            Form::BlockComment { close, .. } if !close.contains('\n') => Some((rule.open, close)),
            _ => None,
        })
    }

    fn indentable_rules(&self) -> impl Iterator<Item = &'static syntax::Rule> {
        self.syntax.rules.iter().filter(|rule| !matches!(rule.place, Place::Column(_)) && rule.open != "#!")
    }
}

/// Every format, sorted by name.
pub fn all() -> &'static [Language] {
    static ALL: LazyLock<Vec<Language>> = LazyLock::new(|| {
        let mut all = rows::FAMILIES.concat();
        all.sort_unstable_by_key(|language| language.name);
        for (index, language) in all.iter_mut().enumerate() {
            language.index = index;
        }
        all
    });
    &ALL
}

/// The rules for a format that the user invented: C's comments and strings.
pub fn generic() -> &'static Language {
    named("clike")
}

/// The row that a rule or a scanner hands text to.
pub(crate) fn named(name: &str) -> &'static Language {
    by_name(name).expect("rules name existing rows")
}
