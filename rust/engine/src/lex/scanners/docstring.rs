//! Python's docstrings: strings that stand as a statement.

use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::lexer::Lexer;

impl Lexer<'_> {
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
