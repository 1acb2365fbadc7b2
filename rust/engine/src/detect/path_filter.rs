//! The path filters: which files may be paired with each other.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use crate::clone::SourceId;
use crate::error::OptionName;
use crate::select::{SelectedFile, paths};
use crate::settings::Settings;
use crate::{Error, Result};

/// All that the filters need to know of a file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Area {
    /// The scan path, under `skip_local`.
    root: Option<u32>,
    /// For each group of `skip_isolated`, the folder that holds the file.
    folders: Vec<Option<usize>>,
}

#[derive(Debug, Default)]
pub struct PathFilter {
    /// An index into `areas` for each source; empty without a filter.
    of_source: Vec<u32>,
    areas: Vec<Area>,
}

impl PathFilter {
    pub fn check(settings: &Settings) -> Result<()> {
        if settings.skip_local && settings.selection.paths.len() < 2 {
            let problem = format!(
                "compares scan paths with each other, so it needs at least two: `twinspot {} old new`",
                OptionName("skip_local")
            );
            return Err(Error::setting("skip_local", problem));
        }
        Ok(())
    }

    /// `files` are in the order of their source ids.
    pub fn new<'a>(settings: &Settings, files: impl IntoIterator<Item = &'a SelectedFile>) -> Self {
        if !settings.skip_local && settings.skip_isolated.is_empty() {
            return Self::default();
        }
        let resolve = |folder: &String| paths::normalize(&settings.selection.project_directory.join(folder));
        let groups: Vec<Vec<PathBuf>> =
            settings.skip_isolated.iter().map(|group| group.iter().map(resolve).collect()).collect();
        let mut areas = Vec::new();
        let mut numbers = FxHashMap::default();
        let number = |file: &SelectedFile| {
            let path = &file.path;
            let deepest = |folders: &Vec<PathBuf>| {
                let holding = folders.iter().enumerate().filter(|(_, folder)| path.starts_with(folder));
                holding.max_by_key(|(_, folder)| folder.as_os_str().len()).map(|(index, _)| index)
            };
            let area = Area {
                root: settings.skip_local.then_some(file.root),
                folders: groups.iter().map(deepest).collect(),
            };
            *numbers.entry(area).or_insert_with_key(|area: &Area| {
                areas.push(area.clone());
                areas.len() as u32 - 1
            })
        };
        let of_source = files.into_iter().map(number).collect();
        Self { of_source, areas }
    }

    pub fn restrict(&self) -> bool {
        !self.of_source.is_empty()
    }

    #[inline]
    pub fn allow(&self, a: SourceId, b: SourceId) -> bool {
        if !self.restrict() {
            return true;
        }
        let [a, b] = [a, b].map(|source| &self.areas[self.of_source[source.index()] as usize]);
        let local = a.root.is_some() && a.root == b.root;
        let isolated = a.folders.iter().zip(&b.folders).any(|(a, b)| a.is_some() && b.is_some() && a != b);
        !local && !isolated
    }

    /// Whether the filters treat two sources alike.
    #[inline]
    pub fn same(&self, a: SourceId, b: SourceId) -> bool {
        self.of_source.get(a.index()) == self.of_source.get(b.index())
    }
}
