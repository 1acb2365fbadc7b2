//! Documentation that no pair of delimiters describes: docstrings, POD, and text after the code.

use std::ops::Range;

use crate::languages;
use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::lexer::Lexer;

impl Lexer<'_> {
    /// POD without a `=cut` runs to the end of the text.
    pub(super) fn pod(&mut self, at: usize) -> Option<usize> {
        if !self.peek(at + 1).is_ascii_alphabetic() {
            return None;
        }
        let cut =
            if has(self.bytes, at, "=cut") { Some(at + 4) } else { find_end(self.bytes, at, b"\n=cut") };
        Some(self.push(
            TokenKind::Comment,
            at,
            cut.unwrap_or_else(|| trim_end(self.bytes, at, self.bytes.len())),
        ))
    }

    pub(super) fn trailer(&mut self, opener: Range<usize>) -> Option<usize> {
        ends_line(self.bytes, opener.end)
            .then(|| self.inline(languages::named("txt"), opener.start..self.bytes.len()))
    }

    pub(super) fn directive(&mut self, opener: Range<usize>) -> Option<usize> {
        let rest = &self.text[opener.end..line_end(self.bytes, opener.end)];
        let is_markup = rest.contains("::") || rest.starts_with(['_', '[', '|']);
        is_markup.then(|| self.push(TokenKind::Operator, opener.start, opener.start + 2))
    }

    pub(super) fn commands(&mut self, marks: &[u8]) -> usize {
        let mut at = skip_space(self.bytes, self.start);
        while at < self.bytes.len() {
            let remark_end = skip_while(self.bytes, at, |byte| !marks.contains(&byte));
            let end = if remark_end == at {
                self.push(TokenKind::Operator, at, at + 1)
            } else {
                self.push(TokenKind::Comment, at, trim_end(self.bytes, at, remark_end))
            };
            at = skip_space(self.bytes, end);
        }
        at
    }

    /// Turns the string that was just added into a comment if it is documentation.
    pub(in crate::lex) fn mark_docstring(&mut self, triple_quoted: bool) {
        if self.stands_alone(triple_quoted)
            && self.bracket_depth() == 0
            && let Some(string) = self.out.tokens.last_mut()
        {
            string.kind = TokenKind::Comment;
        }
    }

    fn stands_alone(&self, triple_quoted: bool) -> bool {
        let Some((string, earlier)) = self.tokens().split_last() else { return false };
        let after = skip_blanks(self.bytes, string.end as usize);
        if !(ends_line(self.bytes, after) || self.peek(after) == b'#') {
            return false;
        }
        let mut earlier = earlier.iter().rev().map(|token| token.text(self.text));
        if self.indentation(string.start as usize).is_none() {
            return triple_quoted && earlier.next() == Some(":") && earlier.next() == Some(")");
        }
        match earlier.find(|text| !text.starts_with('#')) {
            None | Some(":") => true,
            Some(previous) => triple_quoted && previous != "\\",
        }
    }

    /// Counts on from where it last stopped, which keeps brackets out of the main loop.
    fn bracket_depth(&mut self) -> isize {
        let (counted, mut depth) = self.brackets;
        for token in &self.out.tokens[counted..] {
            let first = self.bytes[token.start as usize];
            depth += isize::from(matches!(first, b'(' | b'[' | b'{'));
            depth = (depth - isize::from(matches!(first, b')' | b']' | b'}'))).max(0);
        }
        self.brackets = (self.out.tokens.len(), depth);
        depth
    }
}
