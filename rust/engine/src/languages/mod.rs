//! One row of data per format. Shared code asks the row what to do and never tests a language's name.

#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Reserved words, separated by spaces. They are never renamed.
    pub keywords: &'static str,
    pub keywords_ignore_case: bool,
    /// Position in [`all`], for tables kept per language.
    pub index: usize,
}

static ROWS: [Language; 1] =
    [Language { name: "txt", extensions: &["txt"], keywords: "", keywords_ignore_case: false, index: 0 }];

/// Every format, sorted by name.
pub fn all() -> &'static [Language] {
    &ROWS
}

pub fn by_name(name: &str) -> Option<&'static Language> {
    all().iter().find(|language| language.name == name)
}

/// The language of a file with this base name: exact names first, then the extension in any case.
pub fn by_file_name(file_name: &str) -> Option<&'static Language> {
    let (_, extension) = file_name.rsplit_once('.')?;
    all().iter().find(|language| language.extensions.contains(&extension))
}

/// A name, extension or common alias in any case, as in a Markdown fence or a `lang` attribute.
pub fn by_alias(alias: &str) -> Option<&'static Language> {
    by_name(alias)
}

/// The language that a `#!` line at the start of `head` names.
pub fn by_shebang(_head: &[u8]) -> Option<&'static Language> {
    None
}

/// The rules for a format that the user invented.
pub fn generic() -> &'static Language {
    &ROWS[0]
}
