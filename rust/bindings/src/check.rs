//! The check of a change.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use twinspot_engine::Error;
use twinspot_engine::index::check as engine;

use crate::job::{self, raise, to_json};
use crate::report::Report;
use crate::request::Request;

/// Returns the report and the JSON of the judgement.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    request: &Request,
    plain: &Request,
    options: &str,
    focus: Vec<PathBuf>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<(Report, String)> {
    let options = serde_json::from_str(options).map_err(|error| raise(Error::Input(error.to_string())))?;
    let (pipeline, options) = (request.pipeline.clone(), engine::Request { focus, ..options });
    let plain = plain.pipeline.clone();
    let (report, judgement) = job::run(py, &request.pool, progress, move |progress| {
        engine::check(&pipeline, &plain, &options, progress)
            .map(|(report, judgement)| (report, to_json(&judgement)))
    })?;
    Ok((Report { report: Arc::new(report), pool: Arc::clone(&request.pool) }, judgement))
}
