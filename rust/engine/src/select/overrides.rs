//! Finds the overrides that apply to a file, in time that does not grow with their number.

use std::sync::Arc;

use super::globs::Globs;
use super::paths::normalize;
use super::{Format, SelectedFile, Selector};
use crate::Result;
use crate::settings::Override;

const OPTION: &str = "overrides";

/// The `paths` and `formats` of a list of overrides. An empty list of either means all.
#[derive(Debug)]
pub struct OverrideMatcher {
    selector: Arc<Selector>,
    /// The globs of all overrides, and the position of the override that each belongs to.
    globs: Globs,
    owners: Vec<usize>,
    /// The positions of the overrides that have no globs.
    everywhere: Vec<usize>,
    formats: Vec<Vec<Arc<str>>>,
}

impl OverrideMatcher {
    pub fn new<'a>(
        selector: &Arc<Selector>,
        overrides: impl IntoIterator<Item = &'a Override>,
    ) -> Result<Self> {
        let check = |name: &String| selector.formats.check(OPTION, name);
        let (mut paths, mut owners, mut everywhere, mut formats) = (vec![], vec![], vec![], vec![]);
        for (position, rule) in overrides.into_iter().enumerate() {
            paths.extend_from_slice(&rule.paths);
            owners.resize(paths.len(), position);
            if rule.paths.iter().all(|glob| Globs::is_blank(glob)) {
                everywhere.push(position);
            }
            formats.push(rule.formats.iter().map(check).collect::<Result<_>>()?);
        }
        let settings = selector.settings();
        let project = normalize(&settings.working_directory.join(&settings.project_directory));
        let globs = Globs::new(OPTION, &paths, &project)?;
        Ok(Self { selector: Arc::clone(selector), globs, owners, everywhere, formats })
    }

    /// The positions of the overrides that hold a file, in order. `format` is the file's own, or that of
    /// code embedded in it.
    pub fn holding(&self, file: &SelectedFile, format: &Format) -> Vec<usize> {
        let scan_folder =
            self.selector.roots.get(file.root as usize).map_or(&*file.path, |root| root.folder());
        let by_path =
            self.globs.matching(&file.path, false, scan_folder).into_iter().map(|at| self.owners[at]);
        let mut positions: Vec<_> = by_path.chain(self.everywhere.iter().copied()).collect();
        positions.retain(|&at| self.formats[at].is_empty() || self.formats[at].contains(&format.name));
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}
