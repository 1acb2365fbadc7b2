//! A finished scan: its sources, pairs and statistics. It detects nothing.

pub mod blame;
pub mod brief;
pub mod codeclimate;
mod details;
pub mod edn;
pub mod fingerprint;
pub mod html;
pub mod json;
pub mod locate;
pub mod parts;
mod render;
pub mod sarif;
pub mod statistics;
pub mod summary;
pub mod xcode;
pub mod xml;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use self::blame::{Blame, Blames};
use self::details::Details;
use self::locate::Locations;
use self::statistics::Statistics;
use crate::clone::{Fragment, Kind, Pair};
use crate::families::{self, Family};
use crate::noise::Effect;
use crate::scan::{Scanner, Snapshot};
use crate::select::{SetAside, Skipped};
use crate::source::{Source, Stream};

#[derive(Debug)]
pub struct Report {
    pub scanner: Arc<Scanner>,
    /// Sorted by name; a `SourceId` is a position here. Files under the minimum sizes are included.
    pub sources: Vec<Arc<Source>>,
    /// Sorted by original, then copy. Groups are numbered in the order of their first pair.
    pub pairs: Vec<Pair>,
    pub skipped: Vec<Skipped>,
    pub set_aside: Vec<SetAside>,
    /// What the presets that act inside files did to `pairs`.
    pub set_aside_clones: Vec<Effect>,
    pub statistics: Statistics,
    /// Set only for `--blame`.
    pub blame: OnceLock<Blames>,
    locations: OnceLock<Locations>,
    details: OnceLock<Details>,
    families: OnceLock<Vec<Family>>,
}

/// Everything in a report but its clones.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Overview<'a> {
    statistics: &'a Statistics,
    skipped: &'a [Skipped],
    set_aside: &'a [SetAside],
    set_aside_clones: &'a [Effect],
    warnings: Vec<String>,
    kinds: BTreeMap<Kind, usize>,
}

impl Report {
    pub fn new(scanner: Arc<Scanner>, snapshot: Snapshot, mut pairs: Vec<Pair>) -> Self {
        let Snapshot { sources, skipped, set_aside } = snapshot;
        pairs.par_sort_by_key(|pair| (pair.original, pair.copy, pair.kind));
        let mut numbers = FxHashMap::default();
        for pair in &mut pairs {
            let next = numbers.len() as u32;
            pair.group = *numbers.entry((pair.kind.method(), pair.group)).or_insert(next);
        }
        let statistics = Statistics::new(&sources, &pairs);
        let (set_aside_clones, blame, locations, details, families) = Default::default();
        Self {
            scanner,
            sources,
            pairs,
            skipped,
            set_aside,
            set_aside_clones,
            statistics,
            blame,
            locations,
            details,
            families,
        }
    }

    /// The same scan with other pairs: some of these, or these marked as new.
    pub fn with_pairs(&self, pairs: Vec<Pair>) -> Self {
        let (sources, skipped, set_aside) =
            (self.sources.clone(), self.skipped.clone(), self.set_aside.clone());
        let report = Self::new(Arc::clone(&self.scanner), Snapshot { sources, skipped, set_aside }, pairs);
        Self { set_aside_clones: self.set_aside_clones.clone(), ..report }
    }

    pub fn source(&self, fragment: Fragment) -> &Source {
        &self.sources[fragment.source.index()]
    }

    pub fn stream(&self, fragment: Fragment) -> &Stream {
        self.source(fragment).stream_at(fragment.start)
    }

    /// The columns and text of both sides of every pair. The first call reads their files again.
    pub fn locations(&self) -> &Locations {
        match self.details.get() {
            Some(details) => &details.locations,
            None => once(&self.locations, || Locations::new(self, self.pairs.iter().flat_map(Pair::sides))),
        }
    }

    /// Like [`Self::locations`], and with the place and the names of every family's copies.
    pub(crate) fn details(&self) -> &Details {
        once(&self.details, || Details::new(self))
    }

    pub fn blame_of(&self, fragment: Fragment) -> Option<&Blame> {
        self.blame.get()?.get(&fragment)
    }

    /// Each duplication once, with all its copies, best first. It reads no file.
    pub fn families(&self) -> &[Family] {
        once::<Vec<_>>(&self.families, || families::find(self))
    }

    /// The files whose text is missing from what has been rendered, because they changed after the scan.
    pub fn stale_files(&self) -> &[String] {
        let locations = self.details.get().map(|details| &details.locations).or(self.locations.get());
        locations.map_or(&[], |locations| &locations.stale)
    }

    pub fn overview(&self) -> Overview<'_> {
        let mut kinds = BTreeMap::new();
        self.pairs.iter().for_each(|pair| *kinds.entry(pair.kind).or_default() += 1);
        let unclosed = |source: &Arc<Source>| {
            let (name, line) = (&source.file.name, source.unclosed_marker?);
            Some(format!("{name}:{line}: ignore-start has no ignore-end, so the rest of the file is ignored"))
        };
        let warnings = self.sources.iter().filter_map(unclosed).collect();
        Overview {
            statistics: &self.statistics,
            skipped: &self.skipped,
            set_aside: &self.set_aside,
            set_aside_clones: &self.set_aside_clones,
            warnings,
            kinds,
        }
    }
}

/// Not `get_or_init`: a worker that waits inside that could pick up a task that asks for the same value.
fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    if cell.get().is_none() {
        _ = cell.set(make());
    }
    cell.get().expect("it was just set")
}
