//! Figures of a finished scan by file and by override.

use pyo3::prelude::*;

use twinspot_engine::analyse::file_figures::of_files;

use crate::job::to_json;
use crate::report::Report;

#[pyfunction]
pub fn file_figures(py: Python<'_>, report: &Report) -> PyResult<String> {
    report.compute(py, |report| Ok(to_json(&of_files(report, true))))
}

#[pyfunction]
pub fn override_statistics(py: Python<'_>, report: &Report, positions: Vec<usize>) -> PyResult<String> {
    report.compute(py, move |report| Ok(to_json(&report.statistics_by_override(&positions)?)))
}
