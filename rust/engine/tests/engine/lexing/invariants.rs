//! What holds for any input. Runs are seeded; `PROPTEST_CASES` lengthens them and `PROPTEST_RNG_SEED` varies them.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;
use twinspot_engine::languages::{self, Language};
use twinspot_engine::lex::notebook;

use super::fixtures::all_samples;
use super::{language, lex_checked, notebooks, spelled};
use crate::support::seeded;

static SAMPLES: LazyLock<Vec<(&Language, Vec<char>)>> = LazyLock::new(|| {
    all_samples().map(|sample| (sample.language, sample.text().chars().collect())).collect()
});

/// Pieces of one sample in any order, with noise between them: text that reaches deep into the scanners.
fn shuffled_sample() -> impl Strategy<Value = (&'static Language, String)> {
    let noise = select(
        &["", "", "", "", " ", "\n", "\\", "\\\n", "\"", "'", "é", "😀", "\u{a0}", "\0", "{", "<"][..],
    );
    (any::<Index>(), vec((any::<Index>(), 1..24_usize, noise), 0..12)).prop_map(|(sample, pieces)| {
        let (language, characters) = sample.get(&SAMPLES);
        let pieces = pieces.into_iter().flat_map(|(start, length, noise)| {
            characters[start.index(characters.len())..].iter().take(length).copied().chain(noise.chars())
        });
        (*language, pieces.collect())
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_lex_in_every_language(bytes in vec(prop_oneof![any::<u8>(), 0..128_u8], 0..64)) {
        let text = String::from_utf8_lossy(&bytes).replace('\r', "\n");
        for language in languages::all() {
            lex_checked(language, &text);
        }
    }

    #[test]
    fn shuffled_code_lexes_alike_with_either_line_end(samples in vec(shuffled_sample(), 32)) {
        for (language, text) in samples {
            let with_crlf = text.replace('\n', "\r\n");
            prop_assert_eq!(spelled(language, &with_crlf), spelled(language, &text), "{}", language.name);
        }
    }

    /// The end of a text is lexed byte by byte and the rest in blocks, so padding moves it between the two.
    #[test]
    fn padding_changes_no_token(samples in vec((shuffled_sample(), 0..64_usize), 32)) {
        for ((language, text), blank_lines) in samples {
            let padded = format!("{}{text}\n{}", "\n".repeat(blank_lines), " ".repeat(64));
            prop_assert_eq!(spelled(language, &padded), spelled(language, &(text + "\n")), "{}", language.name);
        }
    }

    #[test]
    fn fenced_code_has_the_tokens_of_a_file((inner, text) in shuffled_sample()) {
        prop_assume!(!text.contains("~~~~"));
        let fenced = spelled(language("markdown"), &format!("~~~~{}\n{text}\n~~~~", inner.name));
        let label = spelled(language("txt"), inner.name);
        prop_assert_eq!(&fenced[1 + label.len()..fenced.len() - 1], spelled(inner, &format!("{text}\n")));
    }

    #[test]
    fn any_notebook_yields_its_code_or_a_reason(
        sources in vec(shuffled_sample(), 0..4),
        damage in any::<Index>(),
        byte in any::<u8>(),
    ) {
        let cell = |text: &str| json!({"cell_type": "code", "source": text.split_inclusive('\n').collect::<Vec<_>>()});
        let file = format!("{:#}", json!({"cells": sources.iter().map(|(_, text)| cell(text)).collect::<Vec<_>>()}));
        let whole = notebook::extract(&file).expect("it is a notebook");
        notebooks::lex_checked(&whole);
        let words = sources.iter().flat_map(|(_, text)| text.split_whitespace());
        prop_assert!(whole.text.split_whitespace().eq(words));

        let mut damaged = file.into_bytes();
        *damage.get_mut(&mut damaged) = byte;
        match notebook::extract(&String::from_utf8_lossy(&damaged)) {
            Ok(damaged) => drop(notebooks::lex_checked(&damaged)),
            Err(reason) => prop_assert!(reason.contains("notebook") || reason.contains("cell")),
        }
    }
}

/// Recursion would overflow the stack here, and a search from each opener would never finish.
#[test]
fn deep_nesting_and_endless_openers_lex() {
    let cases = [
        ("c", "/* "),
        ("rust", "/*\n"),
        ("javascript", "`${"),
        ("javascript", "=/["),
        ("jsx", "<a>{"),
        ("jsx", "<a b={<c>}"),
        ("ruby", "\"#{"),
        ("bash", "<<a\n"),
        ("markup", "<script>"),
        ("vue", "<template>"),
        ("svelte", "{"),
        ("markdown", "```md\n"),
    ];
    for (name, opener) in cases {
        assert!(!lex_checked(language(name), &opener.repeat(100_000)).tokens.is_empty());
    }
}
