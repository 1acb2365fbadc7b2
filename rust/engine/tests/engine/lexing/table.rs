//! The rows, and the ways to find one.

use std::collections::HashSet;

use twinspot_engine::languages::{self, Language};
use twinspot_engine::lex::TokenKind;

use super::{language, spelled};

fn name(language: Option<&'static Language>) -> &'static str {
    language.map_or("none", |language| language.name)
}

#[test]
fn every_name_extension_and_file_name_leads_to_its_own_row() {
    assert_eq!(languages::all().len(), 224);
    for (index, row) in languages::all().iter().enumerate() {
        assert_eq!((row.index, language(row.name).index), (index, index));
        let extensions =
            row.extensions.iter().flat_map(|end| [format!("a.b.{end}"), format!("A.{}", end.to_uppercase())]);
        for file_name in extensions.chain(row.file_names.iter().map(|name| name.to_string())) {
            assert_eq!(name(languages::by_file_name(&file_name)), row.name, "{file_name}");
        }
    }
    for unknown in ["js", "a.", "a.unheard-of", ""] {
        assert_eq!(name(languages::by_file_name(unknown)), "none");
    }
}

#[test]
fn labels_name_languages() {
    let cases = [
        ("JS", "javascript"),
        ("c++", "cpp"),
        ("C#", "csharp"),
        ("shell", "bash"),
        ("html", "markup"),
        ("", "none"),
    ];
    for (label, expected) in cases {
        assert_eq!(name(languages::by_alias(label)), expected);
    }
}

#[test]
fn shebangs_name_languages() {
    let cases = [
        ("#!/bin/sh", "bash"),
        ("#! /usr/bin/env sh\r\n", "bash"),
        ("\u{feff}#!/bin/zsh -f\n", "bash"),
        ("#!/usr/bin/python3.12 -u", "python"),
        ("#!/usr/bin/env -S deno run --allow-read", "typescript"),
        ("#!/usr/bin/env -Snode --no-warnings", "javascript"),
        ("#!/usr/bin/env -S -u HOME PATH=/opt/bin lua5.4", "lua"),
        ("#!/usr/bin/env -S uv run --script", "python"),
        ("#!/usr/bin/env\npython", "none"),
        ("#!/opt/python/bin/other ruby", "none"),
        ("# !/bin/sh", "none"),
    ];
    for (head, expected) in cases {
        assert_eq!(name(languages::by_shebang(head.as_bytes())), expected, "{head}");
    }
}

#[test]
fn every_keyword_is_one_name_listed_once() {
    for row in languages::all() {
        let mut seen = HashSet::new();
        for keyword in row.keywords.split_whitespace() {
            let tokens = spelled(row, &format!(" {keyword}"));
            assert!(
                matches!(tokens[..], [(TokenKind::Name | TokenKind::Text, _)]),
                "{keyword} in {}",
                row.name
            );
            assert!(seen.insert(keyword), "{keyword} is repeated in {}", row.name);
        }
    }
}

#[test]
fn the_delimiters_that_a_row_offers_make_a_comment() {
    for row in languages::all() {
        let line = row.line_comment().map(|open| format!("{open} note"));
        let block = row.block_comment().map(|(open, close)| format!("{open} note {close}"));
        for comment in line.into_iter().chain(block) {
            assert_eq!(
                spelled(row, &format!("  {comment}\n")),
                [(TokenKind::Comment, comment)],
                "{}",
                row.name
            );
        }
    }
    let delimiters = |name| (language(name).line_comment(), language(name).block_comment());
    assert_eq!(delimiters("javascript"), (Some("//"), Some(("/*", "*/"))));
    assert_eq!(delimiters("ruby"), (Some("#"), None));
    assert_eq!(delimiters("markdown"), (None, Some(("<!--", "-->"))));
}
