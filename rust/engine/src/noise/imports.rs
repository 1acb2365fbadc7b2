//! Finds the statements that import, include or re-export, from a table of how they begin.

use std::ops::Range;
use std::sync::LazyLock;

use crate::languages;
use crate::source::{Class, Source, Stream, Symbol, Vocabulary, Word};

/// Formats, and the first tokens of their imports. `_` stands for a name and `"` for a string.
const OPENINGS: &[(&str, &[&str])] = &[
    (
        "javascript jsx typescript tsx flow",
        &[
            "import _",
            "import {",
            "import *",
            "import \"",
            "import type",
            "export *",
            "export {",
            "export type {",
            "export type *",
            "const _ = require (",
            "var _ = require (",
            "let _ = require (",
            "const { _ } = require (",
            "const { _ , _ } = require (",
            "const { _ , _ , _ } = require (",
            "require ( \" )",
        ],
    ),
    ("python", &["import _", "from _", "from .", "from ..", "from ...", "__all__ = [", "__all__ = ("]),
    ("go", &["package _", "import"]),
    ("java kotlin scala groovy apex actionscript haxe", &["package _", "import"]),
    ("csharp", &["using _ .", "using _ ;", "using _ =", "using static", "global using"]),
    ("vbnet", &["Imports _", "imports _"]),
    ("fsharp ocaml reason rescript", &["open _"]),
    (
        "c c-header cpp cpp-header objectivec glsl",
        &["# include", "# import", "@ import", "using namespace", "using _ ::"],
    ),
    (
        "rust",
        &["use", "pub use", "pub ( _ ) use", "pub ( crate ) use", "extern crate", "mod _ ;", "pub mod _ ;"],
    ),
    (
        "php",
        &[
            "namespace _ \\",
            "namespace _ ;",
            "use _",
            "use \\",
            "use function",
            "require_once",
            "include_once",
        ],
    ),
    ("ruby crystal", &["require \"", "require_relative \"", "autoload"]),
    ("perl", &["use _", "require _"]),
    ("lua", &["local _ = require", "require \"", "require ( \" )"]),
    ("swift", &["import", "@ testable import", "@ preconcurrency import", "@ _exported import"]),
    ("dart", &["import \"", "export \"", "part \""]),
    ("elixir", &["alias _", "import _", "require _", "use _"]),
    ("erlang", &["- include (", "- include_lib (", "- import ("]),
    ("haskell elm purescript d nim solidity protobuf", &["import"]),
    ("julia", &["using _", "import _", "include ( \" )"]),
    ("r", &["library (", "require ("]),
    ("clojure", &["( ns _"]),
    ("zig", &["const _ = @ import", "pub const _ = @ import", "const _ = @import", "pub const _ = @import"]),
    ("css scss sass less stylus", &["@ import", "@ use", "@ forward", "@import", "@use", "@forward"]),
];

/// A statement that runs on for longer than this is not closed, and not an import.
const MAX_LINES: usize = 2000;
/// A run carries on across this many other tokens, such as `#ifdef X` or `if TYPE_CHECKING:`.
const MAX_INTERRUPTION: u32 = 10;
/// Room for `<?php` or `"use strict";`.
const TOP: u32 = 2;
/// Below the top of a file, anything shorter is an import that some function needs, and part of its code.
const MIN_INNER_RUN: usize = 16;

#[derive(Clone, Copy)]
enum Pattern {
    Word(Word),
    Class(Class),
}

impl Pattern {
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
static TABLE: LazyLock<Vec<Vec<Vec<Pattern>>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); languages::all().len()];
    for (formats, openings) in OPENINGS {
        for format in formats.split(' ') {
            let language = languages::by_name(format).expect("the table names formats");
            table[language.index] =
                openings.iter().map(|opening| opening.split(' ').map(Pattern::new).collect()).collect();
        }
    }
    table
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Open,
    Close,
    End,
    /// At the end of a line, it carries the statement on to the next.
    Continuation,
}

static MARKS: LazyLock<Vocabulary<Mark>> = LazyLock::new(|| {
    Vocabulary::new(&[
        (Mark::Open, "( [ {"),
        (Mark::Close, ") ] }"),
        (Mark::End, ";"),
        (Mark::Continuation, ", \\ from"),
    ])
});

/// The runs of imports that start before a token, in order.
pub fn runs(source: &Source, before: u32) -> Vec<Range<u32>> {
    let streams = source.streams.iter().take_while(|stream| stream.tokens.start < before);
    streams.flat_map(|stream| runs_in(source, stream, before)).collect()
}

fn runs_in(source: &Source, stream: &Stream, before: u32) -> Vec<Range<u32>> {
    let openings = &TABLE[stream.format.language.index];
    let mut runs: Vec<Range<u32>> = Vec::new();
    let mut lines = super::lines(source, stream.tokens.clone());
    while let Some(line) = lines.next().filter(|_| !openings.is_empty()) {
        let start = line.start;
        let open_run = runs.last_mut().filter(|run| start <= run.end + MAX_INTERRUPTION);
        if start >= before && open_run.is_none() {
            break;
        }
        let rest = &source.symbols[start as usize..stream.tokens.end as usize];
        let opens = |opening: &Vec<Pattern>| {
            opening.len() <= rest.len()
                && opening.iter().zip(rest).all(|(part, &symbol)| part.matches(symbol))
        };
        if !openings.iter().any(opens) {
            continue;
        }
        match (statement_end(source, std::iter::once(line).chain(&mut lines)), open_run) {
            (Some(end), Some(run)) => run.end = end,
            (Some(end), None) => runs.push(start..end),
            (None, _) => {}
        }
    }
    let is_at_top = |run: &Range<u32>| run.start <= stream.tokens.start + TOP;
    runs.retain(|run| is_at_top(run) || run.len() >= MIN_INNER_RUN);
    runs
}

fn statement_end(source: &Source, lines: impl Iterator<Item = Range<u32>>) -> Option<u32> {
    let mut depth = 0;
    for line in lines.take(MAX_LINES) {
        let mut last = None;
        for at in line.clone() {
            last = MARKS.get(source.symbols[at as usize]);
            match last {
                Some(Mark::Open) => depth += 1,
                Some(Mark::Close) => depth -= 1,
                Some(Mark::End) if depth <= 0 => return Some(at + 1),
                _ => {}
            }
        }
        if depth <= 0 && last != Some(Mark::Continuation) {
            return Some(line.end);
        }
    }
    None
}
