//! The smallest clone that counts, which overrides can change by path and format.

use std::sync::Arc;

use crate::Result;
use crate::model::Minimums;
use crate::select::{Format, OverrideMatcher, SelectedFile, Selector};
use crate::settings::{Override, Settings};

#[derive(Debug)]
pub struct MinimumRules {
    usual: Minimums,
    overrides: Vec<Override>,
    matcher: OverrideMatcher,
}

impl MinimumRules {
    pub fn new(settings: &Settings, selector: &Arc<Selector>) -> Result<Self> {
        let usual = Minimums { tokens: settings.min_tokens, lines: settings.min_lines };
        let matcher = OverrideMatcher::new(selector, &settings.overrides)?;
        Ok(Self { usual, overrides: settings.overrides.clone(), matcher })
    }

    pub fn of(&self, file: &SelectedFile, format: &Format) -> Minimums {
        let applying = self.matcher.holding(file, format).into_iter().map(|at| &self.overrides[at]);
        applying.fold(self.usual, |minimums, rule| Minimums {
            tokens: rule.min_tokens.unwrap_or(minimums.tokens),
            lines: rule.min_lines.unwrap_or(minimums.lines),
        })
    }
}
