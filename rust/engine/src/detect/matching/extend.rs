//! Confirms a proposed match by comparing tokens, and grows it to its full length.

use std::ops::Range;

use super::keys::KeyText;
use crate::model::Symbol;

const CHUNK: usize = 8;

pub fn common_prefix(a: &[Symbol], b: &[Symbol]) -> usize {
    let chunks = a.as_chunks::<CHUNK>().0.iter().zip(b.as_chunks::<CHUNK>().0);
    let whole = CHUNK * chunks.take_while(|(a, b)| same_chunk(a, b)).count();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

pub fn common_suffix(a: &[Symbol], b: &[Symbol]) -> usize {
    let chunks = a.as_rchunks::<CHUNK>().1.iter().rev().zip(b.as_rchunks::<CHUNK>().1.iter().rev());
    let whole = CHUNK * chunks.take_while(|(a, b)| same_chunk(a, b)).count();
    let (a, b) = (&a[..a.len() - whole], &b[..b.len() - whole]);
    whole + a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count()
}

#[inline]
fn same_chunk(a: &[Symbol; CHUNK], b: &[Symbol; CHUNK]) -> bool {
    a.iter().zip(b).fold(0, |difference, (a, b)| difference | (a.bits() ^ b.bits())) == 0
}

/// Calls `emit` with each maximal range of `subject`, within `bounds`, that holds `seed` and matches
/// `partner` when the seed is laid on `partner_start`. Only consistent renaming can give more than one.
pub fn grow(
    subject: &KeyText,
    seed: Range<u32>,
    bounds: Range<u32>,
    partner: &KeyText,
    partner_start: u32,
    mut emit: impl FnMut(Range<u32>),
) {
    let before = (seed.start - bounds.start).min(partner_start);
    let from_seed = (bounds.end - seed.start).min(partner.symbols.len() as u32 - partner_start);
    let base = seed.start - before;
    let ours = subject.slice(base..seed.start + from_seed);
    let theirs = partner.slice(partner_start - before..partner_start + from_seed);
    let seed = before as usize..before as usize + seed.len();
    let mut emit = |range: Range<usize>| emit(base + range.start as u32..base + range.end as u32);
    if seed.end > ours.symbols.len() {
        return;
    }
    if !ours.distances.is_empty() {
        return grow_consistently(&ours, &theirs, seed, emit);
    }
    let end = seed.start + common_prefix(&ours.symbols[seed.start..], &theirs.symbols[seed.start..]);
    if end >= seed.end {
        emit(seed.start - common_suffix(&ours.symbols[..seed.start], &theirs.symbols[..seed.start])..end);
    }
}

/// The texts are aligned and of one length.
fn grow_consistently(
    ours: &KeyText,
    theirs: &KeyText,
    seed: Range<usize>,
    mut emit: impl FnMut(Range<usize>),
) {
    // Where a range that holds `at` can start at the earliest: after the use that only one side repeats.
    let earliest_start = |at: usize| {
        if ours.symbols[at] != theirs.symbols[at] {
            at + 1
        } else {
            ours.disagreement(theirs, at).map_or(0, |back| (at + 1).saturating_sub(back.into()))
        }
    };
    let (mut start, mut at) = (0, seed.end);
    while at > start && start <= seed.start {
        at -= 1;
        start = start.max(earliest_start(at));
    }
    let mut end = seed.end;
    while start <= seed.start {
        let next_start = if end < ours.symbols.len() { earliest_start(end) } else { usize::MAX };
        if next_start > start {
            emit(start..end);
            start = next_start;
        }
        end += 1;
    }
}
