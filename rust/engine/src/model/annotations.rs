//! Recognises `@Name`, `@a.b.Name` and `@Name(...)`.

use crate::lex::{Token, TokenKind};

/// Arguments that are not closed within this many tokens are half-typed, and stay.
const MAX_ARGUMENT_TOKENS: usize = 2000;

/// How many tokens the annotation at `tokens[at]` has; zero if none starts there.
pub fn length_at(text: &str, tokens: &[Token], at: usize) -> usize {
    let bytes = text.as_bytes();
    let start = tokens[at].start as usize;
    if bytes[start] != b'@' || !matches!(tokens[at].kind, TokenKind::Operator | TokenKind::Name) {
        return 0;
    }
    // Only a token that touches the one before it continues an annotation: `a @ b` is a product.
    let touching = |index: usize| tokens.get(index).filter(|token| token.start == tokens[index - 1].end);
    let is_name = |index| touching(index).is_some_and(|token| token.kind == TokenKind::Name);
    let is = |index, word| touching(index).is_some_and(|token| token.text(text) == word);
    let follows_operand = start > 0 && (bytes[start - 1].is_ascii_alphanumeric() || bytes[start - 1] == b']');
    let mut end = at + 1;
    if tokens[at].text(text) == "@" {
        if !is_name(end) || is(end, "interface") {
            return 0;
        }
        end += 1;
    }
    if follows_operand {
        return 0;
    }
    while (is(end, ".") || is(end, ":")) && is_name(end + 1) {
        end += 2;
    }
    if is(end, "(") {
        let mut depth = 0;
        let closing = tokens[end..].iter().take(MAX_ARGUMENT_TOKENS).position(|token| {
            depth += i32::from(token.text(text) == "(") - i32::from(token.text(text) == ")");
            depth == 0
        });
        end += closing.map_or(0, |offset| offset + 1);
    }
    end - at
}
