//! Finds the tokens of TypeScript that JavaScript would not have, so that the two can be compared.
//!
//! A colon starts a type only where no `?` or `case` awaits it and no object literal could hold it.
//! Enums and namespaces stay, since they run.

use std::ops::Range;

use crate::languages::{Language, Types};
use crate::lex::{Token, TokenKind};
use crate::model::code::{Code, LOOKAHEAD};

const TYPE_MODIFIERS: &[&str] =
    &["public", "private", "protected", "readonly", "override", "abstract", "declare"];
const VALUE_MODIFIERS: &[&str] = &["static", "async", "get", "set", "accessor", "*"];
const DECLARATIONS: &[&str] = &[
    "const",
    "let",
    "var",
    "function",
    "class",
    "abstract",
    "enum",
    "namespace",
    "module",
    "global",
    "interface",
    "type",
    "async",
];
/// Words after which an expression starts, so that they cannot end one.
const OPERATOR_WORDS: &[&str] = &[
    "return",
    "typeof",
    "await",
    "yield",
    "case",
    "else",
    "in",
    "of",
    "throw",
    "void",
    "delete",
    "do",
    "default",
    "const",
    "let",
    "var",
    "instanceof",
];

/// Sets the entry of `erased` for each token that is there only for the type checker.
pub fn mark(language: &Language, text: &str, tokens: &[Token], erased: &mut [bool]) {
    if language.types == Types::Kept {
        return;
    }
    let jsx = language.types == Types::ErasableAmongJsx;
    let code = Code::new(text, tokens);
    let mut eraser = Eraser { code: &code, jsx, erased, levels: vec![Level::default(); code.end() + 1] };
    let mut at = 0;
    while at < code.end() {
        at = match eraser.type_syntax(at) {
            Some(end) => eraser.erase(at..end),
            None => at + 1,
        };
    }
}

/// What is known of the inside of one pair of brackets.
#[derive(Default, Clone, Copy)]
struct Level {
    /// Each `?` and `case` that has not met its colon yet.
    awaited_colons: u16,
    is_class_body: bool,
    /// The braces of an import or export, where `as` renames.
    is_specifier_list: bool,
    /// It has declared a variable, so it is not an object literal.
    declares: bool,
    /// The parameters after the keyword `function`.
    is_function_header: bool,
}

struct Eraser<'c, 'a> {
    code: &'c Code<'a>,
    jsx: bool,
    erased: &'c mut [bool],
    /// By the position of the opening bracket; the top level comes last.
    levels: Vec<Level>,
}

impl Eraser<'_, '_> {
    fn erase(&mut self, range: Range<usize>) -> usize {
        let end = range.end.min(self.code.end());
        if range.start < end {
            self.erased[self.code.origin(range.start..end)].fill(true);
        }
        end
    }

    fn level(&mut self, at: usize) -> &mut Level {
        &mut self.levels[self.code.parent(at).unwrap_or(self.code.end())]
    }

    /// The end of the type syntax that starts at `at`, if any does. Otherwise notes what the token implies.
    fn type_syntax(&mut self, at: usize) -> Option<usize> {
        let code = self.code;
        let word = code.word(at);
        if word.is_empty() || (code.is_name(at) && matches!(code.word_before(at), "." | "?.")) {
            return None;
        }
        let level = *self.level(at);
        if level.is_specifier_list {
            return self.type_specifier(at);
        }
        if let Some(end) = level.is_class_body.then(|| self.type_member(at)).flatten() {
            return Some(end);
        }
        match word {
            ":" => return self.annotation(at),
            "<" => return self.type_arguments(at),
            "!" => return self.is_non_null(at).then_some(at + 1),
            "as" | "satisfies" => return self.assertion(at),
            "?" if self.marks_optional(at, level) => return Some(at + 1),
            "?" => self.level(at).awaited_colons = level.awaited_colons.saturating_add(1),
            "case" if !matches!(code.word(at + 1), ":" | "=") && !level.is_class_body => {
                self.level(at).awaited_colons = 1;
            }
            ";" => self.level(at).awaited_colons = 0,
            "const" | "let" | "var" if code.word(at + 1) != ":" => self.level(at).declares = true,
            "class" => self.class_header(at),
            "{" => self.levels[at].is_specifier_list = self.opens_specifiers(at),
            "this" if code.word_before(at) == "(" && code.word(at + 1) == ":" => {
                return code.type_end(at + 2).map(|end| self.past(end, ","));
            }
            _ if TYPE_MODIFIERS.contains(&word) && self.modifies(at, level) => return Some(at + 1),
            _ if code.is_name(at) => return self.type_statement(at),
            _ => {}
        }
        None
    }

    fn past(&self, at: usize, separator: &str) -> usize {
        at + usize::from(self.code.word(at) == separator)
    }

    fn in_parentheses(&self, at: usize) -> bool {
        self.code.parent(at).is_some_and(|open| self.code.word(open) == "(")
    }

    fn follows_operand(&self, at: usize) -> bool {
        let code = self.code;
        let Some(last) = at.checked_sub(1) else { return false };
        match code.kind(last) {
            Some(TokenKind::Name) => {
                !OPERATOR_WORDS.contains(&code.word(last)) || code.word_before(last) == "."
            }
            // The end of type arguments and a non-null `!` leave an operand behind them.
            Some(TokenKind::Operator) => {
                code.closes(last)
                    || (matches!(code.word(last), "!" | ">" | ">>" | ">>>") && self.is_erased(last))
            }
            Some(TokenKind::String) => !code.text(last..at).ends_with("${"),
            kind => kind == Some(TokenKind::Number),
        }
    }

    fn is_erased(&self, at: usize) -> bool {
        self.erased[self.code.origin(at..at + 1).start]
    }

    fn annotation(&mut self, colon: usize) -> Option<usize> {
        let code = self.code;
        let level = *self.level(colon);
        let last = colon.checked_sub(1)?;
        let end = code.type_end(colon + 1);
        if level.awaited_colons > 0 {
            let result =
                end.filter(|&end| code.word(last) == ")" && self.is_header(code.group_start(last), end));
            self.level(colon).awaited_colons -= u16::from(result.is_none());
            return result;
        }
        let binding = code.group_start(last - usize::from(last > 0 && matches!(code.word(last), "?" | "!")));
        let is_annotated = match code.word_before(binding) {
            _ if code.word(last) == ")" => true,
            // A JSX attribute such as `xlink:href="..."`.
            _ if self.jsx && code.touches_previous(colon + 1) && code.word(colon + 2) == "=" => false,
            _ if level.is_class_body || self.in_parentheses(colon) => true,
            "const" | "let" | "var" | "using" => true,
            before => before == "," && level.declares,
        };
        end.filter(|_| is_annotated)
    }

    /// Whether parentheses inside a conditional hold parameters, given where their result type would end.
    fn is_header(&self, open: usize, type_end: usize) -> bool {
        let code = self.code;
        let is_call = self.follows_operand(open) && !matches!(code.word_before(open), "async" | ">");
        let only_parameters = matches!(code.word(open + 1), ")" | "...")
            || matches!(code.word(code.after(open + 1)), ":" | ",");
        self.levels[open].is_function_header || (code.word(type_end) == "=>" && !is_call && only_parameters)
    }

    fn marks_optional(&self, at: usize, level: Level) -> bool {
        let code = self.code;
        matches!(code.word(at + 1), ":" | "," | ")" | "=" | ";")
            || (level.is_class_body && matches!(code.word(at + 1), "(" | "<") && self.starts_member(at - 1))
    }

    fn is_non_null(&self, at: usize) -> bool {
        let code = self.code;
        let next = at + 1 + usize::from(code.word(at + 1) == "!");
        let negates = code.touches_previous(next)
            && code.kind(next) != Some(TokenKind::Operator)
            && !code.text(next..next + 1).starts_with('}');
        code.touches_previous(at) && self.follows_operand(at) && !negates
    }

    fn modifies(&self, at: usize, level: Level) -> bool {
        let code = self.code;
        let names_next =
            code.is_name(at + 1) && !matches!(code.word(at + 1), "in" | "of" | "as" | "instanceof");
        let is_member = level.is_class_body
            && (matches!(code.word(at + 1), "[" | "*" | "#") || code.kind(at + 1) == Some(TokenKind::String));
        let is_allowed = level.is_class_body || self.declares_parameter(at) || code.word(at + 1) == "class";
        (names_next || is_member) && is_allowed && !code.starts_line(at + 1) && code.word(at) != "declare"
    }

    fn declares_parameter(&self, at: usize) -> bool {
        self.code.parent(at).is_some_and(|open| self.code.word_before(open) == "constructor")
    }

    fn assertion(&mut self, keyword: usize) -> Option<usize> {
        let code = self.code;
        let end = code
            .type_end(keyword + 1)
            .filter(|_| self.follows_operand(keyword) && !code.starts_line(keyword))?;
        // `(value as T).member` needed its parentheses only for the assertion.
        if let Some(open) =
            code.parent(keyword).filter(|&open| code.word(open) == "(" && code.after(open) == end + 1)
        {
            let is_plain = |at: usize| {
                self.is_erased(at)
                    || (code.is_name(at) && !OPERATOR_WORDS.contains(&code.word(at)))
                    || matches!(code.word(at), "" | "." | "?." | "(" | "[")
            };
            if !self.follows_operand(open)
                && code.level(open + 1).take_while(|&at| at < keyword).all(is_plain)
            {
                self.erase(open..open + 1);
                return Some(end + 1);
            }
        }
        Some(end)
    }

    fn type_arguments(&self, open: usize) -> Option<usize> {
        let code = self.code;
        let end = code.angles_end(open).filter(|&end| self.could_be_types(open..end))?;
        let is_template =
            code.kind(end) == Some(TokenKind::String) && code.text(end..end + 1).starts_with('`');
        let is_erased = if self.follows_operand(open) || code.word_before(open) == "?." {
            let is_component =
                self.jsx && code.word_before(open - 1) == "<" && code.touches_previous(open - 1);
            matches!(code.word(end), "(" | ";" | "," | ")") || is_template || is_component
        } else {
            !self.jsx || code.word(end) == "("
        };
        is_erased.then_some(end)
    }

    /// Rules out `a < b + 1, c > (d)` and `a < b ? c : d > (e)`.
    fn could_be_types(&self, angles: Range<usize>) -> bool {
        let code = self.code;
        let mut is_conditional = false;
        code.level(angles.start).take_while(|at| angles.contains(at)).all(|at| {
            is_conditional |= code.word(at) == "extends";
            match code.word(at) {
                "+" | "*" | "<<" => false,
                "-" => !self.follows_operand(at),
                "?" | ":" => is_conditional,
                _ => true,
            }
        })
    }

    /// Erases the type parameters and the `implements` clause, and marks the body.
    fn class_header(&mut self, keyword: usize) {
        let code = self.code;
        let (mut at, mut implements) = (keyword + 1, None);
        let mut angles = Vec::new();
        while code.word(at) != "{" {
            let is_heritage = code.is_name(at) || matches!(code.word(at), "." | "," | "(" | "[");
            implements = implements.or((code.word(at) == "implements").then_some(at));
            at = match code.angles_end(at) {
                Some(end) => {
                    angles.push(at..end);
                    end
                }
                None if is_heritage && !code.closes(at) && at < keyword + LOOKAHEAD => code.after(at),
                None => return,
            };
        }
        for range in angles.into_iter().chain(implements.map(|start| start..at)) {
            self.erase(range);
        }
        self.levels[at].is_class_body = true;
    }

    fn starts_member(&self, at: usize) -> bool {
        let code = self.code;
        let before = code.word_before(at);
        matches!(before, "{" | "}" | ";")
            || TYPE_MODIFIERS.contains(&before)
            || (code.starts_line(at) && self.follows_operand(at))
    }

    /// An overload, an index signature, or an abstract or declared member.
    fn type_member(&self, start: usize) -> Option<usize> {
        let code = self.code;
        if !self.starts_member(start) || !(code.is_name(start) || code.word(start) == "[") {
            return None;
        }
        let is_modifier = |at: usize| {
            (TYPE_MODIFIERS.contains(&code.word(at)) || VALUE_MODIFIERS.contains(&code.word(at)))
                && (code.is_name(at + 1) || code.word(at + 1) == "[")
        };
        let name = (start..start + LOOKAHEAD).find(|&at| !is_modifier(at))?;
        let rest = code.skip_angles(self.past(code.after(name), "?"));
        if code.word(rest) == "(" {
            return self.bodiless_end(rest);
        }
        let is_index = code.word(name) == "[" && code.word(name + 2) == ":";
        let is_ambient = (start..name).any(|at| matches!(code.word(at), "abstract" | "declare"));
        (is_index || is_ambient).then(|| self.annotated_end(rest).map(|end| self.past(end, ";")))?
    }

    fn annotated_end(&self, at: usize) -> Option<usize> {
        if self.code.word(at) == ":" { self.code.type_end(at + 1) } else { Some(at) }
    }

    /// The end of a signature whose parameters open here, if no body follows.
    fn bodiless_end(&self, parameters: usize) -> Option<usize> {
        let code = self.code;
        let end = self.annotated_end(code.after(parameters))?;
        let is_over =
            code.word(end) == ";" || code.closes(end) || (code.starts_line(end) && code.word(end) != "{");
        is_over.then(|| self.past(end, ";"))
    }

    /// A whole statement that declares only types.
    fn type_statement(&mut self, start: usize) -> Option<usize> {
        let code = self.code;
        let at = self.past(self.past(start, "export"), "default");
        let next = code.word(at + 1);
        let names_next = code.is_name(at + 1) && !code.starts_line(at + 1);
        let end = match code.word(at) {
            "function" | "async" => return self.function_header(self.past(at, "async")),
            "interface" if names_next && !matches!(next, "in" | "of" | "as" | "instanceof") => {
                self.block_end(at)?
            }
            "type" if at > start && matches!(next, "{" | "*") => self.statement_end(at),
            "type"
                if names_next && code.word(code.skip_angles(at + 2)) == "=" && !self.in_parentheses(at) =>
            {
                code.type_end(code.skip_angles(at + 2) + 1)?
            }
            "import" if next == "type" && !matches!(code.word(at + 2), "from" | "," | "=") => {
                self.statement_end(at)
            }
            "declare" if names_next && DECLARATIONS.contains(&next) => self.statement_end(at),
            _ => return None,
        };
        Some(self.past(end, ";"))
    }

    /// Marks a function's parameters. An overload, having no body, gives its end.
    fn function_header(&mut self, keyword: usize) -> Option<usize> {
        let code = self.code;
        let name = self.past(keyword + 1, "*");
        let open = code.skip_angles(name + usize::from(code.is_name(name)));
        if code.word(keyword) != "function" || code.word(open) != "(" {
            return None;
        }
        self.levels[open].is_function_header = true;
        self.bodiless_end(open)
    }

    fn block_end(&self, start: usize) -> Option<usize> {
        let code = self.code;
        let steps =
            std::iter::successors(Some(start), |&at| Some(code.angles_end(at).unwrap_or(code.after(at))));
        let open = steps.take(LOOKAHEAD).find(|&at| matches!(code.word(at), "{" | ";") || code.closes(at))?;
        (code.word(open) == "{").then(|| code.after(open))
    }

    fn statement_end(&self, start: usize) -> usize {
        let code = self.code;
        let goes_on =
            |&at: &usize| code.word(at) != ";" && (!code.dedents(at, start) || code.word(at) == "{");
        code.after(code.level(start + 1).take_while(goes_on).last().unwrap_or(start))
    }

    fn opens_specifiers(&self, open: usize) -> bool {
        let code = self.code;
        let keyword = if code.word_before(open) == "," { open.wrapping_sub(3) } else { open.wrapping_sub(1) };
        matches!(code.word(keyword), "import" | "export")
    }

    /// `type Name` or `type Name as Other` in an import or export list, with its comma.
    fn type_specifier(&mut self, at: usize) -> Option<usize> {
        let code = self.code;
        if code.word(at) != "type" || !code.is_name(at + 1) || code.word(at + 1) == "as" {
            return None;
        }
        let end = at + if code.word(at + 2) == "as" { 4 } else { 2 };
        if code.word(end) != "," {
            // The last entry takes with it the comma after the last one that stays.
            let kept = (0..at).rev().take(LOOKAHEAD).find(|&before| !self.is_erased(before))?;
            if code.word(kept) == "," {
                self.erase(kept..kept + 1);
            }
        }
        Some(self.past(end, ","))
    }
}
