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
        let entry = |(slot, source): (usize, &Option<Arc<Source>>)| {
            source.as_ref().map_or_else(FileGrams::default, |source| index.entry(slot as Slot, source))
        };
        index.entries = slots.par_iter().enumerate().map(entry).collect();
        index.postings =
            Postings::new(index.entries.iter().flat_map(|entry| &entry.postings).copied().collect());
        index
    }

    pub fn serves(&self, normalizer: Normalizer, winnowing: Winnowing) -> bool {
        (self.normalizer, self.winnowing) == (normalizer, winnowing)
    }

    fn entry(&self, slot: Slot, source: &Source) -> FileGrams {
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

    pub fn insert(&mut self, slot: Slot, source: &Source) {
        let entry = self.entry(slot, source);
        self.postings.insert(entry.postings.iter().copied());
        if self.entries.len() <= slot as usize {
            self.entries.resize_with(slot as usize + 1, FileGrams::default);
        }
        self.entries[slot as usize] = entry;
    }

    pub fn remove(&mut self, slot: Slot) {
        self.postings.remove(std::mem::take(&mut self.entries[slot as usize]).postings);
    }

    pub fn keys(&self, slot: Slot) -> &Keys {
        &self.entries[slot as usize].keys
    }

    pub fn places(&self, hash: u32) -> impl Iterator<Item = Posting> {
        self.postings.holders(hash)
    }
}
