//! Template literals and JSX. Both hold code, which the main loop lexes while a frame remembers the way back.
//!
//! A `<` is taken for JSX on trust. If the element turns out malformed, as the generic `<T>(x: T) => x`
//! does, its tokens are dropped and the `<` becomes an operator.

use memchr::memchr3;

use crate::languages::syntax::{Escape, Quote};
use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::delimited::{nested_end, quoted_end};
use crate::lex::lexer::Lexer;

/// A hole of code that a `}` will close.
pub(in crate::lex) struct Frame {
    /// The braces that the code has opened since.
    braces: usize,
    /// What the hole is in: JSX, or else a template.
    jsx: Option<Jsx>,
}

/// An outermost element under way.
#[derive(Clone, Copy)]
struct Jsx {
    /// Its first byte and first token, for giving it up.
    start: usize,
    first_token: usize,
    open_elements: usize,
    position: Position,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    OpeningTag,
    /// In a tag that has had its `/`.
    ClosingTag,
    Children,
}

impl Lexer<'_> {
    /// Lexes from a backtick, or the `}` of a hole, through the next backtick or `${`.
    pub(super) fn template_text(&mut self, start: usize) -> usize {
        let end = self.look_ahead(start, |bytes| {
            let mut at = start + 1;
            loop {
                at += bytes.get(at..).and_then(|rest| memchr3(b'`', b'$', b'\\', rest)).ok_or(bytes.len())?;
                match bytes[at] {
                    b'`' => return Ok(at + 1),
                    b'\\' => at += 2,
                    _ if peek(bytes, at + 1) == b'{' => return Ok(at + 2),
                    _ => at += 1,
                }
            }
        });
        if end.is_some_and(|end| self.bytes[end - 1] == b'{') {
            self.frames.push(Frame { braces: 0, jsx: None });
        }
        self.delimited(TokenKind::String, start, end)
    }

    pub(super) fn open_brace(&mut self, at: usize) -> usize {
        if let Some(frame) = self.frames.last_mut() {
            frame.braces += 1;
        }
        self.push(TokenKind::Operator, at, at + 1)
    }

    pub(super) fn close_brace(&mut self, at: usize) -> usize {
        match self.frames.pop_if(|frame| frame.braces == 0) {
            Some(Frame { jsx: None, .. }) => self.template_text(at),
            Some(Frame { jsx: Some(jsx), .. }) => {
                self.push(TokenKind::Operator, at, at + 1);
                self.resume_jsx(jsx, at + 1)
            }
            None => {
                if let Some(frame) = self.frames.last_mut() {
                    frame.braces -= 1;
                }
                self.push(TokenKind::Operator, at, at + 1)
            }
        }
    }

    pub(super) fn jsx(&mut self, at: usize) -> Option<usize> {
        let next = self.peek(at + 1);
        let names_element = next == b'>' || next == b'$' || (is_word(next) && !next.is_ascii_digit());
        if !(names_element && self.is_patient() && self.expects_operand(at)) {
            return None;
        }
        let first_token = self.out.tokens.len();
        Some(
            self.resume_jsx(
                Jsx { start: at, first_token, open_elements: 0, position: Position::Children },
                at,
            ),
        )
    }

    /// At the end of the text, gives up the outermost element that is still open.
    pub(in crate::lex) fn abandon_unclosed_jsx(&mut self) -> Option<usize> {
        let outermost = self.frames.iter().position(|frame| frame.jsx.is_some())?;
        let jsx = self.frames.drain(outermost..).next()?.jsx?;
        Some(self.abandon_jsx(jsx, self.bytes.len()))
    }

    fn abandon_jsx(&mut self, jsx: Jsx, reached: usize) -> usize {
        self.waste(reached - jsx.start);
        self.out.tokens.truncate(jsx.first_token);
        self.plain_token(jsx.start)
    }

    /// Lexes JSX until the outermost element closes or a hole opens.
    fn resume_jsx(&mut self, mut jsx: Jsx, mut at: usize) -> usize {
        loop {
            at = skip_space(self.bytes, at);
            let next = match (self.bytes.get(at), jsx.position) {
                (None, _) => None,
                (Some(b'{'), _) => {
                    self.frames.push(Frame { braces: 0, jsx: Some(jsx) });
                    return self.push(TokenKind::Operator, at, at + 1);
                }
                (Some(_), Position::Children) => self.jsx_child(&mut jsx, at),
                (Some(_), _) => self.jsx_tag_part(&mut jsx, at),
            };
            match next {
                None => return self.abandon_jsx(jsx, at),
                Some(end) if jsx.open_elements == 0 && jsx.position == Position::Children => return end,
                Some(end) => at = end,
            }
        }
    }

    fn jsx_child(&mut self, jsx: &mut Jsx, at: usize) -> Option<usize> {
        match self.bytes[at] {
            b'>' | b'}' => None,
            b'<' => {
                jsx.position = Position::OpeningTag;
                jsx.open_elements += usize::from(self.peek(at + 1) != b'/' || has(self.bytes, at + 1, "//"));
                Some(self.push(TokenKind::Operator, at, at + 1))
            }
            _ => {
                // One token a line, so that indentation does not count.
                let end = skip_while(self.bytes, at, |byte| !b"<>{}\n".contains(&byte));
                Some(self.push(TokenKind::Text, at, trim_end(self.bytes, at, end)))
            }
        }
    }

    fn jsx_tag_part(&mut self, jsx: &mut Jsx, at: usize) -> Option<usize> {
        let (kind, end) = match self.bytes[at] {
            b'/' if matches!(self.peek(at + 1), b'/' | b'*') => return self.apply_rules(at),
            b'/' => {
                jsx.position = Position::ClosingTag;
                (TokenKind::Operator, at + 1)
            }
            b'>' => {
                jsx.open_elements -= usize::from(jsx.position == Position::ClosingTag);
                jsx.position = Position::Children;
                (TokenKind::Operator, at + 1)
            }
            b'<' => return self.jsx_type_arguments(at),
            b'=' | b'.' | b':' => (TokenKind::Operator, at + 1),
            quote @ (b'"' | b'\'') => {
                let close = if quote == b'"' { "\"" } else { "'" };
                let quote = Quote { close, escape: Escape::None, multiline: true, holes: &[] };
                (TokenKind::String, self.look_ahead(at, |bytes| quoted_end(bytes, at + 1, &quote))?)
            }
            byte if is_word(byte) || byte == b'$' => {
                (TokenKind::Name, skip_while(self.bytes, at, |byte| is_word(byte) || b"-$".contains(&byte)))
            }
            _ => return None,
        };
        Some(self.push(kind, at, end))
    }

    /// The `<Row>` of `<Table<Row> rows={rows} />`.
    fn jsx_type_arguments(&mut self, mut at: usize) -> Option<usize> {
        let end = self.look_ahead(at, |bytes| nested_end(bytes, at + 1, "<", ">"))?;
        while at < end {
            at = match self.bytes[at] {
                b'<' | b'>' => self.push(TokenKind::Operator, at, at + 1),
                _ => self.plain_token(at),
            };
        }
        Some(at)
    }
}
