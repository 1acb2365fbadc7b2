//! What git adds to a finished scan: earlier levels, and authors.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;

use pyo3::prelude::*;
use twinspot_engine::pipeline::history::measure;

use crate::job::{self, to_json};
use crate::report::Report;

#[pyfunction]
pub fn history(
    py: Python<'_>,
    report: &Report,
    series: &str,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<String> {
    let series = serde_json::from_str(series).map_err(io::Error::from)?;
    let today = Arc::clone(&report.report);
    job::run(py, &report.pool, progress, move |progress| Ok(to_json(&measure(&today, &series, progress)?)))
}

/// `named` are the only files to ask about.
#[pyfunction]
#[pyo3(signature = (report, progress, named=None))]
pub fn blame(
    py: Python<'_>,
    report: &Report,
    progress: Option<&Bound<'_, PyAny>>,
    named: Option<HashSet<String>>,
) -> PyResult<String> {
    let scanned = Arc::clone(&report.report);
    job::run(py, &report.pool, progress, move |progress| {
        Ok(to_json(&scanned.find_authors(named.as_ref(), progress)?))
    })
}
