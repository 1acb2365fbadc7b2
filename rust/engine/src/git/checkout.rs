//! Whether a file on disk is a given blob. A checkout can convert a blob in any way, and no filter is run to
//! find out how.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};

use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use sha1::{Digest, Sha1};
use xxhash_rust::xxh3::xxh3_64;

use super::objects::{Blob, TreeEntry, path_from};
use super::{ObjectId, Repository};
use crate::Result;

/// More names than this could overflow a command line, so the whole index is listed.
const MAX_NAMES: usize = 50;
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// The first `limit` bytes of a regular file. Opening a named pipe would block for ever.
pub fn read_file(path: &Path, limit: u64) -> Option<Vec<u8>> {
    let size = path.metadata().ok().filter(Metadata::is_file)?.len();
    let mut bytes = Vec::with_capacity(size.min(limit) as usize + 1);
    File::open(path).ok()?.take(limit).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

pub fn blob_id(bytes: &[u8]) -> ObjectId {
    let digest = Sha1::new().chain_update(format!("blob {}\0", bytes.len())).chain_update(bytes).finalize();
    let digits = digest.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    ObjectId(digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect())
}

/// The XXH3 of a file of under `limit` bytes, if its SHA-1 shows it to be the blob. That is several times
/// faster than having git unpack the blob, which remains for converted files and SHA-256 repositories.
pub fn hash_if_stored_as(path: &Path, id: &ObjectId, limit: u64) -> Option<u64> {
    let bytes = read_file(path, limit).filter(|bytes| (bytes.len() as u64) < limit)?;
    (blob_id(&bytes) == *id).then(|| xxh3_64(&bytes))
}

/// A file too large to scan counts as unchanged if its size is.
pub fn is_on_disk(blob: &Blob, path: &Path, limit: u64) -> bool {
    if blob.size >= limit {
        return path.metadata().is_ok_and(|file| file.is_file() && file.len() == blob.size);
    }
    read_file(path, limit).is_some_and(|bytes| as_stored(&bytes) == as_stored(&blob.bytes))
}

/// A text without what git's own conversions add: UTF-16, the CR of a CRLF, and the id in `$Id$`.
pub fn as_stored(bytes: &[u8]) -> Cow<'_, [u8]> {
    static ADDED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\r(\n)|(\$Id):[^$\n]*(\$)").expect("it is valid"));
    match Encoding::for_bom(bytes).filter(|&(encoding, _)| encoding != UTF_8) {
        Some((encoding, _)) => {
            ADDED.replace_all(encoding.decode(bytes).0.as_bytes(), b"$1$2$3").to_vec().into()
        }
        None => ADDED.replace_all(bytes, b"$1$2$3"),
    }
}

impl Repository {
    /// The paths of the entries that git checked out or added, and that nothing has written to since. The
    /// index knows that by a file's size and time, whatever filter lies between the file and its blob.
    pub(super) fn untouched(&self, entries: &[&TreeEntry]) -> Result<FxHashSet<PathBuf>> {
        if entries.is_empty() {
            return Ok(FxHashSet::default());
        }
        let mut git = self.git();
        git.args(["ls-files", "--stage", "--debug", "-z", "--"]);
        if entries.len() <= MAX_NAMES {
            git.args(entries.iter().map(|entry| self.name_of(&entry.path)));
        }
        let listing = self.output(&mut git)?;
        let ids: FxHashMap<&Path, &ObjectId> =
            entries.iter().map(|entry| (&*entry.path, &entry.id)).collect();
        let is_untouched = |(path, indexed): &(PathBuf, Indexed)| {
            ids.get(&**path) == Some(&&indexed.id)
                && path.metadata().is_ok_and(|file| indexed.describes(&file))
        };
        let indexed = parse_index(&listing).map(|(name, indexed)| (self.top.join(path_from(name)), indexed));
        Ok(indexed.filter(is_untouched).map(|(path, _)| path).collect())
    }

    /// The content that a Git LFS pointer stands for, if that has been fetched. Any other blob is itself.
    pub(super) fn follow_pointer(&self, blob: Blob, limit: u64) -> Blob {
        let content = || {
            let pointer = str::from_utf8(blob.bytes.strip_prefix(LFS_POINTER)?).ok()?;
            let id = pointer.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
            let ObjectId(id) = ObjectId::parse(id.as_bytes())?;
            // A linked work tree names the folder that it shares with the others.
            let shared = read_file(&self.git_folder.join("commondir"), limit).unwrap_or_default();
            let store = self.git_folder.join(path_from(shared.trim_ascii_end())).join("lfs/objects");
            let path = store.join(&id[..2]).join(&id[2..4]).join(&*id);
            Some(Blob { size: path.metadata().ok()?.len(), bytes: read_file(&path, limit)? })
        };
        content().unwrap_or(blob)
    }
}

/// What the index recorded of a file.
struct Indexed {
    id: ObjectId,
    modified: Duration,
    size: u64,
}

impl Indexed {
    fn describes(&self, file: &Metadata) -> bool {
        file.len() == self.size && file.modified().is_ok_and(|time| time == UNIX_EPOCH + self.modified)
    }
}

/// Reads `MODE ID 0\tNAME\0`, and the indented lines after it. If git ever words those differently, nothing
/// is found, and files are compared by content alone.
fn parse_index(listing: &[u8]) -> impl Iterator<Item = (&[u8], Indexed)> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        let entry = r"(?-u)(\w+) 0\t([^\x00]+)\x00.*\n  mtime: (\d+):(\d+)\n(?:  .*\n)*?  size: (\d+)";
        Regex::new(entry).expect("it is valid")
    });
    ENTRY.captures_iter(listing).filter_map(|found| {
        let (_, [id, name, seconds, nanoseconds, size]) = found.extract();
        let number = |digits| str::from_utf8(digits).ok()?.parse::<u32>().ok();
        let modified = Duration::new(number(seconds)?.into(), number(nanoseconds)?);
        Some((name, Indexed { id: ObjectId::parse(id)?, modified, size: number(size)?.into() }))
    })
}
