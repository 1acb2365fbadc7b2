//! Literals whose closer depends on how they open, and characters that look like the start of a string.

use std::ops::Range;

use crate::languages;
use crate::languages::syntax::{Escape, Quote};
use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::delimited::{closing, paired_end, quoted_end};
use crate::lex::lexer::Lexer;

impl Lexer<'_> {
    pub(super) fn character(&mut self, opener: Range<usize>) -> Option<usize> {
        let body = opener.end;
        let escaped = self.peek(body) == b'\\';
        if matches!(self.peek(body + usize::from(escaped)), b'\r' | b'\n') {
            return None;
        }
        let mut end = character_end(self.bytes, body + usize::from(escaped));
        if escaped {
            end = skip_while(self.bytes, end, |byte| byte.is_ascii_alphanumeric() || b"{}_".contains(&byte));
        }
        if self.peek(end) != b'\'' {
            return None;
        }
        self.push(TokenKind::String, opener.start, end + 1);
        self.join_string_prefix();
        Some(end + 1)
    }

    /// Takes only marks: a letter after the prefix opens nothing, so it can be left to the main loop.
    pub(super) fn prefixed_character(&mut self, opener: Range<usize>) -> Option<usize> {
        let escaped = self.peek(opener.end) == b'\\' && self.before(opener.end) != b'\\';
        let mark = opener.end + usize::from(escaped);
        // In `ready ?"yes":"no"` the prefix is an operator.
        let is_ternary = self.before(opener.end) == b'?' && is_word(self.peek(mark + 1));
        let is_character = self.peek(mark).is_ascii_punctuation() && !is_ternary;
        is_character.then(|| self.push(TokenKind::String, opener.start, mark + 1))
    }

    pub(super) fn hash_fenced(&mut self, at: usize) -> Option<usize> {
        if self.before(at) == b'#' {
            return None;
        }
        let quotes = skip_while(self.bytes, at, |byte| byte == b'#');
        if self.peek(quotes) != b'"' {
            return None;
        }
        let multiline =
            has(self.bytes, quotes, "\"\"\"") && ends_line(self.bytes, quotes + 3) && self.before(at) != b'r';
        let body = quotes + if multiline { 3 } else { 1 };
        let closer = [&self.bytes[quotes..body], &self.bytes[at..quotes]].concat();
        Some(self.string_until(at, body, &closer))
    }

    pub(super) fn cpp_raw(&mut self, at: usize) -> Option<usize> {
        const LONGEST_TAG: usize = 16;
        let mut tag =
            self.bytes[at + 1..].iter().take(LONGEST_TAG + 1).take_while(|byte| byte.is_ascii_graphic());
        let bracket = at + 1 + tag.position(|&byte| byte == b'(')?;
        let closer = [b")", &self.bytes[at + 1..bracket], b"\""].concat();
        Some(self.string_until(at, bracket + 1, &closer))
    }

    pub(super) fn quote_fenced(&mut self, opener: Range<usize>) -> usize {
        let bytes = self.bytes;
        let body = skip_while(bytes, opener.end, |byte| byte == b'"');
        self.string_until(opener.start, body, &bytes[opener.end - 3..body])
    }

    /// The opener ends with the first `[`. Anything before that makes it a comment.
    pub(super) fn long_bracket(&mut self, opener: Range<usize>) -> Option<usize> {
        let bracket = skip_while(self.bytes, opener.end, |byte| byte == b'=');
        if self.peek(bracket) != b'[' {
            return None;
        }
        let end = self.find_closer(bracket + 1, &[b"]", &self.bytes[opener.end..bracket], b"]"].concat());
        let kind = if opener.len() > 1 { TokenKind::Comment } else { TokenKind::String };
        Some(self.delimited(kind, opener.start, end))
    }

    /// After `AS` or `DO` the quotes hold a routine's body, which is code and may be a copy.
    pub(super) fn dollar_quoted(&mut self, at: usize) -> Option<usize> {
        let bytes = self.bytes;
        let body = skip_ascii_word(bytes, at + 1) + 1;
        if self.peek(body - 1) != b'$' || self.peek(at + 1).is_ascii_digit() {
            return None;
        }
        let previous = self.code_backwards().next().map_or("", |(_, text)| text);
        let follows = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(previous));
        // MySQL scripts make `$$` the end of a statement.
        if follows(&["delimiter", "end", ";"]) {
            return Some(self.push(TokenKind::Operator, at, body));
        }
        let end = self.find_closer(body, &bytes[at..body])?;
        if !follows(&["as", "do"]) {
            return Some(self.push(TokenKind::String, at, end));
        }
        self.push(TokenKind::Operator, at, body);
        let closer = self.inline(languages::named("sql"), body..end - (body - at));
        Some(self.push(TokenKind::Operator, closer, end))
    }

    pub(super) fn percent_literal(&mut self, at: usize) -> Option<usize> {
        let typed = b"qQwWiIrsx".contains(&self.peek(at + 1));
        let delimiter = at + 1 + usize::from(typed);
        let delimiters: &[u8] = if typed { b"([{<|!/'\"^~#@%*-+:;,`" } else { b"([{<|!/'\"^" };
        if !(delimiters.contains(&self.peek(delimiter))
            && (self.expects_operand(at) || self.begins_argument(at)))
        {
            return None;
        }
        let end = self.paired(delimiter)?;
        Some(self.push(TokenKind::String, at, skip_ascii_word(self.bytes, end)))
    }

    pub(super) fn sigil(&mut self, at: usize) -> Option<usize> {
        let delimiter = skip_while(self.bytes, at + 1, |byte| byte.is_ascii_alphabetic());
        let closers = ["\"\"\"", "'''", "\"", "'", "/", "|", ")", "]", "}", ">"];
        let close = closers.into_iter().find(|close| match close.len() {
            1 => close.as_bytes()[0] == closing(self.peek(delimiter)),
            _ => has(self.bytes, delimiter, close),
        });
        let quote = Quote { close: close?, escape: Escape::With(b'\\'), multiline: true, holes: &[] };
        if delimiter == at + 1 {
            return None;
        }
        let end = self.string_end(delimiter + quote.close.len(), &quote)?;
        Some(self.push(TokenKind::String, at, skip_ascii_word(self.bytes, end)))
    }

    pub(super) fn quote_operator(&mut self, opener: Range<usize>) -> Option<usize> {
        let delimiter = skip_blanks(self.bytes, opener.end);
        let open = self.peek(delimiter);
        let delimiters: &[u8] = if delimiter == opener.end { b"([{</|!#'\"~^@%:+-*,`?" } else { b"([{/" };
        let is_name = b"$@%&*>-:".contains(&self.before(opener.start))
            || self.code_backwards().next().is_some_and(|(_, previous)| previous == "sub")
            || has(self.bytes, delimiter, "::")
            || has(self.bytes, delimiter, ", ");
        if is_name || !delimiters.contains(&open) {
            return None;
        }
        let mut end = self.paired(delimiter)?;
        if matches!(&self.text[opener.clone()], "s" | "tr" | "y") {
            let replacement = if closing(open) == open { end - 1 } else { skip_space(self.bytes, end) };
            if self.peek(replacement).is_ascii_punctuation() {
                end = self.paired(replacement).unwrap_or(end);
            }
        }
        Some(self.push(TokenKind::String, opener.start, skip_ascii_word(self.bytes, end)))
    }

    /// `'C:\'` is standard and `'it\'s'` is MySQL. What follows the first backslash and quote decides.
    pub(super) fn sql_string(&mut self, at: usize) -> usize {
        let first_end = self.find_closer(at + 1, b"'");
        let is_escaped = first_end.is_some_and(|end| {
            let backslashes = end - 1 - self.skip_back(end - 1, |byte| byte == b'\\');
            backslashes % 2 == 1 && (is_word(self.peek(end)) || self.peek(end) == b'\'')
        });
        let escape = if is_escaped { Escape::With(b'\\') } else { Escape::Doubled };
        let end = self.string_end(at + 1, &Quote { close: "'", escape, multiline: true, holes: &[] });
        let end = self.delimited(TokenKind::String, at, end);
        self.join_string_prefix();
        end
    }

    pub(super) fn nix_string(&mut self, at: usize) -> usize {
        let end = self.look_ahead(at, |bytes| {
            let mut end = at + 1;
            loop {
                end = find_end(bytes, end + 1, b"''").ok_or(bytes.len())?;
                if !b"'$\\".contains(&peek(bytes, end)) {
                    return Ok(end);
                }
            }
        });
        self.delimited(TokenKind::String, at, end)
    }

    pub(super) fn string_or_comment(&mut self, at: usize) -> usize {
        let quote = Quote { close: "\"", escape: Escape::With(b'\\'), multiline: false, holes: &[] };
        match quoted_end(self.bytes, at + 1, &quote) {
            Ok(end) => self.push(TokenKind::String, at, end),
            Err(reached) => self.push(TokenKind::Comment, at, trim_end(self.bytes, at, reached)),
        }
    }

    pub(super) fn negative(&mut self, at: usize) -> Option<usize> {
        let digit = at + 1 + usize::from(self.peek(at + 1) == b'.');
        self.peek(digit).is_ascii_digit().then(|| self.push(TokenKind::Number, at, self.number_end(at + 1)))
    }

    pub(super) fn url(&mut self, at: usize) -> Option<usize> {
        let end = skip_while(self.bytes, at + 1, |byte| !b"()\"'\n".contains(&byte));
        (self.peek(end) == b')').then(|| self.push(TokenKind::String, at, end + 1))
    }

    pub(super) fn header_name(&mut self, at: usize) -> Option<usize> {
        let [.., hash, directive] = self.tokens() else { return None };
        let includes =
            hash.text(self.text) == "#" && matches!(directive.text(self.text), "include" | "import");
        includes.then(|| self.iri(at))?
    }

    pub(super) fn iri(&mut self, at: usize) -> Option<usize> {
        let end = skip_while(self.bytes, at + 1, |byte| byte > b' ' && !b"<>".contains(&byte));
        (self.peek(end) == b'>').then(|| self.push(TokenKind::String, at, end + 1))
    }

    fn paired(&mut self, delimiter: usize) -> Option<usize> {
        self.look_ahead(delimiter, |bytes| paired_end(bytes, delimiter + 1, bytes[delimiter]))
    }

    fn string_until(&mut self, start: usize, body: usize, closer: &[u8]) -> usize {
        let end = self.find_closer(body, closer);
        self.delimited(TokenKind::String, start, end)
    }
}
