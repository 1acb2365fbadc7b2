//! Finds the tests that a file keeps beside its code, as Rust's `#[cfg(test)] mod tests { ... }` does.

use std::ops::Range;

use super::{FileModel, Word};
use crate::languages::Language;

/// Room for `pub(crate) mod tests` between the attribute and the brace.
const MAX_HEADER_TOKENS: usize = 7;

impl FileModel {
    /// The tokens of each, in order.
    pub fn test_modules(&self, language: &Language) -> Vec<Range<u32>> {
        let (attribute, symbols) = (Word::all(language.test_attribute), &self.symbols);
        let Some(definitions) = language.definitions.filter(|_| !attribute.is_empty()) else {
            return Vec::new();
        };
        let [open, close] = ["{", "}"].map(Word::new);
        let is_module =
            |at: usize| definitions.modules.iter().any(|word| Word::new(word) == symbols[at].into());
        let module_end = |header: usize| {
            let brace =
                (header..symbols.len()).take(MAX_HEADER_TOKENS).find(|&at| open == symbols[at].into())?;
            let mut depth = 0;
            let is_last = |&at: &usize| {
                depth += i32::from(open == symbols[at].into()) - i32::from(close == symbols[at].into());
                depth == 0
            };
            is_module(brace - 2)
                .then(|| (brace..symbols.len()).find(is_last).map_or(symbols.len(), |at| at + 1))
        };
        let (mut modules, mut at) = (Vec::new(), 0);
        while let Some(found) =
            symbols[at..].windows(attribute.len()).position(|here| Word::spell(&attribute, here))
        {
            let (start, end) = (at + found, module_end(at + found + attribute.len()));
            modules.extend(end.map(|end| start as u32..end as u32));
            at = end.unwrap_or(start + 1);
        }
        modules
    }
}
