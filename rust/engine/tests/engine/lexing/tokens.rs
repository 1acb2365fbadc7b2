//! Where names, numbers and operators begin and end.

use twinspot_engine::lex::TokenKind;

use super::{language, spelled};

#[test]
fn names_numbers_and_operators_are_one_token_each() {
    let cases = [
        ("javascript", "a+=b>=c;", "a += b >= c ;"),
        ("javascript", "a?.b??=c>>>=...$d.#e", "a ?. b ??= c >>>= ... $d . #e"),
        ("javascript", "1.5e-3+.5-0xE-1n+1_000.", "1.5e-3 + .5 - 0xE - 1n + 1_000."),
        ("javascript", "a=<b-c/>", "a = < b-c / >"),
        ("python", "a//=b**-c->d:=größe", "a //= b ** - c -> d := größe"),
        ("rust", "0..=1.max(a.0.1)::'b", "0 ..= 1 . max ( a . 0.1 ) :: 'b"),
        ("go", "a:=<-b&^c", "a := <- b &^ c"),
        ("cpp", "a->*b<=>1'000u+0x1p-2", "a ->* b <=> 1'000u + 0x1p-2"),
        ("ruby", "@a.empty?&&b!=c&.save!", "@a . empty? && b != c &. save!"),
        ("php", "<?php $a?->b.=$c", "<?php $a ?-> b .= $c"),
        ("css", "a::after{margin-top:-1.5em}", "a :: after { margin-top : -1.5em }"),
        ("lisp", "(set-car! *a* 'b)", "( set-car! *a* ' b )"),
        ("txt", "It's\u{a0}5. ---- naïve—“so”", "It ' s 5 . ---- naïve — “ so ”"),
    ];
    for (name, text, expected) in cases {
        let tokens: Vec<_> = spelled(language(name), text).into_iter().map(|(_, token)| token).collect();
        assert_eq!(tokens.join(" "), expected, "{name}");
    }
}

#[test]
fn words_are_names_in_code_and_text_elsewhere() {
    use TokenKind::{Name, Number, Operator, Text};
    let kinds =
        |name, text| spelled(language(name), text).into_iter().map(|(kind, _)| kind).collect::<Vec<_>>();
    assert_eq!(kinds("c", "if a 1"), [Name, Name, Number]);
    assert_eq!(kinds("txt", "if a 1"), [Text, Text, Number]);
    assert_eq!(kinds("markup", "<a>b c"), [Operator, Name, Operator, Text, Text]);
    assert_eq!(kinds("jsx", "<>a b\n  c</>"), [Operator, Operator, Text, Text, Operator, Operator, Operator]);
}

#[test]
fn a_name_of_any_length_ends_at_the_first_mark() {
    for length in 1..40 {
        let name: String = "aZ_9zA0".chars().cycle().take(length).collect();
        for mark in ('!'..='~').filter(|mark| mark.is_ascii_punctuation() && *mark != '_') {
            let text = format!("{}{name}{mark}{name}", " ".repeat(length));
            assert_eq!(spelled(language("txt"), &text)[0].1, name);
        }
    }
}
