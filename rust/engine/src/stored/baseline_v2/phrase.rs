//! Cuts code into phrases, about one a statement, which a formatter neither moves nor alters.
//!
//! Baseline files hold the prints of phrases, so the cuts and the hashed bytes are a stored format.
//! `docs/ci.md` specifies them, and `tests/gate/test_format.py` computes them again.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::lex::{Token, TokenKind};
use crate::model::{Class, Document, Symbol};

/// The fewest tokens of a phrase that ends with its statement, at a comma or at a joining operator, and
/// the most of any. Low limits let the cuts of a long statement fall back into step after an edit.
const SHORTEST: usize = 4;
const SHORTEST_AT_COMMA: usize = 6;
/// An item this long ends its phrase wherever that began, so a list falls back into step at once.
const LONG_ITEM: usize = 3;
const SHORTEST_AT_JOINT: usize = 8;
const LONGEST: usize = 16;
/// Prose has no statements; a word of this many bytes starts a phrase.
const LONG_WORD: usize = 7;

const OPENERS: [&str; 14] = [
    "@",
    "class",
    "def",
    "export",
    "fn",
    "fun",
    "func",
    "function",
    "interface",
    "private",
    "protected",
    "pub",
    "public",
    "type",
];

/// Keywords that start a statement whatever ends the one before, such as a type without its semicolon.
const STARTERS: [&str; 7] = ["const", "export", "for", "if", "let", "return", "throw"];

/// Keywords after which a statement can end, with or without a semicolon.
const ENDERS: [&str; 12] = [
    "False",
    "None",
    "True",
    "break",
    "continue",
    "false",
    "nil",
    "null",
    "pass",
    "this",
    "true",
    "undefined",
];

/// Too short to identify a phrase; a run of them identifies a passage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Print {
    /// Survives new names and values.
    pub blanked: u8,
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
struct OpenPhrase {
    start: u32,
    opens_definition: bool,
    /// It is the rest of a long statement, and ends with that however short it is.
    continues: bool,
    tokens: usize,
    /// Those of them that belong to the latest statement.
    in_statement: usize,
    /// The tokens since the latest comma or statement, whichever phrases they are in.
    in_item: usize,
    blanked: Vec<u8>,
    text: Vec<u8>,
}

impl OpenPhrase {
    fn close(&mut self, end: u32) -> Phrase {
        let print = Print { blanked: xxh3_64(&self.blanked) as u8, text: xxh3_64(&self.text) as u16 };
        let phrase = Phrase { start: self.start, end, print, opens_definition: self.opens_definition };
        (self.start, self.tokens, self.in_statement) = (end, 0, 0);
        self.blanked.clear();
        self.text.clear();
        phrase
    }
}

/// `symbols` are those of the document's tokens.
pub fn cut(document: &Document, symbols: &[Symbol]) -> Vec<Phrase> {
    let text = document.text.as_str();
    let (mut phrases, mut open, mut after) = (Vec::new(), OpenPhrase::default(), After::Other);
    for (at, (token, symbol)) in (0u32..).zip(document.tokens.iter().zip(symbols)) {
        let (word, class) = (token.text(text), symbol.class());
        let previous = &document.tokens[at.saturating_sub(1) as usize];
        if is_optional(token, text) {
            let starts_line = || text[previous.end as usize..token.start as usize].contains('\n');
            after = match word {
                "(" if after == After::Value && !starts_line() => After::Other,
                ")" => After::Value,
                ";" => After::Delimiter,
                "," => After::Comma,
                _ => after,
            };
            continue;
        }
        // Formatters join adjacent strings.
        if at > 0 && (previous.kind, token.kind) == (TokenKind::String, TokenKind::String) {
            spell(token, class, text, &mut open.text);
            continue;
        }
        let is_word = !matches!(token.kind, TokenKind::Text | TokenKind::Operator) || word == "@";
        let starts_statement = is_word
            && (matches!(after, After::Value | After::Delimiter)
                || (class == Class::Fixed && STARTERS.contains(&word)));
        let is_opener = starts_statement && class == Class::Fixed && OPENERS.contains(&word);
        let is_cut = match token.kind {
            _ if starts_statement => open.tokens >= if is_opener || open.continues { 1 } else { SHORTEST },
            TokenKind::Text if word.len() >= LONG_WORD => open.in_statement >= SHORTEST,
            _ if is_word && after == After::Comma => {
                open.in_statement >= SHORTEST_AT_COMMA || open.in_item >= LONG_ITEM
            }
            _ if matches!(word, "+" | "-" | "&&" | "||") => open.in_statement >= SHORTEST_AT_JOINT,
            _ => open.in_statement >= LONGEST,
        };
        if is_cut {
            phrases.push(open.close(at));
        }
        if open.tokens == 0 {
            open.opens_definition = is_opener || phrases.is_empty();
            open.continues = !starts_statement && !phrases.is_empty();
        }
        open.tokens += 1;
        open.in_statement = if starts_statement { 1 } else { open.in_statement + 1 };
        open.in_item = if starts_statement || after == After::Comma { 1 } else { open.in_item + 1 };
        let spelled_from = open.text.len();
        spell(token, class, text, &mut open.text);
        open.blanked.extend(match class {
            Class::Fixed => &open.text[spelled_from..],
            Class::Name => b"N",
            Class::String | Class::Number => b"L",
        });
        after = match word {
            "{" | ":" => After::Delimiter,
            "]" | "}" => After::Value,
            "++" | "--" | "!" if after == After::Value => After::Value,
            _ if class == Class::Fixed && !ENDERS.contains(&word) => After::Other,
            _ => After::Value,
        };
    }
    if !symbols.is_empty() {
        phrases.push(open.close(symbols.len() as u32));
    }
    phrases
}
