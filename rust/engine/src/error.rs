//! What can stop a job. Bad source never does: it is reported in the result.

use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// A wrong value. `option` is its snake_case name, so the front can say which flag or file set it.
    Setting {
        option: &'static str,
        problem: String,
    },
    /// Input that cannot be used, with a message that says what to do.
    Input(String),
    Cancelled,
}

impl Error {
    pub fn setting(option: &'static str, problem: impl fmt::Display) -> Self {
        Self::Setting { option, problem: problem.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting { option, problem } => write!(f, "{option}: {problem}"),
            Self::Input(message) => f.write_str(message),
            Self::Cancelled => f.write_str("cancelled"),
        }
    }
}

impl std::error::Error for Error {}

/// An option in a message. It is written between NULs, which no path or quoted text holds, and the front
/// replaces that with whatever its user would type.
#[derive(Debug, Clone, Copy)]
pub struct OptionName(pub &'static str);

impl fmt::Display for OptionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\0{}\0", self.0)
    }
}
