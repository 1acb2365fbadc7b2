//! Gathers matches of the same code into groups, and derives the reported pairs from each group.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::keys::{KeyText, Keys};
use crate::clone::{Fragment, Kind, Pair};
use crate::detect::PathFilter;
use crate::source::Source;

/// `matches` are originals with their copies. Each copy is paired with its group's first verbatim
/// copy, or else with the group's first.
pub fn pair_up(
    matches: Vec<[Fragment; 2]>,
    sources: &[Arc<Source>],
    keys: &[Keys],
    filter: &PathFilter,
) -> Vec<Pair> {
    let corpus = Corpus { sources, keys, filter };
    let mut hashed: Vec<(u64, [Fragment; 2])> =
        matches.into_par_iter().map(|sides| (corpus.content_hash(sides[1]), sides)).collect();
    hashed.par_sort_unstable();
    let groups: Vec<_> = hashed.chunk_by(|a, b| a.0 == b.0).collect();
    groups
        .par_iter()
        .enumerate()
        .flat_map_iter(|(number, group)| corpus.pairs(number as u32, group))
        .collect()
}

struct Corpus<'a> {
    sources: &'a [Arc<Source>],
    keys: &'a [Keys],
    filter: &'a PathFilter,
}

impl Corpus<'_> {
    fn source(&self, fragment: Fragment) -> &Source {
        &self.sources[fragment.source.index()]
    }

    fn text(&self, fragment: Fragment) -> KeyText<'_> {
        self.keys[fragment.source.index()].text(self.source(fragment), fragment.tokens())
    }

    /// Whether matching leaves out anything that could tell this fragment from its match.
    fn may_differ(&self, fragment: Fragment) -> bool {
        self.keys[fragment.source.index()].blanks_anything() || !self.source(fragment).annotations.is_empty()
    }

    fn content_hash(&self, fragment: Fragment) -> u64 {
        self.text(fragment).hash(self.source(fragment).stream_at(fragment.start).pool)
    }

    fn pairs(&self, number: u32, group: &[(u64, [Fragment; 2])]) -> Vec<Pair> {
        let pair = |original: Fragment, copy: Fragment| {
            let kind = match self.may_differ(original) || self.may_differ(copy) {
                true => kind_of((self.source(original), original), (self.source(copy), copy)),
                false => Kind::Exact,
            };
            Pair::new(original, copy, kind, number)
        };
        if let [(_, [original, copy])] = *group {
            return vec![pair(original, copy)];
        }
        let mut members: Vec<Fragment> = group.iter().flat_map(|(_, sides)| *sides).collect();
        members.sort_unstable();
        members.dedup();
        let mut first_verbatim = FxHashMap::default();
        let verbatim_firsts: Vec<Fragment> = members
            .iter()
            .map(|&member| {
                let source = self.source(member);
                let is_blanked = self.keys[member.source.index()].blanks_anything();
                let symbols =
                    is_blanked.then(|| xxh3_64(bytemuck::cast_slice(&source.symbols[member.tokens()])));
                *first_verbatim
                    .entry((symbols, source.annotations_in(member).collect::<Vec<_>>()))
                    .or_insert(member)
            })
            .collect();
        let pair_with_best = |&(_, [matched, copy]): &(u64, [Fragment; 2])| {
            let verbatim = verbatim_firsts[members.partition_point(|member| *member < copy)];
            let suits = |original: &Fragment| {
                *original == matched
                    || (*original < copy
                        && original.overlap(copy) == 0
                        && self.filter.allow(original.source, copy.source)
                        && self.text(*original).matches(&self.text(copy)))
            };
            pair([verbatim, members[0]].into_iter().find(suits).unwrap_or(matched), copy)
        };
        group.iter().map(pair_with_best).collect()
    }
}

/// Whether two fragments that match are exact or renamed copies.
pub fn kind_of((source_a, a): (&Source, Fragment), (source_b, b): (&Source, Fragment)) -> Kind {
    let verbatim = source_a.symbols[a.tokens()] == source_b.symbols[b.tokens()]
        && source_a.annotations_in(a).eq(source_b.annotations_in(b));
    if verbatim { Kind::Exact } else { Kind::Renamed }
}
