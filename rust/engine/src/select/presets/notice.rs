//! Finds a generator's notice in the comment that opens a file.
//!
//! A notice is a sentence about the file itself. So the comment is read in sentences, not in lines, and each
//! pattern must match from a sentence's start: "Ids are generated at the gate and never change" is no notice.

use std::sync::{LazyLock, OnceLock};

use memchr::memmem::Finder;
use regex::bytes::{Regex, RegexBuilder};

use super::catalog::PresetSpec;

const BLOCK_COMMENTS: [(&str, &str); 6] =
    [("/*", "*/"), ("<!--", "-->"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("(*", "*)"), ("{-", "-}")];
const LINE_COMMENTS: [&str; 7] = ["//", "#", "--", ";", "%", "' ", ".. "];
/// Code that may come before the opening comment.
const PREAMBLES: [&str; 6] = ["<?", "<!DOCTYPE", "package ", "\"use ", "'use ", "part of "];
/// No sentence ends in one of these, so the next line continues it whatever that starts with.
const LINKING_WORDS: [&str; 14] =
    ["a", "an", "the", "and", "or", "of", "by", "for", "with", "from", "in", "to", "is", "are"];
/// What may come before a notice in its sentence: `WARNING:`, `parser.c -`, `Do not edit,` or any marks but
/// a quote and a list's dash.
const LEAD_IN: &str = r"^[^\w\x22`-]*((warning|note|notice|important|caution|attention|\S+\.\w+|(please )?(do not|don.t) (\w+ ){0,4}\w+) ?[^\w ]+ )?";
/// How many sentences away from a notice its warning or its invitation to edit may be.
const REACH: usize = 3;

/// A preset's lists of patterns. Each is compiled when a file first needs it.
#[derive(Debug)]
pub struct Notices {
    preset: &'static PresetSpec,
    notices: OnceLock<Regex>,
    hints: OnceLock<Regex>,
    warnings: OnceLock<Regex>,
    invitations: OnceLock<Regex>,
}

impl Notices {
    pub fn new(preset: &'static PresetSpec) -> Self {
        let (notices, hints, warnings, invitations) = Default::default();
        Self { preset, notices, hints, warnings, invitations }
    }

    /// The notice in a file that starts with `head`.
    pub fn find(&self, head: &str) -> Option<String> {
        let preset = self.preset;
        if preset.notices.is_empty() || !mentions_generating(head) {
            return None;
        }
        let sentences = sentences(opening_comment(head).chain(opening_remark(head)));
        let is_notice = |&(at, sentence): &(usize, &String)| {
            let near = &sentences[at.saturating_sub(REACH)..sentences.len().min(at + REACH + 1)];
            let is_warned = || near.iter().any(|text| says(&self.warnings, "", &preset.warnings, text));
            // A licence above the notice may grant the right to modify; that is no invitation.
            let mut after = sentences[at..].iter().take(REACH);
            mentions_generating(sentence)
                && (says(&self.notices, LEAD_IN, &preset.notices, sentence)
                    || (says(&self.hints, LEAD_IN, &preset.hints, sentence) && is_warned()))
                && (near.iter().any(|text| text.contains("DO NOT EDIT"))
                    || !after.any(|text| says(&self.invitations, "", &preset.invitations, text)))
        };
        sentences.iter().enumerate().find(is_notice).map(|(_, sentence)| sentence.clone())
    }
}

fn mentions_generating(text: &str) -> bool {
    static WORDS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["enerated", "ENERATED"].map(Finder::new));
    WORDS.iter().any(|word| word.find(text.as_bytes()).is_some())
}

fn says(compiled: &OnceLock<Regex>, lead_in: &str, patterns: &[String], sentence: &str) -> bool {
    let compile = || {
        let any = format!("{lead_in}({})", patterns.join("|"));
        RegexBuilder::new(&any).unicode(false).build().expect("the embedded presets are valid")
    };
    compiled.get_or_init(compile).is_match(sentence.to_ascii_lowercase().as_bytes())
}

/// Joins the lines that wrap a sentence, and splits those that hold several.
fn sentences<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let (mut text, mut previous) = (String::new(), "");
    for line in lines {
        // A title in capitals, `eslint-disable` and `coding: utf8` are no sentences.
        let is_prose = previous.ends_with(|c: char| c.is_lowercase() || c == ',')
            && previous.split(' ').count() > if previous.contains(':') { 4 } else { 1 };
        let wraps = (is_prose && line.starts_with(char::is_lowercase))
            || previous.rsplit(' ').next().is_some_and(|word| LINKING_WORDS.contains(&word));
        text.extend([if wraps { " " } else { "\n" }, line]);
        previous = line;
    }
    let text = text.replace(". ", ".\n").replace("! ", "!\n").replace("e.g.\n", "e.g. ");
    text.lines().map(str::trim).filter(|sentence| !sentence.is_empty()).map(str::to_owned).collect()
}

/// The comment lines before the first line of code, without their comment marks. Stopping there spares a
/// generator that holds its notice in a string.
fn opening_comment(head: &str) -> impl Iterator<Item = &str> {
    let mut closer = None;
    head.lines().map(str::trim).map_while(move |line| {
        let mut rest = line.trim_start_matches("<?php").trim_start();
        if closer.is_none() {
            if let Some((open, close)) = BLOCK_COMMENTS.iter().find(|(open, _)| rest.starts_with(open)) {
                (rest, closer) = (&rest[open.len()..], Some(*close));
            } else if rest.is_empty() || PREAMBLES.iter().any(|start| rest.starts_with(start)) {
                return Some("");
            } else if !LINE_COMMENTS.iter().any(|start| rest.starts_with(start)) {
                return None;
            }
        }
        if let Some((inside, _)) = closer.and_then(|close| rest.split_once(close)) {
            (rest, closer) = (inside, None);
        }
        Some(without_marks(rest))
    })
}

/// Markdown has its notice in a first line that is emphasised or quoted.
fn opening_remark(head: &str) -> Option<&str> {
    let line = head.lines().next().filter(|line| line.starts_with(['_', '*', '>']))?;
    Some(line.trim_matches(['_', '*', '>', ' ']))
}

/// An item of a list keeps a dash, since it only goes on with the sentence that opened the list.
fn without_marks(line: &str) -> &str {
    let is_mark = |c: char| "/*#-;%'=!".contains(c);
    let content = if line.starts_with("- ") { line } else { line.trim_start_matches(is_mark).trim_start() };
    if content.starts_with("- ") && !content.ends_with('-') {
        return content;
    }
    content.trim_matches(|c: char| c.is_whitespace() || is_mark(c)).trim_start_matches(".. ")
}
