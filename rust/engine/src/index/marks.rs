//! What an editor underlines in one file: each duplicated region once, with a bounded list of its copies.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::analyse::locate::{Locations, Point};
use crate::clone::{Fragment, Kind, Pair};
use crate::render::brief::Lines;
use crate::report::Report;

const MAX_MARKS: usize = 200;
/// Each named copy may cost the lexing of its file.
const MAX_NAMED_COPIES: usize = 10;
/// Matches with different partners end raggedly. One that covers this share of a mark is a copy of it.
const SAME_REGION: f32 = 0.8;
const PREVIEW_LINES: usize = 8;
const PREVIEW_COLUMNS: usize = 160;

/// What a column counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Encoding {
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "utf-16")]
    Utf16,
    #[serde(rename = "utf-32")]
    Utf32,
}

#[derive(Debug, Default, Serialize)]
pub struct Marks {
    /// The largest, in the order of the file.
    pub marks: Vec<Highlight>,
    /// The name of every file that shares code with this one, whether or not a mark names it.
    pub partners: BTreeSet<String>,
}

#[derive(Debug, Serialize)]
pub struct Highlight {
    pub span: Span,
    pub kind: Kind,
    pub format: String,
    pub tokens: u32,
    pub similarity: Option<f64>,
    /// How many other places have the code.
    pub count: usize,
    /// The closest of them.
    pub copies: Vec<OtherCopy>,
    /// The beginning of the first copy.
    pub preview: String,
}

#[derive(Debug, Serialize)]
pub struct OtherCopy {
    pub name: String,
    pub lines: Lines,
    pub span: Span,
}

/// The line and column of the start and of the exclusive end, all from 0.
pub type Span = [u32; 4];

impl Marks {
    /// `report` is about one file: the copy of every pair lies in it.
    pub fn of(report: &Report, encoding: Encoding) -> Self {
        let partners = report.sources.iter().map(|source| source.file.name.clone()).collect();
        let regions = regions(report);
        let shown = regions.iter().flat_map(|pairs| {
            pairs.iter().take(MAX_NAMED_COPIES).map(|pair| pair.original).chain([pairs[0].copy])
        });
        let locations = Locations::new(report, shown);
        let span = |fragment: Fragment| {
            let (at, source) = (locations.of(fragment), report.source(fragment));
            let column =
                |point: Point| [point.column, point.utf16_column, point.utf32_column][encoding as usize];
            match at.has_columns(source) {
                true => [at.start.line - 1, column(at.start), at.end.line - 1, column(at.end)],
                // The file has just changed on disk.
                false if source.cells.is_empty() => [at.start.line - 1, 0, at.end.line, 0],
                // A notebook's lines are those of its code, not of the JSON that an editor opens.
                false => [0; 4],
            }
        };
        let preview = |fragment: Fragment| {
            let (text, Range { start, end }) =
                (locations.excerpt(fragment), locations.of(fragment).inner.clone());
            let lines =
                text[if start < PREVIEW_COLUMNS { 0 } else { start }..end].lines().take(PREVIEW_LINES);
            lines
                .map(|line| &line[..line.floor_char_boundary(PREVIEW_COLUMNS)])
                .collect::<Vec<_>>()
                .join("\n")
        };
        let copy = |pair: &&Pair| OtherCopy {
            name: report.source(pair.original).file.name.clone(),
            lines: Lines::of(report, pair.original),
            span: span(pair.original),
        };
        let mark = |pairs: &Vec<&Pair>| Highlight {
            span: span(pairs[0].copy),
            kind: pairs[0].kind,
            format: report.stream(pairs[0].original).format.name.to_string(),
            tokens: pairs[0].tokens,
            similarity: pairs[0].score(),
            count: pairs.len(),
            copies: pairs.iter().take(MAX_NAMED_COPIES).map(copy).collect(),
            preview: preview(pairs[0].original),
        };
        Self { marks: regions.iter().map(mark).collect(), partners }
    }
}

/// The pairs of each region, led by the one that gives the region its extent.
fn regions(report: &Report) -> Vec<Vec<&Pair>> {
    let mut pairs: Vec<&Pair> = report.pairs.iter().collect();
    pairs.sort_by_key(|pair| (Reverse(pair.copy.token_count()), Reverse(pair.similarity.to_bits())));
    let mut regions: Vec<Vec<&Pair>> = Vec::new();
    for pair in pairs {
        let home = regions.iter().position(|region| {
            let Pair { copy, kind, .. } = *region[0];
            kind == pair.kind && copy.overlap(pair.copy) as f32 >= SAME_REGION * copy.token_count() as f32
        });
        match home {
            Some(home) => regions[home].push(pair),
            None if regions.len() < MAX_MARKS => regions.push(vec![pair]),
            None => {}
        }
    }
    regions.sort_by_key(|region| (region[0].copy, region[0].kind));
    regions
}
