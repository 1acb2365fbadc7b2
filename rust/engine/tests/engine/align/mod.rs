//! Copies line up into the template that a person would write.

mod invariants;

use twinspot_engine::analyse::align::{Alignment, Passage, Piece, Spelling};
use twinspot_engine::languages::Language;
use twinspot_engine::model::Document;

use crate::support::language;

fn passage(language: &'static Language, text: &str) -> Passage<'static> {
    let document = Document::of_text(language, text);
    Passage::cut(&document, &document.statements(), 0..text.len(), language)
}

/// `values` has a row for each copy.
#[track_caller]
fn check(name: &str, texts: &[&str], template: &str, values: &[&[&str]]) {
    let copies: Vec<_> = texts.iter().map(|text| passage(language(name), text)).collect();
    invariants::check(&copies);
    let spelling = Spelling::new(&Alignment::new(&copies));
    let shown = spelling.template.iter().map(|piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Hole(number) => format!("«{number}»"),
    });
    assert_eq!(shown.collect::<String>(), template);
    assert_eq!(spelling.values, values);
}

#[test]
fn a_renamed_variable_is_one_parameter() {
    let texts = [
        "total = 0\nfor row in rows:\n    total += row.a",
        "sum = 0\nfor row in rows:\n    log(row)\n    sum += row.b",
    ];
    let template = "«0» = 0\nfor row in rows:\n«1»\n    «0» += row.«2»";
    check("python", &texts, template, &[&["total", "", "a"], &["sum", "    log(row)", "b"]]);
}

#[test]
fn white_space_counts_in_a_string_and_nowhere_else() {
    let texts = ["a.split(\" \"); // spaces", "a\n  .split( \"\" );"];
    check("javascript", &texts, "a.split(«0»);", &[&["\" \""], &["\"\""]]);
}

#[test]
fn indentation_counts_in_python_but_its_width_and_offset_do_not() {
    let inside = "for a in b:\n    c(a)\n    d()\ne()";
    let after = "      for a in b:\n        c(a)\n      d()\n      e()";
    check("python", &[inside, after], "for a in b:\n    c(a)\n«0»d()\ne()", &[&["    "], &[""]]);
    check("ruby", &["a\n  b", "a\nb"], "a\n  b", &[&[], &[]]);
}

#[test]
fn a_hole_holds_both_brackets_of_a_pair() {
    check("c", &["x = f(a, b);", "x = f(g(a), b);"], "x = f(«0», b);", &[&["a"], &["g(a)"]]);
}

#[test]
fn a_dot_that_is_shared_by_chance_parts_no_hole() {
    check("go", &["show(x, a.b)", "show(x, c.d)"], "show(x, «0».«1»)", &[&["a", "b"], &["c", "d"]]);
    check("go", &["show(x, a.b)", "show(x, f(y).z)"], "show(x, «0»)", &[&["a.b"], &["f(y).z"]]);
}

#[test]
fn a_hole_can_be_empty_and_keeps_its_words_apart() {
    check("javascript", &["return f(x);", "return await f(x);"], "return «0» f(x);", &[&[""], &["await"]]);
    check("python", &["c = f(a+b)", "c = f(a or b)"], "c = f(a «0» b)", &[&["+"], &["or"]]);
}

#[test]
fn an_added_block_is_one_hole_with_its_own_closer() {
    let texts = ["if (a) {\n  b();\n}\nc();", "if (a) {\n  b();\n  if (!d) {\n    return;\n  }\n}\nc();"];
    let added = "  if (!d) {\n    return;\n  }";
    check("javascript", &texts, "if (a) {\n  b();\n«0»\n}\nc();", &[&[""], &[added]]);
}

#[test]
fn other_line_breaks_are_no_difference() {
    let texts = ["static int\nf(int a) {\n  g(a);\n}", "static int f(int a) { g(a); }"];
    check("c", &texts, texts[0], &[&[], &[]]);
}

#[test]
fn an_entry_added_to_a_literal_leaves_the_others_in_place() {
    let texts = ["t = [(1, 2), (3, 4), (5, 6)]", "t = [(0, 9), (1, 2), (3, 4), (5, 6)]"];
    check("python", &texts, "t = [«0» (1, 2), (3, 4), (5, 6)]", &[&[""], &["(0, 9),"]]);
}

#[test]
fn copies_line_up_with_each_other_where_the_first_has_nothing() {
    let texts = ["a()\nz()", "a()\nif b: log(1, c)\nz()", "a()\nif b: log(2, c)\nz()"];
    let copies = texts.map(|text| passage(language("python"), text));
    let alignment = Alignment::new(&copies);
    let middle = alignment.rows().nth(1).unwrap();
    let holes = middle.iter().map(|member| copies[member.copy].token_text(member.holes[0].start));
    assert_eq!(holes.collect::<Vec<_>>(), ["1", "2"]);
}

#[test]
fn a_copy_is_widened_to_whole_statements_but_not_to_a_giant_literal() {
    let widened = |text: &str, part: &str| {
        let (document, start) = (Document::of_text(language("python"), text), text.find(part).unwrap());
        text[Passage::widen(&document, &document.statements(), start..start + part.len())].to_owned()
    };
    assert_eq!(widened("if a:\n  b = c(\n d)\n  e(f)\ng()", "d)\n  e("), "  b = c(\n d)\n  e(f)");
    assert_eq!(widened(&format!("a = [{}b, c, 2]", "1,".repeat(500)), "b, c"), "b, c, 2]");
}

#[test]
fn replacements_must_hold_everywhere() {
    let [first, renamed, partly, moved] = ["if a:\n b(a)", "if x:\n b(x)", "if x:\n b(a)", "if a:\nb(a)"]
        .map(|text| passage(language("python"), text));
    assert_eq!(first.replacements(&renamed), Some(vec![("a", "x")]));
    assert_eq!(first.replacements(&partly), None);
    assert_eq!(first.replacements(&moved), None);
}

#[test]
fn many_copies_and_huge_ones_line_up() {
    let python = language("python");
    let many: Vec<_> = (0..3000).map(|n| passage(python, &format!("a = f({n})\nown{n}\nreturn a"))).collect();
    assert_eq!(Spelling::new(&Alignment::new(&many)).values[2999], ["2999", "own2999"]);

    let lines = |name: &str| (0..20_000).map(|n| format!("{name}.add({n})\n")).collect::<String>();
    let huge = [passage(python, &lines("a")), passage(python, &format!("import b\n{}", lines("b")))];
    assert_eq!(Spelling::new(&Alignment::new(&huge)).values, [["", "a"], ["import b", "b"]]);
}
