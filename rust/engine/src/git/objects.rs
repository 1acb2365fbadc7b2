//! Lists the files of a commit, and streams their contents through one `git cat-file`.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{ObjectId, Repository, cannot_run};
use crate::Result;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TreeEntry {
    /// Where it would lie in the work tree, as a real path.
    pub path: PathBuf,
    pub id: ObjectId,
    /// The content of a file that was merged in memory, and that git therefore lacks.
    pub merged: Option<Arc<[u8]>>,
}

/// The regular files of a commit, and the commits of its submodules. Links are left out.
#[derive(Debug, Default)]
pub struct Tree {
    pub files: Vec<TreeEntry>,
    pub submodules: Vec<TreeEntry>,
}

/// What the repository has and its work tree lacks, though no change removed it.
#[derive(Debug, Default)]
pub struct Absent {
    /// Real paths outside a sparse checkout, sorted.
    pub files: Vec<PathBuf>,
    pub submodules: Vec<PathBuf>,
}

impl Absent {
    /// Nothing outside a repository, or where git cannot be asked.
    pub fn around(folder: &Path) -> Self {
        Repository::holding(folder).and_then(|repository| repository.not_checked_out()).unwrap_or_default()
    }

    pub fn holds(&self, real_path: &PathBuf) -> bool {
        self.files.binary_search(real_path).is_ok()
            || self.submodules.iter().any(|folder| real_path.starts_with(folder))
    }
}

pub struct Blob {
    pub size: u64,
    /// The first bytes, up to the limit that was asked for.
    pub bytes: Vec<u8>,
}

impl Repository {
    pub(super) fn tree(&self, commit: &ObjectId) -> Result<Tree> {
        self.listed(self.git().args(["ls-tree", "-r", "-z", "--full-tree", commit.as_str()]))
    }

    /// What `git commit` would record. `git commit -a` and `git commit FILE` tell their hooks of another index.
    pub(super) fn staged(&self) -> Result<Tree> {
        let mut git = self.git();
        if let Some(index) = std::env::var_os("GIT_INDEX_FILE") {
            git.env("GIT_INDEX_FILE", index);
        }
        self.listed(git.args(["ls-files", "--stage", "-z"]))
    }

    /// Reads `MODE TYPE ID\tNAME` from a tree, or `MODE ID STAGE\tNAME` from the index.
    fn listed(&self, command: &mut Command) -> Result<Tree> {
        let listing = self.output(command)?;
        let absent = self.outside_sparse_checkout()?;
        let mut tree = Tree::default();
        for record in listing.split(|&byte| byte == 0) {
            let Some(tab) = memchr::memchr(b'\t', record) else { continue };
            let (details, name) = (&record[..tab], &record[tab + 1..]);
            // Of a file in conflict, the index also has the ancestor's version and the other side's.
            if details.ends_with(b" 1") || details.ends_with(b" 3") {
                continue;
            }
            let id = details.split(|&byte| byte == b' ').find_map(ObjectId::parse);
            // A crafted tree can hold names that git would refuse to check out.
            let escapes = name.split(|&byte| byte == b'/').any(|part| matches!(part, b"" | b"." | b".."));
            let Some(id) = id.filter(|_| !escapes && !absent.contains(name)) else { continue };
            let entry = TreeEntry { path: self.top.join(path_from(name)), id, merged: None };
            match &details[..3] {
                b"100" => tree.files.push(entry),
                b"160" => tree.submodules.push(entry),
                _ => {}
            }
        }
        Ok(tree)
    }

    fn not_checked_out(&self) -> Result<Absent> {
        let place = |name: &[u8]| self.top.join(path_from(name));
        let mut files: Vec<_> = self.outside_sparse_checkout()?.iter().map(|name| place(name)).collect();
        files.retain(|file| !file.exists());
        files.sort_unstable();
        let listing = self.output(self.git().args(["ls-files", "--stage", "-z"]))?;
        let submodules = listing
            .split(|&byte| byte == 0)
            .filter(|record| record.starts_with(b"160"))
            .filter_map(|record| Some(place(&record[memchr::memchr(b'\t', record)? + 1..])))
            .filter(|folder| !folder.join(".git").exists());
        Ok(Absent { files, submodules: submodules.collect() })
    }

    /// These files are missing from the work tree, but no change removed them.
    fn outside_sparse_checkout(&self) -> Result<FxHashSet<Vec<u8>>> {
        let setting = ["config", "--type=bool", "--default=false", "core.sparseCheckout"];
        if !self.output(self.git().args(setting))?.starts_with(b"true") {
            return Ok(FxHashSet::default());
        }
        let listing = self.output(self.git().args(["ls-files", "-t", "-z"]))?;
        Ok(listing
            .split(|&byte| byte == 0)
            .filter_map(|name| name.strip_prefix(b"S "))
            .map(Vec::from)
            .collect())
    }

    /// Calls `use_blob` in parallel with each entry's position and blob. The results are in no order.
    pub(super) fn read_blobs<T: Send>(
        &self,
        entries: &[&TreeEntry],
        limit: impl Fn(&Path) -> u64 + Send,
        use_blob: impl Fn(usize, Blob) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        if entries.is_empty() {
            return Ok(Vec::new());
        }
        let mut git = self.git();
        git.args(["cat-file", "--batch", "--buffer"]);
        let mut child = git
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(cannot_run)?;
        let mut requests = BufWriter::new(child.stdin.take().expect("it is piped"));
        let mut replies = BufReader::with_capacity(1 << 16, child.stdout.take().expect("it is piped"));
        let results = std::thread::scope(|scope| {
            // A failure to write shows as a missing reply.
            let mut stored = entries.iter().filter(|entry| entry.merged.is_none());
            scope.spawn(move || stored.try_for_each(|entry| writeln!(requests, "{}", entry.id)));
            let blobs = entries.iter().map(move |entry| match entry.merged.as_deref() {
                Some(text) => {
                    let size = text.len() as u64;
                    Some(Blob { size, bytes: text[..size.min(limit(&entry.path)) as usize].into() })
                }
                None => next_blob(&mut replies, limit(&entry.path)),
            });
            let handle = |(index, blob): (usize, Option<Blob>)| match blob {
                Some(blob) => use_blob(index, blob),
                None => Err(self.lacks(&entries[index].path, None)),
            };
            blobs.enumerate().par_bridge().map(handle).collect()
        });
        child.wait().map_err(cannot_run)?;
        results
    }
}

/// Reads `<id> blob <size>`, the contents and a newline.
fn next_blob(replies: &mut impl BufRead, limit: u64) -> Option<Blob> {
    let mut header = String::new();
    replies.read_line(&mut header).ok()?;
    let size: u64 = header.split_once(" blob ")?.1.trim_end().parse().ok()?;
    let mut bytes = vec![0; size.min(limit) as usize];
    replies.read_exact(&mut bytes).ok()?;
    io::copy(&mut replies.take(size - bytes.len() as u64 + 1), &mut io::sink()).ok()?;
    Some(Blob { size, bytes })
}

#[cfg(unix)]
pub(super) fn path_from(name: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into()
}

#[cfg(not(unix))]
pub(super) fn path_from(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).replace('/', std::path::MAIN_SEPARATOR_STR).into()
}
