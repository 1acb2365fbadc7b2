//! The table of languages, the lexer and notebooks.

mod fixtures;
mod invariants;
mod notebooks;
mod table;
mod tokens;

use twinspot_engine::languages::{self, Language};
use twinspot_engine::lex::{self, Lexed, TokenKind};

fn language(name: &str) -> &'static Language {
    languages::by_name(name).unwrap_or_else(|| panic!("no format is named {name}"))
}

/// Lexes `text` and checks what must hold for any text.
fn lex_checked(language: &'static Language, text: &str) -> Lexed {
    let mut lexed = Lexed::default();
    lex::lex_file(language, text, &mut lexed);
    check_invariants(text, &lexed);
    lexed
}

/// Tokens are ordered and cover everything visible, and regions partition them.
fn check_invariants(text: &str, lexed: &Lexed) {
    let is_invisible = |gap: &str| gap.chars().all(|c| c <= ' ' || c.is_whitespace() || c == '\u{feff}');
    let mut covered = 0;
    for token in &lexed.tokens {
        assert!(covered <= token.start && token.start < token.end, "{token:?} is out of order in {text:?}");
        assert!(!token.text(text).ends_with('\r'), "{token:?} ends in a carriage return in {text:?}");
        assert!(
            is_invisible(&text[covered as usize..token.start as usize]),
            "a gap before {token:?} in {text:?}"
        );
        covered = token.end;
    }
    assert!(is_invisible(&text[covered as usize..]), "the end of {text:?} is lost");

    let mut next_token = 0;
    for region in &lexed.regions {
        assert!(region.tokens.start == next_token && !region.tokens.is_empty(), "bad regions in {text:?}");
        next_token = region.tokens.end;
    }
    assert_eq!(next_token, lexed.tokens.len());
}

/// Each token's kind and text, with line ends as LF.
fn spelled(language: &'static Language, text: &str) -> Vec<(TokenKind, String)> {
    let tokens = lex_checked(language, text).tokens;
    tokens.iter().map(|token| (token.kind, token.text(text).replace("\r\n", "\n"))).collect()
}
