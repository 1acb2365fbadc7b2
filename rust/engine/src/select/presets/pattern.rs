//! The path patterns of presets.
//!
//! A scan meets a few of several hundred patterns, so they are matched as written rather than compiled to an
//! automaton, and looked up by a letter of the name. A name may hold `*`, `[0-9]`, `{a,b}`, `<locale>` (`de`,
//! `pt_BR`) and `<foreign>` (any locale but English). `**` is any number of folders.

use serde::Deserialize;

use super::locale;

/// A pattern for one file or folder name.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct NamePattern {
    /// With braces expanded.
    alternatives: Vec<String>,
}

impl From<String> for NamePattern {
    fn from(text: String) -> Self {
        Self { alternatives: expand(text) }
    }
}

impl NamePattern {
    pub fn matches(&self, name: &[u8]) -> bool {
        self.alternatives.iter().any(|pattern| matches(pattern.as_bytes(), name))
    }

    /// The alternative that one of these names matches.
    fn choice<'a>(&self, mut names: impl Iterator<Item = &'a [u8]>) -> &str {
        let chosen =
            names.find_map(|name| self.alternatives.iter().find(|text| matches(text.as_bytes(), name)));
        chosen.unwrap_or(&self.alternatives[0])
    }

    /// The names it stands for, when it has no wildcard.
    pub fn literals(&self) -> Option<&[String]> {
        self.alternatives.iter().all(|text| !text.contains(['*', '[', '<'])).then_some(&self.alternatives)
    }
}

fn expand(text: String) -> Vec<String> {
    let Some((before, rest)) = text.split_once('{') else { return vec![text] };
    let (choices, after) = rest.split_once('}').expect("a preset's braces are closed");
    choices.split(',').flat_map(|choice| expand([before, choice, after].concat())).collect()
}

fn matches(pattern: &[u8], name: &[u8]) -> bool {
    match pattern {
        [] => name.is_empty(),
        [b'*'] => true,
        [b'*', rest @ ..] => (0..name.len()).any(|skip| matches(rest, &name[skip..])),
        [b'[', low, b'-', high, b']', rest @ ..] => {
            name.first().is_some_and(|byte| (low..=high).contains(&byte)) && matches(rest, &name[1..])
        }
        [b'<', ..] => {
            let rest = pattern.strip_prefix(b"<locale>");
            let rest =
                rest.or_else(|| pattern.strip_prefix(b"<foreign>").filter(|_| !name.starts_with(b"en")));
            rest.is_some_and(|rest| locale::lengths(name).any(|length| matches(rest, &name[length..])))
        }
        [byte, rest @ ..] => name.first() == Some(byte) && matches(rest, &name[1..]),
    }
}

#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct PathPattern {
    /// `None` stands for `**`.
    pub folders: Vec<Option<NamePattern>>,
    pub last: NamePattern,
    /// It ends in `/`.
    pub is_folder: bool,
}

impl From<String> for PathPattern {
    fn from(text: String) -> Self {
        let mut names = text.trim_end_matches('/').split('/').map(str::to_owned);
        let last = names.next_back().expect("splitting gives at least one part").into();
        let folders = names.map(|name| (name != "**").then(|| name.into())).collect();
        Self { folders, last, is_folder: text.ends_with('/') }
    }
}

impl PathPattern {
    pub fn is_anchored(&self) -> bool {
        !matches!(self.folders.first(), Some(None))
    }

    /// The pattern for a message, with its braces reduced to the choices that a matching path took.
    pub fn spell_for(&self, folders: &[Vec<u8>], name: &[u8]) -> String {
        let parts = self.folders.iter().skip(usize::from(!self.is_anchored())).map(|part| {
            part.as_ref().map_or("**", |part| part.choice(folders.iter().rev().map(Vec::as_slice)))
        });
        let last = self.last.choice([name].into_iter());
        parts.chain([last]).chain(self.is_folder.then_some("")).collect::<Vec<_>>().join("/")
    }

    /// Whether the folders that lead to a name fit. The name itself is for [`Self::last`].
    pub fn matches_folders(&self, folders: &[Vec<u8>]) -> bool {
        fn fit(pattern: &[Option<NamePattern>], folders: &[Vec<u8>]) -> bool {
            match (pattern, folders) {
                ([], _) => folders.is_empty(),
                ([None], _) => true,
                ([rest @ .., None], _) => (0..=folders.len()).any(|keep| fit(rest, &folders[..keep])),
                ([rest @ .., Some(name)], [above @ .., folder]) => name.matches(folder) && fit(rest, above),
                (_, []) => false,
            }
        }
        fit(&self.folders, folders)
    }
}

/// Finds the values whose [`NamePattern`] matches, trying only those with the right last or first letter.
#[derive(Debug)]
pub struct NameIndex<T> {
    by_last: Vec<Vec<(&'static [u8], T)>>,
    by_first: Vec<Vec<(&'static [u8], T)>>,
    others: Vec<(&'static [u8], T)>,
}

impl<T: Copy> NameIndex<T> {
    pub fn new(items: impl Iterator<Item = (&'static NamePattern, T)>) -> Self {
        let mut index = Self { by_last: vec![vec![]; 256], by_first: vec![vec![]; 256], others: vec![] };
        for (name, value) in items {
            for pattern in name.alternatives.iter().map(String::as_bytes) {
                let bucket = match pattern {
                    [.., last] if !b"*]>".contains(last) => &mut index.by_last[usize::from(*last)],
                    [first, ..] if !b"*[<".contains(first) => &mut index.by_first[usize::from(*first)],
                    _ => &mut index.others,
                };
                bucket.push((pattern, value));
            }
        }
        index
    }

    pub fn find<'a>(&'a self, name: &'a [u8]) -> impl Iterator<Item = T> + 'a {
        let letter = |byte: Option<&u8>| usize::from(byte.copied().unwrap_or(0));
        let candidates = self.by_last[letter(name.last())].iter().chain(&self.by_first[letter(name.first())]);
        candidates
            .chain(&self.others)
            .filter(move |(pattern, _)| could_end(pattern, name) && matches(pattern, name))
            .map(|&(_, value)| value)
    }
}

/// Compares the pattern's literal ending, which rules most names out without backtracking.
fn could_end(pattern: &[u8], name: &[u8]) -> bool {
    let ending = pattern.iter().rev().take_while(|byte| !matches!(byte, b'*' | b']' | b'>'));
    ending.zip(name.iter().rev()).all(|(expected, found)| expected == found)
}
