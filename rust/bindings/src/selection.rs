//! Questions about file selection: the presets, and the fate of one file.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::job::{self, to_json};
use crate::request::Request;

#[pyfunction]
pub fn presets() -> String {
    to_json(&twinspot_engine::select::list_presets())
}

#[pyfunction]
pub fn explain(py: Python<'_>, request: &Request, path: PathBuf) -> PyResult<String> {
    let pipeline = request.pipeline.clone();
    job::run(py, &request.pool, None, move |_| Ok(to_json(&pipeline.explain(&path)?)))
}

#[pyfunction]
pub fn not_checked_out(
    py: Python<'_>,
    request: &Request,
    folder: PathBuf,
) -> PyResult<(Option<PathBuf>, Vec<PathBuf>)> {
    let pipeline = request.pipeline.clone();
    job::run(py, &request.pool, None, move |_| Ok(pipeline.not_checked_out(&folder)))
}
