//! What all copies share, with a hole wherever they differ.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Alignment, Member};

/// Filling its holes with one copy's values gives that copy's tokens, and its depths where those count.
#[derive(Debug)]
pub struct Template {
    pub parts: Vec<Part>,
}

#[derive(Debug)]
pub enum Part {
    /// A statement that every copy has.
    Shared {
        /// A position in the first copy's statements.
        statement: usize,
        /// Each copy's [depth](Alignment::depth), if they differ and indentation counts.
        indentation: Option<Hole<i32>>,
        /// Each value is a range of tokens inside the copy's statement.
        holes: Vec<Hole<Range<usize>>>,
    },
    /// Each value is a range of whole statements, which is empty for a copy that has nothing here.
    Varying(Hole<Range<usize>>),
}

#[derive(Debug)]
pub struct Hole<T> {
    /// Counts from 0, in order of first use. Holes that have the same values in every copy share a number,
    /// so a renamed variable is one parameter.
    pub number: usize,
    /// One for each copy.
    pub values: Vec<T>,
}

/// What a hole holds in one copy.
#[derive(PartialEq, Eq, Hash)]
enum Content<'a> {
    Depth(i32),
    Tokens(Vec<&'a str>),
    Statements(Vec<(i32, Vec<&'a str>)>),
}

struct Builder<'a> {
    alignment: &'a Alignment<'a>,
    indentation_counts: bool,
    numbers: FxHashMap<Vec<Content<'a>>, usize>,
    parts: Vec<Part>,
}

impl Template {
    pub fn new(alignment: &Alignment) -> Self {
        let indentation_counts = alignment.indentation_counts();
        let mut builder =
            Builder { alignment, indentation_counts, numbers: FxHashMap::default(), parts: Vec::new() };
        let copies = alignment.copies;
        let mut done = vec![0; copies.len()];
        for row in alignment.rows().filter(|row| row.len() == copies.len()) {
            builder.add_between(done.iter().zip(row).map(|(&done, member)| done..member.statement).collect());
            builder.add_shared(row);
            done = row.iter().map(|member| member.statement + 1).collect();
        }
        builder
            .add_between(done.iter().zip(copies).map(|(&done, copy)| done..copy.statements.len()).collect());
        Self { parts: builder.parts }
    }
}

impl<'a> Builder<'a> {
    fn add_shared(&mut self, row: &[Member]) {
        let depths: Vec<i32> =
            row.iter().map(|member| self.alignment.depth(member.copy, member.statement)).collect();
        let is_moved = self.indentation_counts && depths.iter().any(|&depth| depth != depths[0]);
        let indentation = is_moved.then(|| self.hole(depths, |_, &depth| Content::Depth(depth)));
        let alignment = self.alignment;
        let holes = (0..row[0].holes.len()).map(|nth| {
            let values = row.iter().map(|member| member.holes[nth].clone()).collect();
            self.hole(values, |copy, tokens| Content::Tokens(texts(alignment, copy, tokens.clone())))
        });
        let holes = holes.collect();
        self.parts.push(Part::Shared { statement: row[0].statement, indentation, holes });
    }

    /// Adds what each copy has between two shared statements.
    fn add_between(&mut self, statements: Vec<Range<usize>>) {
        if statements.iter().all(Range::is_empty) {
            return;
        }
        let alignment = self.alignment;
        let tokens = |copy: usize| {
            let passage = &alignment.copies[copy];
            passage.tokens_of(statements[copy].clone()).map(|token| passage.token_text(token))
        };
        if !self.indentation_counts && (1..statements.len()).all(|copy| tokens(copy).eq(tokens(0))) {
            // Only line breaks differ.
            let shared = |statement| Part::Shared { statement, indentation: None, holes: Vec::new() };
            return self.parts.extend(statements[0].clone().map(shared));
        }
        let hole = self.hole(statements, |copy, statements| {
            let own = &alignment.copies[copy].statements;
            let content =
                |at: usize| (alignment.depth(copy, at), texts(alignment, copy, own[at].tokens.clone()));
            Content::Statements(statements.clone().map(content).collect())
        });
        self.parts.push(Part::Varying(hole));
    }

    fn hole<T>(&mut self, values: Vec<T>, content: impl Fn(usize, &T) -> Content<'a>) -> Hole<T> {
        let contents = values.iter().enumerate().map(|(copy, value)| content(copy, value)).collect();
        let next = self.numbers.len();
        Hole { number: *self.numbers.entry(contents).or_insert(next), values }
    }
}

fn texts<'a>(alignment: &Alignment<'a>, copy: usize, tokens: Range<usize>) -> Vec<&'a str> {
    let passage = &alignment.copies[copy];
    tokens.map(|token| passage.token_text(token)).collect()
}
