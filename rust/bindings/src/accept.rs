//! What the config needs in order to accept a family.

use pyo3::prelude::*;
use twinspot_engine::pipeline::accept;

use crate::job::to_json;
use crate::report::Report;

/// The JSON of the id, places and folders of each family whose id starts with `prefix`.
#[pyfunction]
pub fn propose_acceptances(py: Python<'_>, report: &Report, prefix: String) -> PyResult<String> {
    report.compute(py, move |report| Ok(to_json(&accept::propose(report, &prefix))))
}
