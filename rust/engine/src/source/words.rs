//! Recognises given words among symbols, whether or not a language reserves them.

use rustc_hash::FxHashMap;

use super::{Class, Symbol};

/// A token's text alone, as a hash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word(u32);

impl Word {
    pub fn new(text: &str) -> Self {
        Symbol::of(Class::Fixed, text).into()
    }
}

impl From<Symbol> for Word {
    fn from(symbol: Symbol) -> Self {
        Self(symbol.bits() ^ Symbol::any(symbol.class()).bits())
    }
}

/// Gives some words a meaning.
#[derive(Debug)]
pub struct Vocabulary<T>(FxHashMap<Word, T>);

impl<T: Copy> Vocabulary<T> {
    /// Each meaning comes with its words, separated by spaces.
    pub fn new(meanings: &[(T, &str)]) -> Self {
        let mut table = FxHashMap::default();
        for &(meaning, words) in meanings {
            for word in words.split_whitespace() {
                // Symbols are of lower-case text under `--ignore-case`.
                table.extend([word, &word.to_lowercase()].map(|text| (Word::new(text), meaning)));
            }
        }
        Self(table)
    }

    pub fn get(&self, symbol: Symbol) -> Option<T> {
        self.0.get(&symbol.into()).copied()
    }
}
