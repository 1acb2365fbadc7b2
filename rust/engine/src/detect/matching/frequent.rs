//! Picks partners for an anchor whose gram occurs too often to compare it with every place.
//!
//! For each window around the anchor, the first and the latest place with an equal window are picked.
//! The first guarantees that every duplicated window is found; the latest usually reaches furthest.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::anchors::Winnowing;
use super::keys::{KeyText, Track};
use super::partners::Occurrence;
use super::uses::Link;
use crate::clone::SourceId;
use crate::detect::PathFilter;

/// Under path filters, a window remembers its first place in this many further areas.
const MAX_OTHER_AREAS: usize = 16;

#[derive(Clone, Copy)]
struct Sighting {
    anchor: u32,
    source: SourceId,
}

struct Sightings {
    first: Sighting,
    latest: Sighting,
    firsts_elsewhere: Option<Box<Elsewhere>>,
}

#[derive(Default)]
struct Elsewhere(Vec<Sighting>);

pub struct FrequentGrams<'a> {
    tracks: &'a [Track<'a>],
    winnowing: Winnowing,
    filter: &'a PathFilter,
    /// A random multiplier for each position of a context, which is all windows around one anchor.
    weights: Vec<u64>,
    seen: FxHashMap<u64, Sightings>,
    /// How each window's hash differs from that of the window before it.
    steps: Vec<u64>,
    chosen: Vec<u32>,
}

impl<'a> FrequentGrams<'a> {
    pub fn new(tracks: &'a [Track<'a>], winnowing: Winnowing, filter: &'a PathFilter) -> Self {
        let (weights, steps, chosen) = Default::default();
        Self { tracks, winnowing, filter, weights, seen: FxHashMap::default(), steps, chosen }
    }

    pub fn start_gram(&mut self, members: usize) {
        self.seen.clear();
        // Clearing costs the capacity, which one very frequent gram must not raise for all later ones.
        self.seen.shrink_to(members * self.winnowing.choices as usize);
        let context = self.winnowing.window + self.winnowing.choices;
        let missing = self.weights.len() as u32..context;
        self.weights.extend(missing.map(|position| xxh3_64(&position.to_le_bytes()) | 1));
    }

    /// Adds the gram's next anchor, and returns the earlier ones to compare it with, in order.
    pub fn admit(&mut self, anchor: u32, place: Occurrence) -> &[u32] {
        let Winnowing { window, choices, .. } = self.winnowing;
        let track = &self.tracks[place.track as usize];
        let member = Sighting { anchor, source: track.source };
        let start = place.position.saturating_sub(choices - 1);
        let context = track.text.slice(start..track.len().min(place.position + window));
        // Contexts line up at the anchor, also where the start of a track cuts one short.
        let missing = (choices - 1 - (place.position - start)) as usize;

        self.chosen.clear();
        let symbols_hash = xxh3_64_with_seed(bytemuck::cast_slice(context.symbols), missing as u64);
        let distances_hash = xxh3_64_with_seed(bytemuck::cast_slice(context.distances), symbols_hash);
        self.sight(context.inner_links().fold(distances_hash, Link::mix), member);
        if self.chosen.is_empty() {
            self.step_through_windows(context, missing);
            let mut hash = 0u64;
            for index in 0..self.steps.len() - 1 {
                hash = hash.wrapping_add(self.steps[index]);
                self.sight(hash, member);
            }
        }
        self.chosen.sort_unstable();
        self.chosen.dedup();
        &self.chosen
    }

    /// A window's hash is a weighted sum, so each token adds its term to the run of windows that hold it.
    fn step_through_windows(&mut self, context: KeyText, missing: usize) {
        let window = self.winnowing.window as usize;
        let windows = (context.symbols.len() + 1).saturating_sub(window);
        let weights = &self.weights[missing..];
        let term = |at: usize| (u64::from(context.symbols[at].bits()) + 1).wrapping_mul(weights[at]);
        self.steps.clear();
        if windows > 0 {
            self.steps.push((0..window).map(term).fold(0, u64::wrapping_add));
            self.steps
                .extend((1..windows).map(|start| term(start + window - 1).wrapping_sub(term(start - 1))));
        }
        self.steps.push(0);
        let mut add_use = |at: usize, back: u16, value: u64| {
            let back = usize::from(back);
            if back <= at && back < window && windows > 0 {
                let term = value.wrapping_mul(weights[at].rotate_left(32));
                let (first, end) = ((at + 1).saturating_sub(window), windows.min(at - back + 1));
                self.steps[first] = self.steps[first].wrapping_add(term);
                self.steps[end] = self.steps[end].wrapping_sub(term);
            }
        };
        for (at, &back) in context.distances.iter().enumerate() {
            add_use(at, back, back.into());
        }
        for link in context.inner_links() {
            add_use(link.token as usize, link.back, Link::mix(0, Link { token: 0, ..link }));
        }
    }

    fn sight(&mut self, hash: u64, member: Sighting) {
        let sightings = match self.seen.entry(hash) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(Sightings { first: member, latest: member, firsts_elsewhere: None });
                return;
            }
        };
        let filter = self.filter;
        let allowed = |other: &Sighting| filter.allow(other.source, member.source);
        let elsewhere = sightings.firsts_elsewhere.as_ref().map_or(&[][..], |elsewhere| &elsewhere.0);
        let firsts = || std::iter::once(sightings.first).chain(elsewhere.iter().copied());
        let latest = std::mem::replace(&mut sightings.latest, member);
        for partner in [firsts().find(allowed), Some(latest).filter(allowed)].into_iter().flatten() {
            if !self.chosen.iter().rev().take(2).any(|&anchor| anchor == partner.anchor) {
                self.chosen.push(partner.anchor);
            }
        }
        if elsewhere.len() < MAX_OTHER_AREAS
            && !firsts().any(|other| filter.same(other.source, member.source))
        {
            sightings.firsts_elsewhere.get_or_insert_default().0.push(member);
        }
    }
}
