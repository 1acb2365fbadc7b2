//! All that reports need from the files, gathered in one reading of each: text, columns and names.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::locate::Locations;
use crate::clone::Fragment;
use crate::model::outline::{Definition, Outline};
use crate::model::{Document, Function};
use crate::report::Report;

/// Matches have ragged edges, so this share of some code stands for all of it.
const MOST: f32 = 0.75;
const MAX_DEFINITIONS: usize = 5;

#[derive(Debug)]
pub struct Details {
    pub locations: Locations,
    pub names: FxHashMap<Fragment, CopyNames>,
}

#[derive(Debug, Default, Clone)]
pub struct CopyNames {
    /// Families come in no order of files, so finding these later would miss the cache at every step.
    pub lines: (u32, u32),
    pub function: Option<Function>,
    pub is_whole_function: bool,
    pub definitions: Vec<String>,
}

impl Details {
    /// Locates `copies` and `others`, and names `copies`.
    pub fn new(report: &Report, copies: &[Fragment], others: impl Iterator<Item = Fragment>) -> Self {
        let to_name = report.by_source(copies.iter().copied());
        let name_all = |index: usize, document: Option<&Document>| {
            let (source, copies) = (&report.sources[index], &to_name[index]);
            let document = document.filter(|_| !copies.is_empty() && source.has_outline());
            let outline = document.map(Document::outline);
            let name = |&copy: &Fragment| {
                let names = document
                    .zip(outline.as_ref())
                    .map(|(document, outline)| names_of(document, outline, copy));
                (copy, CopyNames { lines: source.line_range(copy).into_inner(), ..names.unwrap_or_default() })
            };
            copies.iter().map(name).collect::<Vec<_>>()
        };
        let (locations, names) =
            Locations::inspecting(report, others.chain(copies.iter().copied()), name_all);
        Self { locations, names: names.into_iter().flatten().collect() }
    }
}

fn names_of(document: &Document, outline: &Outline, fragment: Fragment) -> CopyNames {
    let place = |definition: &Definition| {
        let Range { start, end } = document.tokens_in(definition.range.clone());
        Fragment { start, end, ..fragment }
    };
    let mostly_in = |part: Fragment, whole: Fragment| {
        whole.overlap(part) as f32 >= MOST * part.token_count().max(1) as f32
    };
    let middle = document.tokens[fragment.start.midpoint(fragment.end) as usize].start as usize;
    let innermost = outline.enclosing(middle..middle);
    let mut around = innermost.into_iter().flat_map(|definition| outline.lineage(definition));
    let enclosing = around.find(|definition| mostly_in(fragment, place(definition)));

    let bytes = document.bytes_of(fragment.tokens());
    let first = outline.definitions.partition_point(|definition| definition.range.start < bytes.start);
    let straddling =
        outline.enclosing(bytes.start..bytes.start).filter(|found| found.range.start < bytes.start);
    let inside = outline.definitions[first..].iter().take_while(|found| found.range.start < bytes.end);
    let mut named_until = 0;
    let held = straddling.into_iter().chain(inside).filter(|definition| {
        let is_held = definition.range.start >= named_until && mostly_in(place(definition), fragment);
        if is_held {
            named_until = definition.range.end;
        }
        is_held
    });
    CopyNames {
        definitions: held.take(MAX_DEFINITIONS).map(|definition| definition.name.to_owned()).collect(),
        function: enclosing.map(|definition| document.function(definition)),
        is_whole_function: enclosing.is_some_and(|definition| {
            definition.kind.is_callable() && mostly_in(place(definition), fragment)
        }),
        ..CopyNames::default()
    }
}
