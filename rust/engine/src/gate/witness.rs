//! What git knows of the code that a baseline file leaves out: the project at the file's last commit.

use std::path::Path;

use super::phrase;
use super::tiling::Link;
use super::trace::Trace;
use crate::Result;
use crate::clone::{Fragment, Pair};
use crate::git::Commits;
use crate::progress::Progress;
use crate::report::Report;
use crate::scan::Snapshot;
use crate::select::paths;

pub struct Witness {
    snapshot: Snapshot,
    /// Of the snapshot and of today.
    traces: [Trace; 2],
}

impl Witness {
    /// `None` if git has no such commit.
    pub fn of(baseline: &Path, report: &Report, progress: &Progress) -> Option<Self> {
        let mut commits = Commits::open(&report.scanner).ok()?;
        let last_change = commits.repository().last_change(&paths::resolve(baseline)).ok()?;
        let commit = last_change.or_else(|| commits.repository().head().ok()?)?;
        commits.share(&report.sources);
        let snapshot = commits.read(&commit, progress).ok()?;
        let traces = Trace::between(&snapshot.sources, report, progress).ok()?;
        Some(Self { snapshot, traces })
    }

    pub fn today(&self) -> &Trace {
        &self.traces[1]
    }

    /// Links the phrases that the commit had outside any clone. A baseline does not record those, and
    /// moving them next to each other can make a clone of them without adding a copy.
    pub fn vouch(&self, report: &Report, trace: &mut Trace, progress: &Progress) -> Result<()> {
        let before = report.scanner.report(self.snapshot.clone(), progress)?;
        let mut clones: Vec<Vec<Fragment>> = vec![Vec::new(); before.sources.len()];
        for side in before.pairs.iter().flat_map(Pair::sides) {
            clones[side.source.index()].push(side);
        }
        let covered = |source: usize, phrases: &[phrase::Phrase]| {
            let mut in_clone = vec![false; phrases.len()];
            for side in &clones[source] {
                in_clone[phrase::touching(phrases, side.start..side.end)].fill(true);
            }
            in_clone
        };
        let changed: Vec<_> =
            self.traces[0].phrases.iter().enumerate().map(|(old, phrases)| covered(old, phrases)).collect();
        for (source, links) in trace.links.iter_mut().enumerate() {
            let vouched: Vec<Option<Link>> = if self.today().phrases[source].is_empty() {
                let name = &report.sources[source].file.name;
                let Ok(old) = before.sources.binary_search_by(|old| old.file.name.cmp(name)) else {
                    continue;
                };
                let same = |phrase| Link { passage: old as u32, phrase, is_reworded: false };
                let in_clone = covered(old, &trace.phrases[source]);
                (0..).zip(in_clone).map(|(phrase, in_clone)| (!in_clone).then(|| same(phrase))).collect()
            } else {
                let was_single = |link: &Link| !changed[link.passage as usize][link.phrase as usize];
                self.today().links[source].iter().map(|link| link.filter(was_single)).collect()
            };
            for (link, vouched) in links.iter_mut().zip(vouched) {
                if link.is_none_or(|link| link.is_reworded) {
                    *link = vouched.or(*link);
                }
            }
        }
        Ok(())
    }
}
