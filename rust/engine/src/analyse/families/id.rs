//! Gives each family its id. Which copies are hashed is part of that stored format.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::links::Link;
use super::{Family, FamilyId, Scope};
use crate::clone::{Fragment, Kind};
use crate::model::Symbol;
use crate::report::Report;
use crate::stored::misread::Misread;

/// An earlier id is looked for among this many copies of a family.
const MOST_COPIES: usize = 8;

pub fn of_block(report: &Report, links: &[&Link]) -> FamilyId {
    let distinct_sides = |link: &&Link| {
        let is_verbatim = link.kind == Kind::Exact && link.pairs.len() == 1;
        link.sides().into_iter().take(if is_verbatim { 1 } else { 2 })
    };
    let mut sides: Vec<Fragment> = links.iter().flat_map(distinct_sides).collect();
    sides.sort_unstable();
    sides.dedup();
    FamilyId::of_copies(sides.into_iter().map(|side| report.symbols(side)), &report.settings.detection)
}

/// Of the families with one id, the largest keeps it.
pub fn make_unique(families: &mut [Family]) {
    families.par_sort_unstable_by_key(|family| (family.id, Reverse(family.tokens), family.pairs[0]));
    let mut taken: FxHashSet<FamilyId> = families.iter().map(|family| family.id).collect();
    for alike in families.chunk_by_mut(|a, b| a.id == b.id) {
        let mut id = alike[0].id;
        for family in &mut alike[1..] {
            while !taken.insert(id) {
                id = id.next();
            }
            family.id = id;
        }
    }
}

/// The ids that an earlier release may have given to each family, of those that are `wanted`.
pub fn earlier_ids<'a>(
    report: &Report,
    families: &'a [Family],
    wanted: impl Fn(FamilyId) -> bool + Sync,
) -> Vec<(FamilyId, &'a Family)> {
    let blocks = || families.iter().filter(|family| family.scope != Scope::Folder);
    let copies_of = |family: &Family| {
        let sides =
            family.pairs.iter().take(MOST_COPIES).flat_map(|&pair| report.pairs[pair as usize].sides());
        let mut copies: Vec<_> = family.copies.iter().copied().take(MOST_COPIES).chain(sides).collect();
        copies.sort_unstable();
        copies.dedup();
        copies
    };
    let copies = blocks().flat_map(copies_of);
    let misread: Vec<Misread> = (report.sources.par_iter().zip(report.by_source(copies)))
        .map(|(source, copies)| {
            let read = || source.open(|document| Misread::new(document, &source.symbols));
            (!copies.is_empty()).then(read).flatten().unwrap_or_default()
        })
        .collect();
    let of_copy = |copy: Fragment| {
        let symbols = misread[copy.source.index()].symbols(&report.source(copy).symbols, copy.tokens());
        let id = |symbols: &[Symbol]| FamilyId::of_copies([symbols].into_iter(), &report.settings.detection);
        let recut = with_other_ends(report, copy).map(|cut| id(report.symbols(cut)));
        recut.chain(symbols.map(|symbols| id(&symbols))).filter(|&id| wanted(id)).collect::<Vec<_>>()
    };
    let ids_of =
        |family: &'a Family| copies_of(family).into_iter().flat_map(&of_copy).map(move |id| (id, family));
    blocks().collect::<Vec<_>>().into_par_iter().flat_map_iter(ids_of).collect()
}

/// A copy as it would be if it began or ended some lines earlier or later. Imports are cut off a clone's ends,
/// and a release may know other statements as imports.
fn with_other_ends(report: &Report, copy: Fragment) -> impl Iterator<Item = Fragment> {
    const MOST_LINES: usize = 30;
    let source = report.source(copy);
    let Range { start: first, end: last } = source.stream_at(copy.start).tokens;
    let near = move |edge: u32| {
        let earlier = source.lines.line_starts_until(edge).take(MOST_LINES);
        earlier.chain(source.lines.line_starts_after(edge).take(MOST_LINES)).chain([last])
    };
    let starts = near(copy.start).map(move |start| Fragment { start, ..copy });
    let cuts = starts.chain(near(copy.end - 1).map(move |end| Fragment { end, ..copy }));
    cuts.filter(move |cut| first <= cut.start && cut.start < cut.end && cut.end <= last)
}
