//! Recognises given words among symbols, whether or not a language reserves them.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::{Class, Symbol};
use crate::languages::{self, Language, WordRole};

/// A token's text alone, as a hash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word(u32);

impl Word {
    pub fn new(text: &str) -> Self {
        Symbol::of(Class::Fixed, text).into()
    }

    /// The words of a text that separates them by spaces.
    pub fn all(text: &str) -> Vec<Self> {
        text.split_whitespace().map(Self::new).collect()
    }

    /// Whether `symbols` are these words.
    pub fn spell(words: &[Self], symbols: &[Symbol]) -> bool {
        symbols.iter().map(|&symbol| Self::from(symbol)).eq(words.iter().copied())
    }
}

impl From<Symbol> for Word {
    fn from(symbol: Symbol) -> Self {
        Self(symbol.bits() ^ Symbol::any(symbol.class()).bits())
    }
}

/// Gives some words a meaning. Each has a slot of its own, since ranking looks up every duplicated token.
#[derive(Debug)]
pub struct Vocabulary<T> {
    /// By the low bits of a word, its position in `entries`.
    slots: Vec<u8>,
    /// The first is for the empty slots.
    entries: Vec<(Word, Option<T>)>,
}

impl<T: Copy> Vocabulary<T> {
    /// Each meaning comes with its words, separated by spaces. A word that is given twice has the later one.
    pub fn new<'a>(meanings: impl IntoIterator<Item = (T, &'a str)>) -> Self {
        let mut table = FxHashMap::default();
        for (meaning, words) in meanings {
            for word in words.split_whitespace() {
                // Symbols are of lower-case text when case is ignored.
                table.extend([word, &word.to_lowercase()].map(|text| (Word::new(text), Some(meaning))));
            }
        }
        let entries: Vec<_> = [(Word(0), None)].into_iter().chain(table).collect();
        let fill = |size: usize| {
            let mut slots = vec![0; size];
            for (position, (word, _)) in (1..).zip(&entries[1..]) {
                (std::mem::replace(&mut slots[word.0 as usize % size], position) == 0).then_some(())?;
            }
            Some(slots)
        };
        Self { slots: (6..=30).find_map(|bits| fill(1 << bits)).expect("words differ in some bit"), entries }
    }

    #[inline]
    pub fn get(&self, word: impl Into<Word>) -> Option<T> {
        let word = word.into();
        let (known, meaning) =
            self.entries[usize::from(self.slots[word.0 as usize & (self.slots.len() - 1)])];
        std::hint::select_unpredictable(known == word, meaning, None)
    }
}

impl Vocabulary<WordRole> {
    pub fn of(language: &Language) -> &'static Self {
        static ALL: LazyLock<Vec<OnceLock<Vocabulary<WordRole>>>> =
            LazyLock::new(|| languages::all().iter().map(|_| OnceLock::new()).collect());
        ALL[language.index].get_or_init(|| Self::new(language.word_roles()))
    }

    /// A word has its role only where the language reserves it.
    #[inline]
    pub fn role(&self, symbol: Symbol) -> WordRole {
        let role = self.get(symbol).unwrap_or_default();
        std::hint::select_unpredictable(symbol.class() == Class::Fixed, role, WordRole::Other)
    }

    pub fn role_of_text(&self, text: &str) -> WordRole {
        self.get(Word::new(text)).unwrap_or_default()
    }
}
