//! Members that nobody calls by a name of their own: accessors, which take their property's, and initialisers.

use std::ops::Range;

use super::{DefinitionKind, Header, Site, preamble};
use crate::languages::DefinitionStyle;
use crate::model::code::LOOKAHEAD;

impl<'a> Site<'_, 'a> {
    pub(super) fn accessor(&self, at: usize) -> Option<Header<'a>> {
        let (code, rules) = (self.code, self.rules);
        let word = code.word(at);
        if rules.initialisers.contains(&word) {
            return self.initialiser(at);
        }
        if rules.accessors.contains(&word) {
            let (name, body) = (self.property_of(at)?, self.accessor_body(at)?);
            // On its property's line, an accessor still starts by itself.
            let head = preamble::statement_start(code, at);
            let mut prefix = code.level(head).take_while(|&part| part < at);
            let head = if prefix.any(|part| self.is_declarer(part)) { at } else { head };
            return Some(Header::new(DefinitionKind::Accessor, name, head, body));
        }
        // A property may be its own getter.
        let (name, body) = match rules.style {
            _ if rules.accessors.is_empty() => return None,
            DefinitionStyle::Typed => (at, self.expression_bodied(at)?),
            DefinitionStyle::Braces if self.is_declarer(at) => {
                let name = self.name_declared_by(at);
                (name, self.computed(at, name)?)
            }
            _ => return None,
        };
        Some(self.header(DefinitionKind::Accessor, code.word(name), at, body))
    }

    /// `init { ... }`, or Scala's `given name(using a: A): B = ...`.
    fn initialiser(&self, at: usize) -> Option<Header<'a>> {
        let code = self.code;
        let (name, body) = match code.word(at + 1) {
            _ if !self.starts_member(at) => return None,
            "{" if self.among_members(at) => (at, at + 1..code.after(at + 1)),
            _ if self.rules.style == DefinitionStyle::Layout && code.is_name(at + 1) => {
                let in_header =
                    |&part: &usize| !code.starts_line(part) && !matches!(code.word(part), "with" | "{");
                let mut header = code.level(at + 1).take(LOOKAHEAD).take_while(in_header);
                header.find(|&part| code.word(part) == ":")?;
                let equals = header.find(|&part| code.word(part) == "=")?;
                (at + 1, equals..self.layout_end(at, equals + 1))
            }
            _ => return None,
        };
        Some(self.header(DefinitionKind::Method, code.word(name), at, body))
    }

    pub(super) fn starts_member(&self, at: usize) -> bool {
        let code = self.code;
        code.starts_line(at)
            || matches!(code.word_before(at), "{" | "}" | ";" | "public" | "protected" | "private")
    }

    /// What follows `get`, `set(value)` or `get async throws`.
    fn accessor_body(&self, keyword: usize) -> Option<Range<usize>> {
        let code = self.code;
        if self.rules.style == DefinitionStyle::Layout {
            let is_header = code.word(keyword + 1) == "("
                && matches!(code.word(code.after(keyword + 1)), "{" | "=" | ":");
            return is_header.then(|| self.braced_body(keyword, keyword + 1, DefinitionKind::Function))?;
        }
        let is_signature = |&at: &usize| matches!(code.word(at), "(" | "async" | "throws");
        let body = code.level(keyword + 1).take(5).find(|at| !is_signature(at))?;
        match code.word(body) {
            "{" => Some(body..code.after(body)),
            "=>" => Some(body..self.value_end(body + 1, keyword) + 1),
            _ => None,
        }
    }

    /// The name of the property whose braces hold an accessor, or which comes just before it.
    fn property_of(&self, accessor: usize) -> Option<&'a str> {
        let code = self.code;
        if matches!(code.word_before(accessor), "." | "?." | "?:" | "->" | "::" | "=" | "return") {
            return None;
        }
        if self.rules.style == DefinitionStyle::Layout {
            let back =
                std::iter::successors(Some(accessor), |&at| Some(code.group_start(at.checked_sub(1)?)));
            let mut level = back.take(LOOKAHEAD).take_while(|&at| code.parent(at) == code.parent(accessor));
            let declarer = level.find(|&at| self.is_declarer(at))?;
            // In a function, `set(key) { ... }` is a call.
            let is_member = !self.in_function() || self.among_members(accessor);
            return is_member.then(|| self.name_ending_at(self.name_declared_by(declarer)))?;
        }
        let open = code.parent(accessor).filter(|&open| open > 0 && code.word(open) == "{")?;
        if let Some(subscript) = self.scope.filter(|scope| scope.body == open) {
            return (subscript.name == "subscript").then_some(subscript.name);
        }
        let start = preamble::wrapped_statement_start(code, open);
        let end = code.level(start).take(LOOKAHEAD).find(|&at| at >= open || code.word(at) == "=")?;
        let name = match self.declared_name(start..end) {
            Some(name) => name,
            None if !self.among_members(open) => return None,
            // An indexer is called `this`.
            None if code.word_before(end) == "]" => code.group_start(end - 1).checked_sub(1)?,
            None => end.checked_sub(1)?,
        };
        self.name_ending_at(name)
    }

    /// `Type Name => value;` or `Type this[int at] => value;`.
    fn expression_bodied(&self, name: usize) -> Option<Range<usize>> {
        let code = self.code;
        let arrow = if code.word(name) == "this" { code.after(name + 1) } else { name + 1 };
        (code.word(arrow) == "=>"
            && code.is_name(name)
            && self.in_type_body(name)
            && self.ends_type(self.qualifier(name).0)
            && !self.is_literal_prefix(name - 1))
        .then(|| arrow..self.value_end(arrow + 1, name) + 1)
    }

    /// `var name: Type { statements }`.
    fn computed(&self, declarer: usize, name: usize) -> Option<Range<usize>> {
        let code = self.code;
        let colon = name + 1 + usize::from(code.word(name + 1) == "`");
        let body = (code.word(colon) == ":")
            .then(|| self.braced_body(declarer, colon, DefinitionKind::Function))??;
        let is_modifier = |&at: &usize| {
            matches!(code.word(at), "@" | "mutating" | "nonmutating")
                || code.word_before(at) == "@"
                || (code.word(at) == "(" && code.word_before(at - 1) == "@")
        };
        let first = code.level(body.start + 1).take(LOOKAHEAD).find(|at| !is_modifier(at))?;
        let lists_accessors = self.rules.accessors.contains(&code.word(first))
            && (code.word(first + 1) != "(" || self.accessor_body(first).is_some());
        (!lists_accessors).then_some(body)
    }
}
