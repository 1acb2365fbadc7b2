//! The data of the HTML report, as `<script>` elements of one JSON value a line.
//!
//! The page parses `files` and `families` when it opens, and a line of `code` only when it shows that family.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::Located;
use super::family::Describer;
use super::text::write_joined;
use crate::analyse::families::Family;
use crate::analyse::locate::Locations;
use crate::clone::Fragment;
use crate::lex::TokenKind;
use crate::report::blame::Blame;
use crate::report::statistics::Union;

/// The page holds this much code, for the best families, which keeps it quick to open (benches/html_report.py).
const MAX_CODE_BYTES: usize = 24 << 20;
/// These also bound the work of comparing two copies in the browser.
const MAX_COPY_LINES: usize = 1000;
const MAX_COPY_BYTES: usize = 64 << 10;
/// How many different texts a family shows: more for the best ones, which are those that get read.
const BEST_FAMILIES: usize = 200;
const MAX_TEXTS_OF_BEST: usize = 20;
const MAX_TEXTS: usize = 4;

/// The code that one family shows. Copies with the same text share it.
struct Selection<'a> {
    family: &'a Family,
    texts: Vec<Fragment>,
    /// For each copy, a position in `texts`.
    copies: Vec<Option<usize>>,
    bytes: usize,
}

#[derive(Serialize)]
struct Code<'a> {
    texts: Vec<Text<'a>>,
    copies: &'a [Option<usize>],
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<Vec<Option<&'a Blame>>>,
}

#[derive(Serialize)]
struct Text<'a> {
    text: &'a str,
    /// Runs that add up to the text, each as its UTF-16 length times eight plus its [`Style`].
    runs: Vec<usize>,
    cut: bool,
}

/// The page has the same list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Code,
    Comment,
    String,
    Prose,
    /// On the first or last line, and not part of the copy.
    Outside,
}

pub fn write_data(
    report: &Located,
    families: &[Family],
    describer: Describer,
    min_copies: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let families = families.iter().filter(|family| family.copies.len() >= min_copies);
    let selections = select(report, &families.collect::<Vec<_>>());
    write_script("files", &files(report), out, |file| file)?;
    write_script("keywords", &keywords(report, &selections), out, |entry| entry)?;
    write_script("families", &selections, out, |selection| describer.describe(selection.family))?;
    write_script("code", &selections, out, |Selection { family, texts, copies, .. }| Code {
        texts: texts.iter().map(|&copy| text(report.locations, copy)).collect(),
        copies,
        blame: report.blame.map(|_| family.copies.iter().map(|&copy| report.blame_of(copy)).collect()),
    })
}

fn write_script<'a, T: Sync, S: Serialize>(
    id: &str,
    items: &'a [T],
    out: &mut dyn Write,
    to_value: impl Fn(&'a T) -> S + Sync,
) -> io::Result<()> {
    write!(out, r#"<script type="application/jsonl" id="{id}-data">"#)?;
    write_joined(items, "\n", out, |item, text| Ok(serde_json::to_writer(NoTags(text), &to_value(item))?))?;
    writeln!(out, "</script>")
}

/// Takes JSON and escapes each `<`, so that nothing in it can end the element or open a comment.
struct NoTags<'a>(&'a mut Vec<u8>);

impl Write for NoTags<'_> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        let mut rest = json;
        while let Some(at) = memchr::memchr(b'<', rest) {
            self.0.extend(&rest[..at]);
            self.0.extend(br"\u003c");
            rest = &rest[at + 1..];
        }
        self.0.extend(rest);
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The name of each file, its lines, and how many of them are in a copy or an original.
fn files<'a>(report: &'a Located) -> Vec<(&'a str, u32, u64)> {
    let sides = report.by_source(report.sides());
    let counted = report
        .sources
        .iter()
        .zip(sides)
        .filter(|(source, sides)| source.is_large_enough() || !sides.is_empty());
    let rows = counted.map(|(source, mut sides)| {
        sides.sort_unstable();
        let mut union = Union::default();
        let lines = sides.into_iter().map(|side| source.line_range(side));
        let shared = lines.map(|lines| union.add(*lines.start()..lines.end() + 1)).sum();
        (source.file.name.as_str(), source.code_lines, shared)
    });
    rows.collect()
}

/// The reserved words of each format, and whether their case matters.
fn keywords<'a>(report: &'a Located, selections: &[Selection]) -> Vec<(&'a str, (&'static str, bool))> {
    let formats = selections.iter().map(|selection| &report.stream(selection.family.copies[0]).format);
    let rows = formats
        .map(|format| (&*format.name, (format.language.keywords, format.language.keywords_ignore_case)));
    rows.collect::<BTreeMap<_, _>>().into_iter().collect()
}

fn select<'a>(report: &Located, families: &[&'a Family]) -> Vec<Selection<'a>> {
    let most = |rank| if rank < BEST_FAMILIES { MAX_TEXTS_OF_BEST } else { MAX_TEXTS };
    let ranked = families.par_iter().enumerate();
    let mut selections: Vec<_> =
        ranked.map(|(rank, family)| select_texts(report, family, most(rank))).collect();
    let mut bytes = 0;
    for selection in &mut selections {
        bytes += selection.bytes;
        if bytes > MAX_CODE_BYTES {
            selection.texts.clear();
            selection.copies.fill(None);
        }
    }
    selections
}

fn select_texts<'a>(report: &Located, family: &'a Family, most: usize) -> Selection<'a> {
    let locations = report.locations;
    let (mut texts, mut copies, mut bytes) = (Vec::new(), vec![None; family.copies.len()], 0);
    let mut contents = Vec::new();
    for nth in by_interest(report, family) {
        let copy = family.copies[nth];
        let content @ (_, text) = (&locations.of(copy).inner, locations.excerpt(copy));
        copies[nth] = contents.iter().position(|known| *known == content);
        if copies[nth].is_none() && texts.len() < most && !text.is_empty() {
            copies[nth] = Some(texts.len());
            bytes += text.len().min(MAX_COPY_BYTES);
            texts.push(copy);
            contents.push(content);
        }
    }
    Selection { family, texts, copies, bytes }
}

/// The positions of a family's copies: an old one to compare with, the new ones, then the rest.
fn by_interest(report: &Located, family: &Family) -> Vec<usize> {
    let are_new = family.new_copies(report);
    let first_old = are_new.iter().position(|is_new| !is_new);
    let mut order: Vec<usize> = (0..are_new.len()).collect();
    order.sort_by_key(|&nth| (Some(nth) != first_old, !are_new[nth]));
    order
}

fn text(locations: &Locations, copy: Fragment) -> Text<'_> {
    let whole = locations.excerpt(copy);
    let text = &whole[..whole.floor_char_boundary(MAX_COPY_BYTES)];
    let is_long = locations.of(copy).line_count() as usize > MAX_COPY_LINES;
    let last_newline =
        is_long.then(|| memchr::memchr_iter(b'\n', text.as_bytes()).nth(MAX_COPY_LINES - 1)).flatten();
    let text = &text[..last_newline.unwrap_or(text.len())];

    let inner = &locations.of(copy).inner;
    let mut runs = Runs { text, is_ascii: text.is_ascii(), done: 0, runs: Vec::new() };
    runs.extend_to(inner.start, Style::Outside);
    for token in
        locations.literals(copy).take_while(|token| (token.start as usize) < inner.end.min(text.len()))
    {
        let style = match token.kind {
            TokenKind::Comment => Style::Comment,
            TokenKind::String => Style::String,
            _ => Style::Prose,
        };
        runs.extend_to(token.start as usize, Style::Code);
        runs.extend_to(token.end as usize, style);
    }
    runs.extend_to(inner.end, Style::Code);
    runs.extend_to(text.len(), Style::Outside);
    Text { text, runs: runs.runs, cut: text.len() < whole.len() }
}

struct Runs<'a> {
    text: &'a str,
    is_ascii: bool,
    /// The bytes that `runs` cover.
    done: usize,
    runs: Vec<usize>,
}

impl Runs<'_> {
    fn extend_to(&mut self, end: usize, style: Style) {
        let end = end.min(self.text.len());
        if end > self.done {
            let part = &self.text[self.done..end];
            let length = if self.is_ascii { part.len() } else { part.encode_utf16().count() };
            self.runs.push(length * 8 + style as usize);
            self.done = end;
        }
    }
}
