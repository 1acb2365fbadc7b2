//! The detection engine: select files, lex them, match tokens and syntax, and describe the result.

pub mod code;
pub mod error;
pub mod languages;
pub mod lex;
pub mod outline;
pub mod select;

pub use error::{Error, Result};
