//! The code that one version of a project has and the other lacks.

use std::ops::Range;

use crate::analyse::changes::trace::Trace;
use crate::clone::{Fragment, SourceId};

/// For each source, sorted runs of tokens. Code that was only moved, renamed or reformatted is not among them.
#[derive(Debug)]
pub struct Added(Vec<Vec<Range<u32>>>);

impl Added {
    pub fn new(trace: &Trace) -> Self {
        let runs_of = |source: usize| {
            let phrases = trace.phrases[source].iter().enumerate();
            let mut runs: Vec<Range<u32>> = Vec::new();
            for (_, phrase) in phrases.filter(|&(at, _)| trace.is_unlinked(source, at)) {
                match runs.last_mut() {
                    Some(run) if run.end == phrase.start => run.end = phrase.end,
                    _ => runs.push(phrase.start..phrase.end),
                }
            }
            runs
        };
        Self((0..trace.phrases.len()).map(runs_of).collect())
    }

    pub fn tokens(&self, source: SourceId) -> impl Iterator<Item = u32> {
        self.0[source.index()].iter().cloned().flatten()
    }

    /// How many of these tokens were added.
    pub fn count(&self, source: SourceId, tokens: Range<u32>) -> u32 {
        let runs = &self.0[source.index()];
        let from = runs[runs.partition_point(|run| run.end <= tokens.start)..].iter();
        from.take_while(|run| run.start < tokens.end)
            .map(|run| run.end.min(tokens.end) - run.start.max(tokens.start))
            .sum()
    }

    pub fn holds_most_of(&self, Fragment { source, start, end }: Fragment) -> bool {
        2 * self.count(source, start..end) > end - start
    }
}
