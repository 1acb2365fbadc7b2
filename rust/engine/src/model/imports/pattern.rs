//! Matches a whole statement against a pattern from a language's record, which explains the notation.

use crate::languages::{Language, WordRole};
use crate::model::{Class, FileModel, Stream, Symbol, Vocabulary, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Exactly(Word),
    Word,
    String,
    Path,
    Run(Run),
    Maybe,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Run {
    Names,
    Data,
    Any,
}

pub struct Pattern(Vec<Part>);

impl Pattern {
    pub fn new(text: &str) -> Self {
        let part = |text| match text {
            "_" => Part::Word,
            "\"" => Part::String,
            "PATH" => Part::Path,
            "NAMES" => Part::Run(Run::Names),
            "DATA" => Part::Run(Run::Data),
            "ANY" => Part::Run(Run::Any),
            "MAYBE" => Part::Maybe,
            _ => Part::Exactly(Word::new(text)),
        };
        Self(text.split(' ').map(part).collect())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Punctuation {
    Parenthesis,
    Bracket,
    Brace,
    Close,
    Semicolon,
    Comma,
    /// Between the words of a path.
    Separator,
    /// A separator in PHP, and elsewhere what joins two lines.
    Backslash,
    /// What else a list of names can hold.
    Filler,
    Assign,
    Operator,
}

impl Punctuation {
    pub fn of(language: &Language) -> Vocabulary<Self> {
        Vocabulary::new([
            (Self::Operator, language.syntax.operators),
            (Self::Operator, "! # $ % & ' + - / < > ? @ ^ ` | ~"),
            (Self::Parenthesis, "("),
            (Self::Bracket, "[ #["),
            (Self::Brace, "{"),
            (Self::Close, ") ] }"),
            (Self::Semicolon, ";"),
            (Self::Comma, ","),
            (Self::Separator, ". ::"),
            (Self::Backslash, "\\"),
            (Self::Filler, "* : .. ..."),
            (Self::Assign, "= =>"),
        ])
    }
}

/// Reads the statements of one stream.
pub struct Matcher<'a> {
    model: &'a FileModel,
    stream: &'a Stream,
    punctuation: &'a Vocabulary<Punctuation>,
    roles: &'static Vocabulary<WordRole>,
    /// The furthest token that a run has come to.
    pub reach: u32,
}

impl<'a> Matcher<'a> {
    pub fn new(model: &'a FileModel, stream: &'a Stream, punctuation: &'a Vocabulary<Punctuation>) -> Self {
        Self { model, stream, punctuation, roles: Vocabulary::of(stream.format.language), reach: 0 }
    }

    /// The end of the longest statement at `start` that one of the patterns describes.
    pub fn statement(&mut self, patterns: &[Pattern], start: u32) -> Option<u32> {
        patterns.iter().filter_map(|pattern| self.matches(&pattern.0, start)).max()
    }

    /// Whether a token calls, decides, computes or defines something.
    pub fn is_logic(&self, at: u32) -> bool {
        use WordRole::{Arithmetic, Case, Comparison, Connective, Control, Decision, Definer, Jump, Sum};
        let previous = at.wrapping_sub(1);
        let role = self.symbol(at).map_or(WordRole::Other, |symbol| self.roles.role(symbol));
        match self.mark(at) {
            Some(Punctuation::Parenthesis) => {
                self.symbol(previous).is_some_and(|it| it.class() == Class::Name)
            }
            _ if self.is_separator(previous) => false,
            _ => matches!(
                role,
                Arithmetic | Case | Comparison | Connective | Control | Decision | Definer | Jump | Sum
            ),
        }
    }

    fn symbol(&self, at: u32) -> Option<Symbol> {
        self.stream.tokens.contains(&at).then(|| self.model.symbols[at as usize])
    }

    fn mark(&self, at: u32) -> Option<Punctuation> {
        self.punctuation.get(self.symbol(at)?)
    }

    fn is_word(&self, at: u32) -> bool {
        self.symbol(at).is_some_and(|symbol| matches!(symbol.class(), Class::Name | Class::Fixed))
            && self.mark(at).is_none()
    }

    fn is_separator(&self, at: u32) -> bool {
        matches!(self.mark(at), Some(Punctuation::Separator | Punctuation::Backslash))
    }

    /// The first token of the line after that of `at`.
    fn next_line(&self, at: u32) -> u32 {
        let next = self.model.lines.line_starts_after(at).next();
        next.unwrap_or(u32::MAX).min(self.stream.tokens.end)
    }

    fn matches(&mut self, parts: &[Part], mut at: u32) -> Option<u32> {
        for (nth, &part) in parts.iter().enumerate() {
            at = match part {
                Part::Exactly(word) => (word == self.symbol(at)?.into()).then_some(at + 1)?,
                Part::Word => self.is_word(at).then_some(at + 1)?,
                Part::String => (self.symbol(at)?.class() == Class::String).then_some(at + 1)?,
                Part::Path => self.path(at)?,
                Part::Run(run) => self.run(run, at, parts.get(nth + 1).copied())?,
                Part::Maybe => match self.end(at) {
                    Some(end) => return Some(end),
                    None => at,
                },
            };
        }
        self.end(at)
    }

    fn path(&self, start: u32) -> Option<u32> {
        let mut at = start + u32::from(self.is_separator(start));
        while self.is_word(at) && self.is_separator(at + 1) && self.is_word(at + 2) {
            at += 2;
        }
        self.is_word(at).then_some(at + 1)
    }

    /// Reads up to the next part of the pattern, the end of the statement, or a token that the run cannot hold.
    fn run(&mut self, run: Run, mut at: u32, next: Option<Part>) -> Option<u32> {
        use Punctuation::*;
        let stop = if let Some(Part::Exactly(word)) = next { Some(word) } else { None };
        let spans_lines =
            stop.is_some_and(|word| matches!(self.punctuation.get(word), Some(Close | Semicolon)));
        let (mut depth, mut line_end) = (0, self.next_line(at - 1));
        while let Some(symbol) = self.symbol(at) {
            let mark = self.mark(at);
            if at == line_end {
                if depth == 0 && !spans_lines && !matches!(self.mark(at - 1), Some(Comma | Backslash)) {
                    break;
                }
                line_end = self.next_line(at);
            }
            let ends = depth == 0 && (stop == Some(symbol.into()) || matches!(mark, Some(Close | Semicolon)));
            let fits = match (run, mark) {
                (Run::Any, _) => true,
                (_, Some(Operator | Semicolon)) | (Run::Names, Some(Parenthesis | Bracket | Assign)) => false,
                _ => !self.is_logic(at),
            };
            if ends || !fits {
                break;
            }
            depth += i32::from(matches!(mark, Some(Parenthesis | Bracket | Brace)))
                - i32::from(mark == Some(Close));
            at += 1;
        }
        self.reach = self.reach.max(at);
        (depth == 0).then_some(at)
    }

    /// Where a statement ends that has no more tokens after `at`. `None` if it goes on, as `require("a").run()` does.
    fn end(&self, at: u32) -> Option<u32> {
        match (self.mark(at - 1), self.mark(at)) {
            (Some(Punctuation::Semicolon), _) => Some(at),
            (_, Some(Punctuation::Semicolon)) => Some(at + 1),
            (Some(Punctuation::Close), Some(Punctuation::Separator)) => None,
            _ => Some(self.next_line(at - 1))
                .filter(|&end| end == at || (end == at + 1 && self.is_comment(at))),
        }
    }

    /// Comments are tokens in strict mode.
    fn is_comment(&self, at: u32) -> bool {
        let symbol = self.model.symbols[at as usize];
        symbol.class() == Class::Fixed
            && self.mark(at).is_none()
            && !Word::all(self.stream.format.language.keywords).contains(&symbol.into())
    }
}
