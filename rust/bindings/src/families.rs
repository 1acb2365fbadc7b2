//! The families of a finished scan.

use pyo3::prelude::*;
use twinspot_engine::families::Family;
use twinspot_engine::families::describe::Describer;

use crate::job::to_json;
use crate::report::Report;

#[pyfunction]
#[pyo3(signature = (report, limit=None, min_copies=2, *, named_copies=None, excerpts=false))]
pub fn families(
    py: Python<'_>,
    report: &Report,
    limit: Option<usize>,
    min_copies: usize,
    named_copies: Option<usize>,
    excerpts: bool,
) -> PyResult<String> {
    report.compute(py, move |report| {
        let wanted = with_copies(report.families(), min_copies).take(limit.unwrap_or(usize::MAX));
        let describer = Describer::new(report, wanted.clone(), named_copies.unwrap_or(usize::MAX));
        let describer = if excerpts { describer.with_excerpts() } else { describer };
        Ok(to_json(&wanted.map(|family| describer.describe(family)).collect::<Vec<_>>()))
    })
}

#[pyfunction]
#[pyo3(signature = (report, min_copies=2))]
pub fn count_families(py: Python<'_>, report: &Report, min_copies: usize) -> PyResult<(usize, usize)> {
    report.compute(py, move |report| {
        let wanted = with_copies(report.families(), min_copies);
        Ok((wanted.clone().count(), wanted.filter(|family| family.is_new).count()))
    })
}

fn with_copies(families: &[Family], min_copies: usize) -> impl Iterator<Item = &Family> + Clone {
    families.iter().filter(move |family| family.copies.len() >= min_copies)
}
