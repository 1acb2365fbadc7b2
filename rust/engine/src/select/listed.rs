//! Applies the walk's rules to a list of files that need not exist, such as those of a commit.
//!
//! Ignore files and manifests are today's, read from disk once for each folder, or else a commit's own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::listing::{Listing, read_head};
use super::rules::{Entry, Inherited, Root};
use super::{SelectedFile, Selector, StoredTree};

/// A folder that the walk enters, and the rules for its entries.
type Entered<'a> = Arc<(Entry<'a>, Inherited)>;

pub struct Listed<'a> {
    selector: &'a Selector,
    stored: Option<Arc<StoredTree>>,
    folders: FxHashMap<(u32, PathBuf), Option<Entered<'a>>>,
}

impl Selector {
    pub fn listed(&self) -> Listed<'_> {
        Listed { selector: self, stored: None, folders: FxHashMap::default() }
    }

    /// The scan paths, with links resolved.
    pub fn real_roots(&self) -> impl Iterator<Item = &Path> {
        self.roots.iter().map(|root| root.real.as_path())
    }

    /// Whether anything in the folder with this real path can be scanned.
    pub fn enters(&self, folder: &Path) -> bool {
        self.roots.iter().any(|root| {
            root.real.starts_with(folder)
                || (folder.starts_with(&root.real) && self.listed().folder(root, folder).is_some())
        })
    }
}

impl<'a> Listed<'a> {
    /// Judges as a walk of this commit's checkout would.
    pub fn within(self, tree: Arc<StoredTree>) -> Self {
        Self { stored: Some(tree), ..self }
    }

    /// The file with this real path, if a walk would select it. `head` is called only for the shebang of
    /// a file that is not on disk.
    pub fn select(&mut self, path: &Path, head: &dyn Fn() -> Vec<u8>) -> Option<SelectedFile> {
        let selector = self.selector;
        let is_stored = self.stored.is_some();
        let is_on_disk =
            || !is_stored && path.is_file() && path.canonicalize().is_ok_and(|real| real == path);
        let head = &|| if is_on_disk() { read_head(path) } else { head() };
        selector.roots.iter().filter(|root| path.starts_with(&root.real)).find_map(|root| {
            if path == root.real {
                return selector.check_file(&selector.root_entry(root), &Inherited::default(), head).ok();
            }
            let (folder, inherited) = &*self.folder(root, path.parent()?)?;
            selector.check_file(&selector.child(folder, path.file_name()?), inherited, head).ok()
        })
    }

    /// `path` is `root` or lies below it. Depth costs no stack, since a commit's can be any.
    fn folder(&mut self, root: &'a Root, path: &Path) -> Option<Entered<'a>> {
        let key = |folder: &Path| (root.index, folder.to_owned());
        let below_root = path.ancestors().take_while(|folder| folder.starts_with(&root.real));
        let unseen: Vec<_> =
            below_root.take_while(|folder| !self.folders.contains_key(&key(folder))).collect();
        for folder in unseen.into_iter().rev() {
            let entered = self.enter(root, folder);
            self.folders.insert(key(folder), entered);
        }
        self.folders[&key(path)].clone()
    }

    /// The folder above has been judged already.
    fn enter(&self, root: &'a Root, path: &Path) -> Option<Entered<'a>> {
        let selector = self.selector;
        let (entry, mut inherited) = if path == root.real {
            let entry = selector.root_entry(root);
            selector.check_folder(&entry, &Inherited::default()).ok()?;
            (entry, selector.inherited_from(root, |folder| self.list(folder)))
        } else {
            let (parent, inherited) = &**self.folders[&(root.index, path.parent()?.to_owned())].as_ref()?;
            let entry = selector.child(parent, path.file_name()?);
            selector.check_folder(&entry, inherited).ok()?;
            (entry, inherited.clone())
        };
        selector.enter(&mut inherited, &entry, &Arc::new(self.list(path))).ok()?;
        Some(Arc::new((entry, inherited)))
    }

    fn list(&self, folder: &Path) -> Listing {
        match &self.stored {
            Some(tree) => tree.listing(folder),
            // A link may stand where the folder was, and its target's rules are not to be read.
            None if folder.canonicalize().is_ok_and(|real| real == folder) => Listing::read_or_empty(folder),
            None => Listing::empty(folder),
        }
    }
}
