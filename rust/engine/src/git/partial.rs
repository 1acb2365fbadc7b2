//! What a partial or shallow clone lacks, and the commands that fetch it. twinspot itself never fetches.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{ObjectId, Repository};
use crate::error::OptionName;
use crate::{Error, Result};

/// The objects of a commit that a partial clone has not fetched.
#[derive(Default)]
pub struct Unfetched {
    pub ids: FxHashSet<ObjectId>,
    /// Each has at least this many bytes, by the clone's filter.
    pub least_size: u64,
}

impl Repository {
    /// The filter of each remote that this is a partial clone of.
    pub(super) fn clone_filters(&self) -> Vec<String> {
        let listing = self.output(self.git().args(["config", "--get-regexp", r"\.partialclonefilter$"]));
        let listing = String::from_utf8_lossy(&listing.unwrap_or_default()).into_owned();
        listing.lines().filter_map(|line| Some(line.rsplit_once(' ')?.1.to_owned())).collect()
    }

    /// `cat-file` cannot tell: some versions of git stop at the first object that they may not fetch.
    pub(super) fn unfetched(&self, commit: &ObjectId) -> Result<Unfetched> {
        let Some(least_size) = self.clone_filters().iter().map(|filter| least_size(filter)).min() else {
            return Ok(Unfetched::default());
        };
        let list = ["rev-list", "--objects", "--no-walk", "--missing=print", commit.as_str(), "--"];
        let listing = self.output(self.git().args(list))?;
        let lines = listing.split(|&byte| byte == b'\n');
        let ids = lines.filter_map(|line| ObjectId::parse(line.strip_prefix(b"?")?)).collect();
        Ok(Unfetched { ids, least_size })
    }

    /// With a `commit`, the advice fetches only what a comparison with that one needs.
    pub(super) fn lacks(&self, path: &Path, commit: Option<&ObjectId>) -> Error {
        let name = path.strip_prefix(&self.top).ok().filter(|name| name != &Path::new("")).unwrap_or(path);
        let fetch = match commit {
            Some(commit) => self.advise(&format!("diff --shortstat {commit} HEAD")),
            None => self.advise("fetch --refetch --no-filter"),
        };
        Error::Input(format!(
            "git lacks an earlier version of {}, and twinspot never fetches; in a partial clone, run {fetch} \
             first, or clone without --filter",
            name.display()
        ))
    }

    /// A plain `git fetch` does not bring an older commit into a shallow submodule.
    pub(super) fn lacks_submodule_commit(&self, commit: &ObjectId) -> Error {
        let depth = if self.is_shallow().unwrap_or(false) { " --depth=1" } else { "" };
        Error::Input(format!(
            "the submodule {} lacks commit {commit}; run {}, or leave it out with {}",
            self.top.display(),
            self.advise(&format!("fetch{depth} origin {commit}")),
            OptionName("ignore")
        ))
    }

    /// A command to paste into a shell, in whatever folder.
    fn advise(&self, arguments: &str) -> String {
        let top = crate::select::paths::display(&self.top);
        let is_plain = top.chars().all(|letter| letter.is_alphanumeric() || "/._-:".contains(letter));
        let top = if is_plain { top } else { format!("'{}'", top.replace('\'', r"'\''")) };
        format!("`git -C {top} {arguments}`")
    }
}

/// The size from which `blob:limit=1m` leaves blobs out. Other filters do not go by size.
fn least_size(filter: &str) -> u64 {
    let limit = filter.strip_prefix("blob:limit=").unwrap_or("").to_ascii_lowercase();
    let digits = limit.trim_end_matches(['k', 'm', 'g']);
    let power = ["", "k", "m", "g"].iter().position(|unit| *unit == &limit[digits.len()..]).unwrap_or(0);
    digits.parse::<u64>().unwrap_or(0).saturating_mul(1 << (10 * power))
}
