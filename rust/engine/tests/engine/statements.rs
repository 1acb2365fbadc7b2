//! Code is cut into the statements that a reader would see, however it is wrapped.

use proptest::prelude::*;
use twinspot_engine::languages;
use twinspot_engine::lex::TokenKind;
use twinspot_engine::model::Document;

use crate::support::{language, seeded};

/// Each statement on one line, after a `>` for each level of its depth.
#[track_caller]
fn check(name: &str, text: &str, expected: &[&str]) {
    let document = Document::of_text(language(name), text);
    let shown = document.statements().into_iter().map(|statement| {
        let tokens = &document.lexed.tokens[statement.tokens];
        let own = &text[tokens[0].start as usize..tokens[tokens.len() - 1].end as usize];
        ">".repeat(statement.depth.into()) + &own.split_whitespace().collect::<Vec<_>>().join(" ")
    });
    assert_eq!(shown.collect::<Vec<_>>(), expected);
}

#[test]
fn semicolons_and_braces_part_statements_however_they_are_wrapped() {
    let expected = [
        "for (int i = 0; i < n; i++) {",
        ">if (a && b) {",
        ">>f(x, y);",
        ">}",
        ">else {",
        ">>int z[] = { 1, 2 };",
        ">>return z;",
        ">}",
        "}",
    ];
    let one_line =
        "for (int i = 0; i < n; i++) { if (a && b) { f(x, y); } else { int z[] = { 1, 2 }; return z; } }";
    let wrapped = "for (int i = 0;\n i < n;\n i++)\n{\n  if (a\n && b)\n  {\n    f(x,\n y);\n  }\n  else\n  {\n    \
                   int z[] =\n {\n 1,\n 2\n };\n    return\n      z;\n  }\n}";
    check("c", one_line, &expected);
    check("c", wrapped, &expected);
}

#[test]
fn directives_and_labels_end_with_their_line() {
    let text = "switch (a) {\n#ifdef B\n  case 1:\n    b();\n#endif\n}";
    check("c", text, &["switch (a) {", ">#ifdef B", ">case 1:", ">b();", ">#endif", "}"]);
}

#[test]
fn lines_end_statements_unless_they_carry_on() {
    let text = "const a = b\n  .c()\n.d()\nlet e = f +\n g\nh({\n  i: 1,\n  j\n})\nimport { k } from 'l'";
    let expected = ["const a = b .c() .d()", "let e = f + g", "h({ i: 1, j })", "import { k } from 'l'"];
    check("javascript", text, &expected);
}

#[test]
fn a_callback_is_a_block_even_inside_a_literal() {
    let text = "on({ key: 1, run() {\n  a()\n  b()\n} }, (c) => { d(c) })\ne()";
    check(
        "javascript",
        text,
        &["on({ key: 1, run() {", ">a()", ">b()", "} }, (c) => {", ">d(c)", "})", "e()"],
    );
}

#[test]
fn a_go_header_keeps_its_clauses_and_a_struct_literal_its_fields() {
    let text = "if v, err := f(); err != nil {\n\treturn nil, err\n}\np := Point{\n\tX: 1,\n}\ni++\ng()";
    let expected =
        ["if v, err := f(); err != nil {", ">return nil, err", "}", "p := Point{ X: 1, }", "i++", "g()"];
    check("go", text, &expected);
}

#[test]
fn indentation_gives_the_depth_in_python() {
    let text = "for a in b:\n  # note\n  c = {\n'd': 1}\n  if e \\\nand f:\n        g(1,\n 2); h()\ni()";
    let expected = ["for a in b:", ">c = { 'd': 1}", ">if e \\ and f:", ">>g(1, 2);", ">>h()", "i()"];
    check("python", text, &expected);
}

#[test]
fn end_closes_a_block_also_in_parentheses() {
    let ruby = "items.each do |item|\n  show item,\n    1\nend";
    check("ruby", ruby, &["items.each do |item|", ">show item, 1", "end"]);
    let lua = "each(items, function(item)\n  show(\n    item\n  )\nend)";
    check("lua", lua, &["each(items, function(item)", ">show( item )", "end)"]);
    let found = Document::of_text(language("lua"), lua).statements();
    let ends: Vec<_> = found.iter().map(|statement| (statement.opens, statement.closes)).collect();
    assert_eq!(ends, [(true, false), (false, false), (false, true)]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_token_but_the_comments_is_in_one_statement(
        language in prop::sample::select(languages::all().iter().collect::<Vec<_>>()),
        text in r#"([a-c(){}\[\];,.:="'#/\\ ]|\n *|end|if |```js\n|<script>){0,80}"#,
    ) {
        let document = Document::of_text(language, &text);
        let is_code = |&at: &usize| document.lexed.tokens[at].kind != TokenKind::Comment;
        let found = document.statements();
        prop_assert!(found.iter().all(|one| is_code(&one.tokens.start) && is_code(&(one.tokens.end - 1))));
        let held = found.into_iter().flat_map(|statement| statement.tokens).filter(is_code);
        prop_assert!(held.eq((0..document.lexed.tokens.len()).filter(is_code)));
    }
}
