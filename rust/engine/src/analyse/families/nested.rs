//! Finds the copies of a block that lie inside larger clones.
//!
//! Matching pairs a copy with its longest match only. If two files share a whole class and a third has
//! one of its methods, no pair says that the second file has that method too.

use std::collections::BTreeSet;
use std::iter::successors;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::cluster::collide;
use crate::clone::{Fragment, Pair};

/// How many larger clones are looked at for one family. Without a bound, n blocks nested in each
/// other would make n² copies.
const MAX_STEPS: usize = 512;

/// A side of a token-for-token pair.
struct Host {
    side: Fragment,
    other: Fragment,
    /// The nearest earlier host in its source that ends later.
    outer: Option<u32>,
}

pub struct Hosts(Vec<Host>);

impl Hosts {
    pub fn new(pairs: &[Pair]) -> Self {
        let aligned = pairs.iter().filter(|pair| pair.kind.method().is_none());
        let mut hosts: Vec<Host> = aligned
            .flat_map(|pair| [(pair.original, pair.copy), (pair.copy, pair.original)])
            .map(|(side, other)| Host { side, other, outer: None })
            .collect();
        hosts.par_sort_unstable_by_key(|host| (host.side, host.other));
        for index in 1..hosts.len() {
            let side = hosts[index].side;
            let previous = Some(index as u32 - 1).filter(|_| hosts[index - 1].side.source == side.source);
            let mut outwards = successors(previous, |&at| hosts[at as usize].outer);
            hosts[index].outer = outwards.find(|&at| hosts[at as usize].side.end > side.end);
        }
        Self(hosts)
    }

    /// `copies` and their images in the clones that hold them, sorted.
    pub fn complete(&self, mut copies: Vec<Fragment>) -> Vec<Fragment> {
        let mut known: BTreeSet<Fragment> = copies.iter().copied().collect();
        // Most images come up again and again, and a hash finds those faster than the tree does.
        let mut judged: FxHashSet<Fragment> = copies.iter().copied().collect();
        let mut steps = MAX_STEPS + 2 * copies.len();
        while let Some(copy) = copies.pop() {
            for Host { side, other, .. } in self.reaching(copy).take(steps) {
                steps -= 1;
                if !side.contains(copy) {
                    continue;
                }
                let start = other.start + (copy.start - side.start);
                let image = Fragment { source: other.source, start, end: start + copy.token_count() };
                let is_known = |neighbour: Option<&Fragment>| neighbour.is_some_and(|&it| collide(it, image));
                if judged.insert(image)
                    && !is_known(known.range(image..).next())
                    && !is_known(known.range(..image).next_back())
                {
                    known.insert(image);
                    copies.push(image);
                }
            }
        }
        known.into_iter().collect()
    }

    /// The hosts that may hold a fragment.
    fn reaching(&self, fragment: Fragment) -> impl Iterator<Item = &Host> {
        let after = self
            .0
            .partition_point(|host| (host.side.source, host.side.start) <= (fragment.source, fragment.start));
        let earlier = move |&at: &usize| match &self.0[at] {
            host if host.side.end >= fragment.end => at.checked_sub(1),
            host => host.outer.map(|outer| outer as usize),
        };
        let hosts = successors(after.checked_sub(1), earlier).map(|at| &self.0[at]);
        hosts.take_while(move |host| host.side.source == fragment.source)
    }
}
