//! A template as text, for those who have no tokens. It has no comments, and every copy is indented as the
//! first is, so that joining the pieces with one copy's values gives code that means the same as that copy.

use std::ops::Range;

use serde::Serialize;

use super::{Alignment, Hole, Part, Passage, Template};

/// The columns of a tab, and of a level if the first copy does not tell.
const LEVEL_WIDTH: usize = 4;
/// Code that is nested deeper is not indented further, so the text grows no faster than the code.
const MOST_COLUMNS: usize = 400;

#[derive(Debug, Serialize)]
pub struct Spelling {
    pub template: Vec<Piece>,
    /// For each copy, its value for each hole's number.
    pub values: Vec<Vec<String>>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Piece {
    Text(String),
    Hole(usize),
}

impl Spelling {
    pub fn new(alignment: &Alignment) -> Self {
        let mut spelling = Self { template: Vec::new(), values: vec![Vec::new(); alignment.copies.len()] };
        let speller = Speller::new(alignment);
        for part in &Template::new(alignment).parts {
            match part {
                Part::Shared { statement, indentation, holes } => {
                    spelling.add_shared(&speller, *statement, indentation.as_ref(), holes);
                }
                Part::Varying(hole) => {
                    spelling.start_line();
                    spelling.add_hole(hole, |copy, statements| speller.lines(copy, statements.clone()));
                }
            }
        }
        spelling
    }

    fn add_shared(
        &mut self,
        speller: &Speller,
        statement: usize,
        indentation: Option<&Hole<i32>>,
        holes: &[Hole<Range<usize>>],
    ) {
        let copies = speller.alignment.copies;
        let (first, margin) = (&copies[0], speller.margin(speller.alignment.depth(0, statement)));
        if shares_line(first, statement) && matches!(self.template.last(), Some(Piece::Text(_))) {
            self.add_text(" ");
        } else {
            self.start_line();
            match indentation {
                Some(hole) => self.add_hole(hole, |_, &depth| speller.margin(depth)),
                None => self.add_text(&margin),
            }
        }
        let whole = first.statements[statement].tokens.clone();
        let mut done = whole.start;
        for hole in holes {
            let own = hole.values[0].clone();
            self.add_text(&spell(first, done..own.start, &margin));
            // A space that any copy needs beside its value, as `a and b` does where the first has `a+b`.
            let beside = |edge: fn(&Range<usize>) -> usize| {
                let mut filled = copies.iter().zip(&hole.values).filter(|(_, tokens)| !tokens.is_empty());
                if filled.any(|(copy, tokens)| needs_space(copy, edge(tokens))) { " " } else { "" }
            };
            if own.start > whole.start {
                let wrap = line_break(first, own.start, &margin).filter(|_| !own.is_empty());
                self.add_text(wrap.as_deref().unwrap_or(beside(|tokens| tokens.start)));
            }
            self.add_hole(hole, |copy, tokens| spell(&copies[copy], tokens.clone(), &margin));
            if own.end < whole.end {
                let wrap = line_break(first, own.end, &margin).filter(|_| own.end > whole.start);
                let is_needed = own.is_empty() && own.start > whole.start && !gap(first, own.end).is_empty();
                self.add_text(wrap.as_deref().unwrap_or(if is_needed {
                    " "
                } else {
                    beside(|tokens| tokens.end)
                }));
            }
            done = own.end;
        }
        self.add_text(&spell(first, done..whole.end, &margin));
    }

    fn start_line(&mut self) {
        if !self.template.is_empty() {
            self.add_text("\n");
        }
    }

    fn add_text(&mut self, text: &str) {
        match self.template.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.template.push(Piece::Text(text.into())),
        }
    }

    fn add_hole<T>(&mut self, hole: &Hole<T>, text: impl Fn(usize, &T) -> String) {
        self.template.push(Piece::Hole(hole.number));
        for (copy, values) in
            self.values.iter_mut().enumerate().filter(|(_, values)| values.len() == hole.number)
        {
            values.push(text(copy, &hole.values[copy]));
        }
    }
}

struct Speller<'a> {
    alignment: &'a Alignment<'a>,
    least_depth: i32,
    level_width: usize,
}

impl<'a> Speller<'a> {
    fn new(alignment: &'a Alignment<'a>) -> Self {
        let depths = alignment.rows().flatten().map(|member| alignment.depth(member.copy, member.statement));
        let step = |first: &Passage| {
            let mut headers = first.statements.windows(2).filter(|two| two[1].depth > two[0].depth);
            headers.find_map(|two| {
                let step =
                    indent(first, two[1].tokens.start)?.checked_sub(indent(first, two[0].tokens.start)?)?;
                (1..=LEVEL_WIDTH).contains(&step).then_some(step)
            })
        };
        let level_width = alignment.copies.first().and_then(step).unwrap_or(LEVEL_WIDTH);
        Self { alignment, least_depth: depths.min().unwrap_or(0), level_width }
    }

    fn margin(&self, depth: i32) -> String {
        " ".repeat(((depth - self.least_depth) as usize * self.level_width).min(MOST_COLUMNS))
    }

    fn lines(&self, copy: usize, statements: Range<usize>) -> String {
        let passage = &self.alignment.copies[copy];
        let mut text = String::new();
        for at in statements {
            let margin = self.margin(self.alignment.depth(copy, at));
            match text.is_empty() {
                true => text += &margin,
                false if shares_line(passage, at) => text += " ",
                false => text += &format!("\n{margin}"),
            }
            text += &spell(passage, passage.statements[at].tokens.clone(), &margin);
        }
        text
    }
}

/// Whether a statement stays on the line of the one before it, as `else {` does after `}`.
fn shares_line(passage: &Passage, statement: usize) -> bool {
    !passage.indentation_counts && indent(passage, passage.statements[statement].tokens.start).is_none()
}

/// Some tokens of one statement, whose first line is to start with `margin`.
fn spell(passage: &Passage, tokens: Range<usize>, margin: &str) -> String {
    let mut text = String::new();
    for at in tokens.clone() {
        if at > tokens.start && !gap(passage, at).is_empty() {
            text += line_break(passage, at, margin).as_deref().unwrap_or(" ");
        }
        text += passage.token_text(at);
    }
    text
}

/// What goes before a token that starts a further line of its statement.
fn line_break(passage: &Passage, token: usize, margin: &str) -> Option<String> {
    let own = indent(passage, token)?;
    let statement =
        &passage.statements[passage.statements.partition_point(|found| found.tokens.end <= token)];
    let hanging =
        indent(passage, statement.tokens.start).map_or(LEVEL_WIDTH, |first| own.saturating_sub(first));
    Some(format!("\n{margin}{}", " ".repeat(hanging)))
}

/// Whether a token is set apart from the one before it, other than by padding inside brackets.
fn needs_space(passage: &Passage, token: usize) -> bool {
    !gap(passage, token).is_empty()
        && !matches!(passage.token_text(token.saturating_sub(1)), "(" | "[")
        && !matches!(passage.token_text(token), ")" | "]")
}

/// The white space and comments before a token.
fn gap<'p>(passage: &'p Passage, token: usize) -> &'p str {
    let start = token.checked_sub(1).map_or(0, |previous| passage.tokens[previous].end as usize);
    &passage.text[start..passage.tokens.get(token).map_or(start, |token| token.start as usize)]
}

/// The columns before a token that starts a line.
fn indent(passage: &Passage, token: usize) -> Option<usize> {
    let gap = gap(passage, token);
    let line = gap.rsplit_once('\n').map(|(_, line)| line).or((token == 0).then_some(gap))?;
    let blanks = line.bytes().take_while(u8::is_ascii_whitespace);
    Some(blanks.map(|byte| if byte == b'\t' { LEVEL_WIDTH } else { 1 }).sum())
}
