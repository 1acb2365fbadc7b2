//! The largest or most complex files and folders. Unlike in the statistics, both sides of a pair count.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::clone::Fragment;
use crate::languages::{Purpose, WordRole};
use crate::model::{Class, Symbol, Vocabulary};
use crate::report::Report;
use crate::report::statistics::Union;
use crate::source::Source;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    Tokens,
    Lines,
    Size,
    Complexity,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary<'a> {
    by: Metric,
    files: Vec<FileFigures<'a>>,
    folders: Vec<FolderFigures<'a>>,
    total_files: usize,
    total_folders: usize,
}

#[derive(Debug, Serialize)]
struct FileFigures<'a> {
    path: &'a str,
    format: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

/// The files directly in a folder.
#[derive(Debug, Default, Serialize)]
struct FolderFigures<'a> {
    path: &'a str,
    files: u64,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Figures {
    bytes: u64,
    complexity: u64,
    duplicated_lines: u64,
    duplicated_tokens: u64,
    lines: u64,
    tokens: u64,
}

impl<'a> Summary<'a> {
    /// Covers the files that the statistics count, and keeps the `top` of each list.
    pub fn new(report: &'a Report, by: Metric, top: usize) -> Self {
        let fragments = report.by_source(report.sides());
        let branches = Branches::new();
        let mut files: Vec<FileFigures> = (report.sources.par_iter().zip(fragments))
            .filter(|(source, fragments)| source.is_large_enough() || !fragments.is_empty())
            .map(|(source, fragments)| FileFigures {
                path: &source.file.name,
                format: &source.file.format.name,
                figures: Figures::of(source, fragments, &branches),
            })
            .collect();
        let mut folders = folders_of(&files);
        let (total_files, total_folders) = (files.len(), folders.len());
        files.sort_by_key(|file| Reverse(file.figures.get(by)));
        folders.sort_by_key(|folder| Reverse(folder.figures.get(by)));
        files.truncate(top);
        folders.truncate(top);
        Self { by, files, folders, total_files, total_folders }
    }
}

fn folders_of<'a>(files: &[FileFigures<'a>]) -> Vec<FolderFigures<'a>> {
    let mut folders = BTreeMap::new();
    for file in files {
        let path = file.path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let folder =
            folders.entry(path).or_insert_with(|| FolderFigures { path, ..FolderFigures::default() });
        folder.files += 1;
        folder.figures.add(&file.figures);
    }
    folders.into_values().collect()
}

impl Figures {
    fn of(source: &Source, mut fragments: Vec<Fragment>, branches: &Branches) -> Self {
        let mut figures = Self {
            bytes: source.bytes.into(),
            complexity: branches.complexity(source),
            lines: source.code_lines.into(),
            tokens: source.counted_tokens.into(),
            ..Self::default()
        };
        fragments.sort_unstable();
        let (mut lines, mut tokens) = (Union::default(), Union::default());
        for fragment in fragments {
            let (first, last) = source.line_range(fragment).into_inner();
            figures.duplicated_lines += lines.add(first..last + 1);
            figures.duplicated_tokens += tokens.add(fragment.start..fragment.end);
        }
        figures
    }

    fn add(&mut self, other: &Self) {
        self.bytes += other.bytes;
        self.complexity += other.complexity;
        self.duplicated_lines += other.duplicated_lines;
        self.duplicated_tokens += other.duplicated_tokens;
        self.lines += other.lines;
        self.tokens += other.tokens;
    }

    fn get(&self, metric: Metric) -> u64 {
        match metric {
            Metric::Tokens => self.tokens,
            Metric::Lines => self.lines,
            Metric::Size => self.bytes,
            Metric::Complexity => self.complexity,
        }
    }
}

/// Estimates cyclomatic complexity from tokens.
struct Branches {
    question_mark: Symbol,
    /// Before these, a question mark belongs to a type or propagates an error: `a?: T`, `List<?>`, `f()?;`.
    never_operands: [Symbol; 8],
}

impl Branches {
    fn new() -> Self {
        let fixed = |text| Symbol::of(Class::Fixed, text);
        Self {
            question_mark: fixed("?"),
            never_operands: [":", ";", ",", ".", ")", ">", "=", "}"].map(fixed),
        }
    }

    /// One more than the branches in a file's code; zero for prose, markup and data.
    fn complexity(&self, source: &Source) -> u64 {
        let code = source.streams.iter().filter(|stream| stream.format.language.purpose == Purpose::Code);
        let counts = code.map(|stream| {
            let symbols = &source.symbols[stream.tokens.start as usize..stream.tokens.end as usize];
            let words = Vocabulary::of(stream.format.language);
            symbols.windows(2).filter(|pair| self.branches(words.role(pair[0]), pair[0], pair[1])).count()
                as u64
        });
        counts.reduce(|a, b| a + b).map_or(0, |branches| branches + 1)
    }

    fn branches(&self, role: WordRole, symbol: Symbol, next: Symbol) -> bool {
        matches!(role, WordRole::Decision | WordRole::Case | WordRole::Connective)
            || (symbol == self.question_mark && !self.never_operands.contains(&next))
    }
}
