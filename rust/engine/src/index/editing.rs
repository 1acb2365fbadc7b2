//! The index as an editor uses it.

use std::ops::RangeInclusive;
use std::path::Path;

use super::markers::{self, Marker};
use super::marks::{Encoding, Marks};
use super::{Index, half_typed};
use crate::Result;
use crate::model::Document;
use crate::settings::Detection;

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Index {
    /// Like [`Self::overlay`], for text that is being typed: a half-typed opener hides only its own line.
    pub fn edit(&mut self, path: &Path, text: &str) -> bool {
        let mut text = text.replace("\r\n", "\n");
        let fits = text.len() as u64 <= self.pipeline.settings.selection.max_size;
        let path = self.absolute(path);
        let indexed = self.source(&path);
        let file = indexed
            .map(|source| source.file.clone())
            .or_else(|| self.select(&path, Some(text.as_bytes())).ok());
        if let Some(file) = file.filter(|_| fits) {
            let before = || indexed?.open(Document::clone);
            text = half_typed::mend(file.format.language, &text, before).unwrap_or(text);
        }
        // An editor that sends the mark counts it in its columns, and decoding drops one.
        if text.starts_with(BYTE_ORDER_MARK) {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        self.overlay(&path, Some(text.as_bytes().into()))
    }

    /// Empty for a file that is not indexed, and for a notebook, whose code is not what an editor shows.
    pub fn marks(&mut self, path: &Path, detection: &Detection, encoding: Encoding) -> Result<Marks> {
        if self.source(path).is_none_or(|source| !source.cells.is_empty()) {
            return Ok(Marks::default());
        }
        Ok(self.file_report(path, detection)?.map(|report| Marks::of(&report, encoding)).unwrap_or_default())
    }

    /// The comments that make scans ignore these 0-based lines.
    pub fn ignore_markers(&self, path: &Path, lines: RangeInclusive<usize>) -> Option<[Marker; 2]> {
        let source = self.source(path)?;
        let around = |document: &_| markers::around(source.file.format.language, document, lines);
        source.open(around)?
    }
}
