//! Tells the parentheses that an expression needs from those that a formatter may add or remove.
//!
//! When in doubt they are not needed: a wrong guess the other way would report a formatter's work as drift.

use crate::languages::{Language, Precedence};
use crate::lex::TokenKind;
use crate::model::code::Code;

/// Their condition is in parentheses, in some languages, and a statement comes after it.
const HEADERS: [&str; 5] = ["for", "if", "switch", "while", "with"];
/// With those and the operators, the words after which an expression starts.
const INTRODUCERS: &str = "as assert case del delete do elif else except from import lambda new of raise return then throw typeof \
     unless until void when yield";
/// Nothing after these is an operand of what came before.
const ENDS_OF_OPERANDS: [&str; 6] = ["=>", "as", "for", "function", "lambda", "satisfies"];
/// A dotted name longer than this is not followed back to its start.
const LONGEST_PATH: usize = 8;

pub struct Expressions<'a> {
    pub code: &'a Code<'a>,
    pub language: &'a Language,
}

/// The operators that bind least among some operands.
#[derive(Default)]
struct Loosest<'a> {
    binary: Option<(Precedence, &'a str)>,
    prefix: Option<Precedence>,
}

impl<'a> Expressions<'a> {
    /// Whether the operands would be grouped in another way without the parentheses that open here.
    pub fn regroups(&self, open: usize) -> bool {
        let code = self.code;
        let Some(Loosest { binary, prefix }) = self.loosest(open + 1).filter(|_| !self.is_call(open)) else {
            return false;
        };
        let (mut open, mut after) = (open, code.after(open));
        while code.word_before(open) == "(" && code.word(after) == ")" && !self.is_call(open - 1) {
            (open, after) = (open - 1, after + 1);
        }
        // A type argument, as in `Map<(A | B), (C | D)>`.
        if matches!(code.word_before(open), "<" | ",") && matches!(code.word(after), ">" | ">>" | ",") {
            return false;
        }
        let takes_from_left = |(outer, word): (Precedence, &str)| {
            binary.is_some_and(|(inner, own)| {
                outer > inner || outer == inner && !Precedence::may_group_rightwards(word, own)
            })
        };
        let takes_from_right = |(outer, word): (Precedence, &str)| {
            let inner = binary.map(|(inner, _)| inner).into_iter().chain(prefix).min();
            inner.is_some_and(|inner| outer > inner || outer == inner && Precedence::groups_rightwards(word))
        };
        self.operator_before(open).is_some_and(takes_from_left)
            || self.operator_after(open, after).is_some_and(takes_from_right)
    }

    /// The parenthesis that calls this name, as in `load(path)` and `(io.load)(path)`.
    pub fn call_of(&self, name: usize) -> Option<usize> {
        let open = (name + 1..self.code.end()).find(|&at| self.code.word(at) != ")")?;
        (self.code.word(open) == "(" && self.is_call(open)).then_some(open)
    }

    /// Whether `name` and `name()` are the same here, as after `new`, and wherever calls need no parentheses.
    pub fn may_omit_call(&self, name: usize) -> bool {
        let code = self.code;
        let path = (0..=name).rev().step_by(2).take(LONGEST_PATH);
        let start = path.into_iter().find(|&at| !matches!(code.word_before(at), "." | "\\")).unwrap_or(name);
        !(self.language.has_brace_blocks() || self.language.indentation_counts)
            || matches!(code.word_before(start), "new" | "class" | "@")
            || code.word_before(start) == "(" && code.word_before(start - 1) == "new"
    }

    fn is_call(&self, open: usize) -> bool {
        self.follows_operand(open) && self.code.word_before(open) != "}"
    }

    /// Whether an operand ends just before this token, in the same statement.
    fn follows_operand(&self, at: usize) -> bool {
        let code = self.code;
        let is_suffix = |at: usize| matches!(code.word(at), "!" | "++" | "--");
        let Some(last) = (0..at).rev().take(LONGEST_PATH).find(|&at| !is_suffix(at)) else { return false };
        let word = code.word(last);
        let is_operand = match code.kind(last) {
            Some(TokenKind::Operator) => matches!(word, ")" | "]" | "}"),
            Some(TokenKind::Name) => code.word_before(last) == "." || !self.introduces(word),
            _ => true,
        };
        is_operand && !self.starts_statement(at)
    }

    fn introduces(&self, word: &str) -> bool {
        HEADERS.contains(&word)
            || INTRODUCERS.split_ascii_whitespace().any(|introducer| introducer == word)
            || self.language.binary_precedence(word).or(self.language.prefix_precedence(word)).is_some()
    }

    fn starts_statement(&self, at: usize) -> bool {
        let code = self.code;
        self.language.indentation_counts && code.starts_line(at) && code.parent(at).is_none()
    }

    /// Among the tokens from `start` to the end of their brackets. `None` for a list.
    fn loosest(&self, start: usize) -> Option<Loosest<'a>> {
        let code = self.code;
        let has = |words: &[&str]| code.level(start).any(|at| words.contains(&code.word(at)));
        // A formatter adds a comma after the last item, even if that is the only one.
        if code.level(start).any(|at| matches!(code.word(at), "," | ";") && !code.closes(at + 1)) {
            return None;
        }
        let has_type_arguments = has(&["<"]) && has(&[">", ">>", ">>>"]);
        let mut loosest = Loosest { prefix: self.language.prefix_precedence(code.word(start)), binary: None };
        for at in code.level(start) {
            let (word, is_binary) = (code.word(at), self.follows_operand(at));
            let precedence = self.language.binary_precedence(word).filter(|_| is_binary);
            let opens_element = word == "<" && !is_binary;
            if opens_element
                || precedence.is_none() && ENDS_OF_OPERANDS.contains(&word) && code.word_before(at) != "."
            {
                break;
            }
            if let Some(precedence) =
                precedence.filter(|_| !(has_type_arguments && word.starts_with(['<', '>'])))
                && loosest.binary.is_none_or(|(loosest, _)| precedence < loosest)
            {
                loosest.binary = Some((precedence, word));
            }
        }
        Some(loosest)
    }

    fn operator_before(&self, open: usize) -> Option<(Precedence, &'a str)> {
        let (code, at) = (self.code, open.checked_sub(1)?);
        let word = code.word(at);
        // `for x in (a or b)`, `c ? (a = b) : d` and `yield* (a || b)` need no parentheses.
        let is_delimiter = matches!(word, "in" | "if" | "?")
            || code.word_before(at) == "yield"
            || self.starts_statement(open);
        let precedence = match self.follows_operand(at) {
            true => self.language.binary_precedence(word),
            false => self.language.prefix_precedence(word),
        };
        precedence.filter(|_| !is_delimiter).map(|precedence| (precedence, word))
    }

    fn operator_after(&self, open: usize, at: usize) -> Option<(Precedence, &'a str)> {
        let (code, word) = (self.code, self.code.word(at));
        let is_condition = HEADERS.contains(&code.word_before(open)) && !self.language.indentation_counts;
        let precedence = match word {
            _ if self.starts_statement(at) => None,
            "." | "?." | "->" => Some(Precedence::MEMBER),
            "(" | "[" | "++" | "--" => {
                Some(Precedence::MEMBER).filter(|_| !is_condition && !code.starts_line(at))
            }
            _ => self.language.binary_precedence(word),
        };
        precedence.map(|precedence| (precedence, word))
    }
}
