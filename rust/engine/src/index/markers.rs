//! Finds where and how ignore markers can be written around some lines, by trying them on the lexer.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use crate::languages::{Language, Purpose};
use crate::lex::{self, Lexed, TokenKind};
use crate::model::{Document, cookie};

/// How far a marker moves outwards to get clear of a long string or a tag. Each line costs a few lexings.
const MAX_DETOUR: usize = 12;

/// What works only at the top of a file, so that no marker may go above it.
const PROLOGUES: [&str; 8] = [
    // A shebang, Racket's language, and the start of a YAML document or of an Astro script.
    r"(?:#!|#lang |---)",
    cookie::PATTERN,
    r"(?:#!.*\n)?\s*<\?(?i:php|hh|=)",
    r"\s*<\?xml[^>]*>",
    r"(?:<\?xml[^>]*>)?\s*(?i:<!doctype)[^>]*>",
    r"@charset ",
    // A Dockerfile's directives.
    r"(?:#\s*\w+\s*=.*\n)*#\s*(?i:syntax|escape|check)\s*=",
    // A batch file would print a comment above this.
    r"(?i:@echo off)",
];

const FRONT_MATTER: &str = r"(?s)(?:---[ \t]*\n.*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\n.*?\n\+\+\+)";

/// A line to insert before the 0-based `line`, which is one past the last for the end of the file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Marker {
    pub line: usize,
    pub text: String,
}

/// `lines` are 0-based. `None` where no comment can stand.
pub fn around(
    host: &'static Language,
    document: &Document,
    lines: RangeInclusive<usize>,
) -> Option<[Marker; 2]> {
    let text = &document.text;
    let mut starts = vec![0];
    starts.extend(memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1));
    if !text.ends_with('\n') {
        starts.push(text.len());
    }
    let first_line = &text[*starts.get(*lines.start())?..];
    let indent = &first_line[..first_line.len() - first_line.trim_start_matches([' ', '\t']).len()];
    let Lexed { tokens, regions } = &document.lexed;

    let place = |candidates: &mut dyn Iterator<Item = usize>, word: &str| {
        let next_token = |line: usize| tokens.partition_point(|token| token.end as usize <= starts[line]);
        let is_free = |&line: &usize| {
            let is_inside =
                tokens.get(next_token(line)).is_some_and(|token| (token.start as usize) < starts[line]);
            !is_inside && !text[..starts[line]].ends_with("\\\n")
        };
        candidates.filter(is_free).take(MAX_DETOUR).find_map(|line| {
            let nearby = [next_token(line).saturating_sub(1), next_token(line)];
            let near =
                regions.iter().filter(|region| nearby.iter().any(|token| region.tokens.contains(token)));
            let languages = near.map(|region| region.language).chain([host]);
            let mut comments = languages.flat_map(|language| spellings(language, word));
            let comment = comments.find(|comment| is_comment_at(host, text, starts[line], comment, word))?;
            Some(Marker { line, text: format!("{indent}{comment}") })
        })
    };
    let prologue_end = prologue_end(host, document);
    let top = starts.partition_point(|&start| start < prologue_end);
    let start = match top <= *lines.start() {
        true => place(&mut (top..=*lines.start()).rev(), "twinspot:ignore-start"),
        false => {
            place(&mut (top..=*lines.end()).take_while(|&line| line < starts.len()), "twinspot:ignore-start")
        }
    };
    Some([start?, place(&mut (lines.end() + 1..starts.len()), "twinspot:ignore-end")?])
}

fn prologue_end(host: &Language, document: &Document) -> usize {
    fn at_start(pattern: &str) -> Regex {
        Regex::new(&format!(r"\A\uFEFF?{pattern}")).expect("it is valid")
    }
    static PATTERNS: LazyLock<([Regex; PROLOGUES.len()], Regex)> =
        LazyLock::new(|| (PROLOGUES.map(at_start), at_start(FRONT_MATTER)));
    let (prologues, front_matter) = &*PATTERNS;
    // Where the lexer reads front matter as a language of its own, it knows which comments can go inside.
    let is_lexed = host.purpose == Purpose::Data
        || document.lexed.regions.get(1).is_some_and(|next| next.embedded && next.tokens.start == 1);
    let patterns = prologues.iter().chain(Some(front_matter).filter(|_| !is_lexed));
    patterns.filter_map(|pattern| pattern.find(&document.text)).map(|found| found.end()).max().unwrap_or(0)
}

/// The last is for the children of a JSX element, where the others are text.
fn spellings(language: &Language, word: &str) -> impl Iterator<Item = String> + use<> {
    let line = language.line_comment().map(|open| format!("{open} {word}"));
    let block = language.block_comment().map(|(open, close)| format!("{open} {word} {close}"));
    let braced = block.as_ref().map(|block| format!("{{{block}}}"));
    [line, block, braced].into_iter().flatten()
}

fn is_comment_at(host: &'static Language, text: &str, offset: usize, comment: &str, word: &str) -> bool {
    let (above, below) = text.split_at(offset);
    let line_end = if above.is_empty() || above.ends_with('\n') { "" } else { "\n" };
    let edited = format!("{above}{line_end}{comment}\n{below}");
    let word_at = offset + line_end.len() + comment.find(word).expect("the comment is made around the word");
    let mut lexed = Lexed::default();
    lex::lex_file(host, &edited, &mut lexed);
    let token = lexed.tokens.get(lexed.tokens.partition_point(|token| token.end as usize <= word_at));
    token.is_some_and(|token| token.kind == TokenKind::Comment && token.start as usize >= offset)
}
