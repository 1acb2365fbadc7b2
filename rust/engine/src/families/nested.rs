//! Finds the copies of a block that lie inside larger clones.
//!
//! Matching pairs a copy with its longest match only. If two files share a whole class and a third has
//! one of its methods, no pair says that the second file has that method too.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::cluster::collide;
use crate::clone::{Fragment, Pair};

/// How many larger clones are looked at for one family. Without a bound, n blocks nested in each
/// other would make n² copies.
const MAX_STEPS: usize = 512;

/// A side of a token-for-token pair.
struct Host {
    side: Fragment,
    other: Fragment,
    /// The furthest end of this side and the earlier ones in its source.
    reach: u32,
}

pub struct Hosts(Vec<Host>);

impl Hosts {
    pub fn new(pairs: &[Pair]) -> Self {
        let aligned = pairs.iter().filter(|pair| pair.kind.method().is_none());
        let mut hosts: Vec<Host> = aligned
            .flat_map(|pair| [(pair.original, pair.copy), (pair.copy, pair.original)])
            .map(|(side, other)| Host { side, other, reach: side.end })
            .collect();
        hosts.par_sort_unstable_by_key(|host| (host.side, host.other));
        for index in 1..hosts.len() {
            if hosts[index - 1].side.source == hosts[index].side.source {
                hosts[index].reach = hosts[index].reach.max(hosts[index - 1].reach);
            }
        }
        Self(hosts)
    }

    /// `copies` and their images in the clones that hold them, sorted.
    pub fn complete(&self, mut copies: Vec<Fragment>) -> Vec<Fragment> {
        let mut known: BTreeSet<Fragment> = copies.iter().copied().collect();
        let mut steps = MAX_STEPS + 2 * copies.len();
        while let Some(copy) = copies.pop() {
            for Host { side, other, .. } in self.reaching(copy).take(steps) {
                steps -= 1;
                if !side.contains(copy) {
                    continue;
                }
                let start = other.start + (copy.start - side.start);
                let image = Fragment { source: other.source, start, end: start + copy.token_count() };
                let neighbours = [known.range(..image).next_back(), known.range(image..).next()];
                if !neighbours.into_iter().flatten().any(|&neighbour| collide(neighbour, image)) {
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
        let before = self.0[..after].iter().rev();
        before.take_while(move |host| host.side.source == fragment.source && host.reach >= fragment.end)
    }
}
