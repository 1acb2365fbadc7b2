//! The entries of one folder, read once. Every question about the folder is answered from them, so looking
//! for ignore files and manifests costs no system call where there are none.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::StoredTree;

/// Ignore files and manifests are read up to this many bytes.
pub const MAX_RULES_SIZE: u64 = 1 << 20;
/// Linux reads no more of a `#!` line than this.
const HEAD_SIZE: u64 = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    Link,
    /// A pipe, socket or device, which could block for ever if opened.
    Special,
}

impl From<fs::FileType> for EntryKind {
    fn from(file_type: fs::FileType) -> Self {
        match file_type {
            _ if file_type.is_file() => Self::File,
            _ if file_type.is_dir() => Self::Folder,
            _ if file_type.is_symlink() => Self::Link,
            _ => Self::Special,
        }
    }
}

#[derive(Debug)]
pub struct Listing {
    pub path: PathBuf,
    /// Sorted by name.
    pub entries: Vec<(OsString, EntryKind)>,
    /// Why it has none, if it could not be listed.
    pub error: Option<io::Error>,
    /// The commit that the folder is from, unless it is on disk.
    stored: Option<Arc<StoredTree>>,
}

impl Listing {
    pub fn read(path: &Path) -> Self {
        // An entry of unknown type is taken for a file, so that opening it reports what is wrong.
        let named =
            |entry: fs::DirEntry| (entry.file_name(), entry.file_type().map_or(EntryKind::File, Into::into));
        match fs::read_dir(path).and_then(|entries| entries.map(|entry| entry.map(named)).collect()) {
            Ok(entries) => Self::new(path, entries, None),
            Err(error) => Self { error: Some(error), ..Self::empty(path) },
        }
    }

    pub fn new(
        path: &Path,
        mut entries: Vec<(OsString, EntryKind)>,
        stored: Option<Arc<StoredTree>>,
    ) -> Self {
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self { path: path.to_owned(), entries, error: None, stored }
    }

    pub fn empty(path: &Path) -> Self {
        Self::new(path, Vec::new(), None)
    }

    pub fn subfolder(&self, name: &OsStr) -> Self {
        let path = self.path.join(name);
        self.stored.as_ref().map_or_else(|| Self::read(&path), |tree| tree.listing(&path))
    }

    pub fn kind_of(&self, name: impl AsRef<OsStr>) -> Option<EntryKind> {
        let found = self.entries.binary_search_by(|(entry, _)| entry.as_os_str().cmp(name.as_ref()));
        found.ok().map(|index| self.entries[index].1)
    }

    /// The text of a regular file in this folder. Like git, it does not read rules through a link.
    pub fn text_of(&self, name: &str) -> Option<String> {
        let file = (self.kind_of(name)? == EntryKind::File).then(|| self.path.join(name))?;
        match &self.stored {
            Some(tree) => tree.text_of(&file),
            None => read_text(&file),
        }
    }
}

/// The text of a small file, if it is a regular one.
pub fn read_text(path: &Path) -> Option<String> {
    let bytes = path.is_file().then(|| read_start(path, MAX_RULES_SIZE))??;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The text of a file below a folder, unless a link leads to it, which could lead out of the project.
pub fn read_inside(folder: &Path, name: &str) -> Option<String> {
    let file = dunce::canonicalize(folder.join(name)).ok()?;
    (file == dunce::canonicalize(folder).ok()?.join(name)).then(|| read_text(&file))?
}

/// Enough of a regular file to see its shebang.
pub fn read_head(path: &Path) -> Vec<u8> {
    read_start(path, HEAD_SIZE).unwrap_or_default()
}

fn read_start(path: &Path, limit: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(limit.min(8192) as usize);
    File::open(path).ok()?.take(limit).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
