//! Where each anchor occurs in the project, for one way of matching.

use std::sync::Arc;

use rayon::prelude::*;

use super::files::Slot;
use crate::clone::SourceId;
use crate::detect::Postings;
use crate::detect::matching::anchors::{Scratch, Winnowing};
use crate::detect::matching::keys::{Keys, Normalizer};
use crate::source::Source;

/// Where a gram occurs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Posting {
    pub slot: Slot,
    /// The index of the gram's first token in its source.
    pub token: u32,
}

#[derive(Default)]
struct FileGrams {
    keys: Keys,
    postings: Vec<(u32, Posting)>,
}

pub struct GramIndex {
    normalizer: Normalizer,
    winnowing: Winnowing,
    postings: Postings<Posting>,
    entries: Vec<FileGrams>,
}

impl GramIndex {
    pub fn new(normalizer: Normalizer, winnowing: Winnowing, slots: &[Option<Arc<Source>>]) -> Self {
        let mut index = Self { normalizer, winnowing, postings: Postings::default(), entries: Vec::new() };
        let entry = |(slot, source): (usize, &Option<_>)| index.entry(slot as Slot, source.as_ref());
        index.entries = slots.par_iter().enumerate().map(entry).collect();
        index.postings =
            Postings::new(index.entries.iter().flat_map(|entry| &entry.postings).copied().collect());
        index
    }

    pub fn serves(&self, normalizer: Normalizer, winnowing: Winnowing) -> bool {
        (self.normalizer, self.winnowing) == (normalizer, winnowing)
    }

    fn entry(&self, slot: Slot, source: Option<&Arc<Source>>) -> FileGrams {
        let Some(source) = source else { return FileGrams::default() };
        let keys = self.normalizer.keys(source);
        let (mut postings, mut scratch) = (Vec::new(), Scratch::default());
        for track in keys.tracks(SourceId(slot), source) {
            let anchors = self.winnowing.anchors(&track, &mut scratch).into_iter();
            postings.extend(
                anchors.map(|anchor| (anchor.hash, Posting { slot, token: track.offset + anchor.position })),
            );
        }
        FileGrams { keys, postings }
    }

    /// Makes `source` the one in a slot, or empties the slot.
    pub fn set(&mut self, slot: Slot, source: Option<&Arc<Source>>) {
        self.entries.resize_with(self.entries.len().max(slot as usize + 1), FileGrams::default);
        let entry = self.entry(slot, source);
        self.postings.remove(std::mem::replace(&mut self.entries[slot as usize], entry).postings);
        self.postings.insert(self.entries[slot as usize].postings.iter().copied());
    }

    pub fn keys(&self, slot: Slot) -> &Keys {
        &self.entries[slot as usize].keys
    }

    pub fn places(&self, hash: u32) -> impl Iterator<Item = Posting> {
        self.postings.holders(hash)
    }
}
