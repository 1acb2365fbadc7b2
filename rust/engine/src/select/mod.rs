//! Decides which files are scanned and in which format, and records why the others are not.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::languages::Language;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Names in reports are relative to this absolute path.
    #[serde(skip)]
    pub working_directory: PathBuf,
    /// Globs are relative to this absolute path: the config's folder, or else the working directory.
    #[serde(skip)]
    pub project_directory: PathBuf,
    /// Files and folders to scan, absolute or relative to the working directory.
    #[serde(skip)]
    pub paths: Vec<PathBuf>,
    /// The report folder and other files that twinspot itself writes or stores.
    #[serde(skip)]
    pub own_files: Vec<PathBuf>,
    pub format: Vec<String>,
    pub ignore: Vec<String>,
    pub pattern: Option<String>,
    pub max_size: u64,
    pub gitignore: bool,
    pub follow_symlinks: bool,
    pub formats_exts: Vec<(String, Vec<String>)>,
    pub formats_names: Vec<(String, Vec<String>)>,
    pub absolute: bool,
    pub presets: bool,
    /// Presets to apply even where they are not recognised.
    pub preset: Vec<String>,
    /// Presets to leave out.
    pub no_preset: Vec<String>,
}

/// A format's name, which the user may have invented, and the rules that lex it.
#[derive(Debug, Clone)]
pub struct Format {
    pub name: Arc<str>,
    pub language: &'static Language,
}

impl From<&'static Language> for Format {
    fn from(language: &'static Language) -> Self {
        Self { name: language.name.into(), language }
    }
}

#[derive(Debug, Clone)]
pub struct SelectedFile {
    /// Absolute, and spelled as it was reached.
    pub path: PathBuf,
    /// The name in reports, with `/`.
    pub name: String,
    pub format: Format,
    /// Which of the scan paths holds it.
    pub root: u32,
}

/// A file that was wanted but could not be scanned.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Skipped {
    pub name: String,
    pub reason: SkipReason,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SkipReason {
    Unreadable,
    Binary,
    TooLarge,
    TooManyLines,
    NotAFile,
    Malformed,
}

/// A file, or a folder that was not entered, left out by a preset.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SetAside {
    pub name: String,
    pub folder: bool,
    pub preset: String,
    pub reason: String,
}

/// Each list is sorted by name.
#[derive(Debug, Default)]
pub struct Selection {
    pub files: Vec<SelectedFile>,
    pub skipped: Vec<Skipped>,
    pub set_aside: Vec<SetAside>,
}

#[derive(Debug, Clone)]
pub enum Verdict {
    Selected(SelectedFile),
    SetAside(SetAside),
    /// Left out by a glob, an ignore file, its format or its place; the sentence says which.
    Excluded(String),
}

#[derive(Debug)]
pub struct Selector {
    settings: Settings,
}

impl Selector {
    /// Checks paths, globs, formats and preset names.
    pub fn new(settings: Settings) -> Result<Self> {
        Ok(Self { settings })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Finds each file once, on the current thread pool. Size is checked by whoever opens the file.
    pub fn walk(&self, _cancelled: &AtomicBool) -> Selection {
        Selection::default()
    }

    /// What [`Self::walk`] would decide for one absolute path, which need not exist on disk.
    /// `head` supplies the file's first bytes, and is called only when a shebang is needed.
    pub fn judge_path(&self, _path: &Path, _head: &dyn Fn() -> Vec<u8>) -> Verdict {
        Verdict::Excluded(String::new())
    }

    /// Sets a file aside for what it holds: a generator's header, minified code.
    pub fn judge_text(&self, _file: &SelectedFile, _text: &str) -> Option<SetAside> {
        None
    }

    /// Whether a preset that acts inside files (`imports`, `license-headers`, `literal-tables`) is on.
    pub fn preset_is_on(&self, _name: &str) -> bool {
        false
    }

    /// Whether a change to this path can change the verdict on other files: ignore files and manifests.
    pub fn affects_selection(&self, _path: &Path) -> bool {
        false
    }
}
