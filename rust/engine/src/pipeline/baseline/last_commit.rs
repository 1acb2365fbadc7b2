//! What git knows of the code that a baseline file leaves out: the project at the file's last commit.

use std::path::Path;

use crate::analyse::changes::novelty;
use crate::analyse::changes::trace::Trace;
use crate::clone::Fragment;
use crate::git::Commits;
use crate::pipeline::Scan;
use crate::progress::Progress;
use crate::select::paths;
use crate::source::Snapshot;

pub struct LastCommit {
    pub snapshot: Snapshot,
    /// Today's code, traced back to the snapshot.
    pub trace: Trace,
}

impl LastCommit {
    /// `None` if git has no such commit.
    pub fn of(baseline: &Path, report: &Scan, progress: &Progress) -> Option<Self> {
        let mut commits = Commits::open(&report.pipeline.reader).ok()?;
        let last_change = commits.repository().last_change(&paths::resolve(baseline)).ok()?;
        let commit = last_change.or_else(|| commits.repository().head().ok()?)?;
        commits.share(&report.sources);
        let snapshot = commits.read(&commit, progress).ok()?;
        let [_, trace] = Trace::between(&snapshot.sources, report, progress).ok()?;
        Some(Self { snapshot, trace })
    }

    /// Those of the pairs `found` that touch a copy which was added since the commit.
    pub fn confirm(&self, report: &Scan, found: &[(usize, bool)]) -> Vec<(usize, bool)> {
        let mut added: Vec<Vec<Fragment>> = vec![Vec::new(); report.sources.len()];
        for (index, _) in novelty::find(report, &self.trace, |_| false) {
            report.pairs[index].sides().into_iter().for_each(|side| added[side.source.index()].push(side));
        }
        let touches =
            |side: &Fragment| added[side.source.index()].iter().any(|other| other.overlap(*side) > 0);
        found.iter().copied().filter(|&(index, _)| report.pairs[index].sides().iter().any(touches)).collect()
    }
}
