//! Whatever the copies are, filling the template's holes gives each of them back.

use std::collections::HashMap;
use std::ops::Range;

use proptest::prelude::*;
use twinspot_engine::analyse::align::{Alignment, Packed, Part, Passage, Piece, Spelling, Template, columns};
use twinspot_engine::languages;
use twinspot_engine::lex::TokenKind;
use twinspot_engine::model::Document;

use super::passage;
use crate::support::{Random, language, seeded};

/// A token's text, with the depth of its statement if it starts one and indentation counts.
type Filled<'a> = Vec<(&'a str, Option<i32>)>;

pub fn check(copies: &[Passage]) {
    let alignment = Alignment::new(copies);
    let template = Template::new(&alignment);
    for (copy, passage) in copies.iter().enumerate() {
        let in_rows = alignment.rows().flatten().filter(|member| member.copy == copy);
        assert!(in_rows.map(|member| member.statement).eq(0..passage.statements.len()));
        assert_eq!(
            fill(&alignment, &template, copy),
            statements_of(&alignment, copy, 0..passage.statements.len())
        );
    }
    for (passage, cells) in copies.iter().zip(columns(copies)) {
        assert!(cells.is_sorted_by(|a, b| a.column < b.column));
        assert_eq!(cells.iter().map(|cell| cell.tokens).sum::<usize>(), passage.tokens.len());
    }
    for member in alignment.rows().flatten() {
        let (passage, statement) = (&copies[member.copy], &alignment.statement(member).tokens);
        for hole in &member.holes {
            assert!(statement.start <= hole.start && hole.start <= hole.end && hole.end <= statement.end);
        }
        let hole_of = |token: usize| member.holes.iter().position(|hole| hole.contains(&token));
        for (open, close) in brackets(passage, statement.clone()) {
            assert_eq!(hole_of(open), hole_of(close), "a hole parts two brackets in {:?}", passage.text);
        }
    }
}

/// It takes the first value that it sees for each number, so holes that wrongly share one fail too.
fn fill<'a>(alignment: &Alignment<'a>, template: &Template, copy: usize) -> Filled<'a> {
    let (first, own) = (&alignment.copies[0], &alignment.copies[copy]);
    let texts = |passage: &'a Passage, tokens: Range<usize>| tokens.map(|at| (passage.token_text(at), None));
    let (mut values, mut depths) = (HashMap::<usize, Filled>::new(), HashMap::new());
    let mut filled = Vec::new();
    for part in &template.parts {
        match part {
            Part::Varying(hole) => {
                let value = statements_of(alignment, copy, hole.values[copy].clone());
                filled.extend(values.entry(hole.number).or_insert(value).iter());
            }
            Part::Shared { statement, indentation, holes } => {
                let (start, mut rest) = (filled.len(), first.statements[*statement].tokens.clone());
                for hole in holes {
                    filled.extend(texts(first, rest.start..hole.values[0].start));
                    let value = texts(own, hole.values[copy].clone()).collect();
                    filled.extend(values.entry(hole.number).or_insert(value).iter());
                    rest.start = hole.values[0].end;
                }
                filled.extend(texts(first, rest));
                let depth = match indentation {
                    Some(hole) => *depths.entry(hole.number).or_insert(hole.values[copy]),
                    None => alignment.depth(0, *statement),
                };
                filled[start].1 = own.indentation_counts.then_some(depth);
            }
        }
    }
    filled
}

fn statements_of<'a>(alignment: &Alignment<'a>, copy: usize, range: Range<usize>) -> Filled<'a> {
    let passage = &alignment.copies[copy];
    let shift = || alignment.depth(copy, 0) - i32::from(passage.statements[0].depth);
    let tokens = passage.statements[range].iter().flat_map(|statement| {
        let depth = passage.indentation_counts.then(|| i32::from(statement.depth) + shift());
        statement
            .tokens
            .clone()
            .map(move |at| (passage.token_text(at), depth.filter(|_| at == statement.tokens.start)))
    });
    tokens.collect()
}

/// The pairs of plain brackets, up to the first that does not nest.
fn brackets(passage: &Passage, tokens: Range<usize>) -> Vec<(usize, usize)> {
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for at in tokens.filter(|&at| passage.tokens[at].kind == TokenKind::Operator) {
        match (passage.token_text(at), open.last()) {
            (text, _) if text.ends_with(['(', '[', '{']) => open.push(at),
            (text @ (")" | "]" | "}"), Some(&opener))
                if ["()", "[]", "{}"].contains(&&*format!("{}{text}", passage.token_text(opener))) =>
            {
                pairs.extend(open.pop().map(|opener| (opener, at)));
            }
            (text, _) if text.ends_with([')', ']', '}']) => break,
            _ => {}
        }
    }
    pairs
}

/// How a language writes a header, a closer and the end of a statement.
const DIALECTS: &[(&str, [&str; 3])] = &[
    ("java", ["while (@) {", "}", ";"]),
    ("javascript", ["each(@, () => {", "})", ""]),
    ("go", ["for i := 0; @; i++ {", "}", ""]),
    ("ruby", ["while @", "end", ""]),
    ("python", ["while @:", "", ""]),
];
const EXPRESSIONS: &[&str] =
    &["a", "b", "1", "\" \"", "\"\"", "f(@)", "g(@, @)", "@ + @", "a.b[@]", "h(\n@)"];

#[derive(Clone)]
struct Line {
    depth: usize,
    expression: String,
}

fn expression(random: &mut Random, depth: usize) -> String {
    let form = EXPRESSIONS[random.below(if depth == 0 { 5 } else { EXPRESSIONS.len() })];
    let parts = form.split('@').map(String::from);
    parts.reduce(|text, part| text + &expression(random, depth - 1) + &part).unwrap()
}

fn edit(random: &mut Random, lines: &mut Vec<Line>) {
    let (at, new) =
        (random.below(lines.len()), Line { depth: random.below(4), expression: expression(random, 3) });
    match random.below(6) {
        0 if lines.len() > 1 => _ = lines.remove(at),
        1 => lines[at].depth = new.depth,
        2 => lines[at].expression = new.expression,
        3 => lines[at].expression = format!("f({})", lines[at].expression),
        4 => lines.iter_mut().for_each(|line| line.expression = line.expression.replace('b', "c")),
        _ => lines.insert(at, new),
    }
}

/// A line that is followed by a deeper one is a header.
fn program(lines: &[Line], [header, closer, end]: [&str; 3], width: usize) -> String {
    let (mut text, mut depth) = (String::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        let next = lines.get(at + 1).map_or(0, |next| next.depth.min(depth + 1));
        let code = if next > depth {
            header.replace('@', &line.expression)
        } else {
            format!("x = {}{end}", line.expression)
        };
        text += &format!("{}{code}\n", " ".repeat(depth * width));
        (next..depth).rev().for_each(|outer| text += &format!("{}{closer}\n", " ".repeat(outer * width)));
        depth = next;
    }
    text
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn edited_programs_come_back_also_as_text(
        (name, dialect) in prop::sample::select(DIALECTS), seed: u64, size in 1..120_usize, count in 2..25_usize,
    ) {
        let mut random = Random(seed);
        let lines: Vec<_> = (0..size).map(|_| Line { depth: random.below(4), expression: expression(&mut random, 2) }).collect();
        let edited = |_| {
            let mut lines = lines.clone();
            (0..random.below(5)).for_each(|_| edit(&mut random, &mut lines));
            passage(language(name), &program(&lines, dialect, 1 + random.below(4)))
        };
        let copies: Vec<_> = (0..count).map(edited).collect();
        check(&copies);

        let spelling = Spelling::new(&Alignment::new(&copies));
        for (copy, values) in copies.iter().zip(&spelling.values) {
            let text = spelling.template.iter().map(|piece| match piece {
                Piece::Text(text) => text.as_str(),
                Piece::Hole(number) => &values[*number],
            });
            let again = passage(language(name), &text.collect::<String>());
            prop_assert_eq!(copy.replacements(&again), Some(Vec::new()), "{}\n{}", copy.text, again.text);
        }
    }

    #[test]
    fn a_packed_stretch_unpacks_to_what_the_document_gives(
        language in prop::sample::select(languages::all().iter().collect::<Vec<_>>()),
        text in r#"([ab1(){};,"'#/* ]|\n {0,20}|long{200}){0,80}"#,
        mut ends in prop::collection::vec((0..300_usize, 1..300_usize), 1..6),
    ) {
        ends.sort_unstable();
        let stretches = ends.iter().map(|&(start, length)| start..text.len().min(start + length));
        let stretches: Vec<_> = stretches.filter(|bytes| !bytes.is_empty()).collect();
        let document = Document::of_text(language, &text);
        let found = document.statements();
        let packed = Packed::new(&document.lexed, &found, stretches.iter().cloned());
        for (nth, bytes) in stretches.into_iter().enumerate() {
            for bytes in [bytes.clone(), bytes.start..bytes.start + bytes.len().div_ceil(2)] {
                let unpacked = packed.unpack(nth, &text[bytes.clone()], language);
                prop_assert_eq!(unpacked, Passage::cut(&document, &found, bytes, language));
            }
        }
    }

    #[test]
    fn any_texts_come_back(
        language in prop::sample::select(languages::all().iter().collect::<Vec<_>>()),
        texts in prop::collection::vec(r#"([abé1(){}\[\];,.="'#/\\ ]|\n *|\$\{){0,40}"#, 1..5),
        shared in r"([ab(){};, ]|\n *){0,40}",
    ) {
        let around = |text: &String| {
            let (before, after) = text.split_at(text.floor_char_boundary(text.len() / 2));
            passage(language, &format!("{before}{shared}{after}"))
        };
        let copies: Vec<_> = texts.iter().map(around).collect();
        check(&copies);
        prop_assert_eq!(Spelling::new(&Alignment::new(&copies)).values.len(), copies.len());
    }
}
