//! YAML's scalars. A quote opens a string only at the start of one, and a block scalar has no comments.

use crate::languages;
use crate::languages::syntax::{Escape, Quote};
use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::lexer::Lexer;

impl Lexer<'_> {
    pub(super) fn yaml_quoted(&mut self, at: usize) -> Option<usize> {
        if !self.begins_scalar(at) {
            return None;
        }
        let (close, escape) =
            if self.bytes[at] == b'"' { ("\"", Escape::With(b'\\')) } else { ("'", Escape::Doubled) };
        let end = self.string_end(at + 1, &Quote { close, escape, multiline: true, holes: &[] })?;
        let next = skip_blanks(self.bytes, end);
        if ends_line(self.bytes, next) || b":,]}#".contains(&self.peek(next)) {
            return Some(self.push(TokenKind::String, at, end));
        }
        self.waste(end - at);
        None
    }

    /// The body is lexed as words, not as one string: it is where pipelines keep their scripts.
    pub(super) fn yaml_block(&mut self, at: usize) -> Option<usize> {
        let header_end = skip_while(self.bytes, at + 1, |byte| b"+-123456789".contains(&byte));
        let comment = skip_blanks(self.bytes, header_end);
        let has_comment = comment > header_end && self.peek(comment) == b'#';
        if !((has_comment || ends_line(self.bytes, comment)) && self.begins_scalar(at)) {
            return None;
        }
        let line = self.skip_back(at, |byte| byte != b'\n');
        let body = next_line(self.bytes, at);
        let first = skip_space(self.bytes, body);
        let indent = self.indentation(first).filter(|&indent| indent > self.yaml_parent_indent(line, at))?;
        let end = indented_block_end(self.bytes, body, indent - 1)?;
        self.push(TokenKind::Operator, at, header_end);
        if has_comment {
            self.delimited(TokenKind::Comment, comment, None);
        }
        Some(self.inline(languages::named("txt"), body..end))
    }

    /// The column of the key that owns the block at `at`, or of its dash if it is a list item.
    fn yaml_parent_indent(&self, line: usize, at: usize) -> usize {
        let key = skip_while(self.bytes, line, |byte| byte == b' ' || byte == b'-');
        if key < at { key - line } else { skip_blanks(self.bytes, line) - line }
    }

    fn begins_scalar(&self, at: usize) -> bool {
        let end = self.skip_back(at, is_blank);
        match self.before(end) {
            b'\n' | b'[' | b'{' | b',' => true,
            b':' => end < at || self.before(end - 1) == b'"',
            b'-' | b'?' => end < at,
            // After a tag or an anchor.
            _ => end < at && matches!(self.peek(self.skip_back(end, |byte| byte > b' ')), b'!' | b'&'),
        }
    }
}
