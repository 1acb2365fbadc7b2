//! The folders of a commit, for judging its files by its own ignore files and manifests.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::listing::{EntryKind, Listing};

#[derive(Debug)]
pub struct StoredTree {
    top: PathBuf,
    /// The entries of each folder, in no order.
    folders: FxHashMap<PathBuf, Vec<(OsString, EntryKind)>>,
    /// The contents of the files that hold rules.
    rules: FxHashMap<PathBuf, Arc<[u8]>>,
}

impl StoredTree {
    /// `files` are the real paths that a checkout at `top` would have.
    pub fn new<'a>(
        top: &Path,
        files: impl Iterator<Item = &'a Path>,
        rules: FxHashMap<PathBuf, Arc<[u8]>>,
    ) -> Arc<Self> {
        let mut folders = FxHashMap::from_iter([(top.to_owned(), vec![(".git".into(), EntryKind::Folder)])]);
        for file in files {
            let (mut path, mut kind) = (file, EntryKind::File);
            while let Some((folder, name)) = path.parent().zip(path.file_name()) {
                if let Some(entries) = folders.get_mut(folder) {
                    entries.push((name.to_owned(), kind));
                    break;
                }
                folders.insert(folder.to_owned(), vec![(name.to_owned(), kind)]);
                (path, kind) = (folder, EntryKind::Folder);
            }
        }
        Arc::new(Self { top: top.to_owned(), folders, rules })
    }

    /// The folder with this real path. Those above the repository are on disk.
    pub(super) fn listing(self: &Arc<Self>, folder: &Path) -> Listing {
        if !folder.starts_with(&self.top) {
            return Listing::read(folder);
        }
        Listing::new(folder, self.folders.get(folder).cloned().unwrap_or_default(), Some(Arc::clone(self)))
    }

    pub(super) fn text_of(&self, file: &Path) -> Option<String> {
        Some(encoding_rs::UTF_8.decode(self.rules.get(file)?).0.into_owned())
    }
}
