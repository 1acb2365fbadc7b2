//! Families as reports give them, with the names that only reading their files again can tell.

use std::borrow::Cow;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Family, FamilyId, Scope};
use crate::clone::Fragment;
use crate::outline::{Definition, Outline};
use crate::report::Report;
use crate::report::json::InCell;
use crate::report::locate::Locations;
use crate::source::{Document, Source};

/// Matches have ragged edges, so this share of some code stands for all of it.
const MOST: f32 = 0.75;
const MAX_DEFINITIONS: usize = 5;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description<'a> {
    pub id: FamilyId,
    pub kind: &'static str,
    pub format: &'a str,
    pub scope: Scope,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<u32>,
    pub lines: u32,
    pub tokens: u32,
    pub saved_lines: u32,
    pub score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similarity: Option<f64>,
    pub is_new: bool,
    /// The first few outermost functions and classes that the first copy holds.
    pub definitions: Vec<&'a str>,
    pub copies: Vec<Place<'a>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Place<'a> {
    pub name: &'a str,
    pub start: u32,
    pub end: u32,
    #[serde(flatten)]
    pub cell: Option<InCell>,
    /// The enclosing function or class.
    pub function: Option<&'a str>,
    /// Whether it is the added side of a new pair.
    pub is_new: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
}

#[derive(Debug, Default, Clone)]
pub(crate) struct Label {
    /// Families come in no order of files, so finding these later would miss the cache at every step.
    lines: (u32, u32),
    function: Option<String>,
    is_whole_function: bool,
    definitions: Vec<String>,
}

/// Describes families, with names for the fragments that it was given.
#[derive(Debug)]
pub struct Describer<'a> {
    report: &'a Report,
    labels: Cow<'a, FxHashMap<Fragment, Label>>,
    excerpts: Option<Locations>,
}

impl<'a> Describer<'a> {
    /// Reads the files of the first `named` copies of each family, and those of any new copy.
    pub fn new<'f>(report: &'a Report, families: impl IntoIterator<Item = &'f Family>, named: usize) -> Self {
        let shown = |family: &'f Family| {
            let copies = family.copies.iter().zip(new_copies(report, family)).enumerate();
            copies.filter(move |&(nth, (_, is_new))| nth < named || is_new).map(|(_, (&copy, _))| copy)
        };
        let mut fragments: Vec<Fragment> = families.into_iter().flat_map(shown).collect();
        fragments.par_sort_unstable();
        fragments.dedup();
        let by_source = fragments.par_chunk_by(|a, b| a.source == b.source);
        let labels = by_source.flat_map_iter(|fragments| label_all(report, fragments)).collect();
        Self { report, labels: Cow::Owned(labels), excerpts: None }
    }

    /// Names every copy of every family. Reports share the one reading of the files that this takes.
    pub fn of_all(report: &'a Report) -> Self {
        Self { report, labels: Cow::Borrowed(&report.details().labels), excerpts: None }
    }

    /// Also gives the text of the copies that have names.
    pub fn with_excerpts(self) -> Self {
        let excerpts = Locations::new(self.report, self.labels.keys().copied());
        Self { excerpts: Some(excerpts), ..self }
    }

    pub fn describe<'s>(&'s self, family: &'s Family) -> Description<'s> {
        let report = self.report;
        let is_folder = family.scope == Scope::Folder;
        let place = |(nth, (&copy, is_new)): (usize, (&Fragment, bool))| {
            let (source, label) = (report.source(copy), self.labels.get(&copy));
            let (start, end) =
                label.map_or_else(|| source.line_range(copy).into_inner(), |label| label.lines);
            Place {
                name: &source.file.name,
                start,
                end,
                cell: InCell::of(report, copy),
                function: label.filter(|_| !is_folder).and_then(|label| label.function.as_deref()),
                is_new,
                folder: family.folders.get(nth).map(String::as_str),
                text: label.and(self.excerpts.as_ref()).map(|excerpts| excerpts.excerpt(copy)),
            }
        };
        let mut labels = family.copies.iter().filter_map(|copy| self.labels.get(copy)).peekable();
        let first = labels.peek().copied().filter(|_| !is_folder);
        let are_functions = first.is_some() && labels.all(|label| label.is_whole_function);
        Description {
            id: family.id,
            kind: family.kind.label(),
            format: &report.stream(family.copies[0]).format.name,
            scope: if family.scope == Scope::Block && are_functions { Scope::Function } else { family.scope },
            files: is_folder.then_some(family.files),
            lines: family.lines,
            tokens: family.tokens,
            saved_lines: family.saved_lines,
            score: (f64::from(family.score) * 10.0).round() / 10.0,
            similarity: family.similarity.map(|share| {
                // Copies that differ never round up to 1.
                let rounded = (f64::from(share) * 1000.0).round() / 1000.0;
                if share < 1.0 { rounded.min(0.999) } else { rounded }
            }),
            is_new: family.is_new,
            definitions: first.iter().flat_map(|label| &label.definitions).map(String::as_str).collect(),
            copies: family.copies.iter().zip(new_copies(report, family)).enumerate().map(place).collect(),
        }
    }
}

/// For each copy, whether a new pair's added side is in it.
pub(crate) fn new_copies(report: &Report, family: &Family) -> Vec<bool> {
    let mut are_new = vec![false; family.copies.len()];
    for pair in family.pairs.iter().map(|&pair| &report.pairs[pair as usize]).filter(|pair| pair.is_new) {
        let name = &report.source(pair.copy).file.name;
        let middle = (pair.copy.source, pair.copy.start.midpoint(pair.copy.end));
        let holder = match family.scope {
            Scope::Folder => family.folders.iter().position(|folder| {
                name.strip_prefix(folder.as_str()).is_some_and(|rest| rest.starts_with('/'))
            }),
            _ => Some(family.copies.partition_point(|copy| (copy.source, copy.end) <= middle))
                .filter(|&nth| family.copies.get(nth).is_some_and(|copy| copy.overlap(pair.copy) > 0)),
        };
        holder.into_iter().for_each(|nth| are_new[nth] = true);
    }
    are_new
}

/// `fragments` are in one source.
fn label_all(report: &Report, fragments: &[Fragment]) -> Vec<(Fragment, Label)> {
    let source = report.source(fragments[0]);
    let read = || {
        report
            .scanner
            .tokenizer
            .with_document(source, |document| label_each(source, Some(document), fragments))
    };
    has_names(source).then(read).flatten().unwrap_or_else(|| label_each(source, None, fragments))
}

fn has_names(source: &Source) -> bool {
    source.streams.iter().any(|stream| Outline::supports(stream.format.language))
}

/// Without the source's document, the labels have no names.
pub(crate) fn label_each(
    source: &Source,
    document: Option<&Document>,
    fragments: &[Fragment],
) -> Vec<(Fragment, Label)> {
    let document = document.filter(|_| !fragments.is_empty() && has_names(source));
    let outline =
        document.map(|Document { text, lexed, .. }| Outline::new(text, &lexed.tokens, &lexed.regions));
    let label_one = |&fragment: &Fragment| {
        let names =
            document.zip(outline.as_ref()).map(|(document, outline)| label(document, outline, fragment));
        (fragment, Label { lines: source.line_range(fragment).into_inner(), ..names.unwrap_or_default() })
    };
    fragments.iter().map(label_one).collect()
}

fn label(document: &Document, outline: &Outline, fragment: Fragment) -> Label {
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
    Label {
        definitions: held.take(MAX_DEFINITIONS).map(|definition| definition.name.to_owned()).collect(),
        function: enclosing.map(Definition::qualified_name),
        is_whole_function: enclosing.is_some_and(|definition| {
            definition.kind.is_callable() && mostly_in(place(definition), fragment)
        }),
        ..Label::default()
    }
}
