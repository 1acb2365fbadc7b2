//! What git knows of the code that a baseline file leaves out: the project at the file's last commit.

use std::path::Path;

use super::tiling::Link;
use super::trace::Trace;
use super::{novelty, phrase};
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

    /// Keeps those of the pairs `found` by a baseline's `trace` that git cannot explain. A baseline does not
    /// record short repeats, and moving those next to each other makes a clone without adding a copy.
    pub fn confirm(
        &self,
        report: &Report,
        mut found: Vec<(usize, bool)>,
        mut trace: Trace,
        progress: &Progress,
    ) -> Result<Vec<(usize, bool)>> {
        let mut suspects: Vec<Vec<Fragment>> = vec![Vec::new(); report.sources.len()];
        let mut keep_suspected = |trace: &Trace, found: &[(usize, bool)]| {
            for (index, _) in novelty::find(report, trace, |_| false) {
                report.pairs[index]
                    .sides()
                    .into_iter()
                    .for_each(|side| suspects[side.source.index()].push(side));
            }
            let is_suspect =
                |side: &Fragment| suspects[side.source.index()].iter().any(|other| other.overlap(*side) > 0);
            let kept = found.iter().filter(|(index, _)| report.pairs[*index].sides().iter().any(is_suspect));
            kept.copied().collect::<Vec<_>>()
        };
        // The second look costs a search of the commit.
        if keep_suspected(self.today(), &found).len() < found.len() {
            self.vouch(report, &mut trace, progress)?;
            found = keep_suspected(&trace, &found);
        }
        Ok(found)
    }

    /// Links the phrases that the commit had outside any clone.
    fn vouch(&self, report: &Report, trace: &mut Trace, progress: &Progress) -> Result<()> {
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
