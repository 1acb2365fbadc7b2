//! The texts of one family as the page reads them: with their tokens, and their cells in the alignment.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use serde::Serialize;

use crate::analyse::align::{self, Passage};
use crate::lex::{Token, TokenKind};
use crate::model::{Class, Symbol};

#[derive(Serialize)]
pub struct Text<'a> {
    text: Cow<'a, str>,
    /// Two [`Numbers`] for each token: the gap before it times eight plus its [`Style`], and its length.
    tokens: String,
    /// The column, the number of tokens and the depth of each [`align::Cell`].
    cells: Vec<(usize, usize, i32)>,
    cut: bool,
}

/// The page has the same list.
#[derive(Clone, Copy)]
enum Style {
    Code,
    Comment,
    String,
    Prose,
    Keyword,
    Number,
    Call,
}

/// `are_cut` says of each passage whether it is only the start of its copy.
pub fn texts<'a>(passages: Vec<Passage<'a>>, are_cut: impl Iterator<Item = bool>) -> Vec<Text<'a>> {
    let table = align::columns(&passages);
    let texts = passages.into_iter().zip(table).zip(are_cut).map(|((passage, cells), cut)| Text {
        tokens: tokens(&passage),
        cells: cells.iter().map(|cell| (cell.column, cell.tokens, cell.depth)).collect(),
        text: passage.text,
        cut,
    });
    texts.collect()
}

fn tokens(passage: &Passage) -> String {
    let text = &*passage.text;
    let is_ascii = text.is_ascii();
    let utf16_length = |start: u32, end: u32| match is_ascii {
        true => end - start,
        false => text[start as usize..end as usize].encode_utf16().count() as u32,
    };
    let mut numbers = Numbers(Vec::with_capacity(3 * passage.tokens.len()));
    let (mut comments, mut done) = (passage.comments.as_slice(), 0);
    let mut next = 0;
    loop {
        let code = passage.tokens.get(next);
        let (token, style) = match (comments.split_first(), code) {
            (Some((comment, rest)), _) if code.is_none_or(|token| comment.start < token.start) => {
                comments = rest;
                (comment, Style::Comment)
            }
            (_, Some(token)) => {
                next += 1;
                (token, style_of(token, passage.symbols[next - 1], text))
            }
            _ => return String::from_utf8(numbers.0).expect("the characters are ASCII"),
        };
        numbers.push(utf16_length(done, token.start) << 3 | style as u32);
        numbers.push(utf16_length(token.start, token.end));
        done = token.end;
    }
}

/// It does not branch, since the kinds of tokens come in no order that a processor could predict.
fn style_of(token: &Token, symbol: Symbol, text: &str) -> Style {
    let is_called = text.as_bytes().get(token.end as usize) == Some(&b'(');
    let of_name = select_unpredictable(is_called, Style::Call, Style::Code);
    let of_name = select_unpredictable(symbol.class() == Class::Fixed, Style::Keyword, of_name);
    let of_other = match token.kind {
        TokenKind::Name | TokenKind::Operator => Style::Code,
        TokenKind::Number => Style::Number,
        TokenKind::String => Style::String,
        TokenKind::Text => Style::Prose,
        TokenKind::Comment => Style::Comment,
    };
    select_unpredictable(token.kind == TokenKind::Name, of_name, of_other)
}

/// Each number is one or more characters from `?` on: five bits, lowest first, and a sixth if more follow.
struct Numbers(Vec<u8>);

impl Numbers {
    #[inline(always)]
    fn push(&mut self, mut number: u32) {
        while number >= 32 {
            self.0.push(b'?' + 32 + (number & 31) as u8);
            number >>= 5;
        }
        self.0.push(b'?' + number as u8);
    }
}
