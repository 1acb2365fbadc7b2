//! Judges paths that need not exist, by taking the steps from a scan path down to each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::listing::{EntryKind, Listing, read_head};
use super::paths::resolve;
use super::step::{Head, NOT_REGULAR, Step, exclude};
use super::{Root, SelectedFile, Selector, StoredTree, Verdict};

/// Judges a list of files, such as those of a commit, and enters each of their folders once.
pub struct Listed<'a> {
    selector: &'a Selector,
    /// Whether the disk says which entries are links, files and folders. If not, the listed paths do.
    is_disk: bool,
    /// Holds the ignore files and manifests, unless today's apply.
    stored: Option<Arc<StoredTree>>,
    /// By scan path and the path below it.
    folders: FxHashMap<(u32, PathBuf), Result<Step<'a>, Verdict>>,
}

impl Selector {
    /// What [`Self::walk`] would decide for one absolute path, which need not exist on disk.
    /// `head` supplies the file's first bytes, and is called only when a shebang is needed.
    ///
    /// A file that is scanned under another name (its real one, usually) is selected under that name. Ignore
    /// files and manifests are read afresh, so for thousands of paths a new walk is cheaper.
    pub fn judge_path(&self, path: &Path, head: Head) -> Verdict {
        let (path, _) = self.locate(path);
        let real = resolve(&path);
        let mut routes: Vec<_> = self.routes_to(&real).collect();
        routes.sort_by_key(|(root, _)| root.kind == EntryKind::Link);
        if real != path {
            routes.extend(
                self.roots.iter().filter_map(|root| Some((root, path.strip_prefix(&root.path).ok()?))),
            );
        }
        let mut disk = Listed { is_disk: true, ..self.listed() };
        let mut refusal = None;
        for (root, below) in routes {
            match disk.judge(root, below, head) {
                Ok(file) => return Verdict::Selected(file),
                Err(verdict) => refusal = refusal.or(Some(verdict)),
            }
        }
        refusal.unwrap_or_else(|| Verdict::Excluded("it lies outside the scanned paths".to_owned()))
    }

    pub fn listed(&self) -> Listed<'_> {
        Listed { selector: self, is_disk: false, stored: None, folders: FxHashMap::default() }
    }

    /// Whether anything in the folder with this real path can be scanned.
    pub fn enters(&self, folder: &Path) -> bool {
        self.real_roots().any(|root| root.starts_with(folder))
            || self
                .routes_to(folder)
                .any(|(root, below)| self.listed().reach(root, &below.join("file")).is_ok())
    }

    /// Each scan path that holds a real path, and the way down from it.
    fn routes_to<'p>(&self, real: &'p Path) -> impl Iterator<Item = (&Root, &'p Path)> {
        self.roots.iter().filter_map(move |root| Some((root, real.strip_prefix(&root.real).ok()?)))
    }
}

impl<'a> Listed<'a> {
    /// Judges as a walk of this commit's checkout would.
    pub fn within(self, tree: Arc<StoredTree>) -> Self {
        Self { stored: Some(tree), ..self }
    }

    /// The file with this real path, if a walk would select it. `head` is called only for the shebang of
    /// a file that is not on disk.
    pub fn select(&mut self, path: &Path, head: Head) -> Option<SelectedFile> {
        let is_stored = self.stored.is_some();
        let head = &|| if !is_stored && path.is_file() && is_real(path) { read_head(path) } else { head() };
        self.selector.routes_to(path).find_map(|(root, below)| self.judge(root, below, head).ok())
    }

    fn judge(&mut self, root: &'a Root, below: &Path, head: Head) -> Result<SelectedFile, Verdict> {
        let step = self.reach(root, below)?;
        match self.kind_of(&step, EntryKind::File)? {
            EntryKind::File => step.select(head),
            EntryKind::Folder => {
                self.enter(step).and(exclude("it is a folder, whose files are judged one by one"))
            }
            _ => exclude(format!("it is {NOT_REGULAR}")),
        }
    }

    /// Enters the folders on the way. Depth costs no stack, since a commit's can be any.
    fn reach(&mut self, root: &'a Root, below: &Path) -> Result<Step<'a>, Verdict> {
        let key = |folder: &Path| (root.index, folder.to_owned());
        let step_to = |this: &Self, path: &Path| match path.parent().zip(path.file_name()) {
            Some((folder, name)) => {
                Ok(this.folders[&key(folder)].as_ref().map_err(Verdict::clone)?.child(name))
            }
            None => Ok(Step::first(this.selector, root)),
        };
        let unseen = below.ancestors().skip(1).take_while(|folder| !self.folders.contains_key(&key(folder)));
        for folder in unseen.collect::<Vec<_>>().into_iter().rev() {
            let entered = step_to(self, folder).and_then(|step| self.enter(step));
            self.folders.insert(key(folder), entered);
        }
        step_to(self, below)
    }

    fn enter(&self, mut step: Step<'a>) -> Result<Step<'a>, Verdict> {
        if self.kind_of(&step, EntryKind::Folder)? != EntryKind::Folder {
            return exclude(format!("{} is not a folder", step.name));
        }
        let list = &|folder: &Path| match &self.stored {
            Some(tree) => tree.listing(folder),
            None if self.is_disk || is_real(folder) => Listing::read(folder),
            // A link stands where the listed folder was, and its target's rules are not to be read.
            None => Listing::empty(folder),
        };
        if step.is_first() {
            step.inherited = step.rules_above(list);
        }
        step.enter(list).map(|_| step)
    }

    /// What an entry is once a link is followed, if it may be.
    fn kind_of(&self, step: &Step, if_missing: EntryKind) -> Result<EntryKind, Verdict> {
        // Asking the file system, not a listing, also finds a link whose name differs in case.
        let kind = match self.is_disk {
            true if step.is_first() => step.root.kind,
            true => step.path.symlink_metadata().map_or(if_missing, |found| found.file_type().into()),
            false => if_missing,
        };
        if kind != EntryKind::Link {
            return Ok(kind);
        }
        let target =
            step.follow().or_else(|_| exclude(format!("{} is a broken symbolic link", step.name)))?;
        target.refusal.map_or(Ok(target.kind), |refusal| exclude(format!("{} is {refusal}", step.name)))
    }
}

fn is_real(path: &Path) -> bool {
    dunce::canonicalize(path).is_ok_and(|real| real == path)
}
