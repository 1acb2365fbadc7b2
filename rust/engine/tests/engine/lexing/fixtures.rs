//! Runs the marked samples in `tests/fixtures/lexing/`: lexing one without its marks must put them back.

use twinspot_engine::languages::{self, Language};
use twinspot_engine::lex::TokenKind;

use super::{language, lex_checked, spelled};

const FORMATS: &str = include_str!("../../fixtures/lexing/formats.txt");
const HARD: &str = include_str!("../../fixtures/lexing/hard.txt");
const BROKEN: &str = include_str!("../../fixtures/lexing/broken.txt");
const EMBEDDED: &str = include_str!("../../fixtures/lexing/embedded.txt");

pub struct Sample {
    pub language: &'static Language,
    note: &'static str,
    marked: String,
}

impl Sample {
    pub fn text(&self) -> String {
        let mut parts = self.marked.split('⟦');
        let before_regions = parts.next().into_iter();
        let parts =
            before_regions.chain(parts.map(|part| part.split_once(':').expect("a language's name").1));
        parts.collect::<String>().replace(['«', '»', '‹', '›', '⟧'], "")
    }
}

fn samples(file: &'static str) -> impl Iterator<Item = Sample> {
    file.split("\n=== ").skip(1).map(|section| {
        let (heading, body) = section.split_once('\n').expect("a sample follows its heading");
        let (name, note) = heading.split_once(':').unwrap_or((heading, ""));
        Sample { language: language(name.trim()), note, marked: body.trim_end().replace("\r\n", "\n") }
    })
}

pub fn all_samples() -> impl Iterator<Item = Sample> {
    [FORMATS, HARD, BROKEN, EMBEDDED].into_iter().flat_map(samples)
}

fn mark(language: &'static Language, text: &str) -> String {
    let lexed = lex_checked(language, text);
    let (mut marked, mut copied) = (String::new(), 0);
    for region in &lexed.regions {
        for (index, token) in lexed.tokens[region.tokens.clone()].iter().enumerate() {
            marked += &text[copied..token.start as usize];
            if region.embedded && index == 0 {
                marked += &format!("⟦{}:", region.language.name);
            }
            marked += &match token.kind {
                TokenKind::Comment => format!("«{}»", token.text(text)),
                TokenKind::String => format!("‹{}›", token.text(text)),
                _ => token.text(text).to_owned(),
            };
            copied = token.end as usize;
        }
        marked += if region.embedded { "⟧" } else { "" };
    }
    marked + &text[copied..]
}

fn check(file: &'static str) {
    let difference = |sample: Sample| {
        let found = mark(sample.language, &sample.text());
        let Sample { language, note, marked } = sample;
        (found != marked)
            .then(|| format!("=== {}:{note}\n{marked}\n--- was lexed as\n{found}\n", language.name))
    };
    let differences: String = samples(file).filter_map(difference).collect();
    assert!(differences.is_empty(), "\n{differences}");
}

#[test]
fn every_format_has_a_sample_that_shows_its_comments_and_strings() {
    let names: Vec<_> = samples(FORMATS).map(|sample| sample.language.name).collect();
    assert_eq!(names, languages::all().iter().map(|language| language.name).collect::<Vec<_>>());
    for Sample { language, note, marked } in samples(FORMATS) {
        assert_ne!(marked.contains('«'), note.contains("no comments"), "{}", language.name);
        assert_ne!(marked.contains('‹'), note.contains("no strings"), "{}", language.name);
    }
}

#[test]
fn every_format_finds_its_comments_and_strings() {
    check(FORMATS);
}

#[test]
fn hard_syntax_is_understood() {
    check(HARD);
}

#[test]
fn broken_syntax_does_limited_harm() {
    check(BROKEN);
}

#[test]
fn embedded_code_gets_regions() {
    check(EMBEDDED);
}

#[test]
fn the_way_a_file_is_saved_changes_no_token() {
    for sample in all_samples() {
        let text = sample.text();
        for saved in [text.replace('\n', "\r\n") + "\r\n", format!("\u{feff}{text}\n")] {
            assert_eq!(spelled(sample.language, &saved), spelled(sample.language, &text));
        }
    }
}
