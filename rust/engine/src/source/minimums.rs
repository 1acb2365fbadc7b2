//! The smallest clone that counts, which overrides can change by path and format.

use std::sync::Arc;

use crate::Result;
use crate::model::Minimums;
use crate::select::{Format, Scope, SelectedFile, Selector};
use crate::settings::{Override, Settings};

#[derive(Debug)]
pub struct MinimumRules {
    usual: Minimums,
    overrides: Vec<(Scope, Override)>,
}

impl MinimumRules {
    pub fn new(settings: &Settings, selector: &Arc<Selector>) -> Result<Self> {
        let usual = Minimums { tokens: settings.min_tokens, lines: settings.min_lines };
        let scoped = |rule: &Override| Ok((Scope::new(selector, &rule.paths, &rule.formats)?, rule.clone()));
        Ok(Self { usual, overrides: settings.overrides.iter().map(scoped).collect::<Result<_>>()? })
    }

    pub fn of(&self, file: &SelectedFile, format: &Format) -> Minimums {
        let applying = self.overrides.iter().filter(|(scope, _)| scope.holds(file, format));
        applying.fold(self.usual, |minimums, (_, rule)| Minimums {
            tokens: rule.min_tokens.unwrap_or(minimums.tokens),
            lines: rule.min_lines.unwrap_or(minimums.lines),
        })
    }
}
