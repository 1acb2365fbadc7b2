//! How much a family is worth fixing: size × copies × logic × place. `docs/families.md` explains it.
//!
//! The weights here and in [`logic`] are set by judgement, from `benches/first_run_labels.tsv`.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::links::Link;
use super::logic;
use super::survey::Survey;
use super::{Family, Scope};
use crate::clone::Fragment;
use crate::languages::Purpose;
use crate::report::Report;

/// What a shared function's signature and its calls cost, which is most of what a short clone would save.
const CALL_TOKENS: f32 = 35.0;
/// More tokens than this make markup or data no more worth merging.
const MOST_WITHOUT_LOGIC: f32 = 300.0;
/// For tests, examples, docs and other projects' code.
const SUPPORT_WEIGHT: f32 = 0.02;
/// For a function and its async twin, which are apart on purpose.
const TWIN_WEIGHT: f32 = 0.4;
/// For a family that better ones hold entirely.
const LEAST_FRESH_SHARE: f32 = 0.1;
/// What better families hold is recorded for this many tokens at a time.
const GRAIN: usize = 8;

/// `block` is one copy's worth of links.
pub fn score(report: &Report, survey: &Survey, block: &[&Link], copies: &[Fragment]) -> f32 {
    let worth = |link: &&Link| {
        let shared = link.tokens as f32 * link.similarity;
        content_worth(report, link.original, (shared - CALL_TOKENS).max(shared / 4.0))
    };
    let size: f32 = block.iter().map(worth).sum();
    let in_production = copies.iter().filter(|&&copy| !survey.is_support(copy)).count();
    let repeats = |copies: usize| (copies.saturating_sub(1) as f32).sqrt();
    let is_async = |&copy: &Fragment| logic::is_async(report.source(copy), copy);
    let are_twins = matches!(copies, [one, other] if is_async(one) != is_async(other));
    let size = if are_twins { TWIN_WEIGHT * size } else { size };
    size * repeats(in_production).max(SUPPORT_WEIGHT * repeats(copies.len()))
}

/// Lowers each score as if the copies that better families hold were one, since fixing those merges them.
pub fn discount_overlaps(report: &Report, families: &mut [Family]) {
    families
        .par_sort_unstable_by_key(|family| (Reverse(family.score.to_bits()), family.copies[0], family.id));
    let mut held: Vec<Vec<bool>> = vec![Vec::new(); report.sources.len()];
    let mut hold = |fragment: Fragment| {
        let grains = &mut held[fragment.source.index()];
        let (first, last) = (fragment.start as usize / GRAIN, (fragment.end - 1) as usize / GRAIN);
        grains.resize(grains.len().max(last + 1), false);
        // Neighbours share the grain at each end.
        let inner = grains.get(first + 1..last).unwrap_or_default();
        let share = inner.iter().filter(|&&is_held| is_held).count() as f32 / inner.len().max(1) as f32;
        grains[first..=last].fill(true);
        share
    };
    for family in families {
        if family.scope == Scope::Folder {
            let pairs = family.pairs.iter().map(|&pair| &report.pairs[pair as usize]);
            pairs.flat_map(|pair| pair.sides()).for_each(|side| _ = hold(side));
            continue;
        }
        let shares = family.copies.iter().map(|&copy| hold(copy));
        let (sum, most) = shares.fold((0.0, 0.0), |(sum, most), share| (sum + share, share.max(most)));
        let fresh = 1.0 - (sum - most) / (family.copies.len() - 1).max(1) as f32;
        family.score *= fresh.powi(2).max(LEAST_FRESH_SHARE);
    }
}

fn content_worth(report: &Report, fragment: Fragment, tokens: f32) -> f32 {
    let source = report.source(fragment);
    match source.file.purpose(report.stream(fragment).format.language) {
        Purpose::Code => tokens * logic::weight(source, fragment),
        Purpose::Markup | Purpose::Style => 0.15 * tokens.min(MOST_WITHOUT_LOGIC),
        Purpose::Data | Purpose::Prose => 0.03 * tokens.min(MOST_WITHOUT_LOGIC),
    }
}
