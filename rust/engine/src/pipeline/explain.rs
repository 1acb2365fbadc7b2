//! Says what becomes of one file, by taking it through the steps of a real scan.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Pipeline;
use crate::git::Absent;
use crate::select::{Verdict, read_head};
use crate::source::Rejection;
use crate::{Error, Result};

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Excluded(String),
    /// `name` differs from the one asked for when a link leads to the file.
    Read {
        name: String,
        format: String,
        lines: u32,
        tokens: u32,
    },
    TooSmall {
        lines: u32,
        tokens: u32,
        min_lines: u32,
        min_tokens: u32,
    },
    #[serde(untagged)]
    Rejected(Rejection),
}

impl Pipeline {
    /// Of the repository around `folder`: the first file that a scan would take if the checkout were not
    /// sparse, and the submodules that it would enter if they were checked out.
    pub fn not_checked_out(&self, folder: &Path) -> (Option<PathBuf>, Vec<PathBuf>) {
        let Absent { files, mut submodules } = Absent::around(folder);
        submodules.retain(|folder| self.selector.enters(folder));
        let mut listed = self.selector.listed();
        (files.into_iter().find(|file| listed.select(file, &Vec::new).is_some()), submodules)
    }

    /// `path` is absolute, or relative to the working directory. Also returns its name in reports.
    pub fn explain(&self, path: &Path) -> Result<(String, Outcome)> {
        let (path, name) = self.selector.locate(path);
        path.symlink_metadata().map_err(|error| Error::Input(format!("cannot find {name}: {error}")))?;
        let read = match self.selector.judge_path(&path, &|| read_head(&path)) {
            Verdict::Selected(file) => self.reader.read(file, None),
            Verdict::SetAside(set_aside) => Err(Rejection::SetAside(set_aside)),
            Verdict::Excluded(reason) => return Ok((name, Outcome::Excluded(reason))),
        };
        let source = match read {
            Ok(source) => source,
            Err(rejection) => return Ok((name, Outcome::Rejected(rejection))),
        };
        let (lines, tokens) = (source.physical_lines, source.counted_tokens);
        if source.is_large_enough() {
            let format = source.file.format.name.to_string();
            return Ok((name, Outcome::Read { name: source.file.name, format, lines, tokens }));
        }
        let minimums = source.streams.first().map(|stream| (stream.minimums.lines, stream.minimums.tokens));
        let (min_lines, min_tokens) = minimums.unwrap_or((self.settings.min_lines, self.settings.min_tokens));
        Ok((name, Outcome::TooSmall { lines, tokens, min_lines, min_tokens }))
    }
}
