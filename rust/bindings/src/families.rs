//! The families of a finished scan.

use pyo3::prelude::*;
use rayon::prelude::*;
use twinspot_engine::analyse::align;
use twinspot_engine::analyse::details::Details;
use twinspot_engine::analyse::families::Family;
use twinspot_engine::pipeline::Scan;
use twinspot_engine::render::family::{Describer, Description};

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
        Ok(describe(
            report,
            &wanted.collect::<Vec<_>>(),
            named_copies.unwrap_or(usize::MAX),
            excerpts,
            |all| to_json(all),
        ))
    })
}

/// Reads the files of only the first `named` copies of each family, and those of any new copy.
pub fn describe<T>(
    report: &Scan,
    families: &[&Family],
    named: usize,
    with_text: bool,
    finish: impl FnOnce(&Vec<Description>) -> T,
) -> T {
    let copies: Vec<_> = families.iter().flat_map(|family| family.shown_copies(report, named)).collect();
    let describer =
        Describer { report, details: &Details::new(report, &copies, std::iter::empty()), with_text };
    finish(&families.iter().map(|family| describer.describe(family)).collect())
}

#[pyfunction]
#[pyo3(signature = (report, min_copies=2))]
pub fn count_families(py: Python<'_>, report: &Report, min_copies: usize) -> PyResult<(usize, usize)> {
    report.compute(py, move |report| {
        let wanted = with_copies(report.families(), min_copies);
        Ok((wanted.clone().count(), wanted.filter(|family| family.is_new).count()))
    })
}

/// Of the first `copies` of every family.
#[pyfunction]
pub fn alignments(py: Python<'_>, report: &Report, copies: usize) -> PyResult<String> {
    report.compute(py, move |report| {
        let align =
            |family: &Family| align::describe(report, &family.copies[..copies.min(family.copies.len())]);
        Ok(to_json(&report.families().par_iter().map(align).collect::<Vec<_>>()))
    })
}

fn with_copies(families: &[Family], min_copies: usize) -> impl Iterator<Item = &Family> + Clone {
    families.iter().filter(move |family| family.copies.len() >= min_copies)
}
