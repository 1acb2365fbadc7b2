//! The tokens that release `490dc01` read wrongly. The ids that users accepted then are hashes of that reading.

use std::ops::Range;

use crate::lex::{self, Lexed, Token, TokenKind};
use crate::model::{Document, Symbol};

/// The position of each such token of a file, and what it was read as.
#[derive(Default)]
pub struct Misread(Vec<(usize, Vec<Symbol>)>);

impl Misread {
    /// `symbols` are those of the document's tokens.
    pub fn new(document: &Document, symbols: &[Symbol]) -> Self {
        let misread = |(at, (token, symbol)): (usize, (&Token, &Symbol))| {
            let text = token.text(&document.text);
            let earlier = match document.declared_encoding {
                // It knew no coding cookie.
                Some(encoding) if !text.is_ascii() => {
                    vec![Symbol::of(symbol.class(), &String::from_utf8_lossy(&encoding.encode(text).0))]
                }
                _ if token.kind == TokenKind::String && text.contains('{') => in_pieces(document, at)?,
                _ => return None,
            };
            Some((at, earlier))
        };
        Self(document.tokens.iter().zip(symbols).enumerate().filter_map(misread).collect())
    }

    /// Some tokens as they were read, unless that is how they are read now.
    pub fn symbols(&self, symbols: &[Symbol], tokens: Range<usize>) -> Option<Vec<Symbol>> {
        let earlier = |at: usize| Some(&self.0[self.0.binary_search_by_key(&at, |(at, _)| *at).ok()?].1[..]);
        let differs = !self.0.is_empty() && tokens.clone().any(|at| earlier(at).is_some());
        differs.then(|| tokens.flat_map(|at| earlier(at).unwrap_or(&symbols[at..=at])).copied().collect())
    }
}

/// The tokens of a string, if it was taken to end early.
fn in_pieces(document: &Document, at: usize) -> Option<Vec<Symbol>> {
    let string = document.tokens[at];
    // The `f` of `f"…"` is a token of its own.
    let prefix = document.tokens[..at].last().filter(|before| before.end == string.start);
    let text = &document.text[prefix.unwrap_or(&string).start as usize..string.end as usize];
    let language =
        document.language_at(document.lexed.touching(string.start as usize..string.end as usize).start);
    let mut lexed = Lexed::default();
    lex::lex_with_nested_holes(language, text, &mut lexed);
    let pieces = lexed.tokens.get(usize::from(prefix.is_some())..)?;
    (pieces.len() > 1).then(|| Symbol::of_each(text, pieces, language))
}
