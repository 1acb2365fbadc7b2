//! What families need to know of each file: how much code it has, and which of it is the project's
//! production code.

use std::ops::Range;

use rayon::prelude::*;

use crate::analyse::noise::Noise;
use crate::clone::{Fragment, SourceId};
use crate::project::{Standing, owner};
use crate::report::Report;
use crate::source::Source;

#[derive(Default)]
struct FileSurvey {
    code_size: u32,
    /// Whether it is a test, an example, documentation or another project's code.
    is_support: bool,
    test_modules: Vec<Range<u32>>,
}

pub struct Survey(Vec<FileSurvey>);

impl Survey {
    pub fn new(report: &Report, noise: Noise) -> Self {
        let mut has_clone = vec![false; report.sources.len()];
        report.sides().for_each(|side| has_clone[side.source.index()] = true);
        let project = &report.settings.selection.project_directory;
        let owner = owner::of(project, &report.sources);
        let survey = |source: &Source| FileSurvey {
            code_size: noise.code_size(source),
            is_support: owner.zip(source.holder).is_some_and(|(owner, holder)| holder != owner)
                || Standing::of_file(&source.file, project) != Standing::Production,
            test_modules: source.test_modules(source.file.format.language),
        };
        let files = report.sources.par_iter().zip(has_clone).map(|(source, has_clone)| match has_clone {
            true => survey(source),
            false => FileSurvey { code_size: source.symbols.len() as u32, ..FileSurvey::default() },
        });
        Self(files.collect())
    }

    /// The tokens of a source that could be reported.
    pub fn code_size(&self, source: SourceId) -> u32 {
        self.0[source.index()].code_size
    }

    /// Whether a copy is in a test, an example, documentation or a file taken from another project.
    pub fn is_support(&self, copy: Fragment) -> bool {
        let file = &self.0[copy.source.index()];
        file.is_support
            || file.test_modules.iter().any(|tests| tests.contains(&copy.start.midpoint(copy.end)))
    }
}
