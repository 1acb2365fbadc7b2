//! Regex literals, and the question behind them: does an operand or an operator come next?

use crate::languages::syntax::{Escape, Quote};
use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::delimited::EndOrReach;
use crate::lex::lexer::Lexer;

/// How many tokens back the `if` of `if (…) /re/` is looked for.
const LONGEST_CONDITION: usize = 64;

impl Lexer<'_> {
    pub(super) fn regex(&mut self, at: usize) -> Option<usize> {
        if !(self.expects_operand(at) || self.begins_argument(at)) {
            return None;
        }
        let end = self.look_ahead(at, |bytes| regex_end(bytes, at + 1))?;
        Some(self.push(TokenKind::String, at, skip_ascii_word(self.bytes, end)))
    }

    pub(super) fn long_regex(&mut self, at: usize) -> Option<usize> {
        let quote = Quote { close: "/", escape: Escape::With(b'\\'), multiline: true, holes: &["#{"] };
        let end = self.expects_operand(at).then(|| self.string_end(at + 1, &quote))??;
        Some(self.push(TokenKind::String, at, skip_ascii_word(self.bytes, end)))
    }

    /// Whether the tokens before `at` leave an expression unfinished, or none begun.
    pub(super) fn expects_operand(&self, at: usize) -> bool {
        let mut earlier = self.code_backwards();
        match earlier.next() {
            None => true,
            Some((TokenKind::Name, name)) => {
                self.syntax.operand_keywords.contains(&name)
                    && earlier.next().is_none_or(|(_, text)| text != ".")
            }
            Some((TokenKind::String, text)) => text.ends_with("${"),
            Some((TokenKind::Operator, ")")) => closes_condition(earlier.map(|(_, text)| text)),
            Some((TokenKind::Operator, "}")) => self.indentation(at).is_some(),
            Some((TokenKind::Operator, "]" | "++" | "--" | ".")) => false,
            // TypeScript's `value! / 2`, and the closing tag of JSX that was given up.
            Some((TokenKind::Operator, "!")) => self.peek(at + 1) != b' ',
            Some((TokenKind::Operator, "<")) => self.before(at) != b'<',
            Some((kind, _)) => kind == TokenKind::Operator,
        }
    }

    /// Whether `at` begins an argument of a call without brackets, as in `split /,/`.
    pub(super) fn begins_argument(&self, at: usize) -> bool {
        self.syntax.bare_arguments
            && self.before(at).is_ascii_whitespace()
            && !matches!(self.peek(at + 1), b' ' | b'=' | b'\r' | b'\n')
            && (self.indentation(at).is_some()
                || self.code_backwards().next().is_some_and(|(kind, name)| {
                    kind == TokenKind::Name && name != "def" && !name.starts_with(['$', '@'])
                }))
    }
}

fn closes_condition<'a>(mut earlier: impl Iterator<Item = &'a str>) -> bool {
    let mut depth = 1;
    let opened = earlier.by_ref().take(LONGEST_CONDITION).any(|text| {
        depth += i32::from(text == ")") - i32::from(text == "(");
        depth == 0
    });
    opened && matches!(earlier.next(), Some("if" | "while" | "for"))
}

fn regex_end(bytes: &[u8], mut at: usize) -> EndOrReach {
    let mut in_class = false;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' => break,
            b'\\' if peek(bytes, at + 1) != b'\n' => at += 1,
            b'[' => in_class = true,
            b']' => in_class = false,
            b'/' if !in_class => return Ok(at + 1),
            _ => {}
        }
        at += 1;
    }
    Err(at)
}
