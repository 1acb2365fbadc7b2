//! Definitions that a keyword introduces: `def`, `fn`, `func`, `class` and their kin.

use std::ops::Range;

use super::{DefinitionKind, Header, Site, preamble};
use crate::languages::DefinitionStyle;
use crate::lex::TokenKind;
use crate::model::code::LOOKAHEAD;

/// Words that follow a defining keyword where it defines nothing, or nothing with a name.
const NOT_NAMES: &[&str] = &["var", "let", "extends", "implements", "final", "override", "static", "in"];

struct DefinedName<'a> {
    text: &'a str,
    owner: Option<&'a str>,
    end: usize,
}

impl<'a> Site<'_, 'a> {
    pub(super) fn keyword_definition(&self, at: usize) -> Option<Header<'a>> {
        let code = self.code;
        let kind = self.rules.introduces(code.word(at));
        if kind.is_none() && !self.rules.lambdas.contains(&code.word(at)) {
            return None;
        }
        if !code.starts_line(at)
            && matches!(code.word_before(at), "." | "::" | "->" | ":" | "?." | "&." | "$")
        {
            return None;
        }
        let (kind, name) = match self.bound_name(at) {
            Some(name) => (DefinitionKind::Function, name),
            None => (kind?, self.name_after(at, kind?)?),
        };
        let body = match self.rules.style {
            DefinitionStyle::Indented => self.indented_body(at, name.end),
            _ => self.braced_body(at, name.end, kind)?,
        };
        Some(Header { owner: name.owner, ..self.header(kind, name.text, at, body) })
    }

    /// The body of `func(parameters) { ... }`.
    pub(super) fn keyword_literal(&self, at: usize) -> Option<Range<usize>> {
        let code = self.code;
        // In `[]func(){ ... }`, the braces hold a list.
        let is_element_type = code.word_before(at) == "]" && code.touches_previous(at);
        if code.word(at + 1) != "(" || !self.rules.lambdas.contains(&code.word(at)) || is_element_type {
            return None;
        }
        if self.rules.style == DefinitionStyle::Indented {
            return Some(self.indented_body(at, at + 1));
        }
        // A function type has no body, and must not borrow the next one in a list.
        let body = self.braced_body(at, at + 1, DefinitionKind::Function)?;
        code.level(at)
            .take_while(|&part| part < body.start)
            .all(|part| code.word(part) != ",")
            .then_some(body)
    }

    /// `name() { ... }`.
    pub(super) fn shell_function(&self, at: usize) -> Option<Header<'a>> {
        let code = self.code;
        let name = self.punctuated_name(at).filter(|_| code.starts_line(at))?;
        let body = name.end + 2;
        (code.word(name.end) == "(" && code.word(name.end + 1) == ")" && matches!(code.word(body), "{" | "("))
            .then(|| {
                self.header(DefinitionKind::Function, code.text(at..name.end), at, body..code.after(body))
            })
    }

    /// The name in `name = lambda`. Keyword arguments and locals are not definitions.
    fn bound_name(&self, keyword: usize) -> Option<DefinedName<'a>> {
        let code = self.code;
        let binds = self.rules.lambdas.contains(&code.word(keyword))
            && matches!(code.word_before(keyword), "=" | "<-")
            && code.is_name(keyword.wrapping_sub(2))
            && code.parent(keyword).is_none()
            && !self.in_function();
        if !binds {
            return None;
        }
        let name = self.target(preamble::wrapped_statement_start(code, keyword - 1)..keyword - 1);
        let owner = name.checked_sub(2).filter(|&at| code.is_name(at) && code.word(at + 1) == ".");
        Some(DefinedName { text: code.word(name), owner: owner.map(|at| code.word(at)), end: keyword + 1 })
    }

    fn name_after(&self, keyword: usize, kind: DefinitionKind) -> Option<DefinedName<'a>> {
        let code = self.code;
        let word = code.word(keyword);
        // In Scala, `<*>` is a name.
        let mut at = if code.is_name(keyword + 2) { code.skip_angles(keyword + 1) } else { keyword + 1 };
        if self.rules.self_named.contains(&word) {
            let in_type = self.scope.is_some_and(|scope| scope.kind == DefinitionKind::Type);
            return in_type.then_some(DefinedName { text: word, owner: None, end: at });
        }
        if word == "impl" {
            return self.implemented_type(keyword, at);
        }
        let mut owner = None;
        match code.word(at) {
            // Rust's `macro_rules! name` and PHP's `function &name`.
            "!" | "&" if code.is_name(at + 1) => at += 1,
            // Go's receiver. A function literal looks the same, but never starts a top-level line.
            "(" if code.starts_line(keyword) && code.parent(keyword).is_none() => {
                owner =
                    code.level(at + 1).filter(|&part| code.is_name(part)).last().map(|part| code.word(part));
                at = code.after(at);
                if !code.is_name(at) || code.word(at + 1) != "(" {
                    return None;
                }
            }
            _ => {}
        }
        let is_keyword = self.rules.introduces(code.word(at)).is_some() || NOT_NAMES.contains(&code.word(at));
        if code.starts_line(at) || (kind != DefinitionKind::Function && (is_keyword || !code.is_name(at))) {
            return None;
        }
        if self.rules.punctuated_names {
            return self.punctuated_name(at);
        }
        // Kotlin's `fun interface`.
        if self.rules.types.contains(&code.word(at)) && code.is_name(at + 1) {
            return None;
        }
        let (receiver, at) = self.past_receiver(at);
        let end = match code.word(at) {
            // Rust's `r#type`.
            "r" if code.word(at + 1) == "#" && code.is_name(at + 2) => at + 3,
            // Scala's `unary_!` and `size_=`.
            word if code.is_name(at) && !word.ends_with('_') => at + 1,
            _ => self.symbolic_end(at)?,
        };
        Some(DefinedName { text: code.text(at..end), owner: receiver.or(owner), end })
    }

    /// An extension names its receiver first: `List<T>.second`. Gives that, and where its own name is.
    pub(super) fn past_receiver(&self, mut at: usize) -> (Option<&'a str>, usize) {
        let (code, mut receiver) = (self.code, None);
        for _ in 0..LOOKAHEAD {
            let dot = code.skip_angles(code.after(at));
            let is_named = code.is_name(dot + 1) || code.kind(dot + 1) == Some(TokenKind::String);
            if !matches!(code.word(dot), "." | "?.") || !is_named || code.starts_line(dot) {
                break;
            }
            (receiver, at) = (Some(code.word(at)).filter(|_| code.is_name(at)), dot + 1);
        }
        (receiver, at)
    }

    /// The type in `impl Trait for Type`. As a type, `impl Trait` does not start its statement.
    fn implemented_type(&self, keyword: usize, start: usize) -> Option<DefinedName<'a>> {
        let code = self.code;
        if !code.starts_line(keyword) && !matches!(code.word_before(keyword), "unsafe" | "}" | ";" | "{") {
            return None;
        }
        let (mut at, mut name) = (start, None);
        for _ in 0..LOOKAHEAD {
            match code.word(at) {
                "{" | "where" => return name.map(|text| DefinedName { text, owner: None, end: at }),
                "for" => name = None,
                _ if code.closes(at) => break,
                word if code.is_name(at) => name = Some(word),
                _ => {}
            }
            at = code.after_angles(at);
        }
        None
    }

    /// The end of an operator being defined, or of a name in backticks.
    fn symbolic_end(&self, at: usize) -> Option<usize> {
        let code = self.code;
        if code.closes(at)
            || matches!(code.word(at), "(" | "[" | "{" | "," | ";" | ".")
            || (matches!(code.word(at), "=" | ":") && !code.touches_previous(at + 1))
        {
            return None;
        }
        let end = self.punctuated_end(at);
        let is_word = code.is_name(at) || code.kind(at) == Some(TokenKind::String);
        let starts_signature = |&part: &usize| {
            (code.angles_end(part).is_some() && code.is_name(part + 1)) || (is_word && code.word(part) == ":")
        };
        let end = (at + 1..end).find(starts_signature).unwrap_or(end);
        (code.is_name(at) || matches!(code.word(code.skip_angles(end)), "(" | "[" | ":" | "=")).then_some(end)
    }

    /// A name such as `valid?`, `self.parse` or `M:close`.
    fn punctuated_name(&self, at: usize) -> Option<DefinedName<'a>> {
        let code = self.code;
        if code.closes(at) || matches!(code.word(at), "" | "(" | "{" | ",") {
            return None;
        }
        let end = self.punctuated_end(at);
        let whole = code.text(at..end);
        Some(
            match whole.rsplit_once(['.', ':']).filter(|(owner, text)| !owner.is_empty() && !text.is_empty())
            {
                Some(("self", text)) => DefinedName { text, owner: None, end },
                Some((owner, text)) => DefinedName { text, owner: Some(owner.trim_end_matches(':')), end },
                None => DefinedName { text: whole, owner: None, end },
            },
        )
    }

    pub(super) fn punctuated_end(&self, start: usize) -> usize {
        let code = self.code;
        let goes_on = |&at: &usize| {
            code.touches_previous(at)
                && (code.word_before(at) == "."
                    || !matches!(code.word(at), "(" | "[" | "{" | ";" | "," | "\\"))
        };
        let rest = code.level(code.after(start)).take(LOOKAHEAD).take_while(goes_on);
        code.after(rest.last().unwrap_or(start)).min(code.end())
    }

    /// Whether the definition whose keyword is at `keyword` is over before `at`.
    fn is_over(&self, keyword: usize, at: usize) -> bool {
        let code = self.code;
        let carries_on = || {
            self.rules.continuations.contains(&code.word(at))
                && (code.word(at) == "{" || code.indent(at) == code.indent(keyword))
        };
        code.dedents(at, keyword) && !carries_on() && code.word_before(at) != "\\"
    }

    pub(super) fn layout_end(&self, keyword: usize, start: usize) -> usize {
        let code = self.code;
        // After a whole expression, a brace at the margin starts a block of its own.
        let is_block = |at: usize| at > start && code.word(at) == "{" && code.dedents(at, keyword);
        code.level(start)
            .take_while(|&at| !self.is_over(keyword, at) && !is_block(at))
            .last()
            .map_or(start, |at| code.after(at))
    }

    pub(super) fn indented_body(&self, keyword: usize, start: usize) -> Range<usize> {
        let code = self.code;
        let ends_on_its_line = |&at: &usize| {
            code.word(at) == "end"
                && code.word_before(at) != "."
                && (code.word(at + 1) == "," || code.closes(at + 1) || code.dedents(at + 1, keyword))
        };
        let mut line = code.level(start).take(LOOKAHEAD).take_while(|&at| !code.starts_line(at));
        let end = line.find(ends_on_its_line).filter(|_| self.is_keyword("end")).map_or_else(
            || {
                let end = self.layout_end(keyword, start);
                end + usize::from(code.word(end) == "end" && code.indent(end) == code.indent(keyword))
            },
            |at| at + 1,
        );
        let ends_signature = |&at: &usize| code.starts_line(at) || matches!(code.word(at), ":" | ";" | "do");
        code.level(start).take_while(|&at| at < end).find(ends_signature).unwrap_or(end)..end
    }

    /// A function must have a body; a type may end with its header.
    pub(super) fn braced_body(
        &self,
        keyword: usize,
        start: usize,
        kind: DefinitionKind,
    ) -> Option<Range<usize>> {
        let code = self.code;
        let layout = self.rules.style == DefinitionStyle::Layout;
        let mut at = start;
        for _ in 0..LOOKAHEAD {
            match code.word(at) {
                word if code.closes(at) || word == ";" || self.is_over(keyword, at) => {
                    let is_declaration = at > start || word == ";" || layout;
                    return (kind == DefinitionKind::Type && is_declaration).then_some(at..at);
                }
                // Go's `interface{}` in a result type.
                "{" if kind == DefinitionKind::Function
                    && matches!(code.word_before(at), "interface" | "struct") => {}
                // Scala refines a result type: `Ops { type A = B } = ...`.
                "{" if layout && code.word(code.after(at)) == "=" => {}
                "{" => return Some(at..code.after(at)),
                "=" if layout => return Some(at..self.layout_end(keyword, at + 1)),
                ":" if layout
                    && kind == DefinitionKind::Type
                    && code.starts_line(at + 1)
                    && code.touches_previous(at) =>
                {
                    return Some(at..self.layout_end(keyword, at + 1));
                }
                "=" | ":=" => return None,
                _ => {}
            }
            at = code.after_angles(at);
        }
        None
    }
}
