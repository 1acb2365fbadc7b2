//! Whether a file on disk is a given blob.

use std::path::Path;

use sha1::{Digest, Sha1};
use xxhash_rust::xxh3::xxh3_64;

use super::ObjectId;
use super::objects::Blob;

/// The XXH3 of a file of under `limit` bytes, if its SHA-1 shows it to be the blob. That is several times
/// faster than having git unpack the blob, which remains for converted line ends and SHA-256 repositories.
pub fn hash_if_stored_as(path: &Path, id: &ObjectId, limit: u64) -> Option<u64> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() < limit)?;
    let bytes = std::fs::read(path).ok()?;
    let digest = Sha1::new().chain_update(format!("blob {}\0", bytes.len())).chain_update(&bytes).finalize();
    let stored = (0..).map_while(|at| u8::from_str_radix(id.as_str().get(2 * at..2 * at + 2)?, 16).ok());
    stored.eq(digest).then(|| xxh3_64(&bytes))
}

/// A file too large to scan counts as unchanged if its size is.
pub fn is_on_disk(blob: &Blob, path: &Path) -> bool {
    let Some(size) = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()) else {
        return false;
    };
    if blob.size > blob.bytes.len() as u64 {
        return size == blob.size;
    }
    (blob.size..=2 * blob.size).contains(&size)
        && std::fs::read(path).is_ok_and(|bytes| is_checkout_of(&blob.bytes, xxh3_64(&bytes)))
}

/// Whether a file with this hash is the blob, as it is or with the CRLFs that a checkout may give it.
pub fn is_checkout_of(blob: &[u8], hash: u64) -> bool {
    xxh3_64(blob) == hash
        || xxh3_64(&blob.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])) == hash
}
