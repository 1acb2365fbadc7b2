//! File selection, on small trees in a temporary folder.

mod globs;
#[cfg(unix)]
mod links;
mod notices;
mod presets;
mod walk;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use twinspot_engine::select::{Selection, Selector, Verdict};
use twinspot_engine::settings::FileSettings;

/// A project in a folder whose ancestors have names that globs and presets look for.
struct Tree {
    root: PathBuf,
    written: Vec<String>,
    _folder: tempfile::TempDir,
}

impl Tree {
    /// `names` are empty files, separated by white space.
    fn new(names: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("node_modules/build/project");
        fs::create_dir_all(&root).unwrap();
        let tree = Self { root, written: Vec::new(), _folder: folder };
        names.split_whitespace().fold(tree, |tree, name| tree.with(name, ""))
    }

    fn with(mut self, name: &str, text: &str) -> Self {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self.written.push(name.to_owned());
        self
    }

    fn settings(&self, paths: &str) -> FileSettings {
        FileSettings {
            working_directory: self.root.clone(),
            project_directory: self.root.clone(),
            paths: paths.split_whitespace().map(PathBuf::from).collect(),
            gitignore: true,
            ..FileSettings::default()
        }
    }

    /// Walks, and requires `judge_path` to say the same of every file of the tree.
    fn select(&self, settings: FileSettings) -> Selection {
        let selector = Selector::new(settings).unwrap();
        let selection = selector.walk(&AtomicBool::new(false));
        for name in &self.written {
            let path = self.root.join(name);
            let real = path.canonicalize().unwrap();
            let walked = selection.files.iter().find(|file| file.path.canonicalize().unwrap() == real);
            match (judge(&selector, walked.map_or(&path, |file| &file.path)), walked) {
                (Verdict::Selected(judged), Some(walked)) => assert_eq!(
                    (&judged.name, &judged.format.name, judged.root),
                    (&walked.name, &walked.format.name, walked.root)
                ),
                (Verdict::SetAside(judged), None) => {
                    assert!(selection.set_aside.contains(&judged), "{judged:?}")
                }
                (Verdict::Excluded(_), None) => {}
                (judged, walked) => panic!("{name} is judged {judged:?} but walked as {walked:?}"),
            }
        }
        selection
    }

    /// The names of the selected files, separated by spaces.
    fn names(&self, settings: FileSettings) -> String {
        self.select(settings).files.iter().map(|file| &*file.name).collect::<Vec<_>>().join(" ")
    }
}

fn judge(selector: &Selector, path: &Path) -> Verdict {
    selector.judge_path(path, &|| fs::read(path).unwrap_or_default())
}

fn list(words: &str) -> Vec<String> {
    words.split_whitespace().map(str::to_owned).collect()
}
