//! The path patterns of presets.
//!
//! A scan meets a few of several hundred patterns, so they are matched as written, and looked up by a letter
//! of the name: compiling them with globset would add a fifth to a small scan. A name may hold `*`, `[0-9]`
//! and `{a,b}`. `**/` is any number of folders.

use serde::Deserialize;

/// A list of patterns, with braces expanded.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "Vec<String>")]
pub struct Patterns(pub Vec<String>);

impl From<Vec<String>> for Patterns {
    fn from(patterns: Vec<String>) -> Self {
        Self(patterns.into_iter().flat_map(expand).collect())
    }
}

fn expand(text: String) -> Vec<String> {
    let Some((before, rest)) = text.split_once('{') else { return vec![text] };
    let (choices, after) = rest.split_once('}').expect("a preset's braces are closed");
    choices.split(',').flat_map(|choice| expand([before, choice, after].concat())).collect()
}

/// The folders of a pattern, each with its `/`, and its last name.
pub fn split(pattern: &str) -> (&str, &str) {
    let pattern = pattern.trim_end_matches('/');
    pattern.split_at(pattern.rfind('/').map_or(0, |slash| slash + 1))
}

pub fn matches(pattern: &[u8], path: &[u8]) -> bool {
    match pattern {
        [] => path.is_empty(),
        [b'*', b'*', b'/', rest @ ..] => {
            matches(rest, path)
                || (1..=path.len()).any(|at| path[at - 1] == b'/' && matches(rest, &path[at..]))
        }
        [b'*', rest @ ..] => {
            let name_end = path.iter().position(|&byte| byte == b'/').unwrap_or(path.len());
            (0..=name_end).rev().any(|skip| matches(rest, &path[skip..]))
        }
        [b'[', low, b'-', high, b']', rest @ ..] => {
            path.first().is_some_and(|byte| (low..=high).contains(&byte)) && matches(rest, &path[1..])
        }
        [byte, rest @ ..] => path.first() == Some(byte) && matches(rest, &path[1..]),
    }
}

/// Patterns for a name, each with the values that share it.
type Bucket<T> = Vec<(&'static [u8], Vec<T>)>;

/// Finds the values whose pattern matches a name, trying only those with the right last or first letter.
#[derive(Debug)]
pub struct NameIndex<T> {
    by_last: Vec<Bucket<T>>,
    by_first: Vec<Bucket<T>>,
    others: Bucket<T>,
}

impl<T: Copy> NameIndex<T> {
    pub fn new(items: impl Iterator<Item = (&'static str, T)>) -> Self {
        let mut index = Self { by_last: vec![vec![]; 256], by_first: vec![vec![]; 256], others: vec![] };
        for (pattern, value) in items.map(|(pattern, value)| (pattern.as_bytes(), value)) {
            let bucket = match pattern {
                [.., last] if !b"*]".contains(last) => &mut index.by_last[usize::from(*last)],
                [first, ..] if !b"*[".contains(first) => &mut index.by_first[usize::from(*first)],
                _ => &mut index.others,
            };
            match bucket.iter_mut().find(|(known, _)| *known == pattern) {
                Some((_, values)) => values.push(value),
                None => bucket.push((pattern, vec![value])),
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
            .flat_map(|(_, values)| values.iter().copied())
    }
}

/// Compares the pattern's literal ending, which rules most names out without backtracking.
fn could_end(pattern: &[u8], name: &[u8]) -> bool {
    let ending = pattern.iter().rev().take_while(|byte| !matches!(byte, b'*' | b']'));
    ending.zip(name.iter().rev()).all(|(expected, found)| expected == found)
}
