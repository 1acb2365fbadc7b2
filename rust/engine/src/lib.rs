//! The detection engine: select files, model them, detect copies, analyse those, and render the result.
//!
//! `tests/engine/layers.rs` says which module may use which.

pub mod analyse;
pub mod cache;
pub mod clone;
pub mod detect;
pub mod error;
pub mod git;
pub mod index;
pub mod languages;
pub mod lex;
pub mod memory;
pub mod model;
pub mod pipeline;
pub mod progress;
pub mod project;
pub mod render;
pub mod report;
pub mod select;
pub mod settings;
pub mod source;
pub mod stored;

pub use error::{Error, Result};
