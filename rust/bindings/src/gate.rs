//! A scan that is held against a baseline, a commit or accepted families.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use twinspot_engine::Error;
use twinspot_engine::pipeline::gate;

use crate::job::{self, raise, to_json};
use crate::report::Report;
use crate::request::Request;

/// Returns the report and the JSON of the verdict.
#[pyfunction]
#[pyo3(signature = (request, options, root, baseline=None, focus=None, progress=None))]
pub fn gated_scan(
    py: Python<'_>,
    request: &Request,
    options: &str,
    root: PathBuf,
    baseline: Option<PathBuf>,
    focus: Option<Vec<PathBuf>>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<(Report, String)> {
    let options = serde_json::from_str(options).map_err(|error| raise(Error::Input(error.to_string())))?;
    let (pipeline, options) = (request.pipeline.clone(), gate::Request { baseline, root, focus, ..options });
    let (report, verdict) = job::run(py, &request.pool, progress, move |progress| {
        gate::scan(&pipeline, options, progress).map(|(report, verdict)| (report, to_json(&verdict)))
    })?;
    Ok((Report { report: Arc::new(report), pool: Arc::clone(&request.pool) }, verdict))
}
