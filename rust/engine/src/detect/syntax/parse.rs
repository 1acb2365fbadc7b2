//! Writes a function out from its tokens and parses it alone.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};
use xxhash_rust::xxh3::Xxh3Default;

use super::grammar::LoadedGrammar;
use super::{Grammars, LabelWriter, Shape};
use crate::Result;
use crate::languages::{DefinitionKind, Language};
use crate::lex::{self, Lexed, Token, TokenKind};
use crate::model::code::Code;
use crate::progress::Progress;

thread_local! {
    /// A parser keeps pools of stack nodes and subtrees, which cost more to fill than a short function does to parse.
    static PARSER: RefCell<Parser> = RefCell::default();
}

/// The source of one function without what the scan leaves out: comments, docstrings, ignored regions
/// and erased types.
pub struct FunctionText<'a> {
    language: &'static Language,
    kind: DefinitionKind,
    name: &'a str,
    code: String,
}

impl<'a> FunctionText<'a> {
    /// `tokens` are those of the function, with offsets into `text`.
    pub fn new(
        language: &'static Language,
        kind: DefinitionKind,
        name: &'a str,
        text: &str,
        tokens: &[Token],
    ) -> Self {
        let mut code = String::new();
        let mut previous_end = None;
        for token in tokens.iter().filter(|token| token.kind != TokenKind::Comment) {
            let start = token.start as usize;
            write_gap(&mut code, &text[previous_end.unwrap_or(start)..start]);
            code.push_str(token.text(text));
            previous_end = Some(token.end as usize);
        }
        Self { language, kind, name, code }
    }

    /// A hash of everything that the shape depends on, for one version of the grammars.
    pub fn key(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        hasher.update(&[self.kind as u8]);
        for part in [self.language.name, self.name, &self.code] {
            hasher.update(&part.len().to_le_bytes());
            hasher.update(part.as_bytes());
        }
        hasher.digest128()
    }

    /// The function's shape, or `None` if the grammar sees no function here, or a trivial one.
    pub fn parse(&self, grammars: &Grammars, progress: &Progress) -> Result<Option<Shape>> {
        let Some(record) = self.language.grammar else { return Ok(None) };
        let grammar = grammars.get(record)?;
        let own_context = match self.kind {
            DefinitionKind::Literal => record.literal_context,
            DefinitionKind::Accessor => record.accessor_context,
            _ => None,
        };
        let others = record.contexts.iter().copied().filter(|&context| Some(context) != own_context);
        let contexts = own_context.into_iter().chain(others);
        if let Some(shape) = self.parse_in(contexts.clone(), &grammar, progress)? {
            return Ok(shape);
        }
        let shape = match self.simplified() {
            Some(simpler) => simpler.parse_in(contexts.chain(record.last_context), &grammar, progress)?,
            None => self.parse_in(record.last_context.into_iter(), &grammar, progress)?,
        };
        Ok(shape.flatten())
    }

    /// The same function without what may have stopped the grammar, if it has any: directives, and strings
    /// in a form that is newer than the grammar, such as Kotlin's `$$"…"`.
    fn simplified(&self) -> Option<Self> {
        let has_directives = self.language.definitions?.directives && self.code.contains('#');
        if !has_directives && !self.code.contains("$$\"") {
            return None;
        }
        let mut lexed = Lexed::default();
        lex::lex_file(self.language, &self.code, &mut lexed);
        let mut kept = lexed.tokens;
        if has_directives {
            let code = Code::without_directives(&self.code, &kept);
            kept = (0..code.end()).map(|at| kept[code.origin(at..at + 1).start]).collect();
        }
        let mut text = self.code.clone();
        for string in kept.iter().filter(|token| token.kind == TokenKind::String) {
            let start = self.code[..string.start as usize].trim_end_matches('$').len();
            let (whole, length) = (start..string.end as usize, string.end as usize - start);
            if self.code[whole.clone()].starts_with("$$") && length > 2 {
                // Tokens keep their places.
                text.replace_range(whole, &format!("\"{}\"", "_".repeat(length - 2)));
            }
        }
        Some(Self::new(self.language, self.kind, self.name, &text, &kept))
    }

    /// `None` if no context makes it a function, and `Some(None)` if it is a trivial one.
    fn parse_in(
        &self,
        contexts: impl Iterator<Item = (&'static str, &'static str)>,
        grammar: &LoadedGrammar,
        progress: &Progress,
    ) -> Result<Option<Option<Shape>>> {
        let mut damaged: Option<Shape> = None;
        for (before, after) in contexts {
            let text = [before, self.code.as_str(), after].concat();
            let tree = PARSER.with_borrow_mut(|parser| {
                parser.set_language(&grammar.language).expect("the grammar was checked when it was loaded");
                parse_within_budget(parser, &text, progress)
            });
            progress.check()?;
            let Some(tree) = tree else { continue };
            // The context's last line may be part of the function.
            let code = before.rfind('\n').map_or(0, |at| at + 1)..before.len() + self.code.len();
            let Some(function) = function_in(&tree, code, grammar) else { continue };
            let labels = LabelWriter::new(self.language, self.name, function.descendant_count());
            let shape = Shape::of(function, &text, labels, grammar);
            if !function.has_error() {
                return Ok(Some(shape));
            }
            // Macros and new syntax give errors in valid code, and the rest of such a tree is sound.
            damaged = damaged.or(shape);
        }
        Ok(damaged.map(Some))
    }
}

/// Keeps white space as it is. Of a gap that held more, it keeps the line break and the indentation.
fn write_gap(code: &mut String, gap: &str) {
    if gap.bytes().all(|byte| byte.is_ascii_whitespace() || byte == b'\\') {
        code.push_str(gap);
    } else if let Some((_, last_line)) = gap.rsplit_once('\n') {
        code.push('\n');
        code.push_str(&last_line[..last_line.len() - last_line.trim_start().len()]);
    } else {
        code.push(' ');
    }
}

/// Error recovery can take far more than linear time. The budget counts the parser's own steps, not
/// seconds, so that every run gives up on the same functions.
fn parse_within_budget(parser: &mut Parser, text: &str, progress: &Progress) -> Option<Tree> {
    // The parser reports once in a hundred steps, and sound code takes less than one step a byte.
    let mut reports_left = 100 + text.len() / 10;
    let mut report = |_: &ParseState| {
        reports_left = reports_left.saturating_sub(1);
        if reports_left == 0 || progress.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut report)))
}

/// The outermost function node that ends where `code` does. It may start later, as in `const f = () => {}`.
/// Or else the one that is most of `code`, as in `const f = useCallback(() => {}, [])`.
fn function_in<'tree>(tree: &'tree Tree, code: Range<usize>, grammar: &LoadedGrammar) -> Option<Node<'tree>> {
    let outermost_at = |byte: usize| {
        let mut cursor = tree.walk();
        let mut path = std::iter::from_fn(|| cursor.goto_first_child_for_byte(byte).map(|_| cursor.node()));
        path.find(|node| grammar.roles(node.kind_id()).function && node.start_byte() >= code.start)
    };
    // The last byte but one is inside the function even if a `;` or `,` follows it.
    outermost_at(code.end.saturating_sub(2)).or_else(|| {
        // In a damaged tree, that could be a callback inside the function.
        let is_most = |node: &Node| 2 * node.byte_range().len() > code.len() && !tree.root_node().has_error();
        outermost_at(code.start.midpoint(code.end)).filter(is_most)
    })
}
