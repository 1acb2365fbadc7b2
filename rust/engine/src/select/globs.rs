//! The globs of `ignore` and `pattern`.
//!
//! As in jscpd, a glob matches at any depth and `*` crosses `/`. Unlike there, it sees the path below the
//! project, so the place of a checkout never matters. A folder is tested as its path plus `/`: a glob that
//! matches this ends in a wildcard, and so matches everything inside too.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};

use super::paths::{display, normalize};
use crate::{Error, Result};

#[derive(Debug)]
pub struct Globs {
    project: PathBuf,
    relative: Compiled,
    absolute: Compiled,
}

#[derive(Debug)]
struct Compiled {
    set: GlobSet,
    /// What the user wrote, for each glob of the set.
    sources: Vec<String>,
}

impl Globs {
    pub fn new(option: &'static str, sources: &[String], project: &Path) -> Result<Self> {
        let project_prefix = as_folder(project);
        let (mut relative, mut absolute) = (Vec::new(), Vec::new());
        for source in sources {
            let text = source.trim();
            let compile = |pattern: &str| {
                let glob = GlobBuilder::new(&with_contents(pattern)).empty_alternates(true).build();
                let problem = |error: globset::Error| format!("invalid glob {source:?}: {}", error.kind());
                glob.map(|glob| (glob, source.clone()))
                    .map_err(|error| Error::setting(option, problem(error)))
            };
            if text.trim_matches('/').is_empty() {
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
                    let (glob, source) = match text.strip_prefix(&project_prefix) {
                        Some(rest) => compile(&(globset::escape(&project_prefix) + rest))?,
                        None => compile(text)?,
                    };
                    if !glob.compile_matcher().is_match(&project_prefix) {
                        absolute.push((glob, source));
                    }
                }
            }
        }
        let (relative, absolute) = (Compiled::new(option, relative)?, Compiled::new(option, absolute)?);
        Ok(Self { project: project.to_owned(), relative, absolute })
    }

    pub fn is_empty(&self) -> bool {
        self.relative.set.is_empty() && self.absolute.set.is_empty()
    }

    /// The glob that matches. `scan_folder` stands in for the project when `path` lies outside it.
    pub fn find(&self, path: &Path, is_folder: bool, scan_folder: &Path) -> Option<&str> {
        if self.is_empty() || (is_folder && self.project.starts_with(path)) {
            return None;
        }
        let spell = |path: &Path| if is_folder { as_folder(path) } else { display(path) };
        let found = match path.strip_prefix(&self.project) {
            Ok(inside) => self.relative.find(&spell(inside)),
            Err(_) => self.find_outside(&spell(path.strip_prefix(scan_folder).ok()?), scan_folder),
        };
        found.or_else(|| if self.absolute.set.is_empty() { None } else { self.absolute.find(&spell(path)) })
    }

    /// Whether a glob matches the path below the scan folder, from where jscpd reads `./` in a pattern.
    pub fn matches_below(&self, path: &Path, scan_folder: &Path) -> bool {
        path.strip_prefix(scan_folder).is_ok_and(|below| self.relative.set.is_match(display(below)))
    }

    /// A glob may start with the scan folder's name (`lib/gen/**` for `../lib`), but not match it alone.
    fn find_outside(&self, below: &str, scan_folder: &Path) -> Option<&str> {
        let Compiled { set, sources } = &self.relative;
        self.relative.find(below).or_else(|| {
            let folder = as_folder(Path::new(scan_folder.file_name()?));
            let mut matches = set.matches(format!("{folder}{below}")).into_iter();
            matches.find(|index| !set.matches(&folder).contains(index)).map(|index| &*sources[index])
        })
    }
}

impl Compiled {
    fn new(option: &'static str, globs: Vec<(Glob, String)>) -> Result<Self> {
        let (globs, sources): (Vec<_>, _) = globs.into_iter().unzip();
        Ok(Self { set: GlobSet::new(globs).map_err(|error| Error::setting(option, error))?, sources })
    }

    fn find(&self, path: &str) -> Option<&str> {
        if !self.set.is_match(path) {
            return None;
        }
        self.set.matches(path).first().map(|&index| &*self.sources[index])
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
