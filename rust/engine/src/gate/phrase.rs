//! Cuts code into phrases, about one a statement, which a formatter neither moves nor alters.
//!
//! Baseline files hold the prints of phrases, so the cuts and the hashed bytes are a stored format.
//! `docs/ci.md` specifies them, and `tests/gate/test_format.py` computes them again.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::lex::{Token, TokenKind};
use crate::source::{Class, Document, Symbol};

/// The fewest tokens of a phrase that ends with its statement, that ends at a comma, and the most of any.
const SHORTEST: usize = 4;
const SHORTEST_AT_COMMA: usize = 8;
const LONGEST: usize = 16;
/// Prose has no statements; a word of this many bytes starts a phrase.
const LONG_WORD: usize = 7;

const OPENERS: [&str; 12] =
    ["@", "class", "def", "export", "fn", "fun", "func", "function", "private", "protected", "pub", "public"];

/// Too short to identify a phrase; a run of them identifies a passage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Print {
    /// Survives new names and values.
    pub shape: u8,
    pub text: u16,
}

#[derive(Debug, Clone, Copy)]
pub struct Phrase {
    /// Phrases partition the tokens of their source.
    pub start: u32,
    pub end: u32,
    pub print: Print,
    pub opens_definition: bool,
}

/// The positions of the phrases that hold any of `tokens`.
pub fn touching(phrases: &[Phrase], tokens: Range<u32>) -> Range<usize> {
    phrases.partition_point(|phrase| phrase.end <= tokens.start)
        ..phrases.partition_point(|phrase| phrase.start < tokens.end)
}

/// Whether formatters add and remove this token.
pub fn is_optional(token: &Token, text: &str) -> bool {
    token.kind == TokenKind::Comment || matches!(token.text(text), "(" | ")" | "," | ";" | "\\")
}

/// Appends a token as it is spelled in any style.
pub fn spell(token: &Token, class: Class, text: &str, out: &mut Vec<u8>) {
    let word = token.text(text);
    let is_content = |byte: &u8| !byte.is_ascii_whitespace() && !b"\"'`\\".contains(byte);
    match token.kind {
        TokenKind::String | TokenKind::Text => {
            let unprefixed = word.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
            let word = if unprefixed.starts_with(['"', '\'']) { unprefixed } else { word };
            out.extend(word.bytes().filter(is_content));
        }
        TokenKind::Number if word.contains('.') => {
            out.extend(word.trim_matches('0').trim_end_matches('.').to_ascii_lowercase().bytes());
        }
        _ if class == Class::Name => out.extend(word.bytes()),
        _ => out.extend(word.bytes().map(|byte| byte.to_ascii_lowercase())),
    }
}

/// What the tokens so far say about the next word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    /// An operand or a closing bracket: a word starts a statement, but not in the `(` of a call.
    Value,
    /// `{`, `:` or `;`.
    Delimiter,
    Comma,
    Other,
}

#[derive(Default)]
struct Open {
    start: u32,
    opens_definition: bool,
    tokens: usize,
    shape: Vec<u8>,
    text: Vec<u8>,
}

impl Open {
    fn close(&mut self, end: u32) -> Phrase {
        let print = Print { shape: xxh3_64(&self.shape) as u8, text: xxh3_64(&self.text) as u16 };
        let phrase = Phrase { start: self.start, end, print, opens_definition: self.opens_definition };
        (self.start, self.tokens) = (end, 0);
        self.shape.clear();
        self.text.clear();
        phrase
    }
}

/// `symbols` are those of the document's tokens.
pub fn cut(document: &Document, symbols: &[Symbol]) -> Vec<Phrase> {
    let text = document.text.as_str();
    let (mut phrases, mut open, mut after) = (Vec::new(), Open::default(), After::Other);
    for (at, (token, symbol)) in (0..).zip(document.tokens.iter().zip(symbols)) {
        let (word, class) = (token.text(text), symbol.class());
        if is_optional(token, text) {
            after = match word {
                "(" if after == After::Value => After::Other,
                ")" => After::Value,
                ";" => After::Delimiter,
                "," => After::Comma,
                _ => after,
            };
            continue;
        }
        let is_prose = token.kind == TokenKind::Text;
        let starts_statement = matches!(after, After::Value | After::Delimiter);
        let is_opener = starts_statement && class == Class::Fixed && !is_prose && OPENERS.contains(&word);
        let shortest = match token.kind {
            _ if is_opener => 1,
            TokenKind::Text if word.len() >= LONG_WORD => SHORTEST,
            TokenKind::Text | TokenKind::Operator => LONGEST,
            _ if starts_statement => SHORTEST,
            _ if after == After::Comma => SHORTEST_AT_COMMA,
            _ => LONGEST,
        };
        if open.tokens >= shortest {
            phrases.push(open.close(at));
        }
        if open.tokens == 0 {
            open.opens_definition = is_opener || phrases.is_empty();
        }
        open.tokens += 1;
        let spelled_from = open.text.len();
        spell(token, class, text, &mut open.text);
        open.shape.extend(match class {
            Class::Fixed => &open.text[spelled_from..],
            Class::Name => b"N",
            Class::String | Class::Number => b"L",
        });
        after = match word {
            "{" | ":" => After::Delimiter,
            "]" | "}" => After::Value,
            _ if class == Class::Fixed => After::Other,
            _ => After::Value,
        };
    }
    if !symbols.is_empty() {
        phrases.push(open.close(symbols.len() as u32));
    }
    phrases
}
