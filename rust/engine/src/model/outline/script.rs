//! Definitions in JavaScript and TypeScript, where most functions take the name that they are bound to.

use std::ops::Range;

use super::{DefinitionKind, Header, Site};
use crate::lex::TokenKind;
use crate::model::code::LOOKAHEAD;

pub(super) const KEYWORDS: &[&str] =
    &["function", "default", "class", "interface", "enum", "namespace", "type"];
const STATEMENTS: &[&str] = &["if", "for", "while", "switch", "catch", "with", "await", "return", "function"];
const MEMBER_PREFIXES: &[&str] = &[
    "{",
    "}",
    ";",
    ",",
    "*",
    "#",
    "async",
    "static",
    "get",
    "set",
    "public",
    "private",
    "protected",
    "override",
];
/// Calls that return the function they are given, with some behaviour added.
const WRAPPERS: &[&str] = &[
    "memo",
    "forwardRef",
    "useCallback",
    "observer",
    "defineComponent",
    "memoize",
    "cache",
    "debounce",
    "throttle",
    "once",
    "curry",
];

impl<'a> Site<'_, 'a> {
    pub(super) fn script_definition(&self, at: usize) -> Option<Header<'a>> {
        let code = self.code;
        let names_next = code.is_name(at + 1) && !code.starts_line(at + 1) && code.word_before(at) != ".";
        match code.word(at) {
            "function" if code.word_before(at) != "." => self.function_declaration(at),
            "default" if code.word_before(at) == "export" => self.anonymous_default(at),
            "class" | "interface" | "enum" if names_next => self.block_declaration(at, DefinitionKind::Type),
            "namespace" if names_next => self.block_declaration(at, DefinitionKind::Module),
            "type" if names_next => self.type_alias(at),
            _ => match code.word(at + 1) {
                "(" | "<" => self.method(at),
                "?" if self.in_type_body(at) => self.method(at),
                "=" | ":" => self.binding(at),
                _ => None,
            },
        }
    }

    fn function_declaration(&self, keyword: usize) -> Option<Header<'a>> {
        let code = self.code;
        let name = keyword + 1 + usize::from(code.word(keyword + 1) == "*");
        let body = self.block_after_parameters(name + 1).filter(|_| code.is_name(name))?;
        let header = self.header(DefinitionKind::Function, code.word(name), keyword, body);
        // Stored family ids hash the tokens of a similar function, and those of this one start at `async`.
        let starts_at_async = self.anonymous && code.word_before(keyword) == "async";
        Some(Header { head: if starts_at_async { keyword - 1 } else { header.head }, ..header })
    }

    fn anonymous_default(&self, keyword: usize) -> Option<Header<'a>> {
        let body = self.function_value(keyword + 1, keyword)?;
        (!self.is_named_function(keyword + 1))
            .then(|| self.header(DefinitionKind::Function, "default", keyword, body))
    }

    fn block_declaration(&self, keyword: usize, kind: DefinitionKind) -> Option<Header<'a>> {
        let code = self.code;
        let name = code.word(keyword + 1);
        let body =
            self.block_after_heritage(keyword + 2).filter(|_| !matches!(name, "extends" | "implements"))?;
        Some(Header { opaque: code.word(keyword) == "interface", ..self.header(kind, name, keyword, body) })
    }

    fn block_after_heritage(&self, start: usize) -> Option<Range<usize>> {
        let code = self.code;
        let mut at = start;
        for _ in 0..LOOKAHEAD {
            match code.word(at) {
                "{" => return Some(at..code.after(at)),
                "<" => at = code.angles_end(at)?,
                "." | "," | "(" => at = code.after(at),
                _ if code.is_name(at) => at += 1,
                _ => break,
            }
        }
        None
    }

    fn type_alias(&self, keyword: usize) -> Option<Header<'a>> {
        let code = self.code;
        let equals = code.skip_angles(keyword + 2);
        let end = code.type_end(equals + 1).filter(|_| code.word(equals) == "=")?;
        Some(Header {
            opaque: true,
            ..self.header(DefinitionKind::Type, code.word(keyword + 1), keyword, equals..end)
        })
    }

    fn method(&self, name: usize) -> Option<Header<'a>> {
        let code = self.code;
        let is_optional = code.word(code.after(name)) == "?";
        let body = self.block_after_parameters(code.after(name) + usize::from(is_optional))?;
        let in_class = self.in_type_body(name);
        // A field or a decorator may come before it, with nothing in between.
        let follows_member =
            (code.starts_line(name) && !code.starts_line(body.start) && code.parent(name).is_some())
                || (in_class
                    && (code.starts_line(name) || code.word_before(name) == ")" || code.is_name(name - 1)));
        // A draft may be a method without its class.
        let starts_member = name == 0 || MEMBER_PREFIXES.contains(&code.word_before(name)) || follows_member;
        (starts_member && (in_class || !STATEMENTS.contains(&code.word(name))))
            .then(|| self.header(DefinitionKind::Method, code.text(name..code.after(name)), name, body))
    }

    /// `[Symbol.iterator]() { ... }` or `"GET /users"() { ... }`.
    pub(super) fn keyed_method(&self, key: usize) -> Option<Header<'a>> {
        let code = self.code;
        let is_key =
            code.word(key) == "[" || matches!(code.kind(key), Some(TokenKind::String | TokenKind::Number));
        let header = is_key.then(|| self.method(key))??;
        Some(Header { name: header.name.trim_matches(['"', '\'']), ..header })
    }

    /// The body of a function expression that has no name of its own.
    pub(super) fn script_literal(&self, at: usize) -> Option<Range<usize>> {
        self.function_value(at, at).filter(|_| !self.is_named_function(at))
    }

    fn is_named_function(&self, start: usize) -> bool {
        let code = self.code;
        let keyword = start + usize::from(code.word(start) == "async");
        code.word(keyword) == "function"
            && code.is_name(keyword + 1 + usize::from(code.word(keyword + 1) == "*"))
    }

    /// `name = value`, `name: Type = value` or the property `name: value`.
    fn binding(&self, name: usize) -> Option<Header<'a>> {
        let code = self.code;
        let before = code.word_before(name);
        let is_declared = matches!(before, "const" | "let" | "var");
        let value = match code.word(name + 1) {
            "=" if before != ":" && code.parent(name).is_none_or(|open| code.word(open) == "{") => name + 2,
            ":" if is_declared || self.in_type_body(name) => {
                code.type_end(name + 2).filter(|&end| code.word(end) == "=")? + 1
            }
            ":" if matches!(before, "{" | ",")
                && code.parent(name).is_some_and(|open| code.word(open) == "{") =>
            {
                return self.property(name);
            }
            _ => return None,
        };
        let (kind, body) = match code.word(value) {
            "class" => (DefinitionKind::Type, self.block_after_heritage(value + 1)?),
            "{" if is_declared && code.parent(name).is_none() => {
                (DefinitionKind::Module, value..code.after(value))
            }
            _ => (
                DefinitionKind::Function,
                self.function_value(value, name).or_else(|| self.wrapped_function(value, name))?,
            ),
        };
        let mut header = self.header(kind, code.word(name), name, body);
        if before == "." {
            let object =
                name.checked_sub(if code.word(name.wrapping_sub(2)) == "prototype" { 4 } else { 2 })?;
            header.owner = Some(code.word(object))
                .filter(|owner| code.is_name(object) && !matches!(*owner, "this" | "exports" | "module"));
            if code.word(object) == "module" {
                let own_name =
                    (value..header.body).find(|&at| matches!(code.word_before(at), "function" | "class"));
                header.name = own_name.filter(|&at| code.is_name(at)).map_or("default", |at| code.word(at));
            }
        }
        Some(header)
    }

    fn property(&self, name: usize) -> Option<Header<'a>> {
        let code = self.code;
        let body = self.function_value(name + 2, name)?;
        // In a type literal, `name: () => Result` declares a member and defines nothing.
        let could_be_type =
            code.word(body.start) != "{" && code.type_end(name + 2).is_some_and(|end| end >= body.end);
        (!could_be_type).then(|| self.header(DefinitionKind::Method, code.word(name), name, body))
    }

    /// `memo(() => ...)`: the body runs to the end of the outermost call.
    fn wrapped_function(&self, value: usize, name: usize) -> Option<Range<usize>> {
        let code = self.code;
        let (mut at, mut end) = (value, None);
        for _ in 0..WRAPPERS.len() {
            let callee = at + if code.word(at + 1) == "." { 2 } else { 0 };
            let open = code.skip_angles(callee + 1);
            if !WRAPPERS.contains(&code.word(callee)) || code.word(open) != "(" {
                break;
            }
            end = end.or(Some(code.after(open)));
            at = open + 1;
        }
        let (end, function) = (end?, self.function_value(at, name)?);
        // Among all functions, one with a name stands for itself, unless it ends with the call.
        let stands_alone = self.anonymous && self.is_named_function(at) && function.end + 1 < end;
        (!stands_alone).then_some(function.start..end)
    }

    /// The body of the function expression or arrow function that starts at `start`.
    fn function_value(&self, start: usize, anchor: usize) -> Option<Range<usize>> {
        let code = self.code;
        let mut at = start + usize::from(code.word(start) == "async");
        if code.word(at) == "function" {
            at += 1 + usize::from(code.word(at + 1) == "*");
            let body = self.block_after_parameters(at + usize::from(code.is_name(at)))?;
            // Called on the spot, it is only a scope.
            let is_called = matches!(code.word(body.end), "(" | ".") && !code.starts_line(body.end);
            return (!is_called).then_some(body);
        }
        let arrow = if code.is_name(at) { at + 1 } else { self.after_parameters(at)? };
        let body = arrow + 1;
        (code.word(arrow) == "=>").then(|| {
            body..if code.word(body) == "{" { code.after(body) } else { self.expression_end(body, anchor) }
        })
    }

    /// The position after `<T>(parameters): Result`.
    fn after_parameters(&self, start: usize) -> Option<usize> {
        let code = self.code;
        let open = code.skip_angles(start);
        if code.word(open) != "(" {
            return None;
        }
        let rest = code.after(open);
        if code.word(rest) == ":" { code.type_end(rest + 1) } else { Some(rest) }
    }

    fn block_after_parameters(&self, start: usize) -> Option<Range<usize>> {
        let code = self.code;
        self.after_parameters(start).filter(|&open| code.word(open) == "{").map(|open| open..code.after(open))
    }

    fn expression_end(&self, start: usize, anchor: usize) -> usize {
        let code = self.code;
        let starts_statement = |at: usize| {
            let joins_lines =
                code.kind(at) == Some(TokenKind::Operator) && !matches!(code.word(at), "@" | "(" | "[");
            at > start && code.dedents(at, anchor) && !joins_lines
        };
        let (mut at, mut open_holes) = (start, 0);
        while !code.closes(at)
            && (open_holes > 0 || !(matches!(code.word(at), "," | ";") || starts_statement(at)))
        {
            if code.kind(at) == Some(TokenKind::String) {
                let piece = code.text(at..at + 1);
                open_holes += i32::from(piece.ends_with("${")) - i32::from(piece.starts_with('}'));
            }
            at = code.after_angles(at);
        }
        at
    }
}
