//! An inverted index that follows edits. It is an ordered set, so that taking a file out costs the same
//! however common its keys are.

use std::collections::BTreeSet;

use rayon::prelude::*;

/// Each key with each of its holders. A holder's default value is its least.
#[derive(Default)]
pub struct Postings<T>(BTreeSet<(u32, T)>);

impl<T: Copy + Ord + Default + Send> Postings<T> {
    pub fn new(mut entries: Vec<(u32, T)>) -> Self {
        entries.par_sort_unstable();
        Self(entries.into_iter().collect())
    }

    pub fn insert(&mut self, entries: impl IntoIterator<Item = (u32, T)>) {
        self.0.extend(entries);
    }

    pub fn remove(&mut self, entries: impl IntoIterator<Item = (u32, T)>) {
        entries.into_iter().for_each(|entry| _ = self.0.remove(&entry));
    }

    /// In order.
    pub fn holders(&self, key: u32) -> impl Iterator<Item = T> {
        self.0.range((key, T::default())..).take_while(move |entry| entry.0 == key).map(|entry| entry.1)
    }
}
