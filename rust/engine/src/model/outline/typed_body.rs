//! What lies between the parameters of a function in C or its relatives, and the end of its body.

use std::ops::Range;

use super::Site;
use super::typed::is_macro;
use crate::model::code::LOOKAHEAD;

/// Words that take parentheses between a parameter list and its body.
pub(super) const SPECIFIERS: &[&str] =
    &["noexcept", "throw", "requires", "decltype", "new", "alignas", "sizeof", "typeof"];

impl Site<'_, '_> {
    /// The body that follows a parameter list, past qualifiers, `throws` and initialisers.
    pub(super) fn typed_body(&self, suffix: usize) -> Option<Range<usize>> {
        let code = self.code;
        // Where the body starts, if that is before its brace: at `try`, or at the initialisers.
        let mut start = None;
        // A trailing result type or a constraint may hold any expression.
        let mut is_free = false;
        for at in code.level(suffix).take(LOOKAHEAD) {
            let (word, before) = (code.word(at), code.word_before(at));
            match word {
                "{" if is_free && self.opens_value(at, start.is_some()) => {}
                "{" => return Some(start.unwrap_or(at)..self.past_handlers(code.after(at), start)),
                "=>" => return Some(at..self.arrow_body_end(at)),
                ";" | "default" => return None,
                "try" => start = Some(at),
                ":" if at == suffix || matches!(before, "noexcept" | "try" | ")") => {
                    (start, is_free) = (start.or(Some(at)), true);
                }
                "->" if at == suffix && self.in_function() && code.touches_previous(at) => return None,
                "->" | "requires" => is_free = true,
                _ if is_free => {}
                "(" if !(SPECIFIERS.contains(&before)
                    || is_attribute(before)
                    || code.word_before(at - 1) == "@") =>
                {
                    return None;
                }
                "," | "." | "::" | ":" | "<" | ">" | ">>" | "*" | "&" | "&&" | "(" | "[" | "?" | "@" => {}
                // C#'s `where T : class` is the one place for a type's keyword.
                _ if self.rules.introduces(word).is_some() && before != ":" => return None,
                _ if code.is_name(at) => {}
                _ => return None,
            }
        }
        None
    }

    /// Whether braces before the body are a member's first value, or the requirements of a template.
    fn opens_value(&self, open: usize, in_initialisers: bool) -> bool {
        let code = self.code;
        let next = code.word(code.after(open));
        matches!(next, "," | "{" | "...")
            || code.word_before(open) == "requires"
            || (in_initialisers && matches!(code.word_before(open), "=" | "??" | "const" | ">"))
    }

    /// The handlers of `void f() try { ... } catch (...) { ... }` are part of the function.
    fn past_handlers(&self, mut end: usize, start: Option<usize>) -> usize {
        let code = self.code;
        while code.word(end) == "catch" && start.is_some_and(|start| code.word(start) == "try") {
            end = code.after(code.after(end + 1));
        }
        end
    }

    /// A comma at the end of a line ends an arm of a `switch`; others separate type arguments.
    fn arrow_body_end(&self, arrow: usize) -> usize {
        let code = self.code;
        let is_last = |&at: &usize| {
            code.word(at) == ";"
                || (code.word(at) == "," && code.starts_line(at + 1))
                || code.closes(code.after(at))
        };
        code.after(code.level(arrow).find(is_last).unwrap_or(arrow))
    }

    /// The body of `f(a, b) int a; char *b; { ... }`, as C was written before it had prototypes.
    pub(super) fn body_after_declarations(&self, parameters: usize) -> Option<Range<usize>> {
        let code = self.code;
        let suffix = code.after(parameters);
        let names = (parameters + 1..suffix - 1).step_by(2).take(LOOKAHEAD);
        let lists_names =
            || names.clone().all(|at| code.is_name(at) && matches!(code.word(at + 1), "," | ")"));
        if self.scope.is_some() || !code.is_name(suffix) || !lists_names() {
            return None;
        }
        let mut first_declaration = (suffix..code.end()).take(16).take_while(|&at| code.word(at) != ";");
        first_declaration.find(|&at| names.clone().any(|name| code.word(name) == code.word(at)))?;
        let open = code.level(suffix).take(LOOKAHEAD).find(|&at| code.word(at) == "{")?;
        (code.word_before(open) == ";").then(|| open..code.after(open))
    }
}

/// `__attribute__`, `__declspec`, or a macro that stands for one.
pub(super) fn is_attribute(word: &str) -> bool {
    word.starts_with("__") || word.starts_with('@') || is_macro(word)
}
