//! Reduces a function to what an independent rewrite of it would share. Drafts and the project's own
//! functions go through the same code.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{Globals, globals, summary};
use super::direction::Direction;
use super::file::is_imposed;
use super::literals;
use super::paste::{Fingerprints, Role};
use super::signature::{RECEIVERS, Signature};
use super::term::{Bag, Class, Term};
use super::words::LEXICON;
use crate::code::Code;
use crate::lex::{Region, Token, TokenKind};
use crate::outline::{Definition, Kind, Outline};
use crate::source::erase_types;

// How much a word says of a function, by where it stands.
const IN_NAME: f32 = 1.0;
const IN_SUMMARY: f32 = 0.7;
const IN_CALL: f32 = 0.5;
const IN_SIGNATURE: f32 = 0.45;
const IN_CONTAINER: f32 = 0.45;
const IN_BODY: f32 = 0.35;
const IN_REMARK: f32 = 0.25;
/// A shape of bare syntax says less than one with a callee or a member in it.
const PLAIN_SHAPE: f32 = 0.5;

/// Only the start of a very long definition or comment is read.
const MAX_TOKENS: usize = 2000;
const MAX_REMARK_BYTES: usize = 600;
/// A function takes in the terms of this many of the constants and functions that it mentions.
const MAX_INHERITED: usize = 4;
/// The shapes with the smallest hashes are kept, which samples any two functions alike.
pub(super) const MAX_SHAPES: usize = 64;

/// The formats in which `a . b` names no member.
const DOT_JOINS_TEXT: &[&str] = &["php", "perl"];
const STATIC: &[&str] = &["static", "staticmethod", "classmethod"];
const TELLING_SYNTAX: &[&str] = &[
    "%",
    "**",
    "//",
    "/",
    "*",
    "-",
    "<<",
    ">>",
    "^",
    "...",
    "yield",
    "await",
    "try",
    "while",
    "for",
    "typeof",
    "instanceof",
    "delete",
    "go",
    "select",
];

#[derive(Debug, Default)]
pub(super) struct Profile {
    /// The words of the name, in order. Empty for a bare expression.
    pub name: Box<[Term]>,
    pub terms: Bag,
    /// Tokens in the body.
    pub size: u32,
    pub fingerprints: Fingerprints,
    pub signature: Signature,
    pub is_type: bool,
    /// The language or a test runner calls it, so it answers only for a paste.
    pub is_imposed: bool,
    /// It is a method, and not a static one.
    pub needs_instance: bool,
    /// It works on the object that it belongs to.
    pub uses_receiver: bool,
    pub direction: Direction,
}

impl Profile {
    /// A search, as a function that has these words for a name and no body.
    pub fn of_words(words: &str) -> Self {
        let words = &words[..words.floor_char_boundary(MAX_REMARK_BYTES)];
        let name = LEXICON.words(words);
        let terms = Bag::new(name.iter().map(|&word| (word, IN_NAME)).collect());
        Profile { name: name.into(), terms, direction: Direction::of(words), ..Profile::default() }
    }
}

/// Profiles the definitions of one text.
pub(super) struct Profiler<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// Which tokens are TypeScript's types, so that shapes compare with JavaScript's.
    is_type: Vec<bool>,
    globals: Globals<'a>,
    keywords: FxHashSet<&'static str>,
    dot_joins_text: bool,
    words: FxHashMap<&'a str, Vec<Term>>,
    /// The parameters and variables of the definition at hand.
    locals: FxHashSet<&'a str>,
}

impl<'a> Profiler<'a> {
    pub fn new(text: &'a str, tokens: &'a [Token], regions: &[Region], outline: &Outline<'a>) -> Self {
        let mut is_type = vec![false; tokens.len()];
        for region in regions {
            let range = region.tokens.clone();
            erase_types::mark(region.language, text, &tokens[range.clone()], &mut is_type[range]);
        }
        let language = outline
            .definitions
            .first()
            .map(|first| first.language)
            .or(regions.first().map(|first| first.language));
        Profiler {
            text,
            tokens,
            is_type,
            globals: globals(text, tokens, outline),
            keywords: language.iter().flat_map(|language| language.keywords.split_whitespace()).collect(),
            dot_joins_text: language.is_some_and(|language| DOT_JOINS_TEXT.contains(&language.name)),
            words: FxHashMap::default(),
            locals: FxHashSet::default(),
        }
    }

    /// `name` is what callers know it as, and `module` the name of its file.
    pub fn definition(&mut self, definition: &Definition<'a>, name: &str, module: &str) -> Profile {
        let name_words = LEXICON.words(name);
        let mut terms: Vec<_> = name_words.iter().map(|&word| (word, IN_NAME)).collect();
        terms.push((Term::of_run(Class::Name, name_words.iter().copied()), 1.0));
        add_prose(&mut terms, definition.container.unwrap_or(module), IN_CONTAINER);
        if let Some(doc) = definition.doc.clone() {
            let doc = &self.text[doc];
            add_prose(&mut terms, summary(doc), IN_SUMMARY);
            add_prose(&mut terms, doc, IN_REMARK);
        }
        let header = &self.tokens[definition.tokens.start..definition.body.start];
        let header_start = definition.tokens.start
            + header.partition_point(|token| (token.start as usize) < definition.signature.start);
        let header = &self.tokens[header_start..definition.body.start];
        for token in header.iter().take(MAX_TOKENS).filter(|token| token.kind == TokenKind::Name) {
            self.add_words(&mut terms, token.text(self.text), IN_SIGNATURE);
        }
        let signature = Code::new(self.text, header);
        let body = &self.tokens[definition.body.clone()];
        let preamble = &self.tokens[definition.tokens.start..definition.body.start];
        let is_static = preamble
            .iter()
            .take(MAX_TOKENS)
            .any(|token| STATIC.contains(&token.text(self.text).trim_start_matches('@')));
        let receiver = receiver(&signature);
        let is_receiver =
            |token: &Token| RECEIVERS.contains(&token.text(self.text)) || token.text(self.text) == receiver;
        Profile {
            name: name_words.into(),
            signature: Signature::new(&signature, definition.name),
            needs_instance: definition.kind == Kind::Method && !is_static,
            is_imposed: is_imposed(definition),
            is_type: definition.kind == Kind::Type,
            uses_receiver: body.iter().take(MAX_TOKENS).any(is_receiver),
            direction: Direction::of(name),
            ..self.body(header_start..definition.body.start, definition.body.clone(), definition.name, terms)
        }
    }

    /// Code that defines nothing, such as an expression.
    pub fn fragment(&mut self) -> Profile {
        self.body(0..0, 0..self.tokens.len(), "", Vec::new())
    }

    fn body(
        &mut self,
        header: Range<usize>,
        body: Range<usize>,
        own_name: &'a str,
        mut terms: Vec<(Term, f32)>,
    ) -> Profile {
        let read = body.start..body.end.min(body.start + MAX_TOKENS);
        self.locals =
            self.locals(header.start..header.end.min(header.start + MAX_TOKENS), read.clone(), own_name);
        let mentioned = self.add_code(&mut terms, read.clone(), own_name, 1.0);
        for global in mentioned {
            let (value, share) = self.globals[global].clone();
            self.add_code(&mut terms, value, global, share);
        }
        let skeleton: Vec<_> = read.clone().filter_map(|at| self.role(at, body.start)).collect();
        let fingerprints = Fingerprints::new(own_name, &skeleton);
        terms.extend(fingerprints.terms().map(|term| (term, 1.0)));
        terms.extend(shapes(&skeleton));
        Profile {
            terms: Bag::new(terms),
            size: (skeleton.len() + body.len() - read.len()) as u32,
            fingerprints,
            ..Profile::default()
        }
    }

    /// The names that the author chose: the function's own, and the uncapitalised ones that are in the
    /// header, are assigned, or recur in the body and somewhere stand bare, as they do where they are bound.
    fn locals(&self, header: Range<usize>, body: Range<usize>, own_name: &'a str) -> FxHashSet<&'a str> {
        let is_variable = |&at: &usize| {
            self.tokens[at].kind == TokenKind::Name
                && !self.is_type[at]
                && !self.is_member(at)
                && !self.text_at(at).starts_with(char::is_uppercase)
        };
        let is_bare = |at: usize| {
            !matches!(self.text_at(at + 1), "(" | "." | "::")
                || matches!(self.text_at(at.wrapping_sub(1)), "def" | "function")
        };
        let is_annotation = |at: usize| matches!(self.text_at(at.wrapping_sub(1)), ":" | "->" | "|");
        let parameters = header.filter(is_variable).filter(|&at| is_bare(at) && !is_annotation(at));
        let mut locals: FxHashSet<_> = parameters.map(|at| self.text_at(at)).chain([own_name]).collect();
        let mut seen: FxHashMap<&str, bool> = FxHashMap::default();
        for at in body.filter(is_variable) {
            let was_bare = seen.insert(self.text_at(at), is_bare(at));
            let is_assigned = matches!(self.text_at(at + 1), "=" | ":=")
                && !matches!(self.text_at(at.wrapping_sub(1)), "(" | ",");
            if is_assigned || was_bare.is_some_and(|was_bare| was_bare || is_bare(at)) {
                locals.insert(self.text_at(at));
            }
        }
        locals
    }

    /// Adds the words, calls and literals of some tokens, and returns the globals that they mention.
    fn add_code(
        &mut self,
        terms: &mut Vec<(Term, f32)>,
        range: Range<usize>,
        own_name: &str,
        share: f32,
    ) -> Vec<&'a str> {
        let first_added = terms.len();
        let mut mentioned = Vec::new();
        for at in range {
            let text = self.tokens[at].text(self.text);
            match self.tokens[at].kind {
                TokenKind::Comment => add_prose(terms, text, IN_REMARK),
                TokenKind::Text => self.add_words(terms, text, IN_BODY),
                TokenKind::Number => terms.extend(literals::number(text)),
                TokenKind::String => {
                    let content = literals::content(text);
                    let plain =
                        literals::without_variables(content, |api| terms.push((Term::call(api), 1.0)));
                    literals::add_string(terms, &plain);
                    add_prose(terms, content, IN_BODY);
                }
                _ if TELLING_SYNTAX.contains(&text) && !self.is_member(at) => {
                    terms.push((Term::call(text), IN_CALL));
                }
                TokenKind::Operator => {}
                TokenKind::Name if self.is_keyword(at) => {}
                TokenKind::Name if text == own_name && !self.is_member(at) => {
                    terms.push((Term::call("(recursion)"), 1.0));
                }
                TokenKind::Name => {
                    let is_global = !self.is_member(at) && self.globals.contains_key(text);
                    if is_global && mentioned.len() < MAX_INHERITED && !mentioned.contains(&text) {
                        mentioned.push(text);
                    }
                    let is_api = self.is_api(at);
                    if is_api {
                        terms.push((Term::call(text), if is_global { IN_CALL } else { 1.0 }));
                    }
                    self.add_words(terms, text, if is_api { IN_CALL } else { IN_BODY });
                }
            }
        }
        terms[first_added..].iter_mut().for_each(|entry| entry.1 *= share);
        mentioned
    }

    fn add_words(&mut self, terms: &mut Vec<(Term, f32)>, identifier: &'a str, strength: f32) {
        let words = self.words.entry(identifier).or_insert_with(|| LEXICON.words(identifier));
        terms.extend(words.iter().map(|&word| (word, strength)));
    }

    fn text_at(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text(self.text))
    }

    fn is_member(&self, at: usize) -> bool {
        match self.text_at(at.wrapping_sub(1)) {
            "." => !self.dot_joins_text,
            before => matches!(before, "?." | "->" | "::" | "&."),
        }
    }

    fn is_keyword(&self, at: usize) -> bool {
        !self.is_member(at) && self.keywords.contains(self.text_at(at))
    }

    /// Whether the name is one that a rewrite could not choose freely: a callee, a member or an element.
    fn is_api(&self, at: usize) -> bool {
        let is_tag =
            || self.text_at(at.wrapping_sub(1)) == "<" && self.tokens[at - 1].end == self.tokens[at].start;
        let is_used = || matches!(self.text_at(at + 1), "(" | "." | "::") || is_tag();
        self.is_member(at) || (is_used() && !self.locals.contains(self.text_at(at)))
    }

    /// The token as it counts towards the shape of the body that starts at `first`, if it does.
    fn role(&self, at: usize, first: usize) -> Option<(Role, &'a str)> {
        let text = self.text_at(at);
        Some(match self.tokens[at].kind {
            _ if self.is_type[at] => return None,
            TokenKind::Comment => return None,
            TokenKind::String => (Role::Literal, literals::content(text)),
            TokenKind::Text | TokenKind::Number => (Role::Literal, text),
            _ if matches!(text, ";" | "{" | "}" | "const" | "let" | "var" | "return") => return None,
            _ if at == first && matches!(text, ":" | "=" | "=>") => return None,
            _ if text == "," && matches!(self.text_at(at + 1), ")" | "]" | "}") => return None,
            TokenKind::Operator if matches!(text, "===" | "!==") => (Role::Syntax, &text[..2]),
            TokenKind::Operator => (Role::Syntax, text),
            TokenKind::Name if self.is_keyword(at) => (Role::Syntax, text),
            TokenKind::Name if self.is_api(at) => (Role::Api, text),
            TokenKind::Name if self.locals.contains(text) => (Role::Local, text),
            TokenKind::Name => (Role::Free, text),
        })
    }
}

/// A sample of the runs of two and three tokens, with variables and literals blanked.
fn shapes(skeleton: &[(Role, &str)]) -> Vec<(Term, f32)> {
    let blanked = skeleton.iter().map(|&(role, text)| match role {
        Role::Api => (Term::new(Class::Shape, text), 1.0),
        Role::Syntax => (Term::new(Class::Shape, text), PLAIN_SHAPE),
        Role::Literal => (Term::new(Class::Shape, "0"), PLAIN_SHAPE),
        Role::Local | Role::Free => (Term::new(Class::Shape, "_"), PLAIN_SHAPE),
    });
    let blanked: Vec<(Term, f32)> = blanked.collect();
    let shape = |run: &[(Term, f32)]| {
        (
            Term::of_run(Class::Shape, run.iter().map(|token| token.0)),
            run.iter().map(|token| token.1).fold(0.0, f32::max),
        )
    };
    let mut shapes: Vec<_> = blanked.windows(2).chain(blanked.windows(3)).map(shape).collect();
    shapes.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
    shapes.dedup_by_key(|shape| shape.0);
    shapes.truncate(MAX_SHAPES);
    shapes
}

fn add_prose(terms: &mut Vec<(Term, f32)>, prose: &str, strength: f32) {
    let start = &prose[..prose.floor_char_boundary(MAX_REMARK_BYTES)];
    terms.extend(LEXICON.words(start).into_iter().map(|word| (word, strength)));
}

/// The name of a Go method's receiver.
fn receiver<'a>(signature: &Code<'a>) -> &'a str {
    if signature.word(0) == "func" && signature.word(1) == "(" { signature.word(2) } else { "" }
}
