//! How much a family is worth fixing: size × copies × logic × place. `docs/detection.md` explains it.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::links::Link;
use super::survey::Survey;
use super::{Family, Scope};
use crate::clone::Fragment;
use crate::languages::Role;
use crate::report::Report;
use crate::source::{Class, Symbol};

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
    None,
    Branch,
    Operation,
    Parenthesis,
    Member,
}

const WORDS: [(Sign, &str); 4] = [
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
];

/// Each word in a slot of its own, given by its low bits: every duplicated token is looked up.
static SIGNS: LazyLock<Vec<(Symbol, Sign)>> = LazyLock::new(|| {
    let fill = |size: usize| {
        let mut slots = vec![(Symbol::any(Class::Name), Sign::None); size];
        for (sign, words) in WORDS {
            for symbol in words.split_whitespace().map(|word| Symbol::of(Class::Fixed, word)) {
                let slot = &mut slots[symbol.bits() as usize % size];
                (slot.1 == Sign::None).then(|| *slot = (symbol, sign))?;
            }
        }
        Some(slots)
    };
    (8..20).find_map(|bits| fill(1 << bits)).expect("the words have different hashes")
});

/// Branches, operations, local variables and method calls are logic. Signatures, fields and data have none.
fn logic_weight(symbols: &[Symbol]) -> f32 {
    let slots = SIGNS.as_slice();
    let mut logic = 0;
    let mut after_member = [false; 2];
    for &symbol in symbols {
        let (word, sign) = slots[symbol.bits() as usize & (slots.len() - 1)];
        let is = |wanted: Sign| (word == symbol) & (sign == wanted);
        logic += 6 * u32::from(is(Sign::Branch))
            + 2 * u32::from(is(Sign::Operation))
            + u32::from(is(Sign::Parenthesis) & after_member[0]);
        after_member = [after_member[1], is(Sign::Member)];
    }
    (logic as f32 / 2.0 / symbols.len() as f32 / FULL_LOGIC).clamp(LEAST_LOGIC_WEIGHT, 1.0)
}
