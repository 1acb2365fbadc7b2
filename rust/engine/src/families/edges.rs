//! Tidies the ends of a copy. A match runs on by chance into the lines around a block: the last bracket
//! of the function before, the `def` of the next.

use std::sync::LazyLock;

use crate::clone::Fragment;
use crate::source::{Source, Vocabulary};

/// Each end loses at most one token in this many.
const MOST_TRIMMED: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Closing,
    Annotation,
}

static MARKS: LazyLock<Vocabulary<Mark>> =
    LazyLock::new(|| Vocabulary::new(&[(Mark::Closing, ") ] } ; , end"), (Mark::Annotation, "@")]));

/// Leaves off the lines that a copy holds half of at most, that only close earlier code, or that
/// annotate later code.
pub fn trim(source: &Source, whole: Fragment) -> Fragment {
    let line_of = |token: u32| {
        let start = source.lines.line_starts_until(token).next().unwrap_or(0);
        let end = source.lines.line_starts_after(token).next().unwrap_or(source.symbols.len() as u32);
        Fragment { start, end, ..whole }
    };
    let is_grazed = |line: Fragment| 2 * line.overlap(whole) <= line.token_count();
    let has = |mark: Mark, token: u32| MARKS.get(source.symbols[token as usize]) == Some(mark);
    let allowance = whole.token_count() / MOST_TRIMMED;
    let has_annotations = source.stream_at(whole.start).format.language.annotations;
    let mut copy = whole;
    loop {
        let line = line_of(copy.start);
        let only_closes = || (copy.start..line.end).all(|token| has(Mark::Closing, token));
        if line.end > whole.start + allowance || !(is_grazed(line) || only_closes()) {
            break;
        }
        copy.start = line.end;
    }
    loop {
        let line = line_of(copy.end - 1);
        let annotates = has_annotations && has(Mark::Annotation, line.start);
        if line.start + allowance < whole.end || !(is_grazed(line) || annotates) {
            return copy;
        }
        copy.end = line.start;
    }
}
