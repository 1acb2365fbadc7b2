//! The decision on one entry of one folder. The walk and the judgement of a single path both take every
//! decision here, which is why they agree.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ignore_files::IgnoreFiles;
use super::listing::{Kind, Listing};
use super::paths::{display, relative_to};
use super::presets::Scope;
use super::{SelectedFile, Selector, SetAside};

/// One of the scan paths.
#[derive(Debug)]
pub struct Root {
    pub index: u32,
    /// Absolute and normalised, with links as the user spelled them.
    pub path: PathBuf,
    pub real: PathBuf,
    /// A link to a folder counts as a folder, since the user asked for it.
    pub kind: Kind,
}

/// What folders hand down to their entries.
#[derive(Debug, Clone, Default)]
pub struct Inherited {
    ignore_files: IgnoreFiles,
    presets: Scope,
}

/// A file or folder, in each of the spellings that rules need.
#[derive(Debug, Clone)]
pub struct Entry<'a> {
    pub root: &'a Root,
    /// Below [`Root::path`]: what is opened, and what the user's globs see.
    pub path: PathBuf,
    /// Below [`Root::real`]: what ignore files and presets see, some of which lie above the root.
    pub place: PathBuf,
    /// The name in reports; empty for the working directory.
    pub name: String,
}

/// Why an entry is not scanned. It borrows its details, because the walk seldom needs them.
#[derive(Debug)]
pub enum Refusal<'a> {
    GitFolder,
    OwnFile,
    IgnoreFile(&'a ignore::gitignore::Glob),
    IgnoreGlob(&'a str),
    Pattern,
    UnknownFormat,
    UnwantedFormat(&'a str),
    Preset(SetAside),
}

impl Selector {
    pub(crate) fn name_of(&self, path: &Path) -> String {
        if self.settings.absolute {
            display(path)
        } else {
            display(relative_to(path, &self.settings.working_directory))
        }
    }

    pub(super) fn root_entry<'a>(&self, root: &'a Root) -> Entry<'a> {
        Entry { root, path: root.path.clone(), place: root.real.clone(), name: self.name_of(&root.path) }
    }

    pub(super) fn child<'a>(&self, folder: &Entry<'a>, file_name: &OsStr) -> Entry<'a> {
        let path = join(&folder.path, file_name);
        let name = match folder.name.as_str() {
            "" => display(file_name),
            // From above the working directory, the way down may lead back into it.
            above if above.ends_with("..") || above.ends_with('/') => self.name_of(&path),
            name => [name, "/", &display(file_name)].concat(),
        };
        Entry { root: folder.root, path, place: join(&folder.place, file_name), name }
    }

    /// The folders above a root whose ignore files and manifests count, outermost first: up to the
    /// repository's top or, without one, the project's.
    pub(super) fn folders_above<'a>(&self, root: &'a Root) -> Vec<&'a Path> {
        let find = |is_top: &dyn Fn(&Path) -> bool| root.real.ancestors().position(is_top);
        let height =
            find(&|folder| folder.join(".git").exists()).or_else(|| find(&|f| f == self.real_project));
        let mut folders: Vec<_> = root.real.ancestors().skip(1).take(height.unwrap_or(0)).collect();
        folders.reverse();
        folders
    }

    pub(super) fn inherited_by(&self, root: &Root) -> Inherited {
        self.inherited_from(root, Listing::read_or_empty)
    }

    pub(super) fn inherited_from(&self, root: &Root, list: impl Fn(&Path) -> Listing) -> Inherited {
        let folders = self.folders_above(root);
        let top = folders.first().copied().unwrap_or(&root.real);
        let mut inherited = Inherited { ignore_files: IgnoreFiles::above(top), presets: Scope::default() };
        for folder in folders {
            self.inherit(&mut inherited, folder, &Arc::new(list(folder)), false);
        }
        inherited
    }

    /// Adds the rules that a folder's own files bring, unless they show that it is to be set aside.
    pub(super) fn enter(
        &self,
        inherited: &mut Inherited,
        folder: &Entry,
        listing: &Arc<Listing>,
    ) -> Result<(), SetAside> {
        self.check_contents(folder, inherited, listing)?;
        self.inherit(inherited, &folder.place, listing, folder.is_root());
        Ok(())
    }

    fn inherit(&self, inherited: &mut Inherited, place: &Path, listing: &Arc<Listing>, is_root: bool) {
        inherited.ignore_files.enter(place, listing, self.settings.gitignore);
        if self.presets.is_some() {
            inherited.presets.enter(place, listing, is_root);
        }
    }

    pub(super) fn check_contents(
        &self,
        folder: &Entry,
        inherited: &Inherited,
        listing: &Listing,
    ) -> Result<(), SetAside> {
        let presets = self.presets.as_ref().filter(|_| !folder.is_root());
        presets
            .and_then(|p| p.judge_folder(&inherited.presets, &folder.place, &folder.name, listing))
            .map_or(Ok(()), Err)
    }

    /// Whether to list a folder. A root inherits nothing, so only the user's own settings can refuse it.
    pub(super) fn check_folder<'a>(
        &'a self,
        entry: &Entry,
        inherited: &'a Inherited,
    ) -> Result<(), Refusal<'a>> {
        self.check_place(entry, true, inherited)
    }

    pub(super) fn check_file<'a>(
        &'a self,
        entry: &Entry,
        inherited: &'a Inherited,
        head: &dyn Fn() -> Vec<u8>,
    ) -> Result<SelectedFile, Refusal<'a>> {
        self.check_place(entry, false, inherited)?;
        let fits_pattern = self.pattern.is_empty()
            || self.pattern.find(&entry.path, false, entry.root.folder()).is_some()
            || self.pattern.matches_below(&entry.path, entry.root.folder());
        if !fits_pattern {
            return Err(Refusal::Pattern);
        }
        let file_name = entry.name.rsplit('/').next().unwrap_or_default();
        let format = self.formats.of(file_name, head).ok_or(Refusal::UnknownFormat)?;
        if !self.formats.is_wanted(format) {
            return Err(Refusal::UnwantedFormat(&format.name));
        }
        let presets = self.presets.as_ref().filter(|_| !entry.is_root());
        if let Some(found) =
            presets.and_then(|p| p.judge_file(&inherited.presets, &entry.place, &entry.name, &format.name))
        {
            return Err(Refusal::Preset(found));
        }
        let (path, name) = (entry.path.clone(), entry.name.clone());
        Ok(SelectedFile { path, name, format: format.clone(), root: entry.root.index })
    }

    /// Why a link to this real path is not followed, if it is not.
    pub(super) fn link_refusal(&self, target: &Path) -> Option<&'static str> {
        if !self.settings.follow_symlinks {
            Some("a symbolic link; --follow-symlinks scans what it points to")
        } else if self.link_boundary.as_ref().is_some_and(|boundary| !target.starts_with(boundary)) {
            Some(
                "a symbolic link out of the project, which only --follow-symlinks on the command line follows",
            )
        } else {
            None
        }
    }

    fn check_place<'a>(
        &'a self,
        entry: &Entry,
        is_folder: bool,
        inherited: &'a Inherited,
    ) -> Result<(), Refusal<'a>> {
        if entry.name.rsplit('/').next() == Some(".git") {
            Err(Refusal::GitFolder)
        } else if self.own_files.iter().any(|own| own.as_os_str() == entry.place.as_os_str()) {
            Err(Refusal::OwnFile)
        } else if let Some(rule) = inherited.ignore_files.find(&entry.place, is_folder) {
            Err(Refusal::IgnoreFile(rule))
        } else if let Some(glob) = self.ignore.find(&entry.path, is_folder, entry.root.folder()) {
            Err(Refusal::IgnoreGlob(glob))
        } else {
            Ok(())
        }
    }
}

impl Entry<'_> {
    fn is_root(&self) -> bool {
        self.path.as_os_str() == self.root.path.as_os_str()
    }
}

impl Root {
    pub fn folder(&self) -> &Path {
        if self.kind == Kind::Folder { &self.path } else { self.path.parent().unwrap_or(&self.path) }
    }
}

/// [`Path::join`] in one allocation instead of two.
fn join(folder: &Path, name: &OsStr) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
    path.push(folder);
    path.push(name);
    path
}
