//! Decides which of a file's tokens matching sees.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use regex::Regex;

use super::pools::Pools;
use super::{annotations, erase_types};
use crate::languages::{self, Language, Types};
use crate::lex::{Lexed, Token, TokenKind};
use crate::settings::{Mode, Settings};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    /// Skipped by matching, but counted in the statistics.
    Hidden,
    /// Hidden, yet a difference here makes a clone renamed.
    Annotation,
    /// Neither matched nor counted: comments and ignored regions.
    Dropped,
}

impl Fate {
    pub fn hide_as(&mut self, fate: Self) {
        if *self == Self::Kept {
            *self = fate;
        }
    }
}

#[derive(Debug)]
pub struct Filters {
    comments: Fate,
    patterns: Vec<Regex>,
    pub ignore_annotations: bool,
    /// The TypeScript formats that are compared with a format without types.
    erased_formats: Vec<&'static str>,
}

impl Filters {
    pub fn new(settings: &Settings, pools: &Pools) -> Result<Self> {
        let is_typed =
            |name: &str| languages::by_name(name).is_some_and(|language| language.types != Types::Kept);
        let is_erased =
            |name: &&str| is_typed(name) && !pools.members(name).iter().all(|member| is_typed(member));
        let compile = |pattern: &String| {
            Regex::new(pattern).map_err(|error| {
                let cause = error.to_string();
                let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
                let fix = "write a regular expression, not a glob, and without look-around";
                Error::setting("ignore_pattern", format!("cannot use {pattern:?}: {cause}; {fix}"))
            })
        };
        Ok(Self {
            comments: if settings.mode == Mode::Strict { Fate::Kept } else { Fate::Dropped },
            patterns: settings.ignore_pattern.iter().map(compile).collect::<Result<_>>()?,
            ignore_annotations: settings.ignore_annotations,
            erased_formats: languages::all().iter().map(|language| language.name).filter(is_erased).collect(),
        })
    }

    pub fn fate_by_kind(&self, token: &Token) -> Fate {
        if token.kind == TokenKind::Comment { self.comments } else { Fate::Kept }
    }

    /// Gives each token its fate. Returns the offset of an `ignore-start` marker that is never closed.
    pub fn apply(&self, text: &str, lexed: &Lexed, fates: &mut Vec<Fate>) -> Option<u32> {
        let tokens = &lexed.tokens[..];
        fates.clear();
        fates.extend(tokens.iter().map(|token| self.fate_by_kind(token)));
        let unclosed = drop_marked_regions(text, tokens, fates);
        let matches = self.patterns.iter().flat_map(|pattern| pattern.find_iter(text));
        for found in matches.filter(|found| !found.is_empty()) {
            fates[lexed.touching(found.range())].iter_mut().for_each(|fate| fate.hide_as(Fate::Hidden));
        }
        for region in &lexed.regions {
            let (tokens, fates) = (&tokens[region.tokens.clone()], &mut fates[region.tokens.clone()]);
            if self.erased_formats.contains(&region.language.name) {
                hide_types(region.language, text, tokens, fates);
            }
            if self.ignore_annotations && region.language.annotations {
                hide_annotations(text, tokens, fates);
            }
        }
        unclosed
    }
}

fn drop_marked_regions(text: &str, tokens: &[Token], fates: &mut [Fate]) -> Option<u32> {
    static MARKER: LazyLock<Finder> = LazyLock::new(|| Finder::new(":ignore-"));
    let mut open = None;
    for colon in MARKER.find_iter(text.as_bytes()) {
        let (before, after) = (&text[..colon], &text[colon + MARKER.needle().len()..]);
        let index = tokens.partition_point(|token| token.end as usize <= colon);
        let in_comment = tokens.get(index).is_some_and(|token| token.kind == TokenKind::Comment);
        if !in_comment || !(before.ends_with("jscpd") || before.ends_with("twinspot")) {
            continue;
        }
        if after.starts_with("start") {
            open = open.or(Some(index));
        } else if after.starts_with("end") {
            fates[open.take().unwrap_or(index)..=index].fill(Fate::Dropped);
        }
    }
    open.map(|index| {
        fates[index..].fill(Fate::Dropped);
        tokens[index].start
    })
}

fn hide_types(language: &Language, text: &str, tokens: &[Token], fates: &mut [Fate]) {
    let mut erased = vec![false; tokens.len()];
    erase_types::mark(language, text, tokens, &mut erased);
    (0..tokens.len()).filter(|&at| erased[at]).for_each(|at| fates[at].hide_as(Fate::Hidden));
}

fn hide_annotations(text: &str, tokens: &[Token], fates: &mut [Fate]) {
    let mut at = 0;
    while at < tokens.len() {
        let length = annotations::length_at(text, tokens, at);
        fates[at..at + length].iter_mut().for_each(|fate| fate.hide_as(Fate::Annotation));
        at += length.max(1);
    }
}
