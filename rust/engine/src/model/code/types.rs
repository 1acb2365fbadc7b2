//! Finds where a type ends: angle brackets in any language, and whole TypeScript types.

use super::{Code, LOOKAHEAD};
use crate::lex::TokenKind;

const TYPE_PREFIXES: &[&str] =
    &["keyof", "typeof", "readonly", "unique", "infer", "asserts", "abstract", "new"];

impl Code<'_> {
    /// The position after the `<...>` that opens at `start`, if all that it holds could be types.
    pub fn angles_end(&self, start: usize) -> Option<usize> {
        if self.word(start) != "<" {
            return None;
        }
        let mut depth = 0;
        for at in self.level(start).take(LOOKAHEAD) {
            match self.word(at) {
                "<" | "<<" => depth += self.word(at).len(),
                closers @ (">" | ">>" | ">>>") => {
                    depth = depth.checked_sub(closers.len())?;
                    if depth == 0 {
                        return Some(at + 1);
                    }
                }
                "," | "." | "::" | "|" | "&" | "?" | ":" | "=" | "=>" | "->" | "-" | "+" | "*" | "..." => {}
                "(" | "[" | "{" | "${" => {}
                _ if matches!(self.kind(at), Some(TokenKind::Operator | TokenKind::Text)) => return None,
                _ => {}
            }
        }
        None
    }

    /// `start`, or the position after the type arguments that open there.
    pub fn skip_angles(&self, start: usize) -> usize {
        self.angles_end(start).unwrap_or(start)
    }

    /// The next position on the same level, taking type arguments for one group too.
    pub fn after_angles(&self, at: usize) -> usize {
        self.angles_end(at).unwrap_or_else(|| self.after(at))
    }

    /// The position after the TypeScript type that begins at `start`.
    pub fn type_end(&self, start: usize) -> Option<usize> {
        let mut at = start;
        // Conditional types that still await their `?`, and their `:`.
        let (mut conditions, mut branches) = (0, 0);
        let mut steps = 0;
        while steps < LOOKAHEAD {
            at = self.type_operand_end(at)?;
            // A union may list thousands of members.
            steps += usize::from(self.word(at) != "|");
            match self.word(at) {
                "|" | "&" => {}
                "=>" if self.word_before(at) == ")" && self.holds_parameters(self.group_start(at - 1)) => {}
                "is" if !self.starts_line(at) => {}
                "extends" => conditions += 1,
                "?" if conditions > 0 => (conditions, branches) = (conditions - 1, branches + 1),
                ":" if branches > 0 => branches -= 1,
                _ => return Some(at),
            }
            at += 1;
        }
        None
    }

    /// Tells `(a: A) => B` from a parenthesised return type before an arrow function's own `=>`.
    fn holds_parameters(&self, open: usize) -> bool {
        matches!(self.word(open + 1), ")" | "...")
            || (self.word(open + 1) != "("
                && matches!(self.word(self.after(open + 1)), ":" | "," | "?" | ")"))
    }

    fn type_operand_end(&self, start: usize) -> Option<usize> {
        let is_prefix = |at: usize| {
            matches!(self.word(at), "|" | "&" | "-")
                || (TYPE_PREFIXES.contains(&self.word(at))
                    && (self.is_name(at + 1) || matches!(self.word(at + 1), "(" | "[" | "{" | "<")))
        };
        let first = self.skip_angles((start..start + LOOKAHEAD).find(|&at| !is_prefix(at))?);
        let mut at = match self.kind(first)? {
            TokenKind::Name if self.word(first) == "import" => self.after(first + 1),
            TokenKind::Name | TokenKind::Number => first + 1,
            TokenKind::String => self.template_end(first),
            TokenKind::Operator if matches!(self.word(first), "(" | "[" | "{") => self.after(first),
            _ => return None,
        };
        for _ in 0..LOOKAHEAD {
            at = match self.word(at) {
                "." if self.is_name(at + 1) => at + 2,
                "[" if !self.starts_line(at) => self.after(at),
                "<" if !self.starts_line(at) && self.angles_end(at).is_some() => self.skip_angles(at),
                _ => return Some(at),
            };
        }
        None
    }

    /// The position after a string, or after the last piece of a template with holes.
    fn template_end(&self, start: usize) -> usize {
        let last_piece = |&at: &usize| {
            self.kind(at) == Some(TokenKind::String) && {
                let piece = self.text(at..at + 1);
                piece.ends_with('`') && (at > start || piece.len() > 1)
            }
        };
        if self.text(start..start + 1).starts_with('`') {
            self.level(start).take(LOOKAHEAD).find(last_piece).unwrap_or(start) + 1
        } else {
            start + 1
        }
    }
}
