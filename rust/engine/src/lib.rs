//! The detection engine: select files, lex them, match tokens and syntax, and describe the result.

pub mod clone;
pub mod code;
pub mod error;
pub mod explain;
pub mod languages;
pub mod lex;
pub mod matching;
pub mod outline;
pub mod progress;
pub mod report;
pub mod scan;
pub mod select;
pub mod settings;
pub mod source;

pub use error::{Error, Result};
