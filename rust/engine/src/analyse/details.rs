//! All that reports need from the files, gathered in one reading of each: text, columns and names.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::align::{Packed, Passage};
use super::locate::{Locations, lines_around};
use crate::clone::Fragment;
use crate::languages::Language;
use crate::model::outline::{Definition, Outline};
use crate::model::{Document, Function};
use crate::report::Report;

/// Matches have ragged edges, so this share of some code stands for all of it.
pub(super) const MOST: f32 = 0.75;
/// A match takes in so many tokens of a neighbour by chance, such as its `}` or its `def`.
const STRAY_TOKENS: u32 = 2;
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

/// The tokens of the copies' excerpts, which only the HTML report needs.
#[derive(Debug)]
pub struct ExcerptTokens {
    /// For each source, its sorted copies, and a stretch for each.
    files: Vec<(Vec<Fragment>, Packed)>,
}

impl Details {
    /// Locates `copies` and `others`, and names `copies`.
    pub fn new(report: &Report, copies: &[Fragment], others: impl Iterator<Item = Fragment>) -> Self {
        Self::read(report, copies, others, |document, _| (document.outline(), ())).0
    }

    pub fn with_tokens(
        report: &Report,
        copies: &[Fragment],
        others: impl Iterator<Item = Fragment>,
    ) -> (Self, ExcerptTokens) {
        let (details, files) = Self::read(report, copies, others, |document, copies| {
            let (outline, statements) = document.outline_and_statements();
            let mut copies = copies.to_vec();
            copies.sort_unstable();
            let excerpt = |copy: &Fragment| lines_around(&document.text, document.bytes_of(copy.tokens()));
            let packed = Packed::new(&document.lexed, &statements, copies.iter().map(excerpt));
            (outline, (copies, packed))
        });
        (details, ExcerptTokens { files })
    }

    /// `inspect` gives the outline of each document that has copies, and whatever else is wanted of it.
    fn read<T: Default + Send>(
        report: &Report,
        copies: &[Fragment],
        others: impl Iterator<Item = Fragment>,
        inspect: impl for<'a> Fn(&'a Document, &[Fragment]) -> (Outline<'a>, T) + Sync,
    ) -> (Self, Vec<T>) {
        let to_name = report.by_source(copies.iter().copied());
        let name_all = |index: usize, document: Option<&Document>| {
            let (source, copies) = (&report.sources[index], &to_name[index]);
            let document = document.filter(|_| !copies.is_empty());
            let (outline, inspected) = document.map(|document| inspect(document, copies)).unwrap_or_default();
            let document = document.filter(|_| source.has_outline());
            let name = |&copy: &Fragment| {
                let names = document.map(|document| names_of(document, &outline, copy));
                (copy, CopyNames { lines: source.line_range(copy).into_inner(), ..names.unwrap_or_default() })
            };
            (copies.iter().map(name).collect::<Vec<_>>(), inspected)
        };
        let (locations, found) =
            Locations::inspecting(report, others.chain(copies.iter().copied()), name_all);
        let (names, inspected): (Vec<_>, _) = found.into_iter().unzip();
        (Self { locations, names: names.into_iter().flatten().collect() }, inspected)
    }
}

impl ExcerptTokens {
    /// `text` is the copy's excerpt or the start of it, and is not empty.
    pub fn passage<'a>(&self, copy: Fragment, text: &'a str, language: &Language) -> Passage<'a> {
        let (copies, packed) = &self.files[copy.source.index()];
        packed.unpack(copies.binary_search(&copy).expect("a copy with an excerpt was read"), text, language)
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
    let straddles = |own: &Definition| {
        let is_apart =
            |other: &Definition| other.range.end <= own.range.start || own.range.end <= other.range.start;
        let mut others = outline.touching(document.bytes_of(fragment.tokens()));
        others.any(|other| is_apart(other) && place(other).overlap(fragment) > STRAY_TOKENS)
    };
    CopyNames {
        definitions: held.take(MAX_DEFINITIONS).map(|definition| definition.name.to_owned()).collect(),
        function: enclosing.map(|definition| document.function(definition)),
        is_whole_function: enclosing.is_some_and(|definition| {
            definition.kind.is_callable() && mostly_in(place(definition), fragment) && !straddles(definition)
        }),
        ..CopyNames::default()
    }
}
