//! Definitions in C and its relatives, where a function is a type, a name, parameters and a body.

use super::typed_body::{SPECIFIERS, is_attribute};
use super::{DefinitionKind, Header, Site, preamble};
use crate::model::code::LOOKAHEAD;

const STATEMENTS: &[&str] = &[
    "if",
    "for",
    "foreach",
    "while",
    "switch",
    "catch",
    "try",
    "using",
    "lock",
    "fixed",
    "synchronized",
    "when",
    "return",
    "else",
    "do",
    "case",
    "await",
    "yield",
    "in",
    "is",
    "constexpr",
    "delegate",
    "assert",
];
/// Words that may follow the name of a type in its header.
const HERITAGE: &[&str] =
    &["{", ":", "extends", "implements", "final", "sealed", "permits", "where", "with", "on"];

impl<'a> Site<'_, 'a> {
    pub(super) fn typed_definition(&self, at: usize) -> Option<Header<'a>> {
        let code = self.code;
        let word = code.word(at);
        if let Some(found) = self.rules.introduces(word).and_then(|kind| self.typed_type(at, kind)) {
            return Some(found);
        }
        let (name, rest) = match (word == "operator").then(|| self.operator_end(at)).flatten() {
            Some(open) => (at..open, open),
            None => (at - usize::from(code.word_before(at) == "~")..at + 1, code.skip_angles(at + 1)),
        };
        // `int (isalpha)(int c)` keeps a macro of that name from expanding.
        let is_shielded = code.word(rest) == ")" && code.word(rest + 1) == "(";
        let parameters = rest + usize::from(is_shielded);
        let class = self.scope.filter(|scope| scope.kind == DefinitionKind::Type).map(|scope| scope.name);
        let mut suffix = match code.word(parameters) {
            "(" => code.after(parameters),
            // A Dart getter.
            "{" | "=>" | "async" | "sync" if code.word_before(at) == "get" => parameters,
            // The compact constructor of a Java record.
            "{" if class == Some(word) && self.in_type_body(at) && self.starts_member(at) => parameters,
            _ => return None,
        };
        // Most are calls.
        let is_argument = code.word(suffix) == ")" && code.word(suffix + 1) != "(";
        if matches!(code.word(suffix), ";" | "," | ".") || is_argument || self.is_reserved(at) {
            return None;
        }
        let (mut first, owner) = self.qualifier(name.start);
        // `void (*handler(int signal))(int)` returns a function.
        let returns_function =
            code.word_before(first) == "*" && code.word(suffix) == ")" && code.word(suffix + 1) == "(";
        if is_shielded || returns_function {
            first = code.parent(at).filter(|&open| open + 1 + usize::from(returns_function) == first)?;
            suffix = if returns_function { code.after(suffix + 1) } else { suffix };
        }
        let class_name = class.and_then(|name| name.rsplit(':').next());
        let is_constructor = owner.or(class_name) == Some(word)
            || (owner.or(class).is_some() && word == "operator")
            // Dart's `Point.origin()`.
            || (owner.is_some() && owner == class);
        let has_result = self.ends_type(first);
        if matches!(code.word_before(first), "new" | "@" | "=" | "=>")
            || (!is_constructor && self.is_header_macro(at))
        {
            return None;
        }
        let body = (has_result || is_constructor).then(|| self.typed_body(suffix)).flatten();
        let body = body.or_else(|| self.body_after_declarations(parameters))?;
        let mut header =
            Header { owner, ..self.header(DefinitionKind::Function, code.text(name), first, body) };
        if header.head == first && has_result && !is_constructor {
            let above = preamble::statement_start(code, code.group_start(first - 1));
            if !preamble::is_attribute(code, self.rules, above) {
                header.head = above;
            }
        }
        Some(header)
    }

    /// The parameters of `operator ==` or of a conversion.
    fn operator_end(&self, keyword: usize) -> Option<usize> {
        let code = self.code;
        let start = if code.is_name(keyword + 1) { keyword + 1 } else { code.after(keyword + 1) };
        let parts = std::iter::successors(Some(start), |&at| Some(code.after_angles(at)));
        parts.take(16).find(|&at| matches!(code.word(at), "(" | ";" | "{")).filter(|&at| code.word(at) == "(")
    }

    /// Whether the word before some parentheses is the language's own. Another language may name a function so.
    fn is_reserved(&self, at: usize) -> bool {
        let word = self.code.word(at);
        SPECIFIERS.contains(&word)
            || is_attribute(word) && word.ends_with("__")
            || ((matches!(word, "static" | "async") || STATEMENTS.contains(&word) && !self.in_type_body(at))
                && self.is_keyword(word))
    }

    /// Whether a name in capitals is a macro that expands to a header, as `TEST(suite, name)` does, and so
    /// has no result type before it.
    fn is_header_macro(&self, at: usize) -> bool {
        let code = self.code;
        let before = code.word_before(at);
        is_macro(code.word(at))
            && self.rules.directives
            && (self.in_function()
                || matches!(before, "static" | "inline" | "extern" | "const" | ")")
                || (code.starts_line(at) && is_macro(before)))
    }

    /// A macro that expands to a header, and the body after it. The whole call is its name.
    pub(super) fn macro_definition(&self, at: usize) -> Option<Header<'a>> {
        let code = self.code;
        let head = at - usize::from(code.word_before(at) == "static");
        let is_call = code.word(at + 1) == "(" && code.starts_line(head) && code.is_name(at);
        if !is_call
            || STATEMENTS.contains(&code.word(at))
            || self.scope.is_some_and(|scope| scope.kind != DefinitionKind::Module)
        {
            return None;
        }
        let open = code.after(at + 1);
        (code.word(open) == "{")
            .then(|| Header::new(DefinitionKind::Literal, code.text(at..open), at, open..code.after(open)))
    }

    /// The start of `Outer::Inner<T>::name`, and the last qualifier.
    pub(super) fn qualifier(&self, name: usize) -> (usize, Option<&'a str>) {
        let code = self.code;
        let (mut first, mut owner) = (name, None);
        for _ in 0..LOOKAHEAD {
            if !matches!(code.word_before(first), "::" | ".") {
                break;
            }
            let dot = first - 1;
            let ends_at_dot = |&at: &usize| code.is_name(at) && code.skip_angles(at + 1) == dot;
            let reach = if code.word_before(dot).starts_with('>') { 32 } else { 1 };
            let Some(part) = (0..dot).rev().take(reach).find(ends_at_dot) else { break };
            owner = owner.or(Some(code.word(part)));
            first = part;
        }
        (first, owner)
    }

    /// Whether what precedes `name` could be the end of a return type or a modifier.
    pub(super) fn ends_type(&self, name: usize) -> bool {
        let code = self.code;
        let Some(last) = name.checked_sub(1) else { return false };
        match code.word(last) {
            ">" | ">>" | ">>>" | "]" => true,
            "?" if code.touches_previous(last) => true,
            // Inside a function, these are operators.
            "*" | "**" | "&" | "&&" | "?" => {
                !self.in_function() && code.parent(name).is_none_or(|open| code.word(open) == "{")
            }
            ")" => {
                let callee = code.group_start(last).wrapping_sub(1);
                let follows_type = is_attribute(code.word(callee)) && !code.starts_line(callee);
                // A tuple, a macro that wraps a type, or an attribute after one. Or else Dart's type of a function.
                (!self.in_function() && (follows_type || !code.starts_line(name)))
                    || code.word(callee) == "Function"
            }
            word => {
                code.is_name(last)
                    && (word == "constexpr" && !self.in_function() || !STATEMENTS.contains(&word))
            }
        }
    }

    fn typed_type(&self, keyword: usize, kind: DefinitionKind) -> Option<Header<'a>> {
        let code = self.code;
        let follows_name = |at: usize| HERITAGE.contains(&code.word(at));
        let mut name = keyword + 1;
        // Attributes and export macros may stand before the name.
        for _ in 0..4 {
            let next = code.after(name + usize::from(code.word(name + 1) == "("));
            let word = code.word(name);
            if (word == "[" || word == "alignas" || is_attribute(word))
                && code.is_name(next)
                && !follows_name(next)
            {
                name = next;
            }
        }
        let start = name;
        while name < start + LOOKAHEAD && matches!(code.word(name + 1), "." | "::") {
            name += 2;
        }
        let is_keyword = self.rules.introduces(code.word(name)).is_some() || follows_name(name);
        // A colon may end `private:`, or start C#'s `where T : class`.
        let is_constraint =
            code.word_before(keyword) == ":" && !self.is_keyword(code.word(keyword.wrapping_sub(2)));
        if !code.is_name(name)
            || is_keyword
            || is_constraint
            || matches!(code.word_before(keyword), "." | "(")
        {
            return None;
        }
        let mut rest = code.skip_angles(name + 1);
        let has_components = code.word(rest) == "(";
        if has_components {
            rest = code.after(rest);
        }
        let body = if has_components && code.word(rest) == ";" {
            rest..rest
        } else if follows_name(rest) {
            let open =
                code.level(rest).take(LOOKAHEAD).find(|&at| matches!(code.word(at), "{" | ";" | "="))?;
            (code.word(open) == "{").then(|| open..code.after(open))?
        } else {
            return None;
        };
        Some(self.header(kind, code.text(start..name + 1), keyword, body))
    }
}

pub(super) fn is_macro(word: &str) -> bool {
    word.len() > 2
        && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
}
