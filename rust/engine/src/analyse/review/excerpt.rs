//! One side of a pair, with what comparing it needs from its file.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::analyse::align::Passage;
use crate::clone::Fragment;
use crate::languages::DefinitionKind;
use crate::lex::{TokenKind, line_breaks};
use crate::model::roles::{self, TokenRole};
use crate::model::{Document, Function};
use crate::source::Source;

pub struct Excerpt {
    pub passage: Passage<'static>,
    /// The line of each of the passage's tokens.
    pub lines: Vec<u32>,
    /// The definitions that it touches, outermost first.
    pub definitions: Vec<(DefinitionKind, Function)>,
    roles: Vec<TokenRole>,
    /// The names that its author was free to choose.
    locals: FxHashSet<Box<str>>,
    /// The keywords in signatures, such as `export`, which depend on where a function is put.
    modifiers: Vec<usize>,
}

impl Excerpt {
    pub fn all(source: &Source, document: &Document, mut sides: Vec<Fragment>) -> Vec<(Fragment, Self)> {
        sides.sort_unstable();
        sides.dedup();
        let (outline, statements) = (document.outline_with_anonymous(), document.statements());
        let variables =
            document.roles().into_iter().enumerate().filter(|(_, role)| *role == TokenRole::Variable);
        let bare: FxHashSet<&str> = variables.map(|(at, _)| document.word(at)).collect();
        let cut = |side: Fragment| {
            let (own, language) =
                (document.bytes_of(side.tokens()), source.stream_at(side.start).format.language);
            let bytes = Passage::widen(document, &statements, own.clone());
            let passage = Passage::cut(document, &statements, bytes.clone(), language);
            let first_line = source.lines.start_line(side.start)
                - line_breaks(&document.text[bytes.start..own.start.max(bytes.start)]);
            let touched: Vec<_> = outline.touching(own).collect();
            let definitions: Vec<_> =
                touched.iter().map(|found| (found.kind, document.function(found))).collect();
            let roles: Vec<_> =
                roles::of(language, &passage.text, &passage.tokens, &passage.symbols).collect();
            let is_in_signature = |at: usize| {
                let byte = bytes.start + passage.tokens[at].start as usize;
                touched.iter().any(|found| found.kind.is_callable() && found.signature.contains(&byte))
            };
            let mut locals = locals(&passage, &roles, &bare, is_in_signature);
            locals.extend(definitions.iter().map(|(_, function)| function.name.clone()));
            let is_keyword =
                |at: usize| roles[at] == TokenRole::Syntax && passage.tokens[at].kind == TokenKind::Name;
            let modifiers = (0..roles.len()).filter(|&at| is_keyword(at) && is_in_signature(at)).collect();
            (
                side,
                Self {
                    lines: lines_of(&passage, first_line),
                    passage,
                    definitions,
                    roles,
                    locals,
                    modifiers,
                },
            )
        };
        sides.into_iter().map(cut).collect()
    }

    /// The innermost named definition that holds most of a side.
    pub fn around(&self, side: Fragment) -> Option<Function> {
        self.named_around(side).map(|(_, function)| function.clone())
    }

    /// Its tokens, if it is a function.
    pub fn function_around(&self, side: Fragment) -> Option<Range<u32>> {
        let (kind, function) = self.named_around(side)?;
        kind.is_callable().then(|| function.tokens.clone())
    }

    fn named_around(&self, side: Fragment) -> Option<&(DefinitionKind, Function)> {
        self.definitions.iter().rfind(|(_, Function { name, tokens, .. })| {
            let held = side.overlap(Fragment { start: tokens.start, end: tokens.end, ..side });
            !name.is_empty() && 4 * held >= 3 * side.token_count()
        })
    }

    /// Whether some of its tokens and some of another's differ only in the names of locals, in strings too.
    pub fn is_renamed(&self, ours: Range<usize>, other: &Self, theirs: Range<usize>) -> bool {
        let is_alike = |one: &str, another: &str| {
            one == another || (self.locals.contains(one) && other.locals.contains(another))
        };
        let is_token_alike = |(ours, theirs): (usize, usize)| {
            let (one, another) = (self.passage.token_text(ours), other.passage.token_text(theirs));
            match self.passage.tokens[ours].kind {
                TokenKind::String => {
                    pieces(one).count() == pieces(another).count()
                        && pieces(one)
                            .zip(pieces(another))
                            .all(|(a, b)| is_alike(a, b) || is_alike(&format!("${a}"), &format!("${b}")))
                }
                _ if self.roles[ours] == TokenRole::Member && !self.is_defined(one) => one == another,
                _ => is_alike(one, another),
            }
        };
        let are_alike = |ours: Vec<usize>, theirs: Vec<usize>| {
            ours.len() == theirs.len() && ours.into_iter().zip(theirs).all(is_token_alike)
        };
        [false, true].into_iter().any(|as_shorthand| {
            are_alike(
                self.essential(ours.clone(), as_shorthand),
                other.essential(theirs.clone(), as_shorthand),
            )
        })
    }

    /// Some tokens without the modifiers. Renaming `a` turns `{ a }` into `{ a: b }`, which `as_shorthand` undoes.
    fn essential(&self, tokens: Range<usize>, as_shorthand: bool) -> Vec<usize> {
        let text = |at: usize| if at < self.roles.len() { self.passage.token_text(at) } else { "" };
        let is_value = |at: usize| {
            text(at.wrapping_sub(1)) == ":"
                && self.locals.contains(text(at))
                && matches!(text(at + 1), "," | "}" | "=" | ")")
        };
        // The aligner keeps either the key or the value out of the tokens that differ.
        let is_key_alone = |at: usize| at + 2 == tokens.end && is_value(at + 2);
        let is_spelled_out = |at: usize| is_value(at) || is_value(at + 1) || is_key_alone(at);
        let is_modifier = |at: usize| self.modifiers.binary_search(&at).is_ok();
        tokens.clone().filter(|&at| !(is_modifier(at) || as_shorthand && is_spelled_out(at))).collect()
    }

    /// The further lines that the strings among some tokens take.
    pub fn lines_in_strings(&self, tokens: Range<usize>) -> u32 {
        tokens.map(|at| line_breaks(self.passage.token_text(at).trim_end())).sum()
    }

    fn is_defined(&self, name: &str) -> bool {
        self.definitions.iter().any(|(_, function)| *function.name == *name)
    }
}

fn lines_of(passage: &Passage, mut line: u32) -> Vec<u32> {
    let mut counted = 0;
    let line_of = |start: usize| {
        line += line_breaks(&passage.text[std::mem::replace(&mut counted, start)..start]);
        line
    };
    passage.tokens.iter().map(|token| token.start as usize).map(line_of).collect()
}

/// The words of a string. Quotes and other marks do not count.
fn pieces(string: &str) -> impl Iterator<Item = &str> {
    string
        .split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
}

/// The uncapitalised variables, apart from those that only ever name an argument or a key. A local stands
/// `bare` somewhere in its file, as it does where it is declared; `fr` in `fr.getInstance()` may not.
fn locals(
    passage: &Passage,
    roles: &[TokenRole],
    bare: &FxHashSet<&str>,
    is_in_signature: impl Fn(usize) -> bool,
) -> FxHashSet<Box<str>> {
    let text = |at: usize| if at < roles.len() { passage.token_text(at) } else { "" };
    let is_key = |at: usize| {
        matches!(text(at + 1), ":" | "=")
            && matches!(text(at.wrapping_sub(1)), "(" | "," | "{")
            && !is_in_signature(at)
    };
    let is_local = |&at: &usize| {
        matches!(roles[at], TokenRole::Variable | TokenRole::Qualifier)
            && bare.contains(text(at))
            && !is_key(at)
            && !text(at).starts_with(char::is_uppercase)
    };
    (0..roles.len()).filter(is_local).map(|at| text(at).into()).collect()
}
