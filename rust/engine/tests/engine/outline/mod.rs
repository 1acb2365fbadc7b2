//! What is recognised from tokens alone: definitions, and the types of TypeScript.

mod invariants;

use std::ops::Range;

use twinspot_engine::languages::{self, Language};
use twinspot_engine::lex::{self, Lexed, Token, TokenKind};
use twinspot_engine::model::Document;
use twinspot_engine::model::erase_types;
use twinspot_engine::model::outline::Access;

const DEFINITIONS: &str = include_str!("../../fixtures/outline/definitions.txt");
const ERASURE: &str = include_str!("../../fixtures/outline/erasure.txt");

struct Sample {
    heading: &'static str,
    language: &'static Language,
    text: String,
    /// The bytes between each pair of marks, in the order of their starts.
    marked: Vec<Range<usize>>,
    /// What follows `---`.
    expected: &'static str,
}

fn samples(file: &'static str) -> impl Iterator<Item = Sample> {
    file.split("\n=== ").skip(1).map(|section| {
        let (heading, body) = section.split_once('\n').expect("a sample follows its heading");
        let (body, expected) = body.split_once("--- ").unwrap_or((body, ""));
        let (mut text, mut marked, mut open) = (String::new(), Vec::<Range<usize>>::new(), Vec::new());
        for character in body.chars() {
            match character {
                '«' => {
                    open.push(marked.len());
                    marked.push(text.len()..text.len());
                }
                '»' => marked[open.pop().expect("marks are paired")].end = text.len(),
                _ => text.push(character),
            }
        }
        let format = heading.split(':').next().unwrap_or(heading);
        Sample { heading, language: language(format.trim()), text, marked, expected: expected.trim() }
    })
}

fn language(name: &str) -> &'static Language {
    languages::by_name(name).expect("it names a format")
}

fn lexed(language: &'static Language, text: &str) -> Lexed {
    let mut lexed = Lexed::default();
    lex::lex_file(language, text, &mut lexed);
    lexed
}

/// The tokens that erasure leaves, without comments.
fn after_erasure(language: &'static Language, text: &str) -> Vec<Token> {
    let tokens = lexed(language, text).tokens;
    let mut erased = vec![false; tokens.len()];
    erase_types::mark(language, text, &tokens, &mut erased);
    let kept =
        tokens.into_iter().zip(erased).filter(|(token, erased)| !erased && token.kind != TokenKind::Comment);
    kept.map(|(token, _)| token).collect()
}

fn spelled(text: &str, tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.text(text)).collect::<Vec<_>>().join(" ")
}

#[test]
fn exactly_the_marked_types_are_erased() {
    for Sample { heading, language, text, marked, .. } in samples(ERASURE) {
        let mut unmarked = lexed(language, &text).tokens;
        unmarked.retain(|token| !marked.iter().any(|range| range.contains(&(token.start as usize))));
        assert_eq!(spelled(&text, &after_erasure(language, &text)), spelled(&text, &unmarked), "{heading}");
    }
}

#[test]
fn exactly_the_marked_definitions_are_found() {
    let mismatch = |Sample { heading, language, text, marked, expected }| {
        let document = Document::of_text(language, &text);
        let outline = if heading.contains("anonymous") {
            document.outline_with_anonymous()
        } else {
            document.outline()
        };
        let found = outline.definitions;
        let described = found.iter().map(|found| {
            let privacy = if found.access == Access::Private { "-" } else { "" };
            format!(
                "{privacy}{} {}",
                format!("{:?}", found.kind).to_lowercase(),
                document.function(found).qualified_name()
            )
        });
        let described = described.collect::<Vec<_>>().join(", ");
        let texts: Vec<_> = found.iter().map(|found| &text[found.range.clone()]).collect();
        let is_right = described == expected && found.iter().map(|found| &found.range).eq(&marked);
        (!is_right).then(|| format!("{heading} has {described}: {texts:#?}"))
    };
    let mismatches: Vec<_> = samples(DEFINITIONS).filter_map(mismatch).collect();
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}
