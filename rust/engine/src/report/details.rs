//! All that the full reports need from the files, gathered in one reading of each.

use rustc_hash::FxHashMap;

use super::Report;
use super::locate::{Locations, by_source};
use crate::clone::{Fragment, Pair};
use crate::families::describe::{Label, label_each};

#[derive(Debug)]
pub(crate) struct Details {
    /// Of both sides of every pair, and of every copy of every family.
    pub locations: Locations,
    /// Of every copy of every family.
    pub labels: FxHashMap<Fragment, Label>,
}

impl Details {
    pub fn new(report: &Report) -> Self {
        let copies = report.families().iter().flat_map(|family| family.copies.iter().copied());
        let to_label = by_source(report, copies.clone());
        let fragments = report.pairs.iter().flat_map(Pair::sides).chain(copies);
        let (locations, labels) = Locations::inspecting(report, fragments, |index, document| {
            label_each(&report.sources[index], document, &to_label[index])
        });
        Self { locations, labels: labels.into_iter().flatten().collect() }
    }
}
