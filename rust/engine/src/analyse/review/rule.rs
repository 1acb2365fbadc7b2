//! The rule of the check. `docs/check.md` states it, and `benches.replay` measures a change to it.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Likeness;
use crate::clone::{Fragment, Pair};
use crate::languages::Purpose;
use crate::project::Standing;
use crate::report::Report;

/// Less than this is not even counted.
const LEAST_LINES: u32 = 5;
const LEAST_TOKENS: u32 = 25;
const FUNCTION_LINES: u32 = 7;
const FUNCTION_SHARE: f32 = 0.7;
const BLOCK_LINES: u32 = 12;
const BLOCK_LOGIC: f32 = 0.5;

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
    likeness.same_lines() >= LEAST_LINES && likeness.same_tokens() >= LEAST_TOKENS
}

/// `by_place` is the waiver that the pair's files give it.
pub(super) fn waiver(likeness: &Likeness, by_place: Option<Waiver>) -> Option<Waiver> {
    let Likeness { block, function, in_functions, logic } = *likeness;
    let is_function = function.same_lines >= FUNCTION_LINES
        && function.same_lines as f32 >= FUNCTION_SHARE * function.lines as f32;
    let has_logic = logic >= BLOCK_LOGIC;
    match by_place {
        Some(_) => by_place,
        None if is_function || (has_logic && block.same_lines >= BLOCK_LINES) => None,
        None if !has_logic && 2 * in_functions < block.same_lines => Some(Waiver::Declarations),
        None => Some(Waiver::Idioms),
    }
}

/// A project that asks to stop the copies in its tests does not mean the short ones.
pub fn may_block(waiver: Waiver, likeness: &Likeness) -> bool {
    waiver == Waiver::Idioms || likeness.same_lines() >= FUNCTION_LINES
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
