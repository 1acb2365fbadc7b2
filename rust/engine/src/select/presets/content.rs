//! Recognises generated and minified text. Every file passes through here, so each test first looks at a few
//! kilobytes at most, and does more only when that look finds something.

use std::sync::{LazyLock, OnceLock};

use memchr::memmem::Finder;
use regex::bytes::{Regex, RegexBuilder};

use super::catalog::PresetSpec;

/// Room for a licence before the generator's notice.
const HEADER_BYTES: usize = 3000;
/// No line written by hand is this long, while minifiers that wrap at all do so at 500.
const PROBE_BYTES: usize = 300;

const BLOCK_COMMENTS: [(&str, &str); 6] =
    [("/*", "*/"), ("<!--", "-->"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("(*", "*)"), ("{-", "-}")];
const LINE_COMMENTS: [&str; 7] = ["//", "#", "--", ";", "%", "' ", ".. "];
/// Code that may come before the opening comment.
const PREAMBLES: [&str; 6] = ["<?", "<!DOCTYPE", "package ", "\"use ", "'use ", "part of "];

#[derive(Debug)]
pub struct ContentRules {
    preset: &'static PresetSpec,
    /// The preset's `headers` and `unless_headers`, compiled when a header first mentions generation.
    headers: OnceLock<[Regex; 2]>,
    signatures: Vec<Finder<'static>>,
}

impl ContentRules {
    pub fn of(preset: &'static PresetSpec) -> Option<Self> {
        let lists = [&preset.headers, &preset.signatures, &preset.last_lines, &preset.minified_formats];
        let signatures = preset.signatures.iter().map(Finder::new).collect();
        lists.iter().any(|list| !list.is_empty()).then(|| Self {
            preset,
            headers: OnceLock::new(),
            signatures,
        })
    }

    /// Why the text belongs to the preset, if it does.
    pub fn judge(&self, format: &str, text: &str) -> Option<String> {
        if self.preset.minified_formats.iter().any(|name| name == format) && is_minified(text.as_bytes()) {
            return Some("it consists of very long, dense lines".to_owned());
        }
        if let Some(notice) = self.notice(text) {
            return Some(format!("its header says {:?}", &notice[..notice.floor_char_boundary(80)]));
        }
        if let Some(signature) = self.signature(format, text) {
            return Some(format!("it opens with a tool's own code, {signature:?}"));
        }
        let tail = text[text.floor_char_boundary(text.len().saturating_sub(PROBE_BYTES))..].trim_end();
        let last_line = tail.rsplit('\n').next()?;
        let start = self.preset.last_lines.iter().find(|start| last_line.starts_with(*start))?;
        Some(format!("its last line starts with {start:?}"))
    }

    /// A signature starts a line, which spares the source of the tool that writes it from a string.
    fn signature(&self, format: &str, text: &str) -> Option<&'static str> {
        self.preset.signature_formats.iter().find(|name| *name == format)?;
        let head = &text[..text.floor_char_boundary(HEADER_BYTES)];
        let starts_line = |finder: &Finder| {
            finder.find(head.as_bytes()).is_some_and(|at| {
                let before = head[..at].trim_end_matches([' ', '\t']);
                (before.is_empty() || before.ends_with('\n')) && before.matches('`').count().is_multiple_of(2)
            })
        };
        Some(&self.preset.signatures[self.signatures.iter().position(starts_line)?])
    }

    fn notice<'a>(&self, text: &'a str) -> Option<&'a str> {
        static WORDS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["enerated", "ENERATED"].map(Finder::new));
        let head = &text[..text.floor_char_boundary(HEADER_BYTES)];
        let mentions = |text: &str| WORDS.iter().any(|word| word.find(text.as_bytes()).is_some());
        if self.preset.headers.is_empty() || !mentions(head) {
            return None;
        }
        let lines: Vec<_> = opening_comment(head).chain(opening_remark(head)).collect();
        lines.iter().find(|line| mentions(line))?;
        let [notices, exceptions] = self
            .headers
            .get_or_init(|| [&self.preset.headers, &self.preset.unless_headers].map(|list| any_of(list)));
        let says = |regex: &Regex, line: &str| regex.is_match(line.to_ascii_lowercase().as_bytes());
        let at = lines.iter().position(|line| mentions(line) && says(notices, line))?;
        // A licence above the notice may grant the right to modify; that is no invitation.
        let is_scaffold = lines[at..].iter().take(3).any(|line| says(exceptions, line));
        (!is_scaffold || lines[at].contains("DO NOT EDIT")).then_some(lines[at])
    }
}

fn any_of(patterns: &[String]) -> Regex {
    RegexBuilder::new(&patterns.join("|")).unicode(false).build().expect("the embedded presets are valid")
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
        Some(
            rest.trim_matches(|c: char| c.is_whitespace() || "/*#-;%'=!".contains(c))
                .trim_start_matches(".. "),
        )
    })
}

/// Markdown has its notice in a first line that is emphasised or quoted.
fn opening_remark(head: &str) -> Option<&str> {
    let line = head.lines().next().filter(|line| line.starts_with(['_', '*', '>']))?;
    Some(line.trim_matches(['_', '*', '>', ' ']))
}

/// Long lines alone could be a data URI or a table of numbers, so they must also be thick with syntax.
fn is_minified(text: &[u8]) -> bool {
    let is_dense = |quarter: &usize| {
        let Some(probe) = text[text.len() / 4 * quarter..].get(..PROBE_BYTES) else { return false };
        let count = |bytes: &[u8]| probe.iter().filter(|byte| bytes.contains(byte)).count();
        memchr::memchr2(b'\n', b'\r', probe).is_none()
            && count(b";:{}()=<>") > PROBE_BYTES / 30
            && count(b" ") < PROBE_BYTES / 12
    };
    [0, 1, 2, 3].into_iter().filter(is_dense).count() >= 2
        && text.len() > memchr::memchr_iter(b'\n', text).count() * PROBE_BYTES / 2
}
