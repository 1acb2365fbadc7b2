//! Finds, for each function of a pool, the few earlier ones most likely to be its original.
//!
//! A function has a bounded number of keys, a key lists a bounded number of functions, and a bounded number
//! of those are looked at. So the work is linear in the number of functions, however alike they are.

use super::lcs::Lcs;
use super::sketch::Sketch;
use crate::Result;
use crate::progress::Progress;

/// A key lists only its first holders. A later function is found through its rarer keys.
const LISTED: u32 = 40;
/// How many of the functions with the most votes are aligned with the query.
const ALIGNED: usize = 12;
/// More than all fingerprints together can give.
const EQUAL_VOTES: u16 = 1000;
/// How many of those aligned are parsed and scored.
const SHORTLISTED: usize = 3;

/// An inverted index from keys to functions. Keys that share a bucket only add stray votes.
pub struct Candidates<'a> {
    sketches: Vec<&'a Sketch>,
    lengths: Vec<u32>,
    /// Where each bucket starts in `holders`, and where the last one ends.
    starts: Vec<u32>,
    /// Ascending within a bucket.
    holders: Vec<u32>,
}

/// One thread's buffers.
#[derive(Default)]
pub struct Ballot {
    votes: Vec<u16>,
    voted: Vec<u32>,
    lcs: Lcs,
}

impl<'a> Candidates<'a> {
    pub fn new(sketches: Vec<&'a Sketch>, progress: &Progress) -> Result<Self> {
        let keys: usize = sketches.iter().map(|sketch| sketch.key_count()).sum();
        // A floor keeps stray votes out of small scans altogether.
        let buckets = (keys / 2).next_power_of_two().max(1 << 16);
        let mut sizes = vec![0_u8; buckets];
        for sketch in &sketches {
            progress.check()?;
            for key in sketch.keys() {
                let size = &mut sizes[key as usize & (buckets - 1)];
                *size += u8::from(u32::from(*size) < LISTED);
            }
        }
        let mut starts = Vec::with_capacity(buckets + 1);
        starts.push(0);
        starts.extend(sizes.iter().scan(0, |end, &size| {
            *end += u32::from(size);
            Some(*end)
        }));
        let mut holders = vec![0; starts[buckets] as usize];
        let mut free = sizes;
        for (function, sketch) in sketches.iter().enumerate() {
            progress.check()?;
            for bucket in sketch.keys().map(|key| key as usize & (buckets - 1)) {
                if free[bucket] > 0 {
                    holders[starts[bucket + 1] as usize - usize::from(free[bucket])] = function as u32;
                    free[bucket] -= 1;
                }
            }
        }
        let lengths = sketches.iter().map(|sketch| sketch.len() as u32).collect();
        Ok(Self { sketches, lengths, starts, holders })
    }

    /// The functions before `copy` that are worth parsing along with it, among those that `allowed` accepts.
    pub fn shortlist(
        &self,
        copy: usize,
        ratio: f64,
        allowed: impl Fn(usize) -> bool,
        ballot: &mut Ballot,
    ) -> Vec<usize> {
        let sketch = self.sketches[copy];
        let Ballot { votes, voted, lcs } = ballot;
        votes.resize(self.sketches.len(), 0);
        for (position, key) in sketch.keys().enumerate() {
            let bucket = key as usize & (self.starts.len() - 2);
            let holders = &self.holders[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
            let (is_whole, weight) = (position == 0, rarity(holders.len()));
            for &holder in holders.iter().take_while(|&&holder| (holder as usize) < copy) {
                let count = &mut votes[holder as usize];
                if *count == 0 {
                    voted.push(holder);
                }
                // The bucket of the whole also has the holders of other keys, which must not win by it.
                let is_equal = is_whole && self.lengths[holder as usize] == self.lengths[copy];
                *count = count.saturating_add(if is_equal { EQUAL_VOTES } else { weight });
            }
        }
        let mut ranked: Vec<_> = voted
            .drain(..)
            .map(|function| (u16::MAX - std::mem::take(&mut votes[function as usize]), function as usize))
            .filter(|&(_, function)| {
                sketch.may_reach(self.lengths[function] as usize, ratio) && allowed(function)
            })
            .collect();
        if ranked.len() > ALIGNED {
            ranked.select_nth_unstable(ALIGNED);
            ranked.truncate(ALIGNED);
        }
        let others = ranked.into_iter().map(|(_, function)| (function, self.sketches[function]));
        let mut plausible = sketch.plausible(others, ratio, lcs);
        plausible.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        plausible.into_iter().take(SHORTLISTED).map(|(function, _)| function).collect()
    }
}

/// The weight of a vote from a key with this many holders. A full list favours early functions for no
/// reason but their place, so it counts least.
fn rarity(holders: usize) -> u16 {
    match holders as u32 {
        0..=4 => 6,
        5..=15 => 4,
        16..LISTED => 3,
        _ => 1,
    }
}
