//! Applies a row's rules. A string or comment that is never closed ends with its first line.

use super::TokenKind;
use super::bytes::*;
use super::delimited::{interpolated_end, nested_end, quoted_end};
use super::lexer::Lexer;
use crate::languages::syntax::{Form, Placement, Quote, Rule};

impl Lexer<'_> {
    /// Lexes what a rule opens at `at` and returns where to go on, if any rule applies.
    #[inline]
    pub(super) fn apply_rules(&mut self, at: usize) -> Option<usize> {
        let table = self.table;
        for rule in &table.rules[usize::from(self.bytes[at])] {
            if self.opens(rule, at)
                && let Some(end) = self.apply(rule, at)
            {
                if matches!(rule.place, Placement::After(_)) {
                    self.join_last_two();
                }
                return Some(end);
            }
        }
        None
    }

    #[inline]
    fn opens(&self, rule: &Rule, at: usize) -> bool {
        let matches = if rule.ignore_case { has_in_any_case } else { has };
        let after = at + rule.open.len();
        if !matches(self.bytes, at, rule.open)
            || (self.bytes[after - 1].is_ascii_alphabetic() && is_word(self.peek(after)))
        {
            return false;
        }
        match rule.place {
            Placement::Anywhere => true,
            Placement::WordStart => self.before(at).is_ascii_whitespace(),
            Placement::LineStart => self.indentation(at).is_some(),
            Placement::Column(column) => at.checked_sub(column).is_some_and(|line| {
                line >= self.start && self.before(line) == b'\n' && !self.bytes[line..at].contains(&b'\n')
            }),
            Placement::Detached => !self.touches_operand(at),
            Placement::After(prefixes) => self.touching_name(at).is_some_and(|name| prefixes.contains(&name)),
        }
    }

    #[inline]
    fn apply(&mut self, rule: &Rule, at: usize) -> Option<usize> {
        let body = at + rule.open.len();
        Some(match rule.form {
            Form::LineComment { until } => {
                let end = until.map(|until| trim_end(self.bytes, at, find_in_line(self.bytes, body, until)));
                self.delimited(TokenKind::Comment, at, end)
            }
            Form::LineString => self.delimited(TokenKind::String, at, None),
            Form::IndentedComment => {
                let end = indented_block_end(self.bytes, next_line(self.bytes, at), self.indentation(at)?);
                self.delimited(TokenKind::Comment, at, end)
            }
            Form::BlockComment { close, nests } => {
                let end = if nests {
                    self.look_ahead(body, |bytes| nested_end(bytes, body, rule.open, close))
                } else {
                    self.find_closer(body, close.as_bytes())
                };
                self.delimited(TokenKind::Comment, at, end)
            }
            Form::Quoted(quote) => {
                let end = self.string_end(body, &quote);
                let end = self.delimited(TokenKind::String, at, end);
                if !matches!(rule.place, Placement::After(_)) {
                    self.join_string_prefix();
                    if self.syntax.docstrings {
                        self.mark_docstring(quote.multiline);
                    }
                }
                end
            }
            Form::Operator => self.push(TokenKind::Operator, at, body),
            Form::Scanner(scanner) => return self.scan(scanner, at..body),
        })
    }

    /// Adds a token that ends at `end`, or else with its line.
    pub(super) fn delimited(&mut self, kind: TokenKind, start: usize, end: Option<usize>) -> usize {
        self.push(kind, start, end.unwrap_or_else(|| content_end(self.bytes, start)))
    }

    pub(super) fn string_end(&mut self, body: usize, quote: &Quote) -> Option<usize> {
        // Where a prefix gives a string its holes, the braces of an inner one without a prefix are text.
        let nested_holes = quote.holes != ["{"] || self.out.nested_holes;
        if !quote.holes.is_empty()
            && let Some(end) =
                self.look_ahead(body, |bytes| interpolated_end(bytes, body, quote, nested_holes))
        {
            return Some(end);
        }
        if quote.multiline {
            return self.look_ahead(body, |bytes| quoted_end(bytes, body, quote));
        }
        // An unclosed string takes what was read, so nothing is read twice.
        Some(
            quoted_end(self.bytes, body, quote).unwrap_or_else(|reached| trim_end(self.bytes, body, reached)),
        )
    }

    /// The last token, if it is a name that ends at `at`.
    fn touching_name(&self, at: usize) -> Option<&str> {
        let last = self.tokens().last()?;
        (last.end as usize == at && last.kind == TokenKind::Name).then(|| last.text(self.text))
    }

    /// Makes the `b` of `b"bytes"` part of the string that was just added.
    pub(super) fn join_string_prefix(&mut self) {
        if let [.., name, string] = self.tokens()
            && name.end == string.start
            && name.kind == TokenKind::Name
            && self
                .syntax
                .string_prefixes
                .iter()
                .any(|prefix| prefix.eq_ignore_ascii_case(name.text(self.text)))
        {
            self.join_last_two();
        }
    }

    fn join_last_two(&mut self) {
        if let [.., first, second] = &mut self.out.tokens[..] {
            (first.end, first.kind) = (second.end, second.kind);
            self.out.tokens.pop();
        }
    }
}
