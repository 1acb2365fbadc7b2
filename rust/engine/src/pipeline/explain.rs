//! Says why one file is or is not scanned, by taking it through the steps of a real scan.

use std::path::Path;

use serde::Serialize;

use crate::error::OptionName;
use crate::pipeline::Pipeline;
use crate::select::{SetAside, SkipReason, Skipped, Verdict, read_head};
use crate::source::{Rejection, Source};
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Explanation {
    pub name: String,
    pub scanned: bool,
    /// Known once the file's path has passed.
    pub format: Option<String>,
    pub reason: String,
}

impl Pipeline {
    /// `path` is absolute, or relative to the working directory.
    pub fn explain(&self, path: &Path) -> Result<Explanation> {
        let (path, name) = self.selector.locate(path);
        if let Err(error) = path.symlink_metadata() {
            return Err(Error::Input(format!("cannot find {name}: {error}")));
        }
        let refused = |format, reason| Explanation { name: name.clone(), scanned: false, format, reason };
        let file = match self.selector.judge_path(&path, &|| read_head(&path)) {
            Verdict::Selected(file) => file,
            Verdict::SetAside(set_aside) => return Ok(refused(None, describe_set_aside(&set_aside))),
            Verdict::Excluded(reason) => return Ok(refused(None, reason)),
        };
        let format = Some(file.format.name.to_string());
        Ok(match self.reader.read(file, None) {
            Err(Rejection::SetAside(set_aside)) => refused(format, describe_set_aside(&set_aside)),
            Err(Rejection::Skipped(skipped)) => refused(format, describe_skipped(&skipped)),
            Ok(source) if !source.is_large_enough() => refused(format, self.describe_small(&source)),
            Ok(source) => {
                let alias = if source.file.name == name {
                    String::new()
                } else {
                    format!(", as {}", source.file.name)
                };
                Explanation { reason: format!("{}{alias}", size(&source)), name, scanned: true, format }
            }
        })
    }

    fn describe_small(&self, source: &Source) -> String {
        let (lines, tokens) = match source.streams.first() {
            Some(stream) => (stream.minimums.lines, stream.minimums.tokens),
            None => (self.settings.min_lines, self.settings.min_tokens),
        };
        let [min_lines, min_tokens] = ["min_lines", "min_tokens"].map(OptionName);
        format!("{}, too few for a clone with {min_lines} {lines} and {min_tokens} {tokens}", size(source))
    }
}

fn size(source: &Source) -> String {
    let counted = |count: u32, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    format!(
        "it has {} and {}",
        counted(source.physical_lines, "line"),
        counted(source.counted_tokens, "token")
    )
}

fn describe_set_aside(SetAside { name, folder, preset, reason }: &SetAside) -> String {
    let what = if *folder { format!("the folder {name}") } else { "it".to_owned() };
    format!(
        "the preset {preset} sets {what} aside: {reason}; to scan it, name it as a path or use {} {preset}",
        OptionName("no_preset")
    )
}

fn describe_skipped(Skipped { reason, detail, .. }: &Skipped) -> String {
    let what = match reason {
        SkipReason::TooLarge => "too large",
        SkipReason::TooManyLines => "too long",
        SkipReason::Binary => "binary",
        SkipReason::Unreadable => "unreadable",
        SkipReason::NotAFile => "not a file",
        SkipReason::Malformed => "malformed",
    };
    format!("it is {what} ({detail})")
}
