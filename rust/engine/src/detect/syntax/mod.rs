//! Parses one function at a time with tree-sitter and reduces its tree to a [`Shape`].
//!
//! A function is parsed alone, so a syntax error elsewhere in its file cannot touch it, and its shape
//! depends on nothing but its own text, which makes that text a sound cache key.

mod grammar;
mod label;
mod parse;
mod shape;

pub use grammar::{GrammarLoader, Grammars};
pub use label::{Label, LabelWriter, MAX_LABELS, distinct};
pub use parse::FunctionText;

pub use shape::Shape;
pub use tree_sitter::Language as TreeSitterLanguage;
