//! Keeps what twinspot wrote out of the next scan.

use std::path::{Path, PathBuf};

use super::rules::Root;

/// How the names of the reporters' files start.
const REPORT_PREFIXES: [&str; 5] =
    ["jscpd-report.", "jscpd-metrics.", "jscpd-badge.", "jscpd-lines-badge.", "gl-code-quality-report."];

#[derive(Debug)]
pub struct OwnFiles {
    whole: Vec<PathBuf>,
    /// Output folders that hold a scan path, as with `-o .`. Only the reports in them are twinspot's.
    shared: Vec<PathBuf>,
}

impl OwnFiles {
    pub fn new(real_paths: impl Iterator<Item = PathBuf>, roots: &[Root]) -> Self {
        let holds_root = |own: &PathBuf| own.is_dir() && roots.iter().any(|root| root.real.starts_with(own));
        let (shared, whole) = real_paths.partition(holds_root);
        Self { whole, shared }
    }

    pub fn holds(&self, place: &Path) -> bool {
        self.whole.iter().any(|own| own.as_os_str() == place.as_os_str())
            || self.shared.iter().any(|folder| is_report(place) && place.parent() == Some(folder))
    }
}

fn is_report(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    REPORT_PREFIXES.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
}
