//! Works out columns, offsets and text, for reported fragments only, by lexing their files again.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::clone::Fragment;
use crate::model::Document;
use crate::report::Report;
use crate::source::Source;

/// An excerpt shows whole lines, but no more than this much of a line beyond the fragment: on a
/// minified line, every clone would otherwise carry the whole file.
const MAX_CONTEXT_BYTES: usize = 500;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Point {
    /// 1-based.
    pub line: u32,
    /// 0-based, in UTF-8 bytes.
    pub column: u32,
    /// 0-based, in UTF-16 units.
    pub utf16_column: u32,
    /// 0-based, in characters.
    pub utf32_column: u32,
    /// The offset in the file's text, in UTF-8 bytes.
    pub position: u32,
}

/// `end` is exclusive. If the file changed during the scan, only the lines are known.
#[derive(Debug, Clone, Default)]
pub struct Location {
    pub start: Point,
    pub end: Point,
    /// The fragment's own bytes, within its excerpt.
    pub inner: Range<usize>,
    excerpt: Range<usize>,
}

impl Location {
    pub fn line_count(&self) -> u32 {
        self.end.line - self.start.line + 1
    }

    /// Whether its columns are known and are those of the file on disk, which a notebook's are not.
    pub fn has_columns(&self, source: &Source) -> bool {
        !self.inner.is_empty() && source.cells.is_empty()
    }
}

#[derive(Debug, Default)]
struct FileLocations {
    /// The excerpts, with what they share stored once.
    excerpts: String,
    fragments: FxHashMap<Fragment, Location>,
}

#[derive(Debug)]
pub struct Locations {
    /// One for each source.
    files: Vec<FileLocations>,
    /// The names of files that changed or vanished after they were scanned.
    pub stale: Vec<String>,
}

impl Locations {
    pub fn new(report: &Report, fragments: impl IntoIterator<Item = Fragment>) -> Self {
        Self::inspecting(report, fragments, |_, _| ()).0
    }

    /// Also gives what `inspect` makes of each source: of its position, and its document if it was read.
    pub(super) fn inspecting<T: Send>(
        report: &Report,
        fragments: impl IntoIterator<Item = Fragment>,
        inspect: impl Fn(usize, Option<&Document>) -> T + Sync,
    ) -> (Self, Vec<T>) {
        let locate = |(index, mut fragments): (usize, Vec<Fragment>)| {
            let source = &report.sources[index];
            fragments.sort_unstable();
            fragments.dedup();
            let read =
                |document: &Document| (locate(source, document, &fragments), inspect(index, Some(document)));
            let is_wanted = !fragments.is_empty();
            match is_wanted.then(|| source.open(read)).flatten() {
                Some(located) => (located, None),
                None => {
                    let located = (lines_only(source, &fragments), inspect(index, None));
                    (located, is_wanted.then(|| source.file.name.clone()))
                }
            }
        };
        let ((files, inspected), stale): ((_, _), Vec<_>) =
            report.by_source(fragments).into_par_iter().enumerate().with_max_len(8).map(locate).unzip();
        (Self { files, stale: stale.into_iter().flatten().collect() }, inspected)
    }

    /// `fragment` must be one of those that were located.
    pub fn of(&self, fragment: Fragment) -> &Location {
        &self.files[fragment.source.index()].fragments[&fragment]
    }

    /// The fragment's lines, without a final newline.
    pub fn excerpt(&self, fragment: Fragment) -> &str {
        &self.files[fragment.source.index()].excerpts[self.of(fragment).excerpt.clone()]
    }
}

fn lines_only(source: &Source, fragments: &[Fragment]) -> FileLocations {
    let locate = |&fragment: &Fragment| {
        let lines = source.line_range(fragment);
        let [start, end] = [lines.start(), lines.end()].map(|&line| Point { line, ..Point::default() });
        (fragment, Location { start, end, ..Location::default() })
    };
    FileLocations { fragments: fragments.iter().map(locate).collect(), ..FileLocations::default() }
}

/// `fragments` are sorted.
fn locate(source: &Source, document: &Document, fragments: &[Fragment]) -> FileLocations {
    let text = document.text.as_str();
    let byte_ranges: Vec<Range<usize>> =
        fragments.iter().map(|fragment| document.bytes_of(fragment.tokens())).collect();
    let mut offsets: Vec<usize> = byte_ranges.iter().flat_map(|bytes| [bytes.start, bytes.end]).collect();
    offsets.sort_unstable();
    let columns = columns_at(text, &offsets);
    let point = |offset: usize, line: u32| {
        let position = document.original_offset(offset) as u32;
        Point { line, position, ..columns[offsets.partition_point(|&other| other < offset)] }
    };

    let mut located = FileLocations::default();
    located.fragments.reserve(fragments.len());
    let mut copied_until = 0;
    for (&fragment, bytes) in fragments.iter().zip(byte_ranges) {
        let lines = source.line_range(fragment);
        let (start, end) = (point(bytes.start, *lines.start()), point(bytes.end, *lines.end()));
        let Range { start: from, end: until } = lines_around(text, bytes.clone());
        if until > copied_until {
            located.excerpts.push_str(&text[from.max(copied_until)..until]);
            copied_until = until;
        }
        let stored_at = located.excerpts.len() - (copied_until - from);
        let (inner, excerpt) = (bytes.start - from..bytes.end - from, stored_at..stored_at + until - from);
        located.fragments.insert(fragment, Location { start, end, inner, excerpt });
    }
    located.excerpts.shrink_to_fit();
    located
}

/// The bytes of the excerpt that shows `bytes`.
pub fn lines_around(text: &str, bytes: Range<usize>) -> Range<usize> {
    let head = &text[text.ceil_char_boundary(bytes.start.saturating_sub(MAX_CONTEXT_BYTES))..bytes.start];
    let tail = &text[bytes.end..text.floor_char_boundary(bytes.end + MAX_CONTEXT_BYTES)];
    let before = head.rfind('\n').map_or(head.len(), |newline| head.len() - newline - 1);
    bytes.start - before..bytes.end + tail.find('\n').unwrap_or(tail.len())
}

/// The columns of sorted offsets, in one pass however long the lines are.
fn columns_at(text: &str, offsets: &[usize]) -> Vec<Point> {
    let (mut previous, mut point) = (0, Point::default());
    let advance = |&offset: &usize| {
        let mut passed = &text[std::mem::replace(&mut previous, offset)..offset];
        if let Some(newline) = memchr::memrchr(b'\n', passed.as_bytes()) {
            (passed, point) = (&passed[newline + 1..], Point::default());
        }
        point.column += passed.len() as u32;
        point.utf16_column +=
            if passed.is_ascii() { passed.len() } else { passed.encode_utf16().count() } as u32;
        point.utf32_column += passed.chars().count() as u32;
        point
    };
    offsets.iter().map(advance).collect()
}
