//! The statistics that thresholds per path and format are held against.

use std::ptr;

use rustc_hash::FxHashMap;

use super::Report;
use super::statistics::{Row, Statistics};
use crate::Result;
use crate::select::Scope;
use crate::source::Source;

/// A row for each of these positions in `overrides`, and last a row for the files that none of them holds.
/// A file counts once, under the last of them that holds it.
pub fn by_override(report: &Report, positions: &[usize]) -> Result<Vec<Row>> {
    let scanner = &report.scanner;
    let rules = positions.iter().filter_map(|&position| scanner.settings.overrides.get(position));
    let scopes: Vec<Scope> =
        rules.map(|rule| Scope::new(&scanner.selector, &rule.paths, &rule.formats)).collect::<Result<_>>()?;
    let part_of = |Source { file, .. }: &Source| {
        scopes.iter().rposition(|scope| scope.holds(file, &file.format)).unwrap_or(scopes.len())
    };
    let parts: FxHashMap<*const Source, usize> =
        report.sources.iter().map(|source| (ptr::from_ref(&**source), part_of(source))).collect();
    let row = |part| {
        Statistics::of_files(&report.sources, &report.pairs, |source| parts[&ptr::from_ref(source)] == part)
    };
    Ok((0..=scopes.len()).map(|part| row(part).total).collect())
}
