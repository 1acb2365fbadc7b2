//! The smallest clone that counts, which overrides can change by path and format.

use crate::Result;
use crate::select::{Format, SelectedFile};
use crate::settings::{Override, Settings};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Minimums {
    pub tokens: u32,
    pub lines: u32,
}

#[derive(Debug)]
pub struct MinimumRules {
    usual: Minimums,
    overrides: Vec<Override>,
}

impl MinimumRules {
    pub fn new(settings: &Settings) -> Result<Self> {
        let usual = Minimums { tokens: settings.min_tokens, lines: settings.min_lines };
        Ok(Self { usual, overrides: settings.overrides.clone() })
    }

    pub fn of(&self, _file: &SelectedFile, format: &Format) -> Minimums {
        let applies = |rule: &&Override| {
            rule.formats.is_empty() || rule.formats.iter().any(|name| **name == *format.name)
        };
        self.overrides.iter().filter(applies).fold(self.usual, |minimums, rule| Minimums {
            tokens: rule.min_tokens.unwrap_or(minimums.tokens),
            lines: rule.min_lines.unwrap_or(minimums.lines),
        })
    }
}
