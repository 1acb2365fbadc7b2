//! The loop over names, numbers and operators. Everything else is a rule, applied in `rules`.

use std::ops::Range;

use super::block::{BLOCK, Block};
use super::bytes::*;
use super::output::Output;
use super::scanners::Frame;
use super::table::{ByteClass, Table};
use super::{Token, TokenKind};
use crate::languages::syntax::Syntax;
use crate::languages::{self, Language};

/// Enough for a script in a Vue template in a Markdown fence. Anything deeper is plain text.
const MAX_DEPTH: usize = 5;

/// Lexes `text[range]` as if it were a whole file.
pub(super) fn lex(language: &'static Language, text: &str, range: Range<usize>, out: &mut Output) {
    let language = if out.depth < MAX_DEPTH { language } else { languages::named("txt") };
    let text = &text[..range.end];
    let skipped_mark = text[range.start..].strip_prefix('\u{feff}').map(|rest| range.end - rest.len());
    out.depth += 1;
    let mut lexer = Lexer {
        syntax: &language.syntax,
        table: Table::of(language),
        text,
        bytes: text.as_bytes(),
        start: skipped_mark.unwrap_or(range.start),
        first_token: out.tokens.len(),
        patience: 32 * range.len() + (1 << 14),
        heredoc: None,
        frames: Vec::new(),
        brackets: (out.tokens.len(), 0),
        out,
    };
    lexer.run();
    out.depth -= 1;
}

pub(super) struct Lexer<'a> {
    pub syntax: &'static Syntax,
    pub table: &'static Table,
    /// The text up to the end of the range.
    pub text: &'a str,
    pub bytes: &'a [u8],
    /// Where the range begins. Nothing looks further back.
    pub start: usize,
    first_token: usize,
    /// How many more bytes may be read in vain. This is what keeps time linear on any input.
    patience: usize,
    /// The lines of the heredocs that the current line opened.
    pub heredoc: Option<Range<usize>>,
    /// The open templates and JSX elements.
    pub frames: Vec<Frame>,
    /// A token index, and the depth of brackets before it.
    pub brackets: (usize, isize),
    pub out: &'a mut Output,
}

impl<'a> Lexer<'a> {
    fn run(&mut self) {
        let prologue = self.syntax.prologue.and_then(|scanner| self.scan(scanner, self.start..self.start));
        let mut at = prologue.unwrap_or(self.start);
        loop {
            at = skip_space(self.bytes, self.blocks(at));
            let line_ended = |body: &mut Range<usize>| at >= body.start;
            at = if let Some(body) = self.heredoc.take_if(line_ended) {
                self.heredoc_body(body, at)
            } else if at < self.bytes.len() {
                self.token(at)
            } else if let Some(resume) = self.abandon_unclosed_jsx() {
                resume
            } else {
                return;
            };
        }
    }

    /// The fast path. It leaves the last bytes of the text, and a line that opened a heredoc, to the caller.
    #[inline(never)]
    fn blocks(&mut self, mut at: usize) -> usize {
        let (all, table) = (self.bytes, self.table);
        'blocks: while self.heredoc.is_none()
            && let Some(bytes) = all[at..].first_chunk::<{ BLOCK + 1 }>()
        {
            let block = Block::new(bytes.first_chunk().expect("it is one byte longer"));
            let mut starts = block.starts_from(0);
            while starts != 0 {
                let start = starts.trailing_zeros() as usize;
                let end = block.end_of(start).min(BLOCK);
                if let Some(kind) = table.simple_kind(bytes[start], bytes[end]) {
                    self.push(kind, at + start, at + end);
                    starts &= starts - 1;
                    continue;
                }
                let next = self.token(at + start);
                if !(at..at + BLOCK).contains(&next) || self.heredoc.is_some() {
                    at = next;
                    continue 'blocks;
                }
                starts = block.starts_from(next - at);
            }
            at += BLOCK;
        }
        at
    }

    /// Lexes whatever begins at `at`, and returns where to go on.
    #[inline(never)]
    fn token(&mut self, at: usize) -> usize {
        self.apply_rules(at).unwrap_or_else(|| self.plain_token(at))
    }

    /// Lexes one name, number or operator, whatever rule its first byte might open.
    #[inline]
    pub fn plain_token(&mut self, at: usize) -> usize {
        match self.table.class[usize::from(self.bytes[at])] {
            ByteClass::Name => self.push(self.word_kind(), at, self.name_end(at + 1)),
            ByteClass::Digit => self.push(TokenKind::Number, at, self.number_end(at)),
            ByteClass::Dot if self.begins_fraction(at) => {
                self.push(TokenKind::Number, at, self.number_end(at))
            }
            ByteClass::Operator | ByteClass::Dot => self.push(TokenKind::Operator, at, self.operator_end(at)),
            ByteClass::NonAscii => self.non_ascii(at),
            ByteClass::Space => at + 1,
        }
    }

    #[inline(always)]
    fn word_kind(&self) -> TokenKind {
        if self.syntax.prose { TokenKind::Text } else { TokenKind::Name }
    }

    #[inline(always)]
    fn name_end(&self, at: usize) -> usize {
        let end = skip_ascii_word(self.bytes, at);
        if self.table.extends_name[usize::from(self.peek(end))] { self.unusual_name_end(end) } else { end }
    }

    fn unusual_name_end(&self, mut end: usize) -> usize {
        while let Some(character) = self.text[end..].chars().next() {
            let continues = match u8::try_from(character) {
                // The `!` of `a!=b` belongs to the operator.
                Ok(byte) if byte.is_ascii() => {
                    self.table.extends_name[usize::from(byte)] && !has(self.bytes, end, "!=")
                }
                _ => character.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&character),
            };
            if !continues {
                break;
            }
            end = skip_ascii_word(self.bytes, end + character.len_utf8());
        }
        end
    }

    fn non_ascii(&mut self, at: usize) -> usize {
        let end = character_end(self.bytes, at);
        match self.text[at..].chars().next() {
            Some(character) if character.is_alphanumeric() => {
                self.push(self.word_kind(), at, self.name_end(end))
            }
            Some(character) if character.is_whitespace() || character == '\u{feff}' => end,
            _ => self.push(TokenKind::Operator, at, end),
        }
    }

    #[inline(always)]
    fn operator_end(&self, at: usize) -> usize {
        if self.syntax.prose {
            skip_while(self.bytes, at + 1, |byte| {
                byte == self.bytes[at] && self.table.rules[usize::from(byte)].is_empty()
            })
        } else {
            at + self.table.operator_length(&self.bytes[at..])
        }
    }

    /// Tells `.5` from the field in `pair.0`.
    #[inline(always)]
    fn begins_fraction(&self, at: usize) -> bool {
        self.peek(at + 1).is_ascii_digit() && !self.touches_operand(at)
    }

    pub fn number_end(&self, start: usize) -> usize {
        let exponent = if self.peek(start + 1) | 0x20 == b'x' { b'p' } else { b'e' };
        let mut has_point = self.bytes[start] == b'.';
        let mut end = start;
        loop {
            end = skip_ascii_word(self.bytes, end + 1);
            let next = self.peek(end + 1);
            match self.peek(end) {
                b'.' if !has_point && self.point_continues_number(end) => has_point = true,
                b'+' | b'-' if self.bytes[end - 1] | 0x20 == exponent && next.is_ascii_digit() => {}
                b'\'' if self.syntax.quote_in_numbers && next.is_ascii_hexdigit() => {}
                _ => return end,
            }
        }
    }

    /// True in `1.5` and `1. + x`; false in `1..5`, `1.max(x)` and at the end of a sentence.
    fn point_continues_number(&self, point: usize) -> bool {
        let next = self.peek(point + 1);
        next.is_ascii_digit() || !(self.syntax.prose || next == b'.' || is_word(next))
    }

    /// Adds a token and returns its end.
    #[inline(always)]
    pub fn push(&mut self, kind: TokenKind, start: usize, end: usize) -> usize {
        self.out.tokens.push(Token { start: start as u32, end: end as u32, kind });
        end
    }

    #[inline(always)]
    pub fn peek(&self, at: usize) -> u8 {
        peek(self.bytes, at)
    }

    /// The byte before `at`. The range begins as if after a line feed.
    #[inline(always)]
    pub fn before(&self, at: usize) -> u8 {
        if at > self.start { self.bytes[at - 1] } else { b'\n' }
    }

    pub fn touches_operand(&self, at: usize) -> bool {
        let before = self.before(at);
        is_word(before) || matches!(before, b')' | b']' | b'}' | b'.' | b'\'' | b'"')
    }

    /// Where the run of `wanted` bytes that ends at `at` begins.
    pub fn skip_back(&self, at: usize, wanted: impl Fn(u8) -> bool) -> usize {
        at - self.bytes[self.start..at].iter().rev().take_while(|&&byte| wanted(byte)).count()
    }

    /// The width of the indentation before `at`, if nothing else precedes it on its line.
    pub fn indentation(&self, at: usize) -> Option<usize> {
        let line = self.skip_back(at, is_blank);
        (self.before(line) == b'\n').then_some(at - line)
    }

    /// The tokens of this range so far.
    pub fn tokens(&self) -> &[Token] {
        &self.out.tokens[self.first_token..]
    }

    /// The tokens so far without comments, last first.
    pub fn code_backwards(&self) -> impl Iterator<Item = (TokenKind, &'a str)> {
        let text = self.text;
        let code = self.tokens().iter().rev().filter(|token| token.kind != TokenKind::Comment);
        code.map(move |token| (token.kind, token.text(text)))
    }

    /// Runs a search from `from` that returns an end, or else how far it read in vain.
    pub fn look_ahead(
        &mut self,
        from: usize,
        search: impl FnOnce(&[u8]) -> Result<usize, usize>,
    ) -> Option<usize> {
        if !self.is_patient() {
            return None;
        }
        search(self.bytes).map_err(|reached| self.waste(reached.saturating_sub(from))).ok()
    }

    /// The end of the next `closer`, however far away.
    pub fn find_closer(&mut self, from: usize, closer: &[u8]) -> Option<usize> {
        self.look_ahead(from, |bytes| find_end(bytes, from, closer).ok_or(bytes.len()))
    }

    pub fn is_patient(&self) -> bool {
        self.patience > 0
    }

    pub fn waste(&mut self, bytes: usize) {
        self.patience = self.patience.saturating_sub(bytes);
    }

    /// Lexes `range` in another language, within the current region, and returns its end.
    pub fn inline(&mut self, language: &'static Language, range: Range<usize>) -> usize {
        lex(language, self.text, range.clone(), self.out);
        range.end
    }

    /// Like [`Self::inline`], as a region of its own.
    pub fn embed(&mut self, language: &'static Language, range: Range<usize>) -> usize {
        self.out.embed(language, |out| lex(language, self.text, range.clone(), out));
        range.end
    }
}
