//! How paths are spelled: normalised, resolved, and named in reports.

use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Component, Path, PathBuf};

/// Removes `.` and `..` from an absolute path. Links stay as spelled unless a `..` climbs out of one.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                if normal.is_symlink() {
                    normal = resolve(&normal);
                }
                normal.pop();
            }
            other => normal.push(other),
        }
    }
    normal
}

/// Resolves the links in as much of a normalised path as exists.
pub fn resolve(path: &Path) -> PathBuf {
    path.ancestors()
        .find_map(|existing| {
            let mut real = dunce::canonicalize(existing).ok()?;
            real.extend(path.strip_prefix(existing).ok()?);
            Some(real)
        })
        .unwrap_or_else(|| path.to_owned())
}

/// `path` as seen from `base`, or whole when the two are on different drives.
pub fn relative_to(path: &Path, base: &Path) -> PathBuf {
    for (climbs, ancestor) in base.ancestors().enumerate() {
        if let Ok(rest) = path.strip_prefix(ancestor) {
            return std::iter::repeat_n(Component::ParentDir, climbs).chain(rest.components()).collect();
        }
    }
    path.to_owned()
}

/// The path with `/`. Bytes that are not UTF-8 become `\xNN`, so that two such names stay apart.
pub fn display(path: impl AsRef<OsStr>) -> String {
    let mut text = String::with_capacity(path.as_ref().len());
    for chunk in path.as_ref().as_encoded_bytes().utf8_chunks() {
        if cfg!(windows) {
            text.push_str(&chunk.valid().replace('\\', "/"));
        } else {
            text.push_str(chunk.valid());
        }
        for byte in chunk.invalid() {
            write!(text, "\\x{byte:02x}").expect("writing to a string cannot fail");
        }
    }
    text
}
