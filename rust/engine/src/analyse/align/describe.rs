//! The alignment of a family's copies as the API gives it.

use serde::Serialize;

use super::{Alignment, Passage, Spelling};
use crate::analyse::locate::lines_around;
use crate::clone::Fragment;
use crate::report::Report;

#[derive(Debug, Serialize)]
pub struct Description {
    #[serde(flatten)]
    spelling: Spelling,
    /// For each copy, [`Passage::replacements`] from the lines of the first to its own.
    replacements: Vec<Option<Vec<(String, String)>>>,
}

/// Reads each file of the sorted `copies` once. `None` if one has changed since the scan.
pub fn describe(report: &Report, copies: &[Fragment]) -> Option<Description> {
    let (mut widened, mut lines) = (Vec::new(), Vec::new());
    for copies in copies.chunk_by(|a, b| a.source == b.source) {
        report.source(copies[0]).open(|document| {
            let statements = document.statements();
            for &copy in copies {
                let (bytes, language) =
                    (document.bytes_of(copy.tokens()), report.stream(copy).format.language);
                let cut = |bytes| Passage::cut(document, &statements, bytes, language);
                widened.push(cut(Passage::widen(document, &statements, bytes.clone())));
                lines.push(cut(lines_around(&document.text, bytes)));
            }
        })?;
    }
    let owned =
        |pairs: Vec<(&str, &str)>| pairs.into_iter().map(|(old, new)| (old.into(), new.into())).collect();
    Some(Description {
        spelling: Spelling::new(&Alignment::new(&widened)),
        replacements: lines.iter().map(|copy| lines[0].replacements(copy).map(owned)).collect(),
    })
}
