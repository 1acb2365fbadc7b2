//! jscpd's fingerprints, bit for bit, since baselines and dashboards have them stored.

use xxhash_rust::xxh3::Xxh3Default;

/// The hash of two excerpts, in either order.
pub fn clone_hash(first: &str, second: &str) -> u64 {
    hash_fields(&[first.min(second), first.max(second)])
}

/// Hashes the fields with a NUL between each two.
pub fn hash_fields(fields: &[&str]) -> u64 {
    let mut hasher = Xxh3Default::new();
    for (nth, field) in fields.iter().enumerate() {
        hasher.update(if nth == 0 { b"" } else { b"\0" });
        hasher.update(field.as_bytes());
    }
    hasher.digest()
}
