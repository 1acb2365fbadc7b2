//! The rule of the check. `docs/check.md` states it, and `benches.replay` measures a change to it.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::likeness::{Likeness, Tally};
use crate::clone::{Fragment, Pair};
use crate::languages::Purpose;
use crate::project::Standing;
use crate::report::Report;

/// Less than this is not even counted.
const LEAST_LINES: u32 = 5;
const LEAST_TOKENS: u32 = 25;
/// The size of a copy that stops a change.
const REAL_LINES: u32 = 10;
/// A pasted function is this much the same,
const PASTED_SHARE: f32 = 0.7;
/// and has one edit, with one more for each so many lines that are the same.
const LINES_PER_EDIT: u32 = 12;
/// Reworked code is this much the same, and this dense in logic,
const REWORKED_SHARE: f32 = 0.6;
const REWORKED_LOGIC: f32 = 0.5;
/// and has so many distinctive lines. Within one file it needs fewer, since sharing it there costs nothing.
const DISTINCTIVE_LINES: u32 = 8;
const DISTINCTIVE_LINES_IN_ONE_FILE: u32 = 6;

/// Why a copy does not stop a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Waiver {
    Tests,
    Docs,
    Config,
    /// Types, fields, tables, markup and styles.
    Declarations,
    /// Logic that is too short, or differs too much, to be worth sharing.
    Idioms,
}

pub(super) fn is_worth_counting(likeness: &Likeness) -> bool {
    likeness.function.same_lines >= REAL_LINES
        || (likeness.same_lines() >= LEAST_LINES && likeness.same_tokens() >= LEAST_TOKENS)
}

/// Why a copy in production code may pass. `is_function` says that both sides are one whole function.
pub(super) fn waiver(pair: &Pair, likeness: &Likeness, is_function: bool) -> Option<Waiver> {
    let Likeness { block, function, in_functions, logic, .. } = *likeness;
    let is_pasted = is_function
        && function.lines >= REAL_LINES
        && function.same_share() >= PASTED_SHARE
        && function.edits <= 1 + function.same_lines / LINES_PER_EDIT
        && function.distinctive_lines > 0;
    let is_in_one_file = pair.original.source == pair.copy.source;
    let distinctive_lines = if is_in_one_file { DISTINCTIVE_LINES_IN_ONE_FILE } else { DISTINCTIVE_LINES };
    let is_reworked = |tally: Tally| {
        tally.same_lines >= REAL_LINES
            && tally.same_share() >= REWORKED_SHARE
            && tally.distinctive_lines >= distinctive_lines
    };
    let has_logic = logic >= REWORKED_LOGIC;
    if is_pasted || (has_logic && (is_reworked(block) || is_reworked(function))) {
        None
    } else if !has_logic && 2 * in_functions < block.same_lines {
        Some(Waiver::Declarations)
    } else {
        Some(Waiver::Idioms)
    }
}

/// A project that asks to stop the copies in its tests does not mean the short ones.
pub fn may_block(waiver: Waiver, likeness: &Likeness) -> bool {
    waiver == Waiver::Idioms || likeness.same_lines() >= REAL_LINES
}

/// What each source that has a pair is for, and its modules of tests.
pub(super) struct Standings<'a> {
    report: &'a Report,
    files: Vec<Option<(Standing, Vec<Range<u32>>)>>,
}

impl<'a> Standings<'a> {
    pub fn new(report: &'a Report) -> Self {
        let project = &report.settings.selection.project_directory;
        let files = report.sources.par_iter().zip(report.by_source(report.sides())).map(|(source, sides)| {
            (!sides.is_empty()).then(|| {
                (Standing::of_file(&source.file, project), source.test_modules(source.file.format.language))
            })
        });
        Self { report, files: files.collect() }
    }

    fn of(&self, side: Fragment) -> Standing {
        let (standing, tests) = self.files[side.source.index()].as_ref().expect("its source has a pair");
        let is_test = tests.iter().any(|tests| tests.contains(&side.start.midpoint(side.end)));
        if is_test { Standing::Tests } else { *standing }
    }

    /// Documentation describes code, and is never its original.
    pub fn may_repeat(&self, pair: &Pair) -> bool {
        self.of(pair.original) != Standing::Documentation || self.of(pair.copy) == Standing::Documentation
    }

    pub fn waiver(&self, pair: &Pair) -> Option<Waiver> {
        let file = &self.report.source(pair.copy).file;
        match (
            self.of(pair.copy),
            self.of(pair.original),
            file.purpose(self.report.stream(pair.copy).format.language),
        ) {
            (Standing::Documentation, ..) => Some(Waiver::Docs),
            (Standing::Tests, ..) | (_, Standing::Tests, _) => Some(Waiver::Tests),
            (.., Purpose::Data) => Some(Waiver::Config),
            (.., Purpose::Markup | Purpose::Style | Purpose::Prose) => Some(Waiver::Declarations),
            (.., Purpose::Code) => None,
        }
    }
}
