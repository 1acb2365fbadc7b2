//! What two sequences have in common, and the gaps that leaves.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// A position in each of two sequences. Lists of these rise in both.
pub type Partners = (usize, usize);

/// A stretch of each of two sequences.
#[derive(Debug, Clone)]
pub struct Stretch {
    pub left: Range<usize>,
    pub right: Range<usize>,
}

impl Stretch {
    /// The positions that have equal keys. The diff gives up a little length to stay fast on huge inputs.
    pub fn equal<K: Eq + Hash + Default>(
        &self,
        left: impl Fn(usize) -> K,
        right: impl Fn(usize) -> K,
    ) -> Vec<Partners> {
        // The diff allocates, and most sequences leave it nothing to do once their equal ends are gone.
        let are_equal = |&(a, b): &Partners| left(a) == right(b);
        let mut found = Vec::with_capacity(self.left.len().min(self.right.len()));
        found.extend(self.left.clone().zip(self.right.clone()).take_while(are_equal));
        let (mut lefts, mut rights) =
            (self.left.start + found.len()..self.left.end, self.right.start + found.len()..self.right.end);
        let tail = lefts.clone().rev().zip(rights.clone().rev()).take_while(are_equal).count();
        (lefts.end, rights.end) = (lefts.end - tail, rights.end - tail);
        if lefts.len() * rights.len() > 1 {
            let mut input = InternedInput::default();
            input.reserve(lefts.len() as u32, rights.len() as u32);
            input.update_before(lefts.clone().map(left));
            input.update_after(rights.clone().map(right));
            let diff = Diff::compute(Algorithm::Myers, &input);
            let kept_left = lefts.clone().filter(|at| !diff.is_removed((at - lefts.start) as u32));
            found.extend(
                kept_left.zip(rights.clone().filter(|at| !diff.is_added((at - rights.start) as u32))),
            );
        }
        found.extend((lefts.end..self.left.end).zip(rights.end..));
        found
    }

    /// `anchors`, and between them what `fill` finds in each gap that has something on both sides.
    pub fn filled(
        &self,
        anchors: Vec<Partners>,
        mut fill: impl FnMut(Stretch) -> Vec<Partners>,
    ) -> Vec<Partners> {
        let mut all = Vec::with_capacity(self.left.len().min(self.right.len()) + 1);
        let (mut left, mut right) = (self.left.start, self.right.start);
        for (a, b) in anchors.into_iter().chain([(self.left.end, self.right.end)]) {
            if left < a && right < b {
                all.extend(fill(Stretch { left: left..a, right: right..b }));
            }
            all.push((a, b));
            (left, right) = (a + 1, b + 1);
        }
        all.pop();
        all
    }
}

/// The base of hashes that can be joined: that of `ab` is `hash(a) * BASE^len(b) + hash(b)`.
pub const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn mix(hash: u64, next: u64) -> u64 {
    hash.wrapping_mul(BASE).wrapping_add(next)
}
