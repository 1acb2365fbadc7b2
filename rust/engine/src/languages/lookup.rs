//! Finds a row by its name, a file's name, a fence's label or a `#!` line.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Language, all};

type LanguageMap = LazyLock<FxHashMap<&'static str, &'static Language>>;

static FILE_NAMES: LanguageMap = LazyLock::new(|| index(|language| language.file_names));
static EXTENSIONS: LanguageMap = LazyLock::new(|| index(|language| language.extensions));
static ALIASES: LanguageMap = LazyLock::new(|| index(|language| language.aliases));
static INTERPRETERS: LanguageMap = LazyLock::new(|| index(|language| language.interpreters));

fn index(keys: fn(&Language) -> &'static [&'static str]) -> FxHashMap<&'static str, &'static Language> {
    all().iter().flat_map(|language| keys(language).iter().map(move |&key| (key, language))).collect()
}

pub fn by_name(name: &str) -> Option<&'static Language> {
    all().binary_search_by_key(&name, |language| language.name).ok().map(|index| &all()[index])
}

/// The language of a file with this base name: exact names first, then the extension in any case.
pub fn by_file_name(file_name: &str) -> Option<&'static Language> {
    let by_extension = || {
        let (_, extension) = file_name.rsplit_once('.')?;
        EXTENSIONS.get(extension).or_else(|| EXTENSIONS.get(extension.to_ascii_lowercase().as_str()))
    };
    FILE_NAMES.get(file_name).or_else(by_extension).copied()
}

/// A name, extension or common alias in any case, as in a Markdown fence or a `lang` attribute.
pub fn by_alias(alias: &str) -> Option<&'static Language> {
    let alias = alias.to_ascii_lowercase();
    by_name(&alias)
        .or_else(|| ALIASES.get(alias.as_str()).or_else(|| EXTENSIONS.get(alias.as_str())).copied())
}

/// The language that a `#!` line at the start of `head` names.
pub fn by_shebang(head: &[u8]) -> Option<&'static Language> {
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head);
    let line = head.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    let line = String::from_utf8_lossy(line);
    let mut words = line.split_whitespace();
    while let Some(word) = words.next() {
        let word = word.strip_prefix("-S").unwrap_or(word).trim_matches(['"', '\'']);
        let program = word.rsplit('/').next()?;
        if matches!(word, "-u" | "--unset" | "-C" | "--chdir") {
            words.next();
        } else if !(matches!(program, "" | "env" | "busybox" | "npx")
            || word.starts_with('-')
            || word.contains('='))
        {
            let unversioned = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
            return INTERPRETERS.get(unversioned).copied();
        }
    }
    None
}
