//! Keeps a half-typed string or comment from swallowing the code below it.
//!
//! An opener without a closer ends with its line, unless a later string or comment lends it a closer. Then
//! the code in between vanishes, and with paired quotes the rest of the file turns inside out. Such an
//! opener is among the strings and comments that the file did not have before, and blanking it leaves less
//! unclosed than there was, or only strings that the file had.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::languages::Language;
use crate::lex::{self, Lexed, TokenKind};
use crate::model::Document;

/// Each suspect costs one more pass of the lexer.
const MAX_SUSPECTS: usize = 8;
const HOLE: &str = "${";

/// `text` with its half-typed opener and the rest of that line blanked, if it has one. Positions stay the same.
pub fn mend(
    language: &'static Language,
    text: &str,
    before: impl FnOnce() -> Option<Document>,
) -> Option<String> {
    let delimiters = Delimiters::of(language, text);
    if delimiters.far_reaching.is_empty() {
        return None;
    }
    let before = before().unwrap_or_default();
    let known: FxHashSet<&str> = delimited(&before.text, &before.lexed).map(|(_, token)| token).collect();
    let harm = |delimiters: &Delimiters, text: &str| {
        (delimiters.unclosed, delimiters.suspects(text, &known).map(|bytes| bytes.len()).sum::<usize>())
    };
    let (unclosed, swallowed) = harm(&delimiters, text);
    let mended = delimiters.suspects(text, &known).take(MAX_SUSPECTS).filter_map(|bytes| {
        let blanked = blank_line(text, bytes.start);
        let left = harm(&Delimiters::of(language, &blanked), &blanked);
        // A quote in a later comment can turn the file right side out again, and leave nothing unclosed.
        // Blanking a string that has its own closing quote would make that quote open another.
        let is_whole_again = left == (unclosed, 0) && is_between_quotes(&text[bytes.clone()]);
        (is_whole_again || left.0 < unclosed && left.1 < swallowed).then_some((left, blanked))
    });
    mended.min_by_key(|(left, _)| *left).map(|(_, text)| text)
}

struct Delimiters {
    unclosed: usize,
    /// The strings and comments that reach past their line, or open a hole that may.
    far_reaching: Vec<Range<usize>>,
}

impl Delimiters {
    fn of(language: &'static Language, text: &str) -> Self {
        let mut lexed = Lexed::default();
        lex::lex_file(language, text, &mut lexed);
        let mut delimiters = Self { unclosed: 0, far_reaching: Vec::new() };
        for (bytes, token) in delimited(text, &lexed) {
            delimiters.unclosed += usize::from(is_unclosed(token));
            if token.contains('\n') || token.ends_with(HOLE) {
                delimiters.far_reaching.push(bytes);
            }
        }
        delimiters
    }

    fn suspects(&self, text: &str, known: &FxHashSet<&str>) -> impl Iterator<Item = &Range<usize>> {
        self.far_reaching.iter().filter(|&bytes| !known.contains(&text[bytes.clone()]))
    }
}

fn delimited<'a>(text: &'a str, lexed: &Lexed) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    let tokens =
        lexed.tokens.iter().filter(|token| matches!(token.kind, TokenKind::String | TokenKind::Comment));
    tokens.map(|token| (token.start as usize..token.end as usize, token.text(text)))
}

/// Judged from the text alone. A wrong guess about an odd literal is the same with and without a suspect.
fn is_unclosed(token: &str) -> bool {
    let quoted = without_prefix(token);
    if let Some(piece) = quoted.strip_prefix(['`', '}']) {
        return !(piece.ends_with('`') || piece.ends_with(HOLE));
    }
    if let Some(quote) = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| quoted.starts_with(quote)) {
        return !quoted[quote.len()..].ends_with(quote);
    }
    // A block comment that took the closer of another holds both openers.
    let count = |mark: Option<&str>| mark.map_or(0, |mark| token.matches(mark).count());
    token.contains('\n') && count(token.get(..2)) > count(token.get(token.len().saturating_sub(2)..))
}

fn is_between_quotes(token: &str) -> bool {
    let quoted = without_prefix(token);
    ['"', '\'', '`'].into_iter().any(|quote| quoted.starts_with(quote) && quoted.ends_with(quote))
}

fn without_prefix(token: &str) -> &str {
    token.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '@' || c == '$')
}

fn blank_line(text: &str, from: usize) -> String {
    let until = text[from..].find('\n').map_or(text.len(), |length| from + length);
    [&text[..from], &" ".repeat(until - from), &text[until..]].concat()
}
