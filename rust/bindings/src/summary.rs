//! Figures of a finished scan by file, by folder and by override.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use twinspot_engine::analyse::summary::Summary;

use crate::job::to_json;
use crate::report::Report;

#[pyfunction]
pub fn summary(py: Python<'_>, report: &Report, by: &str, top: usize) -> PyResult<String> {
    let by = serde_json::from_value(by.into()).map_err(|error| PyValueError::new_err(error.to_string()))?;
    report.compute(py, move |report| Ok(to_json(&Summary::new(report, by, top))))
}

#[pyfunction]
pub fn override_statistics(py: Python<'_>, report: &Report, positions: Vec<usize>) -> PyResult<String> {
    report.compute(py, move |report| Ok(to_json(&report.statistics_by_override(&positions)?)))
}
