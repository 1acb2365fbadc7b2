//! How often a project writes each line. One that it writes all over, such as `if err != nil {` or the set-up
//! of a command, is its way of doing things, and no sign that somebody copied.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHasher};

use crate::clone::Fragment;
use crate::model::{Class, Symbol, Vocabulary};
use crate::report::Report;
use crate::source::Source;

pub struct Usage(FxHashMap<u64, u32>);

impl Usage {
    /// Counts only the lines of the files that have one of these sides.
    pub fn new(report: &Report, sides: impl Iterator<Item = Fragment>) -> Self {
        let asked = report.sources.iter().zip(report.by_source(sides)).filter(|(_, sides)| !sides.is_empty());
        let mut counts: FxHashMap<u64, u32> =
            asked.flat_map(|(source, _)| keys(source)).map(|key| (key, 0)).collect();
        let sources = report.sources.par_iter().filter(|_| !counts.is_empty());
        let seen: Vec<u64> =
            sources.flat_map_iter(|source| keys(source)).filter(|key| counts.contains_key(key)).collect();
        seen.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
        Self(counts)
    }

    pub fn of(&self, source: &Source, line: Range<u32>) -> u32 {
        self.0.get(&key(source, line)).copied().unwrap_or(0)
    }
}

fn keys(source: &Source) -> impl Iterator<Item = u64> {
    let lines = source.streams.iter().flat_map(|stream| source.lines_in(stream.tokens.clone()));
    lines.map(|line| key(source, line))
}

/// Only the names of members and of what is called count. It reads no text, since it runs on the whole project.
fn key(source: &Source, line: Range<u32>) -> u64 {
    let words = Vocabulary::of(source.stream_at(line.start).format.language);
    let (symbols, call) =
        (&source.symbols[line.start as usize..line.end as usize], Symbol::of(Class::Fixed, "("));
    let mut hasher = FxHasher::default();
    for (at, &symbol) in symbols.iter().enumerate() {
        let is_variable = symbol.class() == Class::Name
            && !(at > 0 && words.role(symbols[at - 1]).precedes_member())
            && symbols.get(at + 1) != Some(&call);
        if is_variable { Symbol::any(Class::Name) } else { symbol }.hash(&mut hasher);
    }
    hasher.finish()
}
