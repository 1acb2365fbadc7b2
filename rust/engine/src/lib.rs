//! The detection engine: select files, lex them, match tokens and syntax, and describe the result.

pub mod cache;
pub mod clone;
pub mod code;
pub mod error;
pub mod explain;
pub mod families;
pub mod gate;
pub mod git;
pub mod index;
pub mod languages;
pub mod lex;
pub mod lookup;
pub mod matching;
pub mod memory;
pub mod noise;
pub mod outline;
pub mod progress;
pub mod report;
pub mod scan;
pub mod select;
pub mod settings;
pub mod similar;
pub mod source;
pub mod syntax;

pub use error::{Error, Result};
