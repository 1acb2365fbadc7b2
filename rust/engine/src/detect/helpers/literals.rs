//! Terms for the literals that give a function away, however they are spelled.

use std::borrow::Cow;

use super::term::{Term, TermClass};

/// Longer strings are data or documentation.
const MAX_BYTES: usize = 200;
const PIECE_BYTES: usize = 3;

/// By value, so that `1_000` and `1e3` agree. Zero and one are everywhere.
pub(super) fn number(text: &str) -> Option<(Term, f32)> {
    let digits = text.replace('_', "");
    let value = match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok()? as f64,
        None => digits.trim_end_matches(char::is_alphabetic).parse().ok()?,
    };
    let strength = if value == 2.0 { 0.5 } else { 1.0 };
    (value != 0.0 && value != 1.0)
        .then(|| (Term::of_bytes(TermClass::Literal, &value.to_le_bytes()), strength))
}

/// A string or regex without its prefix, quotes and flags.
pub(super) fn content(literal: &str) -> &str {
    let quoted = literal.trim_start_matches(|first: char| first.is_ascii_alphabetic() || first == '@');
    match quoted.chars().next() {
        Some('/') if quoted.len() == literal.len() => {
            quoted[1..].rsplit_once('/').map_or(literal, |parts| parts.0)
        }
        Some(quote @ ('"' | '\'')) => quoted.trim_matches(quote),
        _ => literal.trim_matches('`').trim_start_matches('}').trim_end_matches("${"),
    }
}

/// The string without the variables in its holes, as in `{name}` and `$name`, which a rewrite would call
/// otherwise. `on_api` hears of the members and callees there.
pub(super) fn without_variables<'a>(content: &'a str, mut on_api: impl FnMut(&'a str)) -> Cow<'a, str> {
    if !content.contains(['{', '$']) {
        return content.into();
    }
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut kept, mut in_hole, mut rest) = (String::new(), false, content);
    while let Some(first) = rest.chars().next() {
        let length = if is_word(first) {
            rest.find(|next| !is_word(next)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        in_hole = first == '{' || (in_hole && first != '}');
        let is_name = is_word(first) && !first.is_numeric() && (in_hole || kept.ends_with('$'));
        let is_api = is_name && (kept.ends_with('.') || rest.starts_with('('));
        if is_api {
            on_api(piece);
        }
        if is_api || !is_name {
            kept.push_str(piece);
        }
    }
    kept.into()
}

/// Adds the string, and for a pattern its pieces too: two authors rarely write a whole regex alike.
pub(super) fn add_string(terms: &mut Vec<(Term, f32)>, content: &str) {
    let is_message =
        content.split(' ').filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic)).count() > 1;
    if content.is_empty() || content.len() > MAX_BYTES || is_message {
        return;
    }
    let is_pattern =
        content.len() > PIECE_BYTES + 1 && content.contains(['\\', '[', '%', '^', '+', '*', '|']);
    terms.push((Term::new(TermClass::Literal, content), if is_pattern { 0.5 } else { 1.0 }));
    if is_pattern {
        let pieces = content.as_bytes().windows(PIECE_BYTES);
        // Together the pieces weigh about as much as two plain literals.
        let strength = (2.0 / pieces.len() as f32).sqrt();
        terms.extend(pieces.map(|piece| (Term::of_bytes(TermClass::Literal, piece), strength)));
    }
}
