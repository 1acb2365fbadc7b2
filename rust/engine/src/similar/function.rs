//! The functions of a source, as its outline gives them, each with its sketch.

use std::ops::Range;

use super::sketch::Sketch;
use crate::languages::Role;
use crate::outline::{Definition, Outline};
use crate::select::Format;
use crate::source::{Document, Pool, Source, Tokenizer};
use crate::syntax::{self, FunctionText, MAX_LABELS, Syntax};

/// A shorter literal inside a function is an idiom: a deferred `recover`, a callback that unsubscribes.
const MIN_CALLBACK_TOKENS: usize = 50;

pub struct Function {
    /// Kept tokens, from the signature to the end of the body.
    pub tokens: Range<u32>,
    /// Empty for a function literal that nothing names.
    pub name: Box<str>,
    pub pool: Pool,
    pub sketch: Sketch,
    syntax: &'static Syntax,
}

impl Function {
    /// The functions that are long enough to compare, in source order; `None` if the file has changed.
    pub fn all_in(source: &Source, tokenizer: &Tokenizer) -> Option<Vec<Self>> {
        // A short embedded block has no stream of its own.
        let may_hold_code = source.streams.iter().map(|stream| stream.format.language).any(|language| {
            syntax::for_format(language.name).is_some() || matches!(language.role, Role::Markup | Role::Prose)
        });
        if !may_hold_code {
            return Some(Vec::new());
        }
        tokenizer.with_document(source, |document| {
            let outline =
                Outline::with_anonymous(&document.text, &document.lexed.tokens, &document.lexed.regions);
            let callables = outline.definitions.iter().filter(|definition| definition.kind.is_callable());
            callables.filter_map(|definition| Self::new(definition, source, document, tokenizer)).collect()
        })
    }

    fn new(
        definition: &Definition<'_>,
        source: &Source,
        document: &Document,
        tokenizer: &Tokenizer,
    ) -> Option<Self> {
        let syntax = syntax::for_format(definition.language.name)?;
        let tokens = document.tokens_in(definition.signature.start..definition.range.end);
        let is_callback = definition.name.is_empty() && definition.parent.is_some();
        let least = if is_callback { MIN_CALLBACK_TOKENS } else { 1 };
        if !(least..=MAX_LABELS).contains(&tokens.len()) {
            return None;
        }
        let stream = source.stream_at(tokens.start);
        if source.lines.span(tokens.clone()) < stream.minimums.lines {
            return None;
        }
        let range = tokens.start as usize..tokens.end as usize;
        let own_tokens = &document.tokens[range.clone()];
        let sketch = |symbols: &[_]| Sketch::new(definition.name, &document.text, own_tokens, symbols);
        let (pool, sketch) = if stream.format.language.index == definition.language.index {
            (stream.pool, sketch(&source.symbols[range]))
        } else {
            let (pool, symbols) =
                tokenizer.read_as(&Format::from(definition.language), &document.text, own_tokens);
            (pool, sketch(&symbols))
        };
        Some(Self { tokens, name: definition.name.into(), pool, sketch, syntax })
    }

    pub fn text(&self, document: &Document) -> FunctionText<'_> {
        let tokens = &document.tokens[self.tokens.start as usize..self.tokens.end as usize];
        FunctionText::new(self.syntax, &self.name, &document.text, tokens)
    }

    /// Whether one of two functions of the same source is, or holds, the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.tokens.start < other.tokens.end && other.tokens.start < self.tokens.end
    }
}
