//! Walks the scan paths in parallel, with one listing per folder and no call per file.
//!
//! Links wait until all real folders are done and are then taken in order of name. So a file is known by its
//! real name if it has one, and by the same link at any thread count if not.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use rayon::Scope;
use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::{Kind, Listing, read_head};
use super::rules::{Entry, Inherited, Refusal};
use super::{Selection, Selector, SkipReason, Skipped};

pub const NOT_REGULAR: &str = "a pipe, socket or device";

/// An entry that waits for its turn.
struct Pending<'a> {
    entry: Entry<'a>,
    inherited: Arc<Inherited>,
}

/// What was found below one root or link.
#[derive(Default)]
struct Found<'a> {
    selection: Selection,
    links: Vec<Pending<'a>>,
    /// The real paths of the folders entered.
    folders: Vec<PathBuf>,
}

struct Walk<'a> {
    selector: &'a Selector,
    cancelled: &'a AtomicBool,
    /// Real paths of the folders and files already taken. Files are tracked only if one could come twice.
    seen_folders: FxHashSet<PathBuf>,
    seen_files: Option<FxHashSet<PathBuf>>,
    links: VecDeque<Pending<'a>>,
    selection: Selection,
}

/// Also returns the real paths of the folders that were entered.
pub fn walk(selector: &Selector, cancelled: &AtomicBool) -> (Selection, FxHashSet<PathBuf>) {
    let may_repeat = selector.roots.len() > 1 || selector.settings.follow_symlinks;
    let mut walk = Walk {
        selector,
        cancelled,
        seen_folders: FxHashSet::default(),
        seen_files: may_repeat.then(FxHashSet::default),
        links: VecDeque::new(),
        selection: Selection::default(),
    };
    walk.take_roots();
    while let Some(link) = walk.links.pop_front() {
        walk.take_link(link);
    }
    let mut selection = walk.selection;
    selection.files.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    selection.skipped.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    selection.skipped.dedup();
    selection.set_aside.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    if may_repeat {
        // What one scan path sets aside, another may ask for by name.
        let roots: FxHashSet<_> = selector.roots.iter().map(|root| selector.name_of(&root.path)).collect();
        let is_scanned = |name: &String| selection.files.binary_search_by(|file| file.name.cmp(name)).is_ok();
        selection.set_aside.retain(|entry| !roots.contains(&entry.name) && !is_scanned(&entry.name));
        selection.set_aside.dedup_by(|a, b| a.name == b.name);
    }
    (selection, walk.seen_folders)
}

impl<'a> Walk<'a> {
    fn take_roots(&mut self) {
        let selector = self.selector;
        let nothing = Arc::new(Inherited::default());
        // `twinspot packages/*` names many folders with the same surroundings.
        let mut by_parent = FxHashMap::default();
        let mut entered = FxHashSet::default();
        for root in &selector.roots {
            let entry = selector.root_entry(root);
            if root.kind != Kind::Folder {
                let mut found = Found::default();
                found.add_file(selector, entry.clone(), root.kind, &nothing);
                self.keep(found, &entry.path, &root.real);
            } else if selector.check_folder(&entry, &nothing).is_ok() {
                let key = (root.real.parent(), root.real.join(".git").exists());
                let inherited = by_parent.entry(key).or_insert_with(|| Arc::new(selector.inherited_by(root)));
                self.take_folder(Pending { entry, inherited: inherited.clone() }, &root.real);
                // A later root may lie in this one, and naming it can bring back files that were left out.
                entered.extend(std::mem::take(&mut self.seen_folders));
            }
        }
        self.seen_folders = entered;
    }

    fn take_folder(&mut self, folder: Pending<'a>, real: &Path) {
        let path = folder.entry.path.clone();
        let tree = Tree { walk: self, found: Mutex::default() };
        rayon::scope(|scope| tree.visit(scope, folder, real.to_owned()));
        let found = tree.found.into_inner().expect("a panic has already left the scope");
        self.keep(found, &path, real);
    }

    fn take_link(&mut self, link: Pending<'a>) {
        let selector = self.selector;
        let Pending { entry, inherited } = &link;
        let target =
            entry.path.canonicalize().and_then(|real| Ok((real.metadata()?.file_type().into(), real)));
        let (kind, real) = match target {
            Ok(target) => target,
            Err(error) => {
                let detail = format!("a broken symbolic link: {error}");
                return self.skip_link(&link, Kind::File, SkipReason::Unreadable, &detail);
            }
        };
        if kind == Kind::Folder && is_loop(&entry.path, &real) {
            return;
        }
        if let Some(refusal) = selector.link_refusal(&real) {
            // Nothing is lost when the target is judged under its own name.
            let is_named = self.seen_files.as_ref().is_some_and(|seen| seen.contains(&real));
            if !is_named && !real.ancestors().any(|folder| self.seen_folders.contains(folder)) {
                self.skip_link(&link, kind, SkipReason::NotAFile, refusal);
            }
        } else if kind != Kind::Folder {
            let mut found = Found::default();
            found.add_file(selector, entry.clone(), kind, inherited);
            self.keep(found, &entry.path, &real);
        } else if selector.check_folder(entry, inherited).is_ok() {
            self.take_folder(link, &real);
        }
    }

    /// Reports a link if, by its name alone, it would have been scanned.
    fn skip_link(&mut self, link: &Pending, kind: Kind, reason: SkipReason, detail: &str) {
        let (selector, Pending { entry, inherited }) = (self.selector, link);
        let is_wanted = if kind == Kind::Folder {
            selector.check_folder(entry, inherited).is_ok()
                && selector.check_contents(entry, inherited, &Listing::empty(&entry.path)).is_ok()
        } else {
            selector.check_file(entry, inherited, &Vec::new).is_ok()
        };
        if is_wanted {
            self.selection.skipped.push(skipped(entry, reason, detail));
        }
    }

    /// Adds what was found at or below `path`, which is really `real`.
    fn keep(&mut self, mut found: Found<'a>, path: &Path, real: &Path) {
        if let Some(seen) = &mut self.seen_files {
            found.selection.files.retain(|file| {
                let below = file.path.strip_prefix(path).expect("a walk stays below its start");
                seen.insert(real.components().chain(below.components()).collect())
            });
        }
        found.links.sort_unstable_by(|a, b| a.entry.name.cmp(&b.entry.name));
        self.links.extend(found.links);
        self.seen_folders.extend(found.folders);
        self.selection.append(found.selection);
    }
}

/// Whether a link points at a folder that holds it.
pub fn is_loop(link: &Path, target: &Path) -> bool {
    link.parent()
        .and_then(|folder| folder.canonicalize().ok())
        .is_some_and(|folder| folder.starts_with(target))
}

/// The parallel part: the real folders below one root or link.
struct Tree<'w, 'a> {
    walk: &'w Walk<'a>,
    found: Mutex<Found<'a>>,
}

impl<'a> Tree<'_, 'a> {
    fn visit<'s>(&'s self, scope: &Scope<'s>, folder: Pending<'a>, real: PathBuf) {
        if self.walk.cancelled.load(Ordering::Relaxed) || self.walk.seen_folders.contains(&real) {
            return;
        }
        let selector = self.walk.selector;
        let (mut inherited, folder) = (Arc::unwrap_or_clone(folder.inherited), folder.entry);
        let mut found = Found::default();
        let listing = Arc::new(Listing::read(&folder.path).unwrap_or_else(|error| {
            let detail = format!("cannot list this folder: {error}");
            found.selection.skipped.push(skipped(&folder, SkipReason::Unreadable, detail));
            Listing::empty(&folder.path)
        }));
        if let Err(set_aside) = selector.enter(&mut inherited, &folder, &listing) {
            return self.lock().selection.set_aside.push(set_aside);
        }
        let inherited = Arc::new(inherited);
        for (file_name, kind) in &listing.entries {
            let entry = selector.child(&folder, file_name);
            if *kind != Kind::Folder {
                found.add_file(selector, entry, *kind, &inherited);
            } else if selector.check_folder(&entry, &inherited).is_ok() {
                let (child, real) = (Pending { entry, inherited: inherited.clone() }, real.join(file_name));
                scope.spawn(move |scope| self.visit(scope, child, real));
            }
        }
        let mut all = self.lock();
        all.selection.append(found.selection);
        all.links.append(&mut found.links);
        all.folders.push(real);
    }

    fn lock(&self) -> MutexGuard<'_, Found<'a>> {
        self.found.lock().expect("nothing panics while holding the lock")
    }
}

impl<'a> Found<'a> {
    fn add_file(&mut self, selector: &Selector, entry: Entry<'a>, kind: Kind, inherited: &Arc<Inherited>) {
        if kind == Kind::Link {
            return self.links.push(Pending { entry, inherited: inherited.clone() });
        }
        let head = || if kind == Kind::File { read_head(&entry.path) } else { Vec::new() };
        match selector.check_file(&entry, inherited, &head) {
            Ok(file) if kind == Kind::File => self.selection.files.push(file),
            Ok(_) => self.selection.skipped.push(skipped(&entry, SkipReason::NotAFile, NOT_REGULAR)),
            Err(Refusal::Preset(set_aside)) => self.selection.set_aside.push(set_aside),
            Err(_) => {}
        }
    }
}

impl Selection {
    fn append(&mut self, mut other: Self) {
        self.files.append(&mut other.files);
        self.skipped.append(&mut other.skipped);
        self.set_aside.append(&mut other.set_aside);
    }
}

fn skipped(entry: &Entry, reason: SkipReason, detail: impl Into<String>) -> Skipped {
    let name = if entry.name.is_empty() { "." } else { &entry.name };
    Skipped { name: name.to_owned(), reason, detail: detail.into() }
}
