//! Definitions in C and its relatives, where a function is a type, a name, parameters and a body.

use std::ops::Range;

use super::{DefinitionKind, Header, Site, preamble};
use crate::model::code::LOOKAHEAD;

/// Words that take parentheses between a parameter list and its body.
const SPECIFIERS: &[&str] =
    &["noexcept", "throw", "requires", "decltype", "new", "alignas", "sizeof", "typeof"];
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
        let (name, parameters) = if word == "operator" {
            let open = (at + 2..at + 8).find(|&open| code.word(open) == "(")?;
            (at..open, open)
        } else {
            (at - usize::from(code.word_before(at) == "~")..at + 1, code.skip_angles(at + 1))
        };
        let suffix = match code.word(parameters) {
            "(" => code.after(parameters),
            // A Dart getter.
            "{" | "=>" | "async" if code.word_before(at) == "get" => parameters,
            _ => return None,
        };
        let is_member = self.in_type_body(at);
        if code.word(suffix) == ";"
            || (STATEMENTS.contains(&word) && !is_member)
            || SPECIFIERS.contains(&word)
        {
            return None;
        }
        let (first, owner) = self.qualifier(name.start);
        let class =
            owner.or(self.scope.filter(|scope| scope.kind == DefinitionKind::Type).map(|scope| scope.name));
        let is_constructor = class == Some(word) || (class.is_some() && word == "operator");
        let has_result = self.ends_type(first);
        if !(has_result || is_constructor) || matches!(code.word_before(first), "new" | "@" | "=" | "=>") {
            return None;
        }
        // A macro that expands to a header, as `TEST(suite, name)` does, is not the function's name.
        if !is_constructor && is_macro(word) && (word.contains('_') || code.starts_line(first)) {
            return None;
        }
        let body = self.typed_body(suffix)?;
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

    /// The body that follows a macro which expands to a header, as `TEST(suite, name)` does.
    pub(super) fn macro_body(&self, at: usize) -> Option<Range<usize>> {
        let code = self.code;
        let is_call = code.starts_line(at) && code.is_name(at) && code.word(at + 1) == "(";
        if !is_call
            || STATEMENTS.contains(&code.word(at))
            || self.scope.is_some_and(|scope| scope.kind != DefinitionKind::Module)
        {
            return None;
        }
        let open = code.after(at + 1);
        (code.word(open) == "{").then(|| open..code.after(open))
    }

    /// The start of `Outer::Inner<T>::name`, and the last qualifier.
    fn qualifier(&self, name: usize) -> (usize, Option<&'a str>) {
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
    fn ends_type(&self, name: usize) -> bool {
        let code = self.code;
        let Some(last) = name.checked_sub(1) else { return false };
        match code.word(last) {
            ">" | ">>" | ">>>" | "]" => true,
            // Inside a function, these are operators.
            "*" | "**" | "&" | "&&" | "?" => {
                !self.in_function() && code.parent(name).is_none_or(|open| code.word(open) == "{")
            }
            // A tuple, or a macro that wraps a type.
            ")" => !self.in_function() && !code.starts_line(name),
            word => {
                code.is_name(last)
                    && (word == "constexpr" && !self.in_function() || !STATEMENTS.contains(&word))
            }
        }
    }

    /// The body that follows a parameter list, past qualifiers, `throws` and initialisers.
    fn typed_body(&self, suffix: usize) -> Option<Range<usize>> {
        let code = self.code;
        let mut initialisers = None;
        for at in code.level(suffix).take(LOOKAHEAD) {
            let word = code.word(at);
            match word {
                "{" if initialisers.is_some() && matches!(code.word(code.after(at)), "," | "{") => {}
                "{" => return Some(initialisers.unwrap_or(at)..code.after(at)),
                "=>" => {
                    return Some(
                        at..code
                            .level(at)
                            .find(|&end| matches!(code.word(end), ";" | ",") && self.ends_expression(end))?
                            + 1,
                    );
                }
                ";" => return None,
                ":" if at == suffix || code.word_before(at) == "noexcept" => initialisers = Some(at),
                _ if initialisers.is_some() => {}
                "," | "." if at == suffix => return None,
                "(" => {
                    let callee = code.word_before(at);
                    if !(SPECIFIERS.contains(&callee) || callee.starts_with("__") || is_macro(callee)) {
                        return None;
                    }
                }
                "," | "." | "::" | ":" | "->" | "<" | ">" | ">>" | "*" | "&" | "&&" | "[" | "?" => {}
                // C#'s `where T : class` is the one place for a type's keyword.
                _ if self.rules.introduces(word).is_some() && code.word_before(at) != ":" => return None,
                _ if code.is_name(at) => {}
                _ => return None,
            }
        }
        None
    }

    /// A comma at the end of a line ends an arm of a `switch`; others separate type arguments.
    fn ends_expression(&self, separator: usize) -> bool {
        self.code.word(separator) == ";" || self.code.starts_line(separator + 1)
    }

    fn typed_type(&self, keyword: usize, kind: DefinitionKind) -> Option<Header<'a>> {
        let code = self.code;
        let follows_name = |at: usize| HERITAGE.contains(&code.word(at));
        let mut name = keyword + 1;
        // An export macro may stand before the name.
        if is_macro(code.word(name)) && code.is_name(name + 1) && !follows_name(name + 1) {
            name += 1;
        }
        let start = name;
        while name < start + LOOKAHEAD && matches!(code.word(name + 1), "." | "::") {
            name += 2;
        }
        let is_keyword = self.rules.introduces(code.word(name)).is_some() || follows_name(name);
        if !code.is_name(name) || is_keyword || matches!(code.word_before(keyword), "." | ":" | "(") {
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

fn is_macro(word: &str) -> bool {
    word.len() > 2
        && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
}
