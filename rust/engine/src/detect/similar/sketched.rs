//! The functions of a source, as its outline gives them, each with its sketch.

use super::sketch::Sketch;
use crate::clone::{Fragment, FunctionLabel, Kind, Pair, SourceId};
use crate::detect::syntax::{FunctionText, MAX_LABELS, Shape};
use crate::languages::{DefinitionKind, Language, Purpose};
use crate::model::outline::Definition;
use crate::model::{Document, Function, Pool};
use crate::source::Source;

/// A shorter literal inside a function is an idiom: a deferred `recover`, a callback that unsubscribes.
const MIN_CALLBACK_TOKENS: usize = 50;

pub struct Sketched {
    pub source: SourceId,
    pub function: Function,
    pub pool: Pool,
    pub sketch: Sketch,
    language: &'static Language,
    kind: DefinitionKind,
}

impl Sketched {
    /// The functions that are long enough to compare, in source order; `None` if the file has changed.
    pub fn all_in(id: SourceId, source: &Source) -> Option<Vec<Self>> {
        // A short embedded block has no stream of its own.
        let may_hold_code = source.streams.iter().map(|stream| stream.format.language).any(|language| {
            language.grammar.is_some() || matches!(language.purpose, Purpose::Markup | Purpose::Prose)
        });
        if !may_hold_code {
            return Some(Vec::new());
        }
        source.open(|document| {
            let definitions = document.outline_with_anonymous().definitions;
            let callables = definitions
                .iter()
                .filter(|found| found.kind.is_callable() && found.language.grammar.is_some());
            callables.filter_map(|definition| Self::new(definition, id, source, document)).collect()
        })
    }

    fn new(definition: &Definition<'_>, id: SourceId, source: &Source, document: &Document) -> Option<Self> {
        let (function, language) = (document.function(definition), definition.language);
        let is_callback = definition.kind == DefinitionKind::Literal && definition.parent.is_some();
        let least = if is_callback { MIN_CALLBACK_TOKENS } else { 1 };
        let range = function.tokens.start as usize..function.tokens.end as usize;
        if !(least..=MAX_LABELS).contains(&range.len()) {
            return None;
        }
        let stream = source.stream_at(function.tokens.start);
        if source.lines.span(function.tokens.clone()) < stream.minimums.lines {
            return None;
        }
        let tokens = &document.tokens[range.clone()];
        let sketch = |symbols: &[_]| Sketch::new(language, definition.name, &document.text, tokens, symbols);
        let (pool, sketch) = if stream.format.language.index == language.index {
            (stream.pool, sketch(&source.symbols[range]))
        } else {
            let (pool, symbols) = source.reading.read_as(&language.into(), &document.text, tokens);
            (pool, sketch(&symbols))
        };
        Some(Self { source: id, function, pool, sketch, language, kind: definition.kind })
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.source == other.source && self.function.overlaps(&other.function)
    }

    pub fn compared<'a>(&'a self, shape: &'a Shape) -> Compared<'a> {
        Compared { source: self.source, function: &self.function, shape }
    }

    pub fn text(&self, document: &Document) -> FunctionText<'_> {
        let Function { name, tokens, .. } = &self.function;
        FunctionText::new(
            self.language,
            self.kind,
            name,
            &document.text,
            &document.tokens[tokens.start as usize..tokens.end as usize],
        )
    }
}

/// A function that has been parsed, and its source.
#[derive(Clone, Copy)]
pub struct Compared<'a> {
    pub source: SourceId,
    pub function: &'a Function,
    pub shape: &'a Shape,
}

/// `sides` are the original and the copy.
pub fn pair(sides: [Compared<'_>; 2], similarity: f64, group: u32) -> Pair {
    let [original, copy] = sides.map(|Compared { source, function, .. }| Fragment {
        source,
        start: function.tokens.start,
        end: function.tokens.end,
    });
    let label = |Compared { function, shape, .. }: Compared| FunctionLabel {
        name: (!function.name.is_empty()).then(|| function.name.to_string()),
        nodes: shape.nodes,
    };
    Pair {
        tokens: original.token_count().min(copy.token_count()),
        similarity: similarity as f32,
        functions: Some(Box::new(sides.map(label))),
        ..Pair::new(original, copy, Kind::Ast, group)
    }
}
