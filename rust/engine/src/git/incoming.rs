//! What a merge, cherry-pick, revert or rebase in progress brings in. Whoever finishes it did not write that
//! code, so it counts as part of HEAD.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::checkout::{blob_id, read_file};
use super::objects::{Tree, TreeEntry};
use super::{ObjectId, Repository, three_way};
use crate::Result;

/// The change from one commit to another. Without `from`, all of `to` is new.
struct Change {
    from: Option<ObjectId>,
    to: ObjectId,
}

/// Enough for the heads of any octopus merge.
const MAX_MERGE_HEAD_BYTES: u64 = 1 << 16;

impl Repository {
    /// The commits that are being merged into HEAD.
    pub(super) fn merge_heads(&self) -> Result<Vec<ObjectId>> {
        let listed = read_file(&self.git_folder.join("MERGE_HEAD"), MAX_MERGE_HEAD_BYTES).unwrap_or_default();
        let listed = listed.split(|&byte| byte == b'\n').filter_map(ObjectId::parse);
        // A `pre-merge-commit` hook runs before that file is written.
        let inherited = std::env::vars_os()
            .filter_map(|(name, _)| ObjectId::parse(name.as_encoded_bytes().strip_prefix(b"GITHEAD_")?));
        let mut heads = Vec::new();
        for head in listed.chain(inherited) {
            heads.extend(self.find_commit(head.as_str())?.filter(|head| !heads.contains(head)));
        }
        Ok(heads)
    }

    /// A commit's tree. That of HEAD gains the incoming changes, in files of under `limit` bytes.
    pub(super) fn tree_with_incoming(&self, commit: &ObjectId, limit: impl Fn(&Path) -> u64) -> Result<Tree> {
        let mut tree = self.tree(commit)?;
        let changes = self.incoming()?;
        if changes.is_empty() || self.head()?.as_ref() != Some(commit) {
            return Ok(tree);
        }
        for Change { from, to } in changes {
            let ancestor = from.map(|from| self.tree(&from)).transpose()?.unwrap_or_default();
            let theirs = self.tree(&to)?;
            let merge_file = |ancestor: Option<&TreeEntry>, ours: TreeEntry, theirs: TreeEntry| {
                self.merge_file(ancestor, ours, &theirs, limit(&theirs.path))
            };
            tree = Tree {
                files: merge_entries([ancestor.files, tree.files, theirs.files], merge_file),
                submodules: merge_entries(
                    [ancestor.submodules, tree.submodules, theirs.submodules],
                    |_, ours, _| ours,
                ),
            };
        }
        Ok(tree)
    }

    fn incoming(&self) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        for to in self.merge_heads()? {
            changes
                .push(Change { from: self.find(self.git().args(["merge-base", "HEAD", to.as_str()]))?, to });
        }
        // These are files, unless the repository keeps its refs in a table. Looking first spares a process.
        let has = |name: &str| self.git_folder.join(name).exists();
        let commit =
            |name: &str| if has(name) || has("reftable") { self.find_commit(name) } else { Ok(None) };
        let parent = |commit: &ObjectId| self.find_commit(&format!("{commit}^"));
        // Git can leave `REBASE_HEAD` behind when a rebase is over.
        let is_rebasing = has("rebase-merge") || has("rebase-apply");
        let picked = match commit("CHERRY_PICK_HEAD")? {
            None if is_rebasing && changes.is_empty() => commit("REBASE_HEAD")?,
            picked => picked,
        };
        if let Some(to) = picked {
            changes.push(Change { from: parent(&to)?, to });
        }
        if let Some(reverted) = commit("REVERT_HEAD")? {
            changes.extend(parent(&reverted)?.map(|to| Change { from: Some(reverted), to }));
        }
        Ok(changes)
    }

    /// Ours stands for a file that is too large to scan, or that a partial clone lacks a version of.
    fn merge_file(
        &self,
        ancestor: Option<&TreeEntry>,
        ours: TreeEntry,
        theirs: &TreeEntry,
        limit: u64,
    ) -> TreeEntry {
        let entries: Vec<&TreeEntry> = [&ours, theirs].into_iter().chain(ancestor).collect();
        let mut texts: [Vec<u8>; 3] = Default::default();
        match self.read_blobs(&entries, |_| limit, |index, blob| Ok((index, blob))) {
            Ok(blobs) if blobs.iter().all(|(_, blob)| blob.size < limit) => {
                blobs.into_iter().for_each(|(index, blob)| texts[index] = blob.bytes);
            }
            _ => return ours,
        }
        let [our_text, their_text, ancestor_text] = &texts;
        let resolved = read_file(&ours.path, limit).unwrap_or_default();
        let merged = three_way::merge(ancestor_text, [our_text, their_text], &resolved);
        TreeEntry { id: blob_id(&merged), merged: Some(merged.into()), ..ours }
    }
}

/// Each path as the side that changed it has it. `merge` is for those that both sides changed.
fn merge_entries(
    versions: [Vec<TreeEntry>; 3],
    merge: impl Fn(Option<&TreeEntry>, TreeEntry, TreeEntry) -> TreeEntry,
) -> Vec<TreeEntry> {
    let mut by_path: BTreeMap<PathBuf, [Option<TreeEntry>; 3]> = BTreeMap::new();
    for (version, entries) in versions.into_iter().enumerate() {
        for entry in entries {
            let versions = by_path.entry(entry.path.clone()).or_default();
            versions[version] = Some(entry);
        }
    }
    let choose = |[ancestor, ours, theirs]: [Option<TreeEntry>; 3]| match (ours, theirs) {
        (ours, theirs) if theirs == ancestor || theirs == ours => ours,
        (ours, theirs) if ours == ancestor => theirs,
        (Some(ours), Some(theirs)) => Some(merge(ancestor.as_ref(), ours, theirs)),
        // One side edited what the other deleted or moved.
        (ours, theirs) => ours.or(theirs),
    };
    by_path.into_values().filter_map(choose).collect()
}
