//! Where each anchor occurs in the project, for one way of matching.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::files::Slot;
use crate::clone::SourceId;
use crate::matching::anchors::{Scratch, Winnowing};
use crate::matching::keys::{Keys, Normalizer};
use crate::source::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Posting {
    hash: u32,
    pub slot: Slot,
    /// The index of the gram's first token in its source.
    pub token: u32,
}

#[derive(Default)]
struct Entry {
    keys: Keys,
    postings: Vec<Posting>,
}

pub struct GramIndex {
    normalizer: Normalizer,
    winnowing: Winnowing,
    /// An ordered set, so that removing a file costs the same however common its grams are.
    postings: BTreeSet<Posting>,
    entries: Vec<Entry>,
}

impl GramIndex {
    pub fn new(normalizer: Normalizer, winnowing: Winnowing, slots: &[Option<Arc<Source>>]) -> Self {
        let mut index = Self { normalizer, winnowing, postings: BTreeSet::new(), entries: Vec::new() };
        let entry = |(slot, source): (usize, &Option<Arc<Source>>)| {
            source.as_ref().map_or_else(Entry::default, |source| index.entry(slot as Slot, source))
        };
        index.entries = slots.par_iter().enumerate().map(entry).collect();
        index.postings = index.entries.iter().flat_map(|entry| &entry.postings).copied().collect();
        index
    }

    pub fn serves(&self, normalizer: Normalizer, winnowing: Winnowing) -> bool {
        (self.normalizer, self.winnowing) == (normalizer, winnowing)
    }

    fn entry(&self, slot: Slot, source: &Source) -> Entry {
        let keys = self.normalizer.keys(source);
        let (mut postings, mut scratch) = (Vec::new(), Scratch::default());
        for track in keys.tracks(SourceId(slot), source) {
            let anchors = self.winnowing.anchors(&track, &mut scratch).into_iter();
            postings.extend(anchors.map(|anchor| Posting {
                hash: anchor.hash,
                slot,
                token: track.offset + anchor.position,
            }));
        }
        Entry { keys, postings }
    }

    pub fn insert(&mut self, slot: Slot, source: &Source) {
        let entry = self.entry(slot, source);
        self.postings.extend(&entry.postings);
        if self.entries.len() <= slot as usize {
            self.entries.resize_with(slot as usize + 1, Entry::default);
        }
        self.entries[slot as usize] = entry;
    }

    pub fn remove(&mut self, slot: Slot) {
        for posting in std::mem::take(&mut self.entries[slot as usize]).postings {
            self.postings.remove(&posting);
        }
    }

    pub fn keys(&self, slot: Slot) -> &Keys {
        &self.entries[slot as usize].keys
    }

    pub fn places(&self, hash: u32) -> impl Iterator<Item = Posting> {
        let from = Posting { hash, slot: 0, token: 0 };
        self.postings.range(from..).copied().take_while(move |posting| posting.hash == hash)
    }
}
