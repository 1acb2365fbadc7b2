//! What matching compares: symbols with the ignored differences blanked.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::uses::{LINKED, Link, UNSEEN, Uses};
use crate::clone::{Fragment, SourceId};
use crate::languages::Language;
use crate::model::{Class, LineTable, Minimums, Pool, Stream, Symbol, Templates, names};
use crate::settings::{Renaming, Settings};
use crate::source::Source;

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
    /// The same for the tokens whose distance is [`LINKED`].
    links: Box<[Link]>,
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
        let mut keys = Keys { blanked: source.symbols.iter().map(blank).collect(), ..Keys::default() };
        // An ignored string is ignored with the names in it.
        let templates = source.templates.as_deref().filter(|_| blanks_names && !self.ignore_literals);
        for (template, _) in templates.into_iter().flat_map(Templates::iter) {
            keys.blanked[template.token as usize] = template.shape;
        }
        match self.renaming {
            Some(Renaming::Consistent) => keys.link_names(source, templates),
            Some(Renaming::Blind) => keys.blank_soft_keywords(source),
            None => {}
        }
        keys
    }
}

/// Each stream's first token, language and symbols.
fn streams(source: &Source) -> impl Iterator<Item = (usize, &'static Language, &[Symbol])> {
    source.streams.iter().map(|stream| {
        let (start, end) = (stream.tokens.start as usize, stream.tokens.end as usize);
        (start, source.reading.language_of(stream), &source.symbols[start..end])
    })
}

impl Keys {
    fn blank_soft_keywords(&mut self, source: &Source) {
        for (start, language, symbols) in streams(source) {
            for at in names::among_keywords(language, symbols) {
                self.blanked[start + at] = Symbol::any(Class::Name);
            }
        }
    }

    fn link_names(&mut self, source: &Source, templates: Option<&Templates>) {
        let mut uses = Uses::new(source.symbols.len(), templates);
        for (start, language, symbols) in streams(source) {
            names::each(language, symbols, |at, name| {
                self.blanked[start + at] = Symbol::any(Class::Name);
                uses.add((start + at) as u32, name);
            });
        }
        (self.distances, self.links) = uses.finish();
    }

    pub fn blanks_anything(&self) -> bool {
        !self.blanked.is_empty()
    }

    pub fn text<'a>(&'a self, source: &'a Source, tokens: Range<usize>) -> KeyText<'a> {
        let symbols = if self.blanks_anything() { &self.blanked } else { &source.symbols };
        KeyText {
            symbols: &symbols[tokens.clone()],
            offset: tokens.start as u32,
            distances: self.distances.get(tokens).unwrap_or_default(),
            links: &self.links,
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
    /// Those of the whole source, in which the range starts at `offset`.
    links: &'a [Link],
    offset: u32,
}

impl KeyText<'_> {
    pub fn slice(&self, range: Range<u32>) -> Self {
        let range = range.start as usize..range.end as usize;
        Self {
            symbols: &self.symbols[range.clone()],
            offset: self.offset + range.start as u32,
            distances: self.distances.get(range).unwrap_or_default(),
            links: self.links,
        }
    }

    /// The links from some of the tokens, with positions that count from the start of this text.
    fn links_from(&self, tokens: Range<usize>) -> impl Iterator<Item = Link> {
        let (offset, end) = (self.offset, self.offset + tokens.end as u32);
        let first = self.links.partition_point(|link| link.token < offset + tokens.start as u32);
        let links = self.links[first..].iter().take_while(move |link| link.token < end);
        links.map(move |&link| Link { token: link.token - offset, ..link })
    }

    /// The links that have both ends in this text.
    pub fn inner_links(&self) -> impl Iterator<Item = Link> {
        self.links_from(0..self.distances.len()).filter(|link| u32::from(link.back) <= link.token)
    }

    /// How far back the nearest use lies that only one of two aligned texts repeats at `at`.
    #[inline]
    pub fn disagreement(&self, other: &Self, at: usize) -> Option<u16> {
        match (self.distances[at], other.distances[at]) {
            (LINKED, _) | (_, LINKED) => self.linked_disagreement(other, at),
            (ours, theirs) => (ours != theirs).then_some(ours.min(theirs)),
        }
    }

    #[cold]
    fn linked_disagreement(&self, other: &Self, at: usize) -> Option<u16> {
        let plain = |text: &Self| Link::plain(at as u32, text.distances[at]);
        let [mut ours, mut theirs] = [self, other].map(|text| text.links_from(at..at + 1).chain(plain(text)));
        loop {
            match (ours.next(), theirs.next()) {
                (None, None) => return None,
                (ours, theirs) if ours == theirs => {}
                (ours, theirs) => return ours.into_iter().chain(theirs).map(|link| link.back).min(),
            }
        }
    }

    fn inner_distances(&self) -> impl Iterator<Item = u16> {
        self.distances
            .iter()
            .enumerate()
            .map(|(at, &back)| if usize::from(back) <= at && back != LINKED { back } else { UNSEEN })
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.symbols == other.symbols
            && self.inner_distances().eq(other.inner_distances())
            && self.inner_links().eq(other.inner_links())
    }

    /// Equal for texts that match.
    pub fn hash(&self, pool: Pool) -> u64 {
        let hash = xxh3_64_with_seed(bytemuck::cast_slice(self.symbols), pool.0);
        let distances: Vec<u16> = self.inner_distances().collect();
        self.inner_links().fold(xxh3_64_with_seed(bytemuck::cast_slice(&distances), hash), Link::mix)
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
