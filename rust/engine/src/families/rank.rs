//! How much a family is worth fixing: size × copies × logic × place. `docs/detection.md` explains it.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::links::Link;
use super::survey::Survey;
use super::{Family, Scope};
use crate::clone::Fragment;
use crate::languages::Role;
use crate::report::Report;
use crate::source::{Class, Symbol, Vocabulary};

/// Code with this much logic for each token counts in full.
const FULL_LOGIC: f32 = 0.12;
const LEAST_LOGIC_WEIGHT: f32 = 0.1;
/// For tests, examples and docs.
const SUPPORT_WEIGHT: f32 = 0.05;
/// For a family that better ones hold entirely.
const LEAST_FRESH_SHARE: f32 = 0.02;
/// What better families hold is recorded for this many tokens at a time.
const GRAIN: usize = 8;

/// `block` is one copy's worth of links.
pub fn score(report: &Report, survey: &Survey, block: &[&Link], copies: &[Fragment]) -> f32 {
    let worth = |link: &&Link| link.tokens as f32 * content_weight(report, link.original);
    let size: f32 = block.iter().map(worth).sum();
    let in_production = copies.iter().filter(|&&copy| !survey.is_support(copy)).count();
    let repeats = |copies: usize| (copies.saturating_sub(1) as f32).sqrt();
    size * repeats(in_production).max(SUPPORT_WEIGHT * repeats(copies.len()))
}

/// Lowers each score as if the copies that better families hold were one, since fixing those merges them.
pub fn discount_overlaps(report: &Report, families: &mut [Family]) {
    families.sort_unstable_by_key(|family| (Reverse(family.score.to_bits()), family.copies[0], family.id));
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
        family.score *= fresh.max(LEAST_FRESH_SHARE).sqrt();
    }
}

fn content_weight(report: &Report, fragment: Fragment) -> f32 {
    match report.stream(fragment).format.language.role {
        Role::Code => logic_weight(&report.source(fragment).symbols[fragment.tokens()]),
        Role::Markup | Role::Style => 0.25,
        Role::Data | Role::Prose => 0.05,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Branch,
    Operation,
    Parenthesis,
    Member,
}

static SIGNS: LazyLock<Vocabulary<Sign>> = LazyLock::new(|| {
    Vocabulary::new(&[
        (
            Sign::Branch,
            "if elif elsif elseif else unless for foreach while until loop switch match when guard try catch \
             except rescue finally cond",
        ),
        (
            Sign::Operation,
            "return throw raise yield await const let var val := += -= ||= == != === !== <= >= && || and or not \
             ! + * ??",
        ),
        (Sign::Parenthesis, "("),
        (Sign::Member, ". -> ?. &."),
    ])
});

/// Branches, operations, local variables and method calls are logic. Signatures, fields and data have none.
fn logic_weight(symbols: &[Symbol]) -> f32 {
    let mut logic = 0;
    let mut recent = [None; 2];
    for &symbol in symbols {
        let sign = if symbol.class() == Class::Fixed { SIGNS.get(symbol) } else { None };
        logic += match sign {
            Some(Sign::Branch) => 6,
            Some(Sign::Operation) => 2,
            Some(Sign::Parenthesis) => u32::from(recent[0] == Some(Sign::Member)),
            _ => 0,
        };
        recent = [recent[1], sign];
    }
    (logic as f32 / 2.0 / symbols.len() as f32 / FULL_LOGIC).clamp(LEAST_LOGIC_WEIGHT, 1.0)
}
