//! Questions about file selection: the presets, and the fate of one file.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use crate::job::{self, to_json};
use crate::request::Request;

#[pyfunction]
pub fn presets() -> String {
    to_json(&twinspot_engine::select::list_presets())
}

#[pyfunction]
pub fn explain(py: Python<'_>, request: &Request, path: PathBuf) -> PyResult<String> {
    let scanner = Arc::clone(&request.scanner);
    job::run(py, &request.pool, None, move |_| Ok(to_json(&scanner.explain(&path)?)))
}
