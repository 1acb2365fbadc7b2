//! Winnowing: picks a few token grams of a stream, so that equal windows always pick the same gram.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::keys::Track;
use crate::model::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Anchor {
    /// Where the gram starts in its track.
    pub position: u32,
    pub hash: u32,
}

/// Every `window` tokens hold `choices` grams of `gram` tokens, and at least one of those is an anchor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Winnowing {
    pub window: u32,
    pub gram: u32,
    pub choices: u32,
}

impl Winnowing {
    pub fn new(window: u32) -> Self {
        let gram = window.div_ceil(2);
        Self { window, gram, choices: window - gram + 1 }
    }

    pub fn anchors(&self, track: &Track, scratch: &mut Scratch) -> Vec<Anchor> {
        let symbols = track.text.symbols;
        if symbols.len() < self.window as usize {
            return Vec::new();
        }
        self.rank_grams(symbols, scratch);
        let anchor = |&position: &u32| {
            let gram = &symbols[position as usize..][..self.gram as usize];
            Anchor { position, hash: xxh3_64_with_seed(bytemuck::cast_slice(gram), track.pool.0) as u32 }
        };
        self.pick_least_of_each_window(scratch).iter().map(anchor).collect()
    }

    /// Gives each gram a cheap hash of its first tokens.
    fn rank_grams(&self, symbols: &[Symbol], Scratch { ranks, spare, .. }: &mut Scratch) {
        const RANKED_TOKENS: u32 = 16;
        ranks.clear();
        ranks.extend(symbols.iter().map(|symbol| (symbol.bits() ^ symbol.bits() >> 16) as Rank));
        let mix = |first: Rank, second: Rank| (first ^ first >> 7).wrapping_mul(0x6d2b).wrapping_add(second);
        fold_runs(ranks, spare, self.gram.min(RANKED_TOKENS), mix);
        ranks.truncate(symbols.len() + 1 - self.gram as usize);
    }

    /// A gram is the least of some window exactly when it equals the greatest minimum of those that hold it.
    fn pick_least_of_each_window<'a>(&self, scratch: &'a mut Scratch) -> &'a [u32] {
        let Scratch { ranks, extremes, spare, picked } = scratch;
        extremes.clone_from(ranks);
        fold_runs(extremes, spare, self.choices, Rank::min);
        let margin = std::iter::repeat_n(Rank::MIN, self.choices as usize - 1);
        spare.clear();
        spare.extend(margin.clone().chain(extremes.iter().copied()).chain(margin));
        fold_runs(spare, extremes, self.choices, Rank::max);

        // Write every position and keep the picked ones: a branch here would be mispredicted.
        picked.resize(picked.len().max(ranks.len()), 0);
        let mut count = 0;
        for (position, (rank, greatest)) in (0..).zip(ranks.iter().zip(spare)) {
            picked[count] = position;
            count += usize::from(rank == greatest);
        }
        &picked[..count]
    }
}

/// Signed and 16 bits wide, because every x86-64 and Arm processor compares eight of those at once.
type Rank = i16;

/// Buffers to reuse from track to track.
#[derive(Default)]
pub struct Scratch {
    ranks: Vec<Rank>,
    extremes: Vec<Rank>,
    spare: Vec<Rank>,
    picked: Vec<u32>,
}

/// Replaces `values` with one combined value for each run of `width`. Each pass doubles the run.
#[inline]
fn fold_runs(
    values: &mut Vec<Rank>,
    spare: &mut Vec<Rank>,
    width: u32,
    combine: impl Fn(Rank, Rank) -> Rank,
) {
    let mut covered = 1;
    while covered < width {
        let step = covered.min(width - covered);
        spare.clear();
        spare.extend(values.iter().zip(&values[step as usize..]).map(|(&a, &b)| combine(a, b)));
        std::mem::swap(values, spare);
        covered += step;
    }
}
