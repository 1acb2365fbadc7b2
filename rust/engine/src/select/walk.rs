//! Walks the scan paths in parallel, with one listing per folder and no call per file.
//!
//! Links wait until all real folders are done and are then taken in order of name. So a file is known by its
//! real name if it has one, and by the same link at any thread count if not.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::{EntryKind, Listing, read_head};
use super::step::{LOOP, LinkTarget, NOT_REGULAR, Step};
use super::{Selection, Selector, SkipReason, Skipped, Verdict};

#[derive(Default)]
struct Walked<'a> {
    selection: Selection,
    /// Real paths of the folders and files already taken. Files are tracked only if one could come twice.
    folders: FxHashSet<PathBuf>,
    files: FxHashSet<PathBuf>,
    /// Those met since the last scan path or link was started.
    links: Vec<Step<'a>>,
}

struct FolderWalk<'a> {
    cancelled: &'a AtomicBool,
    may_repeat: bool,
    walked: Mutex<Walked<'a>>,
}

/// Also returns the real paths of the folders that were entered.
pub fn walk(selector: &Selector, cancelled: &AtomicBool) -> (Selection, FxHashSet<PathBuf>) {
    let may_repeat = selector.roots.len() > 1 || selector.settings.follow_symlinks;
    let walk = FolderWalk { cancelled, may_repeat, walked: Mutex::default() };
    let (mut links, mut entered) = (VecDeque::new(), FxHashSet::default());
    // `twinspot packages/*` names many folders with the same surroundings.
    let mut by_parent = FxHashMap::default();
    for root in &selector.roots {
        let mut step = Step::first(selector, root);
        if root.kind == EntryKind::Folder {
            let key = (root.real.parent(), root.real.join(".git").exists());
            step.inherited = by_parent.entry(key).or_insert_with(|| step.rules_above(&Listing::read)).clone();
        }
        links.extend(walk.take(step, root.kind, &root.real));
        // A later root may lie in this one, and naming it can bring back files that were left out.
        entered.extend(std::mem::take(&mut walk.lock().folders));
    }
    walk.lock().folders = entered;
    while let Some(link) = links.pop_front() {
        match link.follow() {
            Ok(LinkTarget { real, kind, refusal: None }) => links.extend(walk.take(link, kind, &real)),
            Ok(LinkTarget { real, kind, refusal: Some(refusal) }) => {
                // Nothing is lost when the target is judged under its own name.
                if refusal != LOOP && !walk.has_taken(&real) {
                    walk.skip_link(link, kind, SkipReason::NotAFile, &refusal);
                }
            }
            Err(error) => {
                let detail = format!("a broken symbolic link: {error}");
                let reason = match error.kind() {
                    ErrorKind::PermissionDenied => SkipReason::Unreadable,
                    _ => SkipReason::LinkToNothing,
                };
                walk.skip_link(link, EntryKind::File, reason, &detail);
            }
        }
    }
    let Walked { mut selection, folders, .. } = std::mem::take(&mut *walk.lock());
    selection.files.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    selection.skipped.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    selection.skipped.dedup();
    selection.set_aside.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    // What one scan path sets aside, another may ask for by name.
    let roots: FxHashSet<_> = selector.roots.iter().map(|root| selector.name_of(&root.path)).collect();
    let is_scanned = |name: &String| selection.files.binary_search_by(|file| file.name.cmp(name)).is_ok();
    selection.set_aside.retain(|entry| !roots.contains(&entry.name) && !is_scanned(&entry.name));
    selection.set_aside.dedup_by(|a, b| a.name == b.name);
    (selection, folders)
}

impl<'a> FolderWalk<'a> {
    /// Takes all that lies at or below a scan path or a link, and returns the links among it.
    fn take(&self, step: Step<'a>, kind: EntryKind, real: &Path) -> Vec<Step<'a>> {
        rayon::scope(|tasks| self.visit(tasks, step, kind, &|| real.to_owned()));
        let mut links = std::mem::take(&mut self.lock().links);
        links.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        links
    }

    fn visit<'s>(
        &'s self,
        tasks: &rayon::Scope<'s>,
        step: Step<'a>,
        kind: EntryKind,
        real: &dyn Fn() -> PathBuf,
    ) {
        let head = || if kind == EntryKind::File { read_head(&step.path) } else { Vec::new() };
        match kind {
            EntryKind::Link => self.lock().links.push(step),
            EntryKind::Folder => {
                let real = real();
                tasks.spawn(move |tasks| self.visit_folder(tasks, step, real));
            }
            _ => match step.select(&head) {
                Ok(_) if kind == EntryKind::Special => self.skip(&step, SkipReason::NotAFile, NOT_REGULAR),
                Ok(_) if self.may_repeat && !self.lock().files.insert(real()) => {}
                Ok(file) => self.lock().selection.files.push(file),
                Err(verdict) => self.refuse(verdict),
            },
        }
    }

    fn visit_folder<'s>(&'s self, tasks: &rayon::Scope<'s>, mut step: Step<'a>, real: PathBuf) {
        if self.cancelled.load(Ordering::Relaxed) || (self.may_repeat && self.lock().folders.contains(&real))
        {
            return;
        }
        let listing = match step.enter(&Listing::read) {
            Ok(listing) => listing,
            Err(verdict) => return self.refuse(verdict),
        };
        if let Some(error) = &listing.error {
            self.skip(&step, SkipReason::Unreadable, &format!("cannot list this folder: {error}"));
        }
        for (name, kind) in &listing.entries {
            self.visit(tasks, step.child(name), *kind, &|| real.join(name));
        }
        self.lock().folders.insert(real);
    }

    fn has_taken(&self, real: &Path) -> bool {
        let walked = self.lock();
        walked.files.contains(real) || real.ancestors().any(|folder| walked.folders.contains(folder))
    }

    /// Reports a link if, by its name alone, it would have been scanned.
    fn skip_link(&self, mut link: Step, kind: EntryKind, reason: SkipReason, detail: &str) {
        let is_wanted = match kind {
            EntryKind::Folder => link.enter(&Listing::empty).is_ok(),
            _ => link.select(&Vec::new).is_ok(),
        };
        if is_wanted {
            self.skip(&link, reason, detail);
        }
    }

    fn skip(&self, step: &Step, reason: SkipReason, detail: &str) {
        let name = if step.name.is_empty() { "." } else { &step.name };
        self.lock().selection.skipped.push(Skipped {
            name: name.to_owned(),
            reason,
            detail: detail.to_owned(),
        });
    }

    fn refuse(&self, verdict: Verdict) {
        if let Verdict::SetAside(set_aside) = verdict {
            self.lock().selection.set_aside.push(set_aside);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Walked<'a>> {
        self.walked.lock().expect("nothing panics while holding the lock")
    }
}
