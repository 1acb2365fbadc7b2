//! Definitions that a keyword introduces: `def`, `fn`, `func`, `class` and their kin.

use std::ops::Range;

use super::{DefinitionKind, Header, Site};
use crate::languages::DefinitionStyle;
use crate::model::code::LOOKAHEAD;

/// Keywords that are the whole name of what they define.
const SELF_NAMING: &[&str] = &["init", "deinit", "subscript"];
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
        if self.rules.style != DefinitionStyle::Braces
            || !self.rules.lambdas.contains(&code.word(at))
            || code.word(at + 1) != "("
        {
            return None;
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

    pub(super) fn lisp_definition(&self, at: usize) -> Option<Header<'a>> {
        let code = self.code;
        let open = code.parent(at).filter(|&open| open + 1 == at && code.word(open) == "(")?;
        let mut start = self.punctuated_end(at);
        let kind = self.rules.introduces(code.text(at..start))?;
        for _ in 0..LOOKAHEAD {
            if !code.word(start).starts_with('^') {
                break;
            }
            start =
                if code.word(start + 1) == "{" { code.after(start + 1) } else { self.punctuated_end(start) };
        }
        // Scheme puts the name inside the parameter list.
        let name = start + usize::from(code.word(start) == "(");
        if code.word(name).is_empty() || code.closes(name) {
            return None;
        }
        let name_end = self.punctuated_end(name);
        let body = match code.word(name_end) {
            _ if name > start => code.after(start),
            "[" | "(" if !code.starts_line(name_end) => code.after(name_end),
            _ => name_end,
        };
        Some(self.header(kind, code.text(name..name_end), open, body..code.after(open)))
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
        let last = keyword - 2;
        let first = (0..=last).rev().take(LOOKAHEAD).find(|&at| !code.touches_previous(at))?;
        let plain = (first..last).all(|at| code.is_name(at) || code.word(at) == ".");
        plain.then(|| DefinedName { text: code.text(first..last + 1), owner: None, end: keyword + 1 })
    }

    fn name_after(&self, keyword: usize, kind: DefinitionKind) -> Option<DefinedName<'a>> {
        let code = self.code;
        let word = code.word(keyword);
        let mut at = code.skip_angles(keyword + 1);
        if SELF_NAMING.contains(&word) {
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
        if !code.is_name(at) {
            return self.symbolic_name(at);
        }
        // An extension names its receiver first: `List<T>.second`.
        for _ in 0..LOOKAHEAD {
            let dot = code.skip_angles(at + 1);
            if !matches!(code.word(dot), "." | "?.") || !code.is_name(dot + 1) {
                break;
            }
            (owner, at) = (Some(code.word(at)), dot + 1);
        }
        Some(DefinedName { text: code.word(at), owner, end: at + 1 })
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
            at = code.angles_end(at).unwrap_or(code.after(at));
        }
        None
    }

    /// An operator being defined, or a name in backticks.
    fn symbolic_name(&self, at: usize) -> Option<DefinedName<'a>> {
        let code = self.code;
        let end = self.punctuated_end(at);
        let plausible =
            !code.closes(at) && !matches!(code.word(at), "(" | "[" | "{" | "=" | "," | ":" | ";" | ".");
        (plausible && matches!(code.word(code.skip_angles(end)), "(" | "[")).then(|| DefinedName {
            text: code.text(at..end),
            owner: None,
            end,
        })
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

    fn punctuated_end(&self, start: usize) -> usize {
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
        code.dedents(at, keyword)
            && !self.rules.continuations.contains(&code.word(at))
            && code.word_before(at) != "\\"
    }

    fn layout_end(&self, keyword: usize, start: usize) -> usize {
        let code = self.code;
        code.level(start)
            .take_while(|&at| !self.is_over(keyword, at))
            .last()
            .map_or(start, |at| code.after(at))
    }

    fn indented_body(&self, keyword: usize, start: usize) -> Range<usize> {
        let code = self.code;
        let end = self.layout_end(keyword, start);
        let ends_signature = |&at: &usize| code.starts_line(at) || matches!(code.word(at), ":" | ";" | "do");
        let body = code.level(start).find(ends_signature).map_or(end, |at| at.min(end));
        let closed = code.word(end) == "end" && code.indent(end) == code.indent(keyword);
        body..end + usize::from(closed)
    }

    /// A function must have a body; a type may end with its header.
    fn braced_body(&self, keyword: usize, start: usize, kind: DefinitionKind) -> Option<Range<usize>> {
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
            at = code.angles_end(at).unwrap_or(code.after(at));
        }
        None
    }
}
