//! The data of the HTML report, as `<script>` elements of one JSON value a line.
//!
//! The page parses `files` and `families` when it opens, and a line of `code` only when it shows that family.

mod text;

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use self::text::Text;
use super::Located;
use super::family::Describer;
use super::text::{ITEMS_PER_TASK, write_joined_by};
use crate::analyse::align::GUIDING_COPIES;
use crate::analyse::details::ExcerptTokens;
use crate::analyse::families::Family;
use crate::analyse::file_figures;
use crate::analyse::locate::Locations;
use crate::clone::Fragment;
use crate::report::blame::Blame;

/// The page holds this much code, for the best families, which keeps it quick to open (benches/html_report.py).
const MAX_CODE_BYTES: usize = 24 << 20;
/// These also bound the work of comparing two copies in the browser.
const MAX_COPY_LINES: usize = 1000;
const MAX_COPY_BYTES: usize = 64 << 10;
/// How many different texts a family shows: more for the best ones, which are those that get read.
const BEST_FAMILIES: usize = 200;
const MAX_TEXTS_OF_BEST: usize = 20;
const _: () = assert!(MAX_TEXTS_OF_BEST <= GUIDING_COPIES); // so that any two of them are lined up
const MAX_TEXTS: usize = 4;

/// A family's code can be hundreds of kilobytes, so fewer than usual are held at a time.
const CODES_PER_TASK: usize = 4;

/// The code that one family shows. Copies with the same text share it.
struct Selection<'a> {
    family: &'a Family,
    texts: Vec<Fragment>,
    /// For each copy, a position in `texts`.
    copies: Vec<Option<usize>>,
    bytes: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Code<'a> {
    texts: Vec<Text<'a>>,
    indentation_counts: bool,
    copies: &'a [Option<usize>],
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<Vec<Option<&'a Blame>>>,
}

pub fn write_data(
    report: &Located,
    families: &[Family],
    describer: Describer,
    tokens: &ExcerptTokens,
    min_copies: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let families = families.iter().filter(|family| family.copies.len() >= min_copies);
    let selections = select(report, &families.collect::<Vec<_>>());
    let files = file_figures::of_files(report, false);
    write_script("files", &files, ITEMS_PER_TASK, out, |file| {
        (file.path, file.lines, file.duplicated_lines)
    })?;
    write_script("families", &selections, ITEMS_PER_TASK, out, |selection| {
        describer.describe(selection.family)
    })?;
    write_script("code", &selections, CODES_PER_TASK, out, |Selection { family, texts, copies, .. }| {
        let shown: Vec<_> = texts.iter().map(|&copy| (copy, shown_text(report.locations, copy))).collect();
        let passage = |&(copy, (text, _))| tokens.passage(copy, text, report.stream(copy).format.language);
        let passages: Vec<_> = shown.iter().map(passage).collect();
        Code {
            indentation_counts: passages.iter().any(|passage| passage.indentation_counts),
            texts: text::texts(passages, shown.iter().map(|&(_, (_, is_cut))| is_cut)),
            copies,
            blame: report.blame.map(|_| family.copies.iter().map(|&copy| report.blame_of(copy)).collect()),
        }
    })
}

fn write_script<'a, T: Sync, S: Serialize>(
    id: &str,
    items: &'a [T],
    per_task: usize,
    out: &mut dyn Write,
    to_value: impl Fn(&'a T) -> S + Sync,
) -> io::Result<()> {
    write!(out, r#"<script type="application/jsonl" id="{id}-data">"#)?;
    write_joined_by(per_task, items, "\n", out, |item, text| {
        let start = text.len();
        serde_json::to_writer(&mut *text, &to_value(item))?;
        escape_tags(text, start);
        Ok(())
    })?;
    writeln!(out, "</script>")
}

/// Escapes each `<` in the JSON from `start` on, so that nothing in it can end the element or open a comment.
fn escape_tags(json: &mut Vec<u8>, start: usize) {
    let Some(first) = memchr::memchr(b'<', &json[start..]) else { return };
    let rest = json.split_off(start + first);
    let mut copied = 0;
    for at in memchr::memchr_iter(b'<', &rest) {
        json.extend(&rest[copied..at]);
        json.extend(br"\u003c");
        copied = at + 1;
    }
    json.extend(&rest[copied..]);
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
        let text = locations.excerpt(copy);
        copies[nth] = contents.iter().position(|known| *known == text);
        if copies[nth].is_none() && texts.len() < most && !text.is_empty() {
            copies[nth] = Some(texts.len());
            bytes += text.len().min(MAX_COPY_BYTES);
            texts.push(copy);
            contents.push(text);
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

/// A copy's excerpt, and whether only its start is shown.
fn shown_text(locations: &Locations, copy: Fragment) -> (&str, bool) {
    let whole = locations.excerpt(copy);
    let text = &whole[..whole.floor_char_boundary(MAX_COPY_BYTES)];
    let is_long = locations.of(copy).line_count() as usize > MAX_COPY_LINES;
    let last_newline =
        is_long.then(|| memchr::memchr_iter(b'\n', text.as_bytes()).nth(MAX_COPY_LINES - 1)).flatten();
    let text = &text[..last_newline.unwrap_or(text.len())];
    (text, text.len() < whole.len())
}
