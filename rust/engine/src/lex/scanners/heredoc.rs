//! Heredocs. The rest of the opening line is code, so the body waits in the lexer until that line ends.

use std::ops::Range;

use crate::languages::syntax::Heredoc;
use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::delimited::EndOrReach;
use crate::lex::lexer::Lexer;

impl<'a> Lexer<'a> {
    pub(super) fn heredoc(&mut self, style: Heredoc, opener: Range<usize>) -> Option<usize> {
        let (tag, header_end) = self.heredoc_tag(style, opener.end)?;
        let waiting = self.heredoc.clone();
        let mut body_start = 0;
        let body_end = self.look_ahead(header_end, |bytes| {
            body_start = next_line(bytes, waiting.as_ref().map_or(header_end, |body| body.end));
            terminator_end(bytes, body_start, tag, style)
        })?;
        if waiting.is_none() && ends_line(self.bytes, header_end) {
            return Some(self.push(TokenKind::String, opener.start, body_end));
        }
        self.heredoc = Some(waiting.map_or(body_start, |body| body.start)..body_end);
        Some(self.push(TokenKind::String, opener.start, header_end))
    }

    /// Adds the waiting body, unless a token of the opening line ran into it.
    pub(in crate::lex) fn heredoc_body(&mut self, body: Range<usize>, at: usize) -> usize {
        if self.tokens().last().is_some_and(|token| token.end as usize > body.start) {
            self.waste(body.len());
            return at;
        }
        self.push(TokenKind::String, skip_space(self.bytes, body.start), body.end)
    }

    /// The tag after the opener, and where it ends with its quotes.
    fn heredoc_tag(&self, style: Heredoc, after_opener: usize) -> Option<(&'a str, usize)> {
        let marked = after_opener + usize::from(matches!(self.peek(after_opener), b'-' | b'~'));
        let spaced = skip_blanks(self.bytes, marked);
        let mut start = match style {
            Heredoc::Shell | Heredoc::Php => spaced,
            Heredoc::Perl if b"\"'".contains(&self.peek(spaced)) => spaced,
            Heredoc::Perl | Heredoc::Tight => marked,
        };
        if let quote @ (b'"' | b'\'' | b'`') = self.peek(start) {
            let end = skip_while(self.bytes, start + 1, |byte| byte != quote && byte != b'\n');
            let tag = self.text[start + 1..end].trim_ascii();
            return (self.peek(end) == quote && !tag.is_empty()).then_some((tag, end + 1));
        }
        start += usize::from(style == Heredoc::Shell && self.peek(start) == b'\\');
        let end =
            skip_while(self.bytes, start, |byte| is_word(byte) || (style == Heredoc::Shell && byte == b'-'));
        (end > start && !self.peek(start).is_ascii_digit()).then(|| (&self.text[start..end], end))
    }
}

fn terminator_end(bytes: &[u8], mut line: usize, tag: &str, style: Heredoc) -> EndOrReach {
    while line < bytes.len() {
        let start = skip_blanks(bytes, line);
        let end = start + tag.len();
        if has(bytes, start, tag)
            && (ends_line(bytes, end) || (style == Heredoc::Php && !is_word(peek(bytes, end))))
        {
            return Ok(end);
        }
        line = next_line(bytes, line);
    }
    Err(bytes.len())
}
