//! Tidies the ends of a copy. A match runs on by chance into the lines around a block: the last bracket
//! of the function before, the `def` of the next.

use std::sync::LazyLock;

use crate::clone::Fragment;
use crate::model::Vocabulary;
use crate::source::Source;

/// Each end loses at most one token in this many.
const MOST_TRIMMED: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stray {
    Closing,
    Annotation,
}

static STRAYS: LazyLock<Vocabulary<Stray>> =
    LazyLock::new(|| Vocabulary::new([(Stray::Closing, ") ] } ; , end"), (Stray::Annotation, "@")]));

/// Leaves off the lines that a copy holds half of at most, that only close earlier code, or that
/// annotate later code. It keeps the minimum of lines. Returns the copy and its number of lines.
pub fn trim(source: &Source, whole: Fragment) -> (Fragment, u32) {
    let first_token = |line: u32| source.lines.first_token_from(line).unwrap_or(source.symbols.len() as u32);
    let tokens_of = |line: u32| Fragment { start: first_token(line), end: first_token(line + 1), ..whole };
    let is_grazed = |line: Fragment| 2 * line.overlap(whole) <= line.token_count();
    let has = |stray: Stray, token: u32| STRAYS.get(source.symbols[token as usize]) == Some(stray);
    let has_code = |&line: &u32| tokens_of(line).token_count() > 0;
    let allowance = whole.token_count() / MOST_TRIMMED;
    let stream = source.stream_at(whole.start);
    let fits = |first: u32, last: u32| last - first + 1 >= stream.minimums.lines;

    let (mut first, mut last) =
        (source.lines.start_line(whole.start), source.lines.start_line(whole.end - 1));
    let mut copy = whole;
    while let Some(next) = (first + 1..=last).find(has_code) {
        let line = tokens_of(first);
        let only_closes = || (copy.start..line.end).all(|token| has(Stray::Closing, token));
        if line.end > whole.start + allowance || !fits(next, last) || !(is_grazed(line) || only_closes()) {
            break;
        }
        (first, copy.start) = (next, line.end);
    }
    while let Some(previous) = (first..last).rfind(has_code) {
        let line = tokens_of(last);
        let annotates = || stream.format.language.annotations && has(Stray::Annotation, line.start);
        if line.start + allowance < whole.end || !fits(first, previous) || !(is_grazed(line) || annotates()) {
            break;
        }
        (last, copy.end) = (previous, line.start);
    }
    (copy, source.lines.end_line(copy.end - 1) - first + 1)
}
