//! Follows a preprocessor's lines, which cut across the constructs around them.

use std::ops::Range;

use crate::lex::{Token, TokenKind};

/// Finds the tokens that are directives, and the branches of an `#if` that open or close the same brackets
/// as the next one does.
#[derive(Default)]
pub(super) struct Preprocessor {
    in_directive: bool,
    /// The last token was the `#` of a directive.
    at_command: bool,
    /// How many brackets the code so far leaves open.
    depth: isize,
    conditions: Vec<Condition>,
    repeated: Vec<Range<u32>>,
}

/// An open `#if`.
struct Condition {
    /// The offset and the depth at which its current branch starts.
    start: u32,
    depth: isize,
    /// The bytes of the branch before, and how many brackets that left open.
    previous: (Range<u32>, isize),
}

impl Preprocessor {
    /// Takes each token in turn, comments too.
    #[inline]
    pub fn is_directive(&mut self, text: &str, token: Token, after_newline: bool, starts_line: bool) -> bool {
        if self.in_directive && after_newline {
            let lines_above = text[..token.start as usize].rsplit_once('\n').unwrap_or_default().0;
            self.in_directive = lines_above.trim_end_matches([' ', '\t']).ends_with('\\');
        }
        if self.in_directive {
            if std::mem::take(&mut self.at_command) {
                self.command(token.text(text).as_bytes(), token.start);
            }
        } else if token.kind == TokenKind::Operator {
            match text.as_bytes()[token.start as usize] {
                b'#' if starts_line => (self.in_directive, self.at_command) = (true, true),
                b'{' | b'(' => self.depth += 1,
                b'}' | b')' => self.depth -= 1,
                _ => {}
            }
        }
        self.in_directive
    }

    fn command(&mut self, name: &[u8], start: u32) {
        let mut previous = (start..start, 0);
        if name.starts_with(b"el") || name == b"endif" {
            let Some(condition) = self.conditions.pop() else { return };
            let opened = self.depth - condition.depth;
            if opened != 0 && opened == condition.previous.1 {
                self.repeated.push(condition.previous.0);
                self.depth -= opened;
            }
            previous = (condition.start..start, opened);
        }
        if name.starts_with(b"if") || name.starts_with(b"el") {
            self.conditions.push(Condition { start, depth: self.depth, previous });
        }
    }

    /// The bytes of the branches that must go for the brackets to pair, in the order of their starts.
    pub fn repeated_branches(mut self) -> Vec<Range<u32>> {
        self.repeated.sort_unstable_by_key(|branch| branch.start);
        self.repeated
    }
}
