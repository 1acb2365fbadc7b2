//! Winnowing: picks a few token grams of a stream, so that equal windows always pick the same gram.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::keys::Track;
use crate::source::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Anchor {
    /// Where the gram starts in its track.
    pub position: u32,
    pub hash: u32,
}

/// Every `window` tokens hold `choices` grams of `gram` tokens, and one of those is an anchor.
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

    /// `ranks` is scratch space.
    pub fn anchors(&self, track: &Track, ranks: &mut Vec<u64>) -> Vec<Anchor> {
        let symbols = track.text.symbols;
        if symbols.len() < self.window as usize {
            return Vec::new();
        }
        self.rank_grams(symbols, ranks);
        let picked = pick_least_of_each_window(ranks, self.choices as usize);
        let anchor = |&rank: &u64| {
            let position = rank as u32;
            let gram = &symbols[position as usize..][..self.gram as usize];
            Anchor { position, hash: xxh3_64_with_seed(bytemuck::cast_slice(gram), track.pool.0) as u32 }
        };
        picked.iter().map(anchor).collect()
    }

    /// Gives each gram a cheap rolling hash of its last tokens, above its position.
    fn rank_grams(&self, symbols: &[Symbol], ranks: &mut Vec<u64>) {
        // Shifting by this much forgets a token before it leaves the gram.
        let shift = u32::BITS.div_ceil(self.gram);
        let mut rolling = 0u32;
        let mut roll = |symbol: &Symbol| {
            let mixed = symbol.bits() ^ symbol.bits() >> 15;
            rolling = ((u64::from(rolling) << shift) as u32).wrapping_add(mixed);
            rolling.wrapping_mul(0x9e37_79b1)
        };
        let (lead_in, rest) = symbols.split_at(self.gram as usize - 1);
        lead_in.iter().for_each(|symbol| _ = roll(symbol));
        ranks.clear();
        ranks.extend(
            rest.iter().enumerate().map(|(start, symbol)| u64::from(roll(symbol)) << 32 | start as u64),
        );
    }
}

/// The minimum of every `width` consecutive ranks, without repeats, written over the front of `ranks`.
///
/// A window is the tail of one block and the head of the next, so two running minimums a block give
/// every window's with no branch that depends on the data (van Herk).
fn pick_least_of_each_window(ranks: &mut [u64], width: usize) -> &[u64] {
    let windows = ranks.len() + 1 - width;
    let mut tails = vec![0; width];
    let (mut picked, mut last) = (0, u64::MAX);
    for block in (0..windows).step_by(width) {
        let mut least = u64::MAX;
        for (tail, &rank) in tails.iter_mut().zip(&ranks[block..block + width]).rev() {
            least = least.min(rank);
            *tail = least;
        }
        let mut head = u64::MAX;
        for (start, &tail) in (block..windows).zip(&tails) {
            head = head.min(ranks[start + width - 1]);
            let least = head.min(tail);
            // `picked <= start`, and the ranks up to `start` are already in `tails`.
            ranks[picked] = least;
            picked += usize::from(least != last);
            last = least;
        }
    }
    &ranks[..picked]
}
