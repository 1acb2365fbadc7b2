//! Gives each family its id. Which copies are hashed is part of that stored format.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::links::Link;
use super::{Family, FamilyId};
use crate::clone::{Fragment, Kind};
use crate::report::Report;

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

/// The ids that a family would have if its copies began or ended some lines earlier or later.
///
/// Imports are cut off a clone's ends, so a release that knows other statements as imports has given the same
/// duplication another id.
pub fn with_other_ends(report: &Report, family: &Family) -> Vec<FamilyId> {
    const MOST_LINES: usize = 30;
    const MOST_COPIES: usize = 8;
    let of_copy = |&copy: &Fragment| {
        let source = report.source(copy);
        let stream = source.stream_at(copy.start).tokens.clone();
        let near = |edge: u32| {
            let earlier = source.lines.line_starts_until(edge).take(MOST_LINES);
            earlier.chain(source.lines.line_starts_after(edge).take(MOST_LINES)).chain([stream.end])
        };
        let starts = near(copy.start).map(|start| Fragment { start, ..copy });
        let cuts = starts.chain(near(copy.end - 1).map(|end| Fragment { end, ..copy }));
        cuts.filter(|cut| stream.start <= cut.start && cut.start < cut.end && cut.end <= stream.end)
            .map(|cut| FamilyId::of_copies([report.symbols(cut)].into_iter(), &report.settings.detection))
            .collect::<Vec<_>>()
    };
    family.copies.iter().take(MOST_COPIES).flat_map(of_copy).collect()
}
