//! Definitions in Lisp, where each is a list.

use std::ops::Range;

use super::{DefinitionKind, Header, Site};
use crate::model::code::LOOKAHEAD;

impl<'a> Site<'_, 'a> {
    /// `(defn name ...)`, where `at` is the keyword.
    pub(super) fn lisp_definition(&self, at: usize) -> Option<Header<'a>> {
        let open = self.list_headed_by(at)?;
        let kind = self.rules.introduces(self.head(open))?;
        self.named_list(kind, open, self.punctuated_end(at))
    }

    /// `(fn ...)`, or a method in a form such as `reify`.
    pub(super) fn lisp_anonymous(&self, at: usize) -> Option<Header<'a>> {
        let code = self.code;
        let open = code.parent(at).filter(|&open| self.past_metadata(open + 1) == at)?;
        if !code.is_name(at) || code.word(at).starts_with(':') || code.word(open) != "(" {
            return None;
        }
        let next = self.past_metadata(self.punctuated_end(at));
        if self.rules.is_literal_keyword(code.word(at)) {
            return match code.is_name(next) {
                true => self.named_list(DefinitionKind::Literal, open, next),
                false => {
                    let name = self.name_bound_to(open).map_or("", |name| code.text(name));
                    self.list(DefinitionKind::Literal, name, open, next)
                }
            };
        }
        let has_parameters = code.word(next + usize::from(code.word(next) == "(")) == "[";
        (has_parameters && self.holds_methods(code.parent(open)?))
            .then(|| self.named_list(DefinitionKind::Method, open, at))?
    }

    fn list_headed_by(&self, at: usize) -> Option<usize> {
        at.checked_sub(1).filter(|&open| self.code.word(open) == "(")
    }

    /// The first symbol of a list, without its namespace.
    fn head(&self, open: usize) -> &'a str {
        let symbol = self.code.word(open + 1);
        symbol.rsplit_once('/').map_or(symbol, |(_, name)| name)
    }

    /// Looks through the vector of `letfn`, and through reader conditionals: `#?@(:clj [methods])`.
    fn holds_methods(&self, open: usize) -> bool {
        let code = self.code;
        let is_wrapper = |open: usize| code.word(open) == "[" || code.word(open + 1).starts_with(':');
        let mut around = std::iter::successors(Some(open), |&open| code.parent(open)).take(4);
        around.find(|&open| !is_wrapper(open)).is_some_and(|form| {
            // The methods of `letfn` are in its first vector, and code follows them.
            let is_code = form == open && code.word(form + 2) == "[" && code.word(form + 3) == "(";
            self.rules.implementers.contains(&self.head(form)) && !is_code
        })
    }

    /// The name in `(def name value)` or `[name value]`.
    fn name_bound_to(&self, value: usize) -> Option<Range<usize>> {
        let code = self.code;
        let open = code.parent(value)?;
        let binder = if code.word(open) == "[" { code.word_before(open) } else { self.head(open) };
        let start = (open + 1..value)
            .rev()
            .take(LOOKAHEAD)
            .find(|&at| at == open + 1 || !code.touches_previous(at))?;
        (self.rules.declarers.contains(&binder) && code.is_name(start) && self.punctuated_end(start) == value)
            .then_some(start..value)
    }

    fn past_metadata(&self, mut at: usize) -> usize {
        let code = self.code;
        for _ in 0..LOOKAHEAD {
            if code.word(at) != "^" {
                break;
            }
            at = if code.word(at + 1) == "{" { code.after(at + 1) } else { self.punctuated_end(at) };
        }
        at
    }

    fn named_list(&self, kind: DefinitionKind, open: usize, start: usize) -> Option<Header<'a>> {
        let code = self.code;
        let start = self.past_metadata(start);
        // Scheme puts the name inside the parameter list.
        let name = start + usize::from(code.word(start) == "(");
        if code.word(name).is_empty() || code.closes(name) {
            return None;
        }
        let end = self.punctuated_end(name);
        self.list(kind, code.text(name..end), open, if name > start { start } else { end })
    }

    fn list(&self, kind: DefinitionKind, name: &'a str, open: usize, rest: usize) -> Option<Header<'a>> {
        let code = self.code;
        let has_parameters = matches!(code.word(rest), "[" | "(") && !code.starts_line(rest);
        let body = if has_parameters { code.after(rest) } else { rest };
        // `#_` comments the next form out.
        (code.word_before(open) != "#_").then(|| Header::new(kind, name, open, body..code.after(open)))
    }
}
