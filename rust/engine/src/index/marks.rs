//! What an editor underlines in one file: each duplicated region once, with a bounded list of its copies.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::clone::{Fragment, Kind, Pair, SourceId};
use crate::model::Document;
use crate::render::brief::Lines;
use crate::report::Report;
use crate::source::Source;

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
    pub marks: Vec<Mark>,
    /// The name of every file that shares code with this one, whether or not a mark names it.
    pub partners: BTreeSet<String>,
}

#[derive(Debug, Serialize)]
pub struct Mark {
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
        let mut wanted: BTreeMap<SourceId, BTreeMap<Fragment, bool>> = BTreeMap::new();
        for pairs in &regions {
            let named = pairs.iter().take(MAX_NAMED_COPIES).map(|pair| pair.original);
            for (nth, fragment) in [pairs[0].copy].into_iter().chain(named).enumerate() {
                *wanted.entry(fragment.source).or_default().entry(fragment).or_default() |= nth == 1;
            }
        }
        let locate = |(id, fragments): (SourceId, BTreeMap<Fragment, bool>)| {
            let source = &*report.sources[id.index()];
            let all = |document: Option<&Document>| -> Vec<_> {
                let one = |(&fragment, &wants_preview)| {
                    let text = document.filter(|_| wants_preview).map(|document| preview(document, fragment));
                    (fragment, (span(source, document, fragment, encoding), text.unwrap_or_default()))
                };
                fragments.iter().map(one).collect()
            };
            source.open(|document| all(Some(document))).unwrap_or_else(|| all(None))
        };
        let located: BTreeMap<_, _> = wanted.into_par_iter().flat_map_iter(locate).collect();

        let copy = |pair: &&Pair| OtherCopy {
            name: report.source(pair.original).file.name.clone(),
            lines: Lines::of(report, pair.original),
            span: located[&pair.original].0,
        };
        let mark = |pairs: &Vec<&Pair>| Mark {
            span: located[&pairs[0].copy].0,
            kind: pairs[0].kind,
            format: report.stream(pairs[0].original).format.name.to_string(),
            tokens: pairs[0].tokens,
            similarity: pairs[0].score(),
            count: pairs.len(),
            copies: pairs.iter().take(MAX_NAMED_COPIES).map(copy).collect(),
            preview: located[&pairs[0].original].1.clone(),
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

/// Without a document, which is so when the file has just changed on disk, it is whole lines.
fn span(source: &Source, document: Option<&Document>, fragment: Fragment, encoding: Encoding) -> Span {
    let (first, last) = source.line_range(fragment).into_inner();
    match document {
        // A notebook's lines are those of its code, not of the JSON that an editor opens.
        _ if !source.cells.is_empty() => [0; 4],
        None => [first - 1, 0, last, 0],
        Some(document) => {
            let bytes = document.bytes_of(fragment.tokens());
            let [start, end] = [bytes.start, bytes.end].map(|offset| {
                let before = &document.text[line_start(&document.text, offset)..offset];
                (match encoding {
                    Encoding::Utf8 => before.len(),
                    Encoding::Utf16 => before.encode_utf16().count(),
                    Encoding::Utf32 => before.chars().count(),
                }) as u32
            });
            [first - 1, start, last - 1, end]
        }
    }
}

fn preview(document: &Document, fragment: Fragment) -> String {
    let bytes = document.bytes_of(fragment.tokens());
    let from =
        Some(line_start(&document.text, bytes.start)).filter(|from| bytes.start - from < PREVIEW_COLUMNS);
    let lines = document.text[from.unwrap_or(bytes.start)..bytes.end].lines().take(PREVIEW_LINES);
    lines.map(|line| &line[..line.floor_char_boundary(PREVIEW_COLUMNS)]).collect::<Vec<_>>().join("\n")
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}
