//! Where git keeps the data of a checkout.

use std::path::{Path, PathBuf};

use super::listing::read_text;

/// A checkout's `.git`, or the folder that this names if it is a file.
fn own(checkout: &Path) -> PathBuf {
    let git = checkout.join(".git");
    let named = read_text(&git).and_then(|text| Some(checkout.join(text.strip_prefix("gitdir:")?.trim())));
    named.unwrap_or(git)
}

/// The folder that all worktrees of a repository share.
pub fn common(checkout: &Path) -> PathBuf {
    let mut git = own(checkout);
    git.extend(read_text(&git.join("commondir")).as_deref().map(str::trim));
    git
}

/// Whether a checkout lies inside another one of the same repository. A submodule is not of the same, and
/// a folder that only leads to a bare repository has no index and is no checkout.
pub fn is_nested_worktree(checkout: &Path) -> bool {
    let repository = |folder: &Path| common(folder).canonicalize().ok();
    let Some(inner) = repository(checkout) else { return false };
    let mut outer = checkout.ancestors().skip(1).filter(|folder| own(folder).join("index").exists());
    outer.any(|folder| repository(folder).as_ref() == Some(&inner))
}
