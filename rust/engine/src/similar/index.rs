//! The functions of a project, kept in memory and updated one source at a time.
//!
//! It holds sketches. A function is parsed when a query first needs it, and then keeps its shape.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::function::Function;
use super::lcs::Lcs;
use super::score::{Compared, similarity};
use crate::Result;
use crate::clone::FunctionLabel;
use crate::progress::Progress;
use crate::scan::Scanner;
use crate::source::{Document, Source};
use crate::syntax::Shape;

/// A query reads no more holders of one key than this, which bounds its cost in any project.
const MAX_HOLDERS: usize = 4096;
/// A function must hold one in this many of the query's keys to be looked at.
const KEYS_PER_VOTE: usize = 12;

pub struct FunctionIndex {
    scanner: Arc<Scanner>,
    /// The functions of each source have consecutive numbers, which are never used again.
    numbers: FxHashMap<PathBuf, Range<u32>>,
    entries: FxHashMap<u32, Entry>,
    next_number: u32,
    /// Each key with the number of each function that holds it.
    holders: BTreeSet<(u32, u32)>,
}

#[derive(Debug, Clone)]
pub struct FunctionSite {
    pub source: Arc<Source>,
    /// Kept tokens.
    pub tokens: Range<u32>,
    pub label: FunctionLabel,
}

#[derive(Debug, Clone)]
pub struct FunctionMatch {
    /// The function of the source that was asked about.
    pub own: FunctionSite,
    pub other: FunctionSite,
    pub similarity: f32,
}

struct Entry {
    source: Arc<Source>,
    function: Function,
    shape: OnceLock<Option<Shape>>,
}

impl FunctionIndex {
    /// Indexes sources that were read with this scanner's tokenizer, on the current thread pool.
    pub fn new(scanner: Arc<Scanner>, sources: &[Arc<Source>], progress: &Progress) -> Result<Self> {
        let read = |source| progress.check().map(|()| Entry::all_in(source, &scanner));
        let by_source: Vec<_> = sources.par_iter().map(read).collect::<Result<_>>()?;
        let mut index = Self {
            scanner,
            numbers: FxHashMap::default(),
            entries: FxHashMap::default(),
            next_number: 0,
            holders: BTreeSet::new(),
        };
        let mut holders = Vec::new();
        for (source, entries) in sources.iter().zip(by_source) {
            holders.append(&mut index.register(source, entries));
        }
        holders.par_sort_unstable();
        index.holders = holders.into_iter().collect();
        Ok(index)
    }

    /// Adds a source, in place of any other with its path.
    pub fn insert(&mut self, source: &Arc<Source>) {
        self.remove(&source.file.path);
        let holders = self.register(source, Entry::all_in(source, &self.scanner));
        self.holders.extend(holders);
    }

    pub fn remove(&mut self, path: &Path) {
        for number in self.numbers.remove(path).unwrap_or_default() {
            let entry = self.entries.remove(&number).expect("every number has an entry");
            for key in entry.keys() {
                self.holders.remove(&(key, number));
            }
        }
    }

    /// Every indexed function that is like one of `source`'s, which need not be indexed itself. The matches
    /// are in the order of `source`'s functions, and then best first. Path filters are the caller's to apply.
    pub fn similar_to(
        &self,
        source: &Arc<Source>,
        ratio: f64,
        progress: &Progress,
    ) -> Result<Vec<FunctionMatch>> {
        let queries = Entry::all_in(source, &self.scanner);
        let mut lcs = Lcs::default();
        let mut pairs: Vec<(&Entry, &Entry)> = Vec::new();
        for own in &queries {
            progress.check()?;
            pairs.extend(self.plausible(own, ratio, &mut lcs).map(|other| (own, other)));
        }
        self.parse(pairs.iter().flat_map(|&(own, other)| [own, other]), progress)?;
        let score = |(own, other): (&Entry, &Entry)| {
            progress.check().ok()?;
            let similarity = similarity(&mut lcs, own.compared()?, other.compared()?, ratio)? as f32;
            Some(FunctionMatch { own: own.site()?, other: other.site()?, similarity })
        };
        let mut matches: Vec<_> = pairs.into_iter().filter_map(score).collect();
        matches.sort_by(|a, b| {
            (a.own.tokens.start.cmp(&b.own.tokens.start))
                .then(b.similarity.total_cmp(&a.similarity))
                .then_with(|| a.other.source.file.name.cmp(&b.other.source.file.name))
                .then(a.other.tokens.start.cmp(&b.other.tokens.start))
        });
        progress.check().map(|()| matches)
    }

    /// Numbers a source's functions, and returns what `holders` must gain.
    fn register(&mut self, source: &Source, entries: Vec<Entry>) -> Vec<(u32, u32)> {
        let numbers = self.next_number..self.next_number + entries.len() as u32;
        self.next_number = numbers.end;
        self.numbers.insert(source.file.path.clone(), numbers.clone());
        let mut holders = Vec::new();
        for (number, entry) in numbers.zip(entries) {
            holders.extend(entry.keys().map(|key| (key, number)));
            self.entries.insert(number, entry);
        }
        holders
    }

    fn plausible(&self, own: &Entry, ratio: f64, lcs: &mut Lcs) -> impl Iterator<Item = &Entry> {
        let holders_of = |key| self.holders.range((key, 0)..=(key, u32::MAX)).take(MAX_HOLDERS);
        let mut votes: Vec<u32> = own.keys().flat_map(holders_of).map(|&(_, number)| number).collect();
        votes.sort_unstable();
        let needed = own.function.sketch.key_count() / KEYS_PER_VOTE;
        let others = votes
            .chunk_by(u32::eq)
            .filter(|votes| votes.len() >= needed)
            .map(|votes| &self.entries[&votes[0]])
            .filter(|other| other.function.pool == own.function.pool && !other.overlaps(own))
            .map(|other| (other, &other.function.sketch));
        own.function.sketch.plausible(others, ratio, lcs).into_iter().map(|(other, _)| other)
    }

    /// Gives a shape to each entry that lacks one, opening each source once. A source that has changed on
    /// disk is passed over until it is inserted again.
    fn parse<'a>(&self, entries: impl Iterator<Item = &'a Entry>, progress: &Progress) -> Result<()> {
        let Scanner { settings, tokenizer, .. } = &*self.scanner;
        let mut unparsed: Vec<_> = entries.filter(|entry| entry.shape.get().is_none()).collect();
        unparsed.sort_unstable_by_key(|entry| Arc::as_ptr(&entry.source));
        unparsed.par_chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source)).try_for_each(|entries| {
            let parse_all = |document: &Document| {
                for entry in entries.iter().filter(|entry| entry.shape.get().is_none()) {
                    let shape = entry.function.text(document).parse(&settings.grammars, progress)?;
                    entry.shape.get_or_init(|| shape.filter(|shape| shape.nodes >= settings.min_nodes));
                }
                Ok(())
            };
            tokenizer.with_document(&entries[0].source, parse_all).unwrap_or(Ok(()))
        })
    }
}

impl Entry {
    fn all_in(source: &Arc<Source>, scanner: &Scanner) -> Vec<Self> {
        let functions = Function::all_in(source, &scanner.tokenizer).into_iter().flatten();
        functions
            .map(|function| Self { source: Arc::clone(source), function, shape: OnceLock::new() })
            .collect()
    }

    /// The pool is mixed in, so that other languages do not lengthen a key's list.
    fn keys(&self) -> impl Iterator<Item = u32> {
        self.function.sketch.keys().map(|key| key ^ self.function.pool.0 as u32)
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.source.file.path == other.source.file.path && self.function.overlaps(&other.function)
    }

    fn compared(&self) -> Option<Compared<'_>> {
        Some(Compared { name: &self.function.name, shape: self.shape.get()?.as_ref()? })
    }

    fn site(&self) -> Option<FunctionSite> {
        let label = super::label(&self.function.name, self.shape.get()?.as_ref()?.nodes);
        Some(FunctionSite { source: Arc::clone(&self.source), tokens: self.function.tokens.clone(), label })
    }
}
