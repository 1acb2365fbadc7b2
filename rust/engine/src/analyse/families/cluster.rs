//! Gathers the links that share a place.
//!
//! The longest link founds a cluster, and every later copy is measured against that block and not
//! against its neighbour alone, so that overlaps cannot chain unrelated code together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::links::Link;
use crate::clone::Fragment;

/// A copy may lack this share of the founding block.
const MAX_DRIFT: f32 = 0.4;
/// How many earlier copies in a file are compared with a fragment, which keeps crowded files linear.
const NEIGHBOURS: usize = 24;

#[derive(Debug, Default)]
pub struct Cluster<'a> {
    pub copies: Vec<Fragment>,
    /// The links that brought in a copy, the longest first.
    pub founding: Vec<&'a Link>,
    /// The links between copies that it already had.
    pub absorbed: Vec<&'a Link>,
}

pub fn gather(links: &[Link]) -> Vec<Cluster<'_>> {
    let mut by_length: Vec<&Link> = links.iter().collect();
    by_length.sort_unstable_by_key(|link| (Reverse(link.length()), link.kind, link.pairs[0]));
    let mut clusters = Clusters::default();
    by_length.into_iter().for_each(|link| clusters.add(link));
    clusters.finish()
}

#[derive(Debug, Clone, Copy)]
struct Member {
    copy: Fragment,
    cluster: usize,
    /// At most this many tokens of the founding block are missing from the copy.
    drift: u32,
}

#[derive(Debug)]
struct Node<'a> {
    cluster: Cluster<'a>,
    /// The earlier cluster that this one has become part of, or itself.
    parent: usize,
    /// The drift that a copy may still have. Merging uses some up.
    allowance: u32,
    /// The drift that merging has used up.
    spent: u32,
}

#[derive(Debug, Default)]
struct Clusters<'a> {
    nodes: Vec<Node<'a>>,
    /// The drift of each copy in each of its clusters.
    members: BTreeMap<(Fragment, usize), u32>,
}

impl<'a> Clusters<'a> {
    fn add(&mut self, link: &'a Link) {
        let [at_original, at_copy] = link.sides().map(|side| self.overlapping(side));
        if let Some(cluster) = holding_both(link, &at_original, &at_copy) {
            return self.nodes[cluster].cluster.absorbed.push(link);
        }
        let places = (self.same_place(link.original, &at_original), self.same_place(link.copy, &at_copy));
        match places {
            (Some(a), Some(b)) if self.merge(a, b) => {
                self.nodes[a.cluster.min(b.cluster)].cluster.founding.push(link);
            }
            (Some(place), _) => self.admit(link, place, link.copy, &at_copy),
            (None, Some(place)) => self.admit(link, place, link.original, &at_original),
            (None, None) => self.found(link),
        }
    }

    fn root(&self, mut cluster: usize) -> usize {
        while self.nodes[cluster].parent != cluster {
            cluster = self.nodes[cluster].parent;
        }
        cluster
    }

    fn overlapping(&mut self, fragment: Fragment) -> Vec<Member> {
        let beyond = Fragment { start: fragment.end, ..fragment };
        let before = self.members.range(..(beyond, 0)).rev().take(NEIGHBOURS);
        let members: Vec<Member> = before
            .take_while(|((copy, _), _)| copy.source == fragment.source)
            .filter(|((copy, _), _)| copy.overlap(fragment) > 0)
            .map(|(&(copy, cluster), &drift)| Member { copy, cluster, drift })
            .collect();
        let with_root = |member: Member| {
            let root = self.root(member.cluster);
            self.nodes[member.cluster].parent = root;
            Member { cluster: root, ..member }
        };
        members.into_iter().map(with_root).collect()
    }

    /// The copy that `side` is another view of, with the drift that a copy of `side` would have.
    fn same_place(&self, side: Fragment, members: &[Member]) -> Option<Member> {
        let drifted = members.iter().map(|&member| Member {
            drift: member.drift + member.copy.token_count() - member.copy.overlap(side),
            ..member
        });
        drifted
            .filter(|member| member.drift <= self.nodes[member.cluster].allowance)
            .min_by_key(|member| (member.drift, member.cluster))
    }

    fn found(&mut self, link: &'a Link) {
        let number = self.nodes.len();
        self.members.extend(link.sides().map(|side| ((side, number), 0)));
        self.nodes.push(Node {
            cluster: Cluster { copies: link.sides().into(), founding: vec![link], absorbed: Vec::new() },
            parent: number,
            allowance: (MAX_DRIFT * link.length() as f32) as u32,
            spent: 0,
        });
    }

    /// Adds `copy` to the cluster of `place`, unless repetitive code has put a copy there already.
    fn admit(&mut self, link: &'a Link, place: Member, copy: Fragment, around: &[Member]) {
        let cluster = &mut self.nodes[place.cluster].cluster;
        if around.iter().any(|other| other.cluster == place.cluster && collide(other.copy, copy)) {
            return cluster.absorbed.push(link);
        }
        cluster.copies.push(copy);
        cluster.founding.push(link);
        self.members.insert((copy, place.cluster), place.drift);
    }

    /// Makes one cluster of two that a link shows to be of the same block.
    fn merge(&mut self, a: Member, b: Member) -> bool {
        let (earlier, later) = (a.cluster.min(b.cluster), a.cluster.max(b.cluster));
        let cost = a.drift.max(b.drift) + self.nodes[later].spent;
        if earlier == later || cost > self.nodes[earlier].allowance {
            return false;
        }
        self.nodes[later].parent = earlier;
        let node = &mut self.nodes[earlier];
        let newly_spent = cost.saturating_sub(node.spent);
        (node.allowance, node.spent) = (node.allowance - newly_spent, node.spent + newly_spent);
        true
    }

    fn finish(mut self) -> Vec<Cluster<'a>> {
        let mut clusters = Vec::new();
        for number in 0..self.nodes.len() {
            // A parent comes earlier, so it already points at its root.
            let root = self.nodes[self.nodes[number].parent].parent;
            self.nodes[number].parent = root;
            if root != number {
                let Cluster { copies, founding, absorbed } = std::mem::take(&mut self.nodes[number].cluster);
                let whole = &mut self.nodes[root].cluster;
                whole.copies.extend(copies);
                whole.founding.extend(founding);
                whole.absorbed.extend(absorbed);
            }
        }
        for Node { mut cluster, .. } in self.nodes.into_iter().filter(|node| !node.cluster.copies.is_empty())
        {
            let founders = cluster.founding[0].sides();
            cluster.copies.sort_unstable();
            cluster.copies.dedup_by(|next, kept| {
                let same = collide(*next, *kept) && !(founders.contains(next) && founders.contains(kept));
                if same && founders.contains(next) {
                    *kept = *next;
                }
                same || next == kept
            });
            clusters.push(cluster);
        }
        clusters
    }
}

/// Whether two fragments overlap too much to count as two copies.
pub fn collide(a: Fragment, b: Fragment) -> bool {
    4 * a.overlap(b) > a.token_count().min(b.token_count())
}

/// The cluster that has each side of the link mostly inside a different copy.
fn holding_both(link: &Link, at_original: &[Member], at_copy: &[Member]) -> Option<usize> {
    let holds = |member: &Member, side: Fragment| 3 * member.copy.overlap(side) >= 2 * side.token_count();
    let holds_copy_too = |first: &&Member| {
        let is_sibling = |other: &&Member| other.cluster == first.cluster && other.copy != first.copy;
        at_copy.iter().filter(is_sibling).any(|other| holds(other, link.copy))
    };
    let holders = at_original.iter().filter(|member| holds(member, link.original));
    holders.filter(holds_copy_too).map(|member| member.cluster).max()
}
