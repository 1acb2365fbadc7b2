//! One step of the descent from a scan path to a file. The walk takes every step and [`super::judge`] takes
//! those that lead to one path, so the two cannot disagree.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ignore_files::IgnoreFiles;
use super::listing::{EntryKind, Listing};
use super::paths::display;
use super::presets::{Subject, Surroundings};
use super::{Root, SelectedFile, Selector, Verdict};
use crate::error::OptionName;

pub const NOT_REGULAR: &str = "a pipe, socket or device";
pub const LOOP: &str = "a symbolic link to a folder that holds it";

/// Where the entries of a folder come from: the disk or a commit.
pub type List<'a> = &'a dyn Fn(&Path) -> Listing;
/// A file's first bytes, which are asked for only when its name gives it no format.
pub type Head<'a> = &'a dyn Fn() -> Vec<u8>;

/// What folders hand down to their entries.
#[derive(Debug, Clone, Default)]
pub struct Inherited {
    ignore_files: IgnoreFiles,
    presets: Surroundings,
}

/// A file or folder that the descent has reached. A step that is refused gives the verdict instead.
#[derive(Debug, Clone)]
pub struct Step<'a> {
    selector: &'a Selector,
    pub root: &'a Root,
    /// Below [`Root::path`]: what is opened, and what the user's globs see.
    pub path: PathBuf,
    /// Below [`Root::real`]: what ignore files and presets see, some of which lie above the root.
    pub place: PathBuf,
    /// The name in reports; empty for the working directory.
    pub name: String,
    pub inherited: Arc<Inherited>,
}

/// What a symbolic link points to.
pub struct LinkTarget {
    pub real: PathBuf,
    pub kind: EntryKind,
    /// Why it is not followed, if it is not.
    pub refusal: Option<String>,
}

impl<'a> Step<'a> {
    pub fn first(selector: &'a Selector, root: &'a Root) -> Self {
        let (path, place, name) = (root.path.clone(), root.real.clone(), selector.name_of(&root.path));
        Self { selector, root, path, place, name, inherited: Arc::default() }
    }

    pub fn is_first(&self) -> bool {
        self.path.as_os_str() == self.root.path.as_os_str()
    }

    /// What a scan path inherits from the folders above it: up to the repository's top or, without one, the
    /// project's.
    pub fn rules_above(&self, list: List) -> Arc<Inherited> {
        let height = self.place.ancestors().position(|folder| folder.join(".git").exists());
        let height = height.or_else(|| self.place.ancestors().position(|f| f == self.selector.real_project));
        let folders: Vec<_> = self.place.ancestors().skip(1).take(height.unwrap_or(0)).collect();
        let ignore_files = IgnoreFiles::above(folders.last().copied().unwrap_or(&self.place));
        let mut inherited = Inherited { ignore_files, presets: Surroundings::default() };
        for folder in folders.into_iter().rev() {
            inherited.add(self.selector, &Arc::new(list(folder)), false);
        }
        Arc::new(inherited)
    }

    /// Lists a folder and takes up the rules that its own files bring.
    pub fn enter(&mut self, list: List) -> Result<Arc<Listing>, Verdict> {
        self.check_place(true)?;
        let listing = Arc::new(list(&self.place));
        self.check_presets(None, Some(&listing))?;
        let is_first = self.is_first();
        Arc::make_mut(&mut self.inherited).add(self.selector, &listing, is_first);
        Ok(listing)
    }

    /// An entry of this folder, which has been entered.
    pub fn child(&self, file_name: &OsStr) -> Self {
        let path = join(&self.path, file_name);
        let name = match self.name.as_str() {
            "" => display(file_name),
            // From above the working directory, the way down may lead back into it.
            above if above.ends_with("..") || above.ends_with('/') => self.selector.name_of(&path),
            name => [name, "/", &display(file_name)].concat(),
        };
        Self { path, name, place: join(&self.place, file_name), inherited: self.inherited.clone(), ..*self }
    }

    pub fn select(&self, head: Head) -> Result<SelectedFile, Verdict> {
        self.check_place(false)?;
        let Selector { pattern, formats, settings, .. } = self.selector;
        if let Some(glob) = settings.pattern.as_ref().filter(|_| !pattern.is_empty())
            && pattern.find(&self.path, false, self.root.folder()).is_none()
            && !pattern.matches_below(&self.path, self.root.folder())
        {
            return exclude(format!("it does not match the pattern \"{glob}\""));
        }
        let Some(format) = formats.of(self.file_name(), head) else {
            let [by_extension, by_name] = ["formats_exts", "formats_names"].map(OptionName);
            return exclude(format!(
                "its name and first line match no format; {by_extension} or {by_name} can give it one"
            ));
        };
        if !formats.is_wanted(format) {
            return exclude(format!(
                "its format, {}, is not among those of {}",
                format.name,
                OptionName("format")
            ));
        }
        self.check_presets(Some(&format.name), None)?;
        let (path, name) = (self.path.clone(), self.name.clone());
        Ok(SelectedFile { path, name, format: format.clone(), root: self.root.index })
    }

    /// Fails if the link is broken.
    pub fn follow(&self) -> io::Result<LinkTarget> {
        let Selector { settings, link_boundary, .. } = self.selector;
        let (real, follow) = (dunce::canonicalize(&self.path)?, OptionName("follow_symlinks"));
        let refusal = if dunce::canonicalize(self.path.parent().unwrap_or(&self.path))?.starts_with(&real) {
            Some(LOOP.to_owned())
        } else if !settings.follow_symlinks {
            Some(format!("a symbolic link; {follow} scans what it points to"))
        } else if link_boundary.as_ref().is_some_and(|boundary| !real.starts_with(boundary)) {
            Some(format!(
                "a symbolic link out of the project, which only {follow} on the command line follows"
            ))
        } else {
            None
        };
        Ok(LinkTarget { kind: real.metadata()?.file_type().into(), real, refusal })
    }

    fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    fn check_presets(&self, format: Option<&str>, contents: Option<&Listing>) -> Result<(), Verdict> {
        let Some(presets) = self.selector.presets.as_ref().filter(|_| !self.is_first()) else {
            return Ok(());
        };
        let Self { place, name, inherited, .. } = self;
        let subject = Subject { around: &inherited.presets, place, name, format, contents };
        presets.judge_path(&subject).map(Verdict::SetAside).map_or(Ok(()), Err)
    }

    /// The rules for files and folders alike. Only the user's own settings can refuse a scan path.
    fn check_place(&self, is_folder: bool) -> Result<(), Verdict> {
        let selector = self.selector;
        let subject = || if is_folder { format!("the folder {}", self.name) } else { "it".to_owned() };
        if self.file_name() == ".git" {
            exclude("git's own files are never scanned")
        } else if !is_folder && selector.own_files.contains(self.place.as_os_str()) {
            exclude("twinspot's own reports and stored files are never scanned")
        } else if !self.is_first()
            && let Some(rule) = self.inherited.ignore_files.find(&self.place, is_folder)
        {
            let file = rule.from().expect("every rule is added with its file");
            let or_flag = if file.ends_with(".ignore") {
                String::new()
            } else {
                format!(" or use {}", OptionName("no_gitignore"))
            };
            let (subject, rule, file) = (subject(), rule.original(), selector.name_of(file));
            exclude(format!("{subject} matches \"{rule}\" in {file}; to scan it, name it as a path{or_flag}"))
        } else if let Some(glob) = selector.ignore.find(&self.path, is_folder, self.root.folder()) {
            exclude(format!("{} matches the ignore glob \"{glob}\"", subject()))
        } else {
            Ok(())
        }
    }
}

impl Inherited {
    fn add(&mut self, selector: &Selector, listing: &Arc<Listing>, is_root: bool) {
        self.ignore_files.enter(listing, selector.settings.gitignore);
        if selector.presets.is_some() {
            self.presets.enter(listing, is_root);
        }
    }
}

pub fn exclude<T>(reason: impl Into<String>) -> Result<T, Verdict> {
    Err(Verdict::Excluded(reason.into()))
}

/// [`Path::join`] in one allocation instead of two.
fn join(folder: &Path, name: &OsStr) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
    path.push(folder);
    path.push(name);
    path
}
