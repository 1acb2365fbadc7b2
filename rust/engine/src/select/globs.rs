//! The globs of `ignore` and `pattern`.
//!
//! As in jscpd, a glob matches at any depth and `*` crosses `/`. Unlike there, it sees the path below the
//! project, so the place of a checkout never matters. A folder is tested as its path plus `/`: a glob that
//! matches this ends in a wildcard, and so matches everything inside too.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::glob_index::GlobIndex;
use super::paths::{display, normalize};
use crate::{Error, Result};

#[derive(Debug)]
pub struct Globs {
    project: PathBuf,
    /// What the user wrote. The indexes know a glob by its position here.
    sources: Vec<String>,
    relative: GlobIndex,
    absolute: GlobIndex,
}

impl Globs {
    pub fn new(option: &'static str, sources: &[String], project: &Path) -> Result<Self> {
        let project_prefix = as_folder(project);
        let (mut relative, mut absolute) = (Vec::new(), Vec::new());
        for (position, source) in sources.iter().enumerate() {
            let text = source.trim();
            let compile = |pattern: &str| {
                let glob = GlobBuilder::new(&with_contents(pattern)).empty_alternates(true).build();
                let problem = |error: globset::Error| format!("invalid glob {source:?}: {}", error.kind());
                glob.map(|glob| (glob, position)).map_err(|error| Error::setting(option, problem(error)))
            };
            if Self::is_blank(text) {
                continue;
            } else if text.starts_with('!') {
                let problem =
                    format!("{source:?}: a glob cannot be negated here; an .ignore file can do that");
                return Err(Error::setting(option, problem));
            } else if let Some(anchored) = text.strip_prefix("./") {
                relative.push(compile(if anchored.is_empty() { "**" } else { anchored })?);
            } else if text.starts_with("../") {
                let rest = text.trim_start_matches("../");
                let base = normalize(&project.join(&text[..text.len() - rest.len()]));
                absolute.push(compile(&(globset::escape(&as_folder(&base)) + rest))?);
            } else {
                // `/src/**` may be an absolute path or jscpd's spelling of `src/**`, so it counts as both.
                relative.push(compile(&format!(
                    "**/{}",
                    text.trim_start_matches('/').trim_start_matches("**/")
                ))?);
                if text.starts_with('/') || Path::new(text).is_absolute() {
                    let (glob, position) = match text.strip_prefix(&project_prefix) {
                        Some(rest) => compile(&(globset::escape(&project_prefix) + rest))?,
                        None => compile(text)?,
                    };
                    if !glob.compile_matcher().is_match(&project_prefix) {
                        absolute.push((glob, position));
                    }
                }
            }
        }
        let (relative, absolute) = (GlobIndex::new(option, &relative)?, GlobIndex::new(option, &absolute)?);
        Ok(Self { project: project.to_owned(), sources: sources.to_owned(), relative, absolute })
    }

    /// Whether a glob is passed over, as one that a trailing comma leaves is.
    pub fn is_blank(source: &str) -> bool {
        source.trim().trim_matches('/').is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.relative.is_empty() && self.absolute.is_empty()
    }

    /// The first glob that matches.
    pub fn find(&self, path: &Path, is_folder: bool, scan_folder: &Path) -> Option<&str> {
        self.matching(path, is_folder, scan_folder).into_iter().min().map(|at| &*self.sources[at])
    }

    /// The positions of the globs that match, in no order and perhaps twice. `scan_folder` stands in for
    /// the project when `path` lies outside it.
    pub fn matching(&self, path: &Path, is_folder: bool, scan_folder: &Path) -> Vec<usize> {
        if self.is_empty() || (is_folder && self.project.starts_with(path)) {
            return Vec::new();
        }
        let spell = |path: &Path| if is_folder { as_folder(path) } else { display(path) };
        let mut found = match path.strip_prefix(&self.project) {
            Ok(inside) => self.relative.matching(&spell(inside)),
            Err(_) => match path.strip_prefix(scan_folder) {
                Ok(below) => self.matching_outside(&spell(below), scan_folder),
                Err(_) => return Vec::new(),
            },
        };
        if !self.absolute.is_empty() {
            found.extend(self.absolute.matching(&spell(path)));
        }
        found
    }

    /// Whether a glob matches the path below the scan folder, from where jscpd reads `./` in a pattern.
    pub fn matches_below(&self, path: &Path, scan_folder: &Path) -> bool {
        path.strip_prefix(scan_folder).is_ok_and(|below| !self.relative.matching(&display(below)).is_empty())
    }

    /// A glob may start with the scan folder's name (`lib/gen/**` for `../lib`), but not match it alone.
    fn matching_outside(&self, below: &str, scan_folder: &Path) -> Vec<usize> {
        let mut found = self.relative.matching(below);
        if let Some(folder) = scan_folder.file_name().map(|name| as_folder(Path::new(name))) {
            let alone = self.relative.matching(&folder);
            found.extend(
                self.relative.matching(&(folder + below)).into_iter().filter(|at| !alone.contains(at)),
            );
        }
        found
    }
}

fn as_folder(path: &Path) -> String {
    let text = display(path);
    if text.ends_with('/') { text } else { text + "/" }
}

/// Lets a glob that names a folder match its contents. `*.js` means files, and spares a folder `chart.js`.
fn with_contents(pattern: &str) -> String {
    let last = pattern.rsplit('/').next().unwrap_or(pattern);
    if last.is_empty() {
        format!("{pattern}**")
    } else if last.ends_with('*') || (last.contains('*') && last.contains('.')) || last.ends_with('\\') {
        pattern.to_owned()
    } else {
        format!("{pattern}{{,/*}}")
    }
}
