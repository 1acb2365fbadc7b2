//! What comes before a definition's name: modifiers, attributes and the doc comment.

use std::ops::Range;

use crate::languages::Definitions;
use crate::lex::{Token, TokenKind};
use crate::model::code::{Code, LOOKAHEAD};

/// The first token of the statement that holds `anchor`, looking no further back than its line.
pub(super) fn statement_start(code: &Code, anchor: usize) -> usize {
    let mut at = anchor;
    let mut open_angles = 0;
    for _ in 0..LOOKAHEAD {
        if code.starts_line(at) || code.parent(at) == Some(at - 1) {
            break;
        }
        match code.word_before(at) {
            ";" | "}" => break,
            "," if open_angles == 0 => break,
            closers @ (">" | ">>" | ">>>") => open_angles += closers.len(),
            "<" => open_angles = open_angles.saturating_sub(1),
            _ => {}
        }
        at = code.group_start(at - 1);
    }
    at
}

/// The same for a brace or an operator, which may start the statement's second line.
pub(super) fn wrapped_statement_start(code: &Code, at: usize) -> usize {
    statement_start(code, if code.starts_line(at) { code.group_start(at.saturating_sub(1)) } else { at })
}

/// The start of the decorators or attributes on the lines above `head`.
pub(super) fn attributes_start(code: &Code, rules: &Definitions, head: usize) -> usize {
    let mut start = head;
    for _ in 0..LOOKAHEAD {
        if start == 0 || code.parent(start) == Some(start - 1) || code.word_before(start) == ";" {
            break;
        }
        let above = line_start(code, start - 1);
        if !is_attribute(code, rules, above)
            || code.indent(above) != code.indent(head)
            || annotates_its_line(code, above..start)
        {
            break;
        }
        start = above;
    }
    start
}

/// `@Volatile var done = false` is a declaration of its own.
fn annotates_its_line(code: &Code, line: Range<usize>) -> bool {
    let is_plain_name = |at: usize| code.is_name(at) && !code.word(at).starts_with('@');
    let mut rest = code.level(line.start + 1).take_while(|&at| at < line.end);
    code.word(line.start).starts_with('@')
        && rest.any(|at| is_plain_name(at) && (code.is_name(at - 1) || code.word_before(at) == ")"))
}

pub(super) fn is_attribute(code: &Code, rules: &Definitions, at: usize) -> bool {
    let word = code.word(at);
    // A lexer may or may not join a sigil to the name after it.
    let starts = |mark: &&str| word == *mark || (mark.len() == 1 && word.starts_with(mark));
    rules.attributes.iter().any(starts) && code.word(at + 1) != "!"
}

/// The first token of the line that ends at `last`, taking a bracket group as part of one line.
pub(super) fn line_start(code: &Code, last: usize) -> usize {
    let mut at = code.group_start(last);
    for _ in 0..LOOKAHEAD {
        if code.starts_line(at) || code.parent(at) == Some(at - 1) {
            break;
        }
        at = code.group_start(at - 1);
    }
    at
}

/// The docstring at the token `body`, or else the run of comment lines that ends just above the token `first`.
pub(super) fn doc(
    text: &str,
    tokens: &[Token],
    rules: &Definitions,
    first: usize,
    body: usize,
) -> Option<Range<usize>> {
    let is_comment = |token: &&Token| token.kind == TokenKind::Comment;
    if rules.docstrings {
        let mut comments = tokens.iter().skip(body + 1).take_while(is_comment);
        if let Some(string) = comments.find(|comment| !comment.text(text).starts_with('#')) {
            return Some(string.start as usize..string.end as usize);
        }
    }
    let line_breaks_before =
        |at: usize| text[tokens[at - 1].end as usize..tokens[at].start as usize].matches('\n').count();
    let belongs = |&at: &usize| {
        is_comment(&&tokens[at])
            && line_breaks_before(at + 1) <= 1
            && (at == 0 || line_breaks_before(at) > 0)
            // A docstring above belongs to the module or class that it opens.
            && (!rules.docstrings || tokens[at].text(text).starts_with('#'))
    };
    let top = (0..first).rev().take_while(belongs).last()?;
    Some(tokens[top].start as usize..tokens[first - 1].end as usize)
}
