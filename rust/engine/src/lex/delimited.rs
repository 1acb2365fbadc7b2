//! Finds where strings, comments and bracketed code end.
//!
//! Each search starts after the opener. It returns the position after the closer, or else how far it read.

use memchr::{memchr2, memchr3};

use super::bytes::*;
use crate::languages::syntax::{Escape, Quote};

pub(super) type EndOrReach = Result<usize, usize>;

/// The position after the escape at `at` and what it escapes, counting CRLF as one character.
fn skip_escape(bytes: &[u8], at: usize) -> usize {
    (at + 2 + usize::from(has(bytes, at + 1, "\r\n"))).min(bytes.len())
}

pub(super) fn quoted_end(bytes: &[u8], mut at: usize, quote: &Quote) -> EndOrReach {
    let closer = quote.close.as_bytes()[0];
    let escape = if let Escape::With(escape) = quote.escape { escape } else { closer };
    let line_break = if quote.multiline { closer } else { b'\n' };
    loop {
        at += memchr3(closer, escape, line_break, &bytes[at..]).ok_or(bytes.len())?;
        if has(bytes, at, quote.close) {
            at += quote.close.len();
            if !(quote.escape == Escape::Doubled && has(bytes, at, quote.close)) {
                return Ok(after_surplus_quotes(bytes, at, quote));
            }
            at += quote.close.len();
        } else if bytes[at] == closer {
            at += 1;
        } else if bytes[at] == escape {
            at = skip_escape(bytes, at);
        } else {
            return Err(at);
        }
    }
}

/// A raw string in triple quotes may end in a quote of its own: `"""say "hi""""`.
fn after_surplus_quotes(bytes: &[u8], end: usize, quote: &Quote) -> usize {
    if quote.escape == Escape::None && quote.close == "\"\"\"" {
        skip_while(bytes, end, |byte| byte == b'"')
    } else {
        end
    }
}

/// The end of a string whose holes may hold further strings. Those have holes if they have a prefix, or
/// with `nested_holes`.
pub(super) fn interpolated_end(bytes: &[u8], mut at: usize, quote: &Quote, nested_holes: bool) -> EndOrReach {
    // For each open hole: its bracket, and how many of them are open. Strings and holes alternate.
    let mut holes: Vec<(u8, usize)> = Vec::new();
    let mut in_string = true;
    while let Some(&byte) = bytes.get(at) {
        if !in_string {
            let (bracket, depth) = holes.last_mut().expect("code lies in a hole");
            let has_holes = || nested_holes || is_word(bytes[at - 1]) || b"$@".contains(&bytes[at - 1]);
            if has(bytes, at, quote.close) && has_holes() {
                in_string = true;
                at += quote.close.len();
                continue;
            }
            *depth = *depth + usize::from(byte == *bracket) - usize::from(byte == closing(*bracket));
            if *depth == 0 {
                holes.pop();
                in_string = true;
            } else if byte == b'\n' && !quote.multiline {
                return Err(at);
            }
            at = skip_code(bytes, at);
        } else if let Some(hole) = quote.holes.iter().find(|hole| has(bytes, at, hole)) {
            at += hole.len();
            if *hole == "{" && peek(bytes, at) == b'{' {
                at += 1;
            } else {
                holes.push((if hole.contains('(') { b'(' } else { b'{' }, 1));
                in_string = false;
            }
        } else if has(bytes, at, quote.close) {
            at += quote.close.len();
            if quote.escape == Escape::Doubled && has(bytes, at, quote.close) {
                at += quote.close.len();
            } else if holes.is_empty() {
                return Ok(after_surplus_quotes(bytes, at, quote));
            } else {
                in_string = false;
            }
        } else if quote.escape == Escape::With(byte) {
            at = skip_escape(bytes, at);
        } else if byte == b'\n' && !quote.multiline {
            return Err(at);
        } else {
            at += 1;
        }
    }
    Err(bytes.len())
}

/// Steps over one byte of code, or over an escape or a short string, whose brackets do not count.
fn skip_code(bytes: &[u8], at: usize) -> usize {
    const SHORT: usize = 200;
    let close = match bytes[at] {
        b'\\' => return skip_escape(bytes, at),
        b'"' => "\"",
        b'\'' if !is_word(bytes[at - 1]) => "'",
        _ => return at + 1,
    };
    let quote = Quote { close, escape: Escape::With(b'\\'), multiline: false, holes: &[] };
    quoted_end(&bytes[..bytes.len().min(at + SHORT)], at + 1, &quote).unwrap_or(at + 1)
}

/// The end of code in braces.
pub(super) fn braced_end(bytes: &[u8], mut at: usize) -> EndOrReach {
    let mut depth = 1;
    while let Some(&byte) = bytes.get(at) {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        if depth == 0 {
            return Ok(at + 1);
        }
        at = skip_code(bytes, at);
    }
    Err(bytes.len())
}

pub(super) fn nested_end(bytes: &[u8], mut at: usize, open: &str, close: &str) -> EndOrReach {
    let mut depth = 1_usize;
    while depth > 0 {
        at += memchr2(open.as_bytes()[0], close.as_bytes()[0], &bytes[at..]).ok_or(bytes.len())?;
        if has(bytes, at, close) {
            depth -= 1;
            at += close.len();
        } else if has(bytes, at, open) {
            depth += 1;
            at += open.len();
        } else {
            at += 1;
        }
    }
    Ok(at)
}

/// The end of text after the ASCII delimiter `open`, which nests if it is a bracket.
pub(super) fn paired_end(bytes: &[u8], mut at: usize, open: u8) -> EndOrReach {
    let close = closing(open);
    let mut depth = 1_usize;
    while depth > 0 {
        at += memchr3(open, close, b'\\', &bytes[at..]).ok_or(bytes.len())?;
        match bytes[at] {
            byte if byte == close => depth -= 1,
            byte if byte == open => depth += 1,
            _ => at += 1,
        }
        at = (at + 1).min(bytes.len());
    }
    Ok(at)
}

/// The partner of a bracket. Any other delimiter closes itself.
pub(super) fn closing(open: u8) -> u8 {
    match open {
        b'(' => b')',
        b'[' => b']',
        b'{' => b'}',
        b'<' => b'>',
        other => other,
    }
}
