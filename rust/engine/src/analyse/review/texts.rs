//! Proposes the places that have the same long string, such as a query. It is one token, so a function that
//! holds little else is too small for the detectors.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Added;
use crate::clone::{Fragment, Kind, Pair, SourceId};
use crate::detect::PathFilter;
use crate::model::{Class, Symbol};
use crate::settings::Settings;
use crate::source::Source;

const LEAST_LINES: u32 = 5;
/// A text that the project has more often is a header or a template.
const MOST_PLACES: usize = 6;

pub fn shared_texts(sources: &[Arc<Source>], added: &Added, settings: &Settings) -> Vec<Pair> {
    let token = |source, start| Fragment { source, start, end: start + 1 };
    let numbered = || (0..).map(SourceId).zip(sources);
    let mut places: FxHashMap<Symbol, Vec<Fragment>> = FxHashMap::default();
    for (id, source) in numbered() {
        let texts = added.tokens(id).filter(|&at| {
            source.symbols[at as usize].class() == Class::String
                && source.line_count(token(id, at)) >= LEAST_LINES
        });
        places.extend(texts.map(|at| (source.symbols[at as usize], Vec::new())));
    }
    if places.is_empty() {
        return Vec::new();
    }
    for (id, source) in numbered() {
        let strings = (0..).zip(source.symbols.iter()).filter(|(_, symbol)| symbol.class() == Class::String);
        for (at, symbol) in strings {
            places.entry(*symbol).and_modify(|places| places.push(token(id, at)));
        }
    }
    let language =
        |place: Fragment| sources[place.source.index()].stream_at(place.start).format.language.index;
    let mut pairs = Vec::new();
    for places in places.values().filter(|places| places.len() <= MOST_PLACES) {
        for &copy in places.iter().filter(|&&copy| added.holds_most_of(copy)) {
            let originals =
                places.iter().filter(|&&other| other != copy && language(other) == language(copy));
            pairs.extend(originals.map(|&original| Pair::new(original, copy, Kind::Exact, 0)));
        }
    }
    let filter = PathFilter::new(settings, sources.iter().map(|source| &source.file));
    pairs.retain(|pair| filter.allow(pair.original.source, pair.copy.source));
    pairs
}
