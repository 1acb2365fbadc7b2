//! A file's statements, from its tokens alone: a flat list that holds every token but the comments.
//!
//! `items.map(item => { show(item); });` is three statements, however it is wrapped: the header
//! `items.map(item => {`, then `show(item);` one level deeper, and the closer `});`. A literal in brackets
//! stays in one piece, and `} else {` is a closer and then a header.

use std::ops::Range;

use super::code::Code;
use crate::languages::Language;
use crate::lex::Region;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    /// Never empty.
    pub tokens: Range<usize>,
    /// How many blocks are around it. A header and its closer are outside their own block.
    pub depth: u16,
    /// It is the header of a block.
    pub opens: bool,
    /// It starts by closing a block. It may open the next one, as `}, function () {` does.
    pub closes: bool,
}

impl Statement {
    /// Those of sorted `statements` that have any of these tokens.
    pub fn touching(statements: &[Self], tokens: Range<usize>) -> &[Self] {
        let rest = &statements[statements.partition_point(|found| found.tokens.end <= tokens.start)..];
        &rest[..rest.partition_point(|found| found.tokens.start < tokens.end && !tokens.is_empty())]
    }
}

/// The statements of a region, with their tokens counted among all of the file's, comments included.
pub(super) fn of_region(region: &Region, code: &Code) -> impl Iterator<Item = Statement> {
    split(code, region.language).into_iter().map(|statement| {
        let Range { start, end } = code.origin(statement.tokens);
        Statement { tokens: region.tokens.start + start..region.tokens.start + end, ..statement }
    })
}

/// The statements of `code`, with their tokens as its positions.
pub fn split(code: &Code, language: &Language) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    // The braces of the open blocks, and the indentation of the lines around this one.
    let (mut blocks, mut indents) = (Vec::new(), Vec::new());
    let mut start = 0;
    while start < code.end() {
        while blocks.pop_if(|&mut brace| code.after(brace) <= start).is_some() {}
        let closes_brace =
            code.closes(start) && blocks.pop_if(|brace| *brace == code.group_start(start)).is_some();
        if code.starts_line(start) {
            while indents.pop_if(|outer| *outer >= code.indent(start)).is_some() {}
            indents.push(code.indent(start));
        }
        let depth = if language.has_brace_blocks() { blocks.len() } else { indents.len().saturating_sub(1) };
        let depth = depth.try_into().unwrap_or(u16::MAX);

        let (end, opens) = end_of(code, language, start, blocks.last().copied(), closes_brace);
        blocks.extend(opens.then_some(end - 1));
        let mut closes = closes_brace;
        if let Some(previous) = statements.last_mut() {
            previous.opens |= depth > previous.depth;
            closes |= depth < previous.depth && matches!(code.word(start), "end" | "fi" | "done" | "esac");
        }
        statements.push(Statement { tokens: start..end, depth, opens, closes });
        start = end;
    }
    statements
}

/// Where the statement at `start` ends, and whether that is after the brace of a new block.
fn end_of(
    code: &Code,
    language: &Language,
    start: usize,
    block: Option<usize>,
    is_closer: bool,
) -> (usize, bool) {
    // Without braces, a block can lie in parentheses, as the body of `each(list, function(item)` does.
    let breaks_in_brackets = !language.has_brace_blocks() && !language.indentation_counts;
    let block_end = block.map_or(code.end(), |brace| code.after(brace) - 1);
    for next in start + 1..=code.end() {
        let is_after_semicolon = code.is_sign(next - 1, b';');
        if code.is_sign(next - 1, b'{') && !language.indentation_counts && is_block(code, language, next - 1)
        {
            return (next, true);
        }
        let is_in_block = || code.parent(next) == block;
        let ends = if next > block_end || next == block_end && code.closes(next) {
            true
        } else if code.starts_line(next) {
            (is_in_block() || breaks_in_brackets)
                && (is_after_semicolon || ends_with_line(code, language, start, next))
        } else if is_after_semicolon {
            is_in_block() && !has_bare_clauses(code, start)
        } else {
            is_closer && next == start + 1 && code.is_name(next) && is_in_block()
        };
        if ends {
            return (next, false);
        }
    }
    (code.end(), false)
}

/// Whether semicolons may part the clauses of this header, as in `for i := 0; i < n; i++ {` and `if a; then`.
fn has_bare_clauses(code: &Code, start: usize) -> bool {
    let keyword = start + usize::from(code.word(start) == "else");
    matches!(code.word(keyword), "if" | "elif" | "for" | "while" | "switch") && code.word(keyword + 1) != "("
}

/// Whether the statement at `start` is over when a line starts at `next`.
fn ends_with_line(code: &Code, language: &Language, start: usize, next: usize) -> bool {
    let last = code.word_before(next);
    if language.indentation_counts || language.syntax.prose || code.word(start).starts_with('#') {
        return last != "\\";
    }
    let is_unfinished =
        expects_value(last) && last != "return" || matches!(last, "." | "+" | "-" | "=>" | "\\");
    let carries_on = code.closes(next)
        || matches!(
            code.word(next),
            "." | "?." | "&." | "|>" | "&&" | "||" | "?" | ":" | "=" | "+" | "," | "{"
        );
    let is_wrapped = language.has_brace_blocks() && last != ":" && !code.dedents(next, start);
    !(is_unfinished || carries_on || is_wrapped)
}

fn expects_value(word: &str) -> bool {
    matches!(word, "(" | "[" | "{" | "," | "=" | ":=" | "+=" | "&&" | "||" | "??" | "return")
}

/// Whether a brace holds statements, and not a literal, a pattern or a list of names.
fn is_block(code: &Code, language: &Language, brace: usize) -> bool {
    let (first, after, before) = (brace + 1, code.after(brace), code.word_before(brace));
    let looks_like_value = expects_value(before)
        || matches!(before, ":" | "?")
        || code.touches_previous(brace) && before != ")"
        || matches!(code.word(first + 1), "," | ":")
        || code.word_before(after - 1) == ","
        || matches!(code.word(after), "=" | "from");
    let parts_statements = |at: usize| {
        code.is_sign(at, b';')
            || at > first && code.starts_line(at) && ends_with_line(code, language, first, at)
    };
    after > first && !code.closes(first) && (!looks_like_value || code.level(first).any(parts_statements))
}
