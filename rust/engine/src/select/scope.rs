//! A part of the project, named by globs and formats, that has limits of its own.

use std::sync::Arc;

use super::globs::Globs;
use super::paths::normalize;
use super::{Format, SelectedFile, Selector};
use crate::Result;

const OPTION: &str = "overrides";

/// An empty list of globs or of formats means all.
#[derive(Debug)]
pub struct Scope {
    selector: Arc<Selector>,
    globs: Globs,
    formats: Vec<Arc<str>>,
}

impl Scope {
    pub fn new(selector: &Arc<Selector>, globs: &[String], formats: &[String]) -> Result<Self> {
        let settings = selector.settings();
        let project = normalize(&settings.working_directory.join(&settings.project_directory));
        let check = |name: &String| selector.formats.check(OPTION, name);
        Ok(Self {
            selector: Arc::clone(selector),
            globs: Globs::new(OPTION, globs, &project)?,
            formats: formats.iter().map(check).collect::<Result<_>>()?,
        })
    }

    /// `format` is the file's own, or that of code embedded in it.
    pub fn holds(&self, file: &SelectedFile, format: &Format) -> bool {
        let scan_folder =
            self.selector.roots.get(file.root as usize).map_or(&*file.path, |root| root.folder());
        (self.formats.is_empty() || self.formats.contains(&format.name))
            && (self.globs.is_empty() || self.globs.find(&file.path, false, scan_folder).is_some())
    }
}
