//! The outline of a text, for the benchmark that compares it with the grammars.

use pyo3::prelude::*;
use serde_json::json;
use twinspot_engine::model::Document;
use twinspot_engine::{Error, languages};

use crate::job::{raise, to_json};

#[pyfunction]
pub fn definitions(text: &str, format: &str) -> PyResult<String> {
    let unknown = || raise(Error::Input(format!("unknown format {format:?}")));
    let document = Document::of_text(languages::by_name(format).ok_or_else(unknown)?, text);
    let line_ends: Vec<usize> = document.text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
    let definitions = document.outline_with_anonymous().definitions.into_iter().map(|found| {
        json!({
            "name": found.name,
            "container": found.container,
            "kind": format!("{:?}", found.kind).to_lowercase(),
            "first_line": line(found.range.start),
            "signature_line": line(found.signature.start),
            "last_line": line(found.range.end - 1),
        })
    });
    Ok(to_json(&definitions.collect::<Vec<_>>()))
}
