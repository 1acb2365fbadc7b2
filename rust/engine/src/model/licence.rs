//! Measures the licence at the top of a file, where matching would see it: in strict mode, and in prose.

use std::sync::LazyLock;

use regex::Regex;

use crate::lex::{Token, TokenKind};
use crate::model::Document;

/// A clone that starts later than this cannot begin in a header.
pub const MAX_TOKENS: u32 = 1000;
/// A header may follow `<?php`, an XML declaration or a title.
const MAX_TOKENS_BEFORE: usize = 12;
/// How far into a file its header must show what it is.
const OPENING_BYTES: usize = 400;

static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"copyright|spdx-|licen[sc]ed (under|to)|(mit|bsd|apache|public|isc) licen[sc]e")
});
static LEGAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"copyright|spdx-|licen[sc]|warrant|liab|redistribut|permission|rights reserved|endorse")
});

fn pattern(alternatives: &str) -> Regex {
    Regex::new(&format!("(?i-u){alternatives}")).expect("the pattern is valid")
}

/// How many of the kept tokens, from the first, belong to a licence header.
pub fn length(document: &Document) -> u32 {
    let Document { text, tokens, .. } = document;
    let is_words = |token: &Token| matches!(token.kind, TokenKind::Comment | TokenKind::Text);
    let Some(first) = tokens.iter().take(MAX_TOKENS_BEFORE).position(is_words) else { return 0 };
    let from = tokens[first].start as usize;
    if !OPENING.is_match(&text[from..text.floor_char_boundary(from + OPENING_BYTES)]) {
        return 0;
    }
    let kind = tokens[first].kind;
    let in_header = |token: &&Token| kind == TokenKind::Text || token.kind == TokenKind::Comment;
    let length = tokens[first..].iter().take(MAX_TOKENS as usize).take_while(in_header).count();
    let candidates = &tokens[first..first + length];
    let paragraphs =
        candidates.chunk_by(|a, b| text[a.end as usize..b.start as usize].matches('\n').nth(1).is_none());
    let (mut end, mut seen) = (0, first);
    for paragraph in paragraphs {
        seen += paragraph.len();
        if LEGAL.is_match(&text[paragraph[0].start as usize..paragraph[paragraph.len() - 1].end as usize]) {
            end = seen;
        } else if seen - end.max(first) > MAX_TOKENS_BEFORE {
            break;
        }
    }
    end as u32
}
