//! Finds the statements that import, include or re-export, from how the language's record says they begin.

use std::ops::Range;
use std::sync::LazyLock;

use crate::languages;
use crate::lex::TokenKind;
use crate::model::{Class, Document, FileModel, Stream, Symbol, Vocabulary, Word};

/// Package statements and specifiers are looked for among this many tokens at the start of a file.
const HEAD_TOKENS: usize = 600;
/// A statement that runs on for longer than this is not closed, and not an import.
const MAX_LINES: usize = 2000;
/// A run carries on across this many other tokens, such as `#ifdef X` or `if TYPE_CHECKING:`.
const MAX_INTERRUPTION: u32 = 10;
/// Room for `<?php` or `"use strict";`.
const TOP: u32 = 2;
/// Below the top of a file, anything shorter is an import that some function needs, and part of its code.
const MIN_INNER_RUN: usize = 16;

#[derive(Clone, Copy)]
enum TokenPattern {
    Word(Word),
    Class(Class),
}

impl TokenPattern {
    fn new(text: &str) -> Self {
        match text {
            "_" => Self::Class(Class::Name),
            "\"" => Self::Class(Class::String),
            _ => Self::Word(Word::new(text)),
        }
    }

    fn matches(self, symbol: Symbol) -> bool {
        match self {
            Self::Word(word) => word == symbol.into(),
            Self::Class(class) => class == symbol.class(),
        }
    }
}

/// The openings of each language.
static OPENINGS: LazyLock<Vec<Vec<Vec<TokenPattern>>>> = LazyLock::new(|| {
    let patterns = |opening: &&str| opening.split(' ').map(TokenPattern::new).collect();
    languages::all().iter().map(|language| language.imports.iter().map(patterns).collect()).collect()
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Punctuation {
    Open,
    Close,
    End,
    /// At the end of a line, it carries the statement on to the next.
    Continuation,
}

static PUNCTUATION: LazyLock<Vocabulary<Punctuation>> = LazyLock::new(|| {
    Vocabulary::new([
        (Punctuation::Open, "( [ {"),
        (Punctuation::Close, ") ] }"),
        (Punctuation::End, ";"),
        (Punctuation::Continuation, ", \\ from"),
    ])
});

/// The runs of imports that start before a token, in order.
pub fn runs(model: &FileModel, before: u32) -> Vec<Range<u32>> {
    let streams = model.streams.iter().take_while(|stream| stream.tokens.start < before);
    streams.flat_map(|stream| runs_in(model, stream, before)).collect()
}

fn runs_in(model: &FileModel, stream: &Stream, before: u32) -> Vec<Range<u32>> {
    let openings = &OPENINGS[stream.format.language.index];
    let mut runs: Vec<Range<u32>> = Vec::new();
    let mut lines = model.lines_in(stream.tokens.clone());
    while let Some(line) = lines.next().filter(|_| !openings.is_empty()) {
        let start = line.start;
        let open_run = runs.last_mut().filter(|run| start <= run.end + MAX_INTERRUPTION);
        if start >= before && open_run.is_none() {
            break;
        }
        let rest = &model.symbols[start as usize..stream.tokens.end as usize];
        let opens = |opening: &Vec<TokenPattern>| {
            opening.len() <= rest.len()
                && opening.iter().zip(rest).all(|(part, &symbol)| part.matches(symbol))
        };
        if !openings.iter().any(opens) {
            continue;
        }
        match (statement_end(model, std::iter::once(line).chain(&mut lines)), open_run) {
            (Some(end), Some(run)) => run.end = end,
            (Some(end), None) => runs.push(start..end),
            (None, _) => {}
        }
    }
    let is_at_top = |run: &Range<u32>| run.start <= stream.tokens.start + TOP;
    runs.retain(|run| is_at_top(run) || run.len() >= MIN_INNER_RUN);
    runs
}

fn statement_end(model: &FileModel, lines: impl Iterator<Item = Range<u32>>) -> Option<u32> {
    let mut depth = 0;
    for line in lines.take(MAX_LINES) {
        let mut last = None;
        for at in line.clone() {
            last = PUNCTUATION.get(model.symbols[at as usize]);
            match last {
                Some(Punctuation::Open) => depth += 1,
                Some(Punctuation::Close) => depth -= 1,
                Some(Punctuation::End) if depth <= 0 => return Some(at + 1),
                _ => {}
            }
        }
        if depth <= 0 && last != Some(Punctuation::Continuation) {
            return Some(line.end);
        }
    }
    None
}

/// What a file's `package` or `namespace` statement names.
pub fn package(Document { text, lexed, .. }: &Document) -> Option<&str> {
    let mut head = lexed.tokens.iter().take(HEAD_TOKENS);
    let keyword = head
        .find(|token| token.kind == TokenKind::Name && matches!(token.text(text), "package" | "namespace"))?;
    text[keyword.end as usize..]
        .trim_start()
        .split(|next: char| next.is_whitespace() || matches!(next, ';' | '{'))
        .next()
}

/// What follows the first dot in each `from "./name"` of a script.
pub fn relative_specifiers(Document { text, lexed, .. }: &Document) -> impl Iterator<Item = &str> {
    let pairs = lexed.tokens.windows(2).take(HEAD_TOKENS);
    let imports = pairs.filter(|pair| pair[0].text(text) == "from" && pair[1].kind == TokenKind::String);
    imports.filter_map(|pair| pair[1].text(text).trim_matches(['"', '\'']).strip_prefix('.'))
}
