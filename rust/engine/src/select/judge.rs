//! Judges one path by retracing the walk's steps from a scan path down to it.

use std::path::Path;
use std::sync::Arc;

use super::listing::{Kind, Listing};
use super::paths::resolve;
use super::rules::{Entry, Inherited, Refusal, Root};
use super::walk::{NOT_REGULAR, is_loop};
use super::{Selector, Verdict};

type Head<'a> = &'a dyn Fn() -> Vec<u8>;

impl Selector {
    /// What [`Self::walk`] would decide for one absolute path, which need not exist on disk.
    /// `head` supplies the file's first bytes, and is called only when a shebang is needed.
    ///
    /// A file that is scanned under another name (its real one, usually) is selected under that name. Ignore
    /// files and manifests are read afresh, so for thousands of paths a new walk is cheaper.
    pub fn judge_path(&self, path: &Path, head: &dyn Fn() -> Vec<u8>) -> Verdict {
        let (path, _) = self.locate(path);
        let real = resolve(&path);
        let by_real_name =
            self.roots.iter().filter_map(|root| Some((root, real.strip_prefix(&root.real).ok()?)));
        let as_spelled =
            self.roots.iter().filter_map(|root| Some((root, path.strip_prefix(&root.path).ok()?)));
        let mut routes: Vec<_> = by_real_name.collect();
        routes.sort_by_key(|(root, _)| root.kind == Kind::Link);
        if real != path {
            routes.extend(as_spelled);
        }
        let mut refusal = None;
        for (root, below) in routes {
            match self.descend(root, below, head) {
                selected @ Verdict::Selected(_) => return selected,
                verdict => refusal = refusal.or(Some(verdict)),
            }
        }
        refusal.unwrap_or_else(|| Verdict::Excluded("it lies outside the scanned paths".to_owned()))
    }

    fn descend(&self, root: &Root, below: &Path, head: Head) -> Verdict {
        let (mut entry, mut kind) = (self.root_entry(root), root.kind);
        let mut inherited = Inherited::default();
        for (depth, file_name) in below.iter().enumerate() {
            if let Err(refusal) = self.check_folder(&entry, &inherited) {
                return self.explain(refusal, &entry, true);
            }
            match self.follow(&entry, kind) {
                Ok(Kind::Folder) => {}
                Ok(_) => return Verdict::Excluded(format!("{} is not a folder", entry.name)),
                Err(verdict) => return verdict,
            }
            if depth == 0 {
                inherited = self.inherited_by(root);
            }
            if let Err(set_aside) =
                self.enter(&mut inherited, &entry, &Arc::new(Listing::read_or_empty(&entry.path)))
            {
                return Verdict::SetAside(set_aside);
            }
            entry = self.child(&entry, file_name);
            // Asking the file system, not the listing, also finds a link whose name differs in case.
            let if_missing = if depth + 1 == below.iter().count() { Kind::File } else { Kind::Folder };
            kind = entry.path.symlink_metadata().map_or(if_missing, |metadata| metadata.file_type().into());
        }
        match self.follow(&entry, kind) {
            Ok(Kind::File) => match self.check_file(&entry, &inherited, head) {
                Ok(file) => Verdict::Selected(file),
                Err(refusal) => self.explain(refusal, &entry, false),
            },
            Ok(Kind::Folder) => match self.check_folder(&entry, &inherited) {
                Ok(()) => match self.check_contents(&entry, &inherited, &Listing::read_or_empty(&entry.path))
                {
                    Ok(()) => {
                        Verdict::Excluded("it is a folder, whose files are judged one by one".to_owned())
                    }
                    Err(set_aside) => Verdict::SetAside(set_aside),
                },
                Err(refusal) => self.explain(refusal, &entry, true),
            },
            Ok(_) => Verdict::Excluded(format!("it is {NOT_REGULAR}")),
            Err(verdict) => verdict,
        }
    }

    /// What an entry turns out to be once a link is followed, if it may be.
    fn follow(&self, entry: &Entry, kind: Kind) -> Result<Kind, Verdict> {
        let refuse = |what: &str| Verdict::Excluded(format!("{} is {what}", entry.name));
        if kind != Kind::Link {
            return Ok(kind);
        }
        let target = entry.path.canonicalize().map_err(|_| refuse("a broken symbolic link"))?;
        if let Some(refusal) = self.link_refusal(&target) {
            Err(refuse(refusal))
        } else if is_loop(&entry.path, &target) {
            Err(refuse("a symbolic link to a folder that holds it"))
        } else {
            Ok(target.metadata().map_or(Kind::Special, |metadata| metadata.file_type().into()))
        }
    }

    fn explain(&self, refusal: Refusal, entry: &Entry, is_folder: bool) -> Verdict {
        let subject = if is_folder { format!("the folder {}", entry.name) } else { "it".to_owned() };
        Verdict::Excluded(match refusal {
            Refusal::Preset(set_aside) => return Verdict::SetAside(set_aside),
            Refusal::GitFolder => "git's own files are never scanned".to_owned(),
            Refusal::OwnFile if is_folder => format!("{subject} is where reports go; --output moves them"),
            Refusal::OwnFile => "twinspot's own reports and stored files are never scanned".to_owned(),
            Refusal::IgnoreFile(rule) => {
                let file = rule.from().expect("every rule is added with its file");
                let or_flag = if file.ends_with(".ignore") { "" } else { " or use --no-gitignore" };
                let (rule, file) = (rule.original(), self.name_of(file));
                format!("{subject} matches \"{rule}\" in {file}; to scan it, name it as a path{or_flag}")
            }
            Refusal::IgnoreGlob(glob) => format!("{subject} matches the ignore glob \"{glob}\""),
            Refusal::Pattern => {
                format!(
                    "it does not match the pattern \"{}\"",
                    self.settings.pattern.as_deref().unwrap_or_default()
                )
            }
            Refusal::UnknownFormat => {
                "its name and first line match no format; --formats-exts or --formats-names can give it one"
                    .to_owned()
            }
            Refusal::UnwantedFormat(name) => format!("its format, {name}, is not among those of --format"),
        })
    }
}
