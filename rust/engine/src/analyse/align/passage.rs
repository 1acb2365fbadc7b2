//! One copy as alignment reads it: its text, its tokens with the comments set apart, and its statements.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::languages::Language;
use crate::lex::{Token, TokenKind};
use crate::model::statements::Statement;
use crate::model::{Document, Symbol};

/// Widening adds at most this many tokens at each end, or a copy inside a giant literal would take it all.
const MOST_ADDED_TOKENS: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Passage<'a> {
    pub text: Cow<'a, str>,
    /// With offsets into `text`.
    pub tokens: Vec<Token>,
    pub comments: Vec<Token>,
    /// Of the exact text of each of `tokens`, whatever the scan ignored.
    pub symbols: Vec<Symbol>,
    /// They partition `tokens` in order.
    pub statements: Vec<Statement>,
    pub indentation_counts: bool,
}

impl<'a> Passage<'a> {
    pub(super) fn builder(tokens: usize) -> Builder {
        Builder {
            tokens: Vec::with_capacity(tokens),
            comments: Vec::new(),
            statements: Vec::with_capacity(tokens / 4),
        }
    }

    /// The bytes of the whole statements that `bytes` touches. `statements` are those of the document.
    pub fn widen(document: &Document, statements: &[Statement], bytes: Range<usize>) -> Range<usize> {
        let (all, own) = (&document.lexed.tokens, document.lexed.touching(bytes.clone()));
        let touched = Statement::touching(statements, own.clone());
        let (Some(first), Some(last)) = (touched.first(), touched.last()) else { return bytes };
        let near =
            |wanted: usize, own: usize| if wanted.abs_diff(own) <= MOST_ADDED_TOKENS { wanted } else { own };
        let (start, end) = (near(first.tokens.start, own.start), near(last.tokens.end, own.end));
        // With the white space before it, which tells how far the first line is indented.
        let before = document.text[..all[start].start as usize].trim_end_matches([' ', '\t']);
        before.len()..all[end - 1].end as usize
    }

    /// Just these bytes of a document. A statement or a token that reaches beyond them is cut short.
    pub fn cut(
        document: &Document,
        statements: &[Statement],
        bytes: Range<usize>,
        language: &Language,
    ) -> Self {
        let own = document.lexed.touching(bytes.clone());
        let mut coming = Statement::touching(statements, own.clone()).iter().peekable();
        let mut builder = Self::builder(own.len());
        for at in own {
            if let Some(statement) = coming.next_if(|next| next.tokens.start <= at) {
                builder.start_statement(statement);
            }
            builder.push(document.lexed.tokens[at].within(&bytes));
        }
        builder.finish(document.text[bytes].to_owned().into(), language)
    }

    pub fn token_text(&self, token: usize) -> &str {
        self.tokens[token].text(&self.text)
    }

    /// The tokens of a range of statements.
    pub fn tokens_of(&self, statements: Range<usize>) -> Range<usize> {
        let start_of =
            |at: usize| self.statements.get(at).map_or(self.tokens.len(), |found| found.tokens.start);
        start_of(statements.start)..start_of(statements.end)
    }

    pub fn is_same_code(&self, other: &Self) -> bool {
        self.symbols == other.symbols && self.has_same_layout(other)
    }

    /// Whether they have as many tokens, and these at the same depths if indentation counts.
    fn has_same_layout(&self, other: &Self) -> bool {
        let mut statements = self.statements.iter().zip(&other.statements);
        let is_alike = |(ours, theirs): (&Statement, &Statement)| {
            let nesting = |statement: &Statement, of: &Self| {
                i32::from(statement.depth) - i32::from(of.statements[0].depth)
            };
            ours.tokens == theirs.tokens && nesting(ours, self) == nesting(theirs, other)
        };
        self.tokens.len() == other.tokens.len() && (!self.indentation_counts || statements.all(is_alike))
    }

    /// The tokens to replace, each wherever it occurs, to turn this passage into `other`, in the order of
    /// their first use. `None` if that is not enough.
    pub fn replacements<'s>(&'s self, other: &'s Self) -> Option<Vec<(&'s str, &'s str)>> {
        if !self.has_same_layout(other) {
            return None;
        }
        let (mut known, mut replacements) = (FxHashMap::default(), Vec::new());
        for (old, new) in (0..self.tokens.len()).map(|at| (self.token_text(at), other.token_text(at))) {
            match known.insert(old, new) {
                Some(earlier) if earlier != new => return None,
                None if old != new => replacements.push((old, new)),
                _ => {}
            }
        }
        Some(replacements)
    }
}

pub(super) struct Builder {
    tokens: Vec<Token>,
    comments: Vec<Token>,
    statements: Vec<Statement>,
}

impl Builder {
    /// The tokens that follow are a statement like this one.
    pub fn start_statement(&mut self, like: &Statement) {
        self.end_statement();
        self.statements.push(Statement { tokens: self.tokens.len()..self.tokens.len(), ..*like });
    }

    pub fn push(&mut self, token: Token) {
        if token.kind == TokenKind::Comment { &mut self.comments } else { &mut self.tokens }.push(token);
    }

    pub fn finish<'a>(mut self, text: Cow<'a, str>, language: &Language) -> Passage<'a> {
        self.end_statement();
        let Self { tokens, comments, statements } = self;
        let symbols = Symbol::of_each(&text, &tokens, language);
        Passage {
            text,
            tokens,
            comments,
            symbols,
            statements,
            indentation_counts: language.indentation_counts,
        }
    }

    fn end_statement(&mut self) {
        let end = self.tokens.len();
        if let Some(last) = self.statements.last_mut() {
            last.tokens.end = end;
        }
        self.statements.pop_if(|last| last.tokens.is_empty());
    }
}
