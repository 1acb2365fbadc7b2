//! What matching compares: symbols with the ignored differences blanked.

use std::ops::Range;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::clone::{Fragment, SourceId};
use crate::model::{Class, LineTable, Minimums, Pool, Stream, Symbol};
use crate::settings::{Renaming, Settings};
use crate::source::Source;

/// The distance of a token that is no name, or whose name was not used within reach.
pub const UNSEEN: u16 = u16::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Normalizer {
    renaming: Option<Renaming>,
    ignore_literals: bool,
}

/// A source's symbols as they are compared. For exact matching it is empty, and costs nothing.
#[derive(Debug, Default)]
pub struct Keys {
    blanked: Box<[Symbol]>,
    /// For consistent renaming, how many tokens back each name was last used. Two ranges rename one to
    /// one exactly when the distances that stay inside them are equal (Baker's parameterized match).
    distances: Box<[u16]>,
}

impl Normalizer {
    pub fn new(settings: &Settings) -> Self {
        Self {
            renaming: settings.detection.ignore_identifiers,
            ignore_literals: settings.detection.ignore_literals,
        }
    }

    pub fn keys(&self, source: &Source) -> Keys {
        if self.renaming.is_none() && !self.ignore_literals {
            return Keys::default();
        }
        let blanks_names = self.renaming.is_some();
        let blank = |&symbol: &Symbol| {
            let class = symbol.class();
            let is_literal = (class == Class::String) | (class == Class::Number);
            let ignored = (blanks_names & (class == Class::Name)) | (self.ignore_literals & is_literal);
            std::hint::select_unpredictable(ignored, Symbol::any(class), symbol)
        };
        let consistent = self.renaming == Some(Renaming::Consistent);
        Keys {
            blanked: source.symbols.iter().map(blank).collect(),
            distances: if consistent { distances(&source.symbols) } else { Box::default() },
        }
    }
}

fn distances(symbols: &[Symbol]) -> Box<[u16]> {
    let mut last_use = FxHashMap::with_capacity_and_hasher(symbols.len() / 16, Default::default());
    let mut distances = vec![UNSEEN; symbols.len()];
    for (at, symbol) in (0u32..).zip(symbols).filter(|(_, symbol)| symbol.class() == Class::Name) {
        if let Some(before) = last_use.insert(*symbol, at) {
            distances[at as usize] = u16::try_from(at - before).unwrap_or(UNSEEN);
        }
    }
    distances.into()
}

impl Keys {
    pub fn blanks_anything(&self) -> bool {
        !self.blanked.is_empty()
    }

    pub fn text<'a>(&'a self, source: &'a Source, tokens: Range<usize>) -> KeyText<'a> {
        let symbols = if self.blanks_anything() { &self.blanked } else { &source.symbols };
        KeyText {
            symbols: &symbols[tokens.clone()],
            distances: self.distances.get(tokens).unwrap_or_default(),
        }
    }

    pub fn tracks<'a>(&'a self, id: SourceId, source: &'a Source) -> impl Iterator<Item = Track<'a>> {
        source.streams.iter().map(move |stream| self.track(id, source, stream))
    }

    pub fn track<'a>(&'a self, id: SourceId, source: &'a Source, stream: &Stream) -> Track<'a> {
        Track {
            source: id,
            offset: stream.tokens.start,
            text: self.text(source, stream.tokens.start as usize..stream.tokens.end as usize),
            lines: &source.lines,
            pool: stream.pool,
            minimums: stream.minimums,
        }
    }
}

/// A range of keys. `distances` is empty, or as long as `symbols`.
#[derive(Debug, Clone, Copy)]
pub struct KeyText<'a> {
    pub symbols: &'a [Symbol],
    pub distances: &'a [u16],
}

impl KeyText<'_> {
    pub fn slice(&self, range: Range<u32>) -> Self {
        let range = range.start as usize..range.end as usize;
        Self {
            symbols: &self.symbols[range.clone()],
            distances: self.distances.get(range).unwrap_or_default(),
        }
    }

    fn inner_distances(&self) -> impl Iterator<Item = u16> {
        self.distances
            .iter()
            .enumerate()
            .map(|(at, &back)| if usize::from(back) <= at { back } else { UNSEEN })
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.symbols == other.symbols && self.inner_distances().eq(other.inner_distances())
    }

    /// Equal for texts that match.
    pub fn hash(&self, pool: Pool) -> u64 {
        let hash = xxh3_64_with_seed(bytemuck::cast_slice(self.symbols), pool.0);
        let distances: Vec<u16> = self.inner_distances().collect();
        xxh3_64_with_seed(bytemuck::cast_slice(&distances), hash)
    }
}

/// One stream, ready to be matched. Positions in it count from its own first token.
#[derive(Debug, Clone, Copy)]
pub struct Track<'a> {
    pub source: SourceId,
    /// The index of the first token in its source.
    pub offset: u32,
    pub text: KeyText<'a>,
    pub lines: &'a LineTable,
    pub pool: Pool,
    pub minimums: Minimums,
}

impl Track<'_> {
    pub fn len(&self) -> u32 {
        self.text.symbols.len() as u32
    }

    pub fn fragment(&self, tokens: Range<u32>) -> Fragment {
        Fragment { source: self.source, start: self.offset + tokens.start, end: self.offset + tokens.end }
    }

    pub fn has_enough_lines(&self, tokens: Range<u32>) -> bool {
        self.minimums.lines <= 1
            || self.lines.span(self.offset + tokens.start..self.offset + tokens.end) >= self.minimums.lines
    }

    pub fn end_line(&self, end: u32) -> u32 {
        self.lines.end_line(self.offset + end - 1)
    }
}
