//! Reduces a function to what an independent rewrite of it would share. Drafts and the project's own
//! functions go through the same code.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::literals;
use super::signature::{RECEIVERS, Signature};
use super::term::{Bag, Class, Term};
use super::words::{LEXICON, pieces};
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
/// The share that a function inherits from a function of the same file that it calls.
const THROUGH_CALL: f32 = 0.6;

/// Only the start of a very long definition or comment is read.
const MAX_TOKENS: usize = 2000;
const MAX_REMARK_BYTES: usize = 600;
/// Constants and callees longer than this are not part of the function that mentions them.
const MAX_INHERITED_TOKENS: usize = 250;
const MAX_INHERITED: usize = 4;
/// The shapes with the smallest hashes are kept, which samples any two functions alike.
pub(super) const MAX_SHAPES: usize = 64;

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
    pub signature: Signature,
    pub is_type: bool,
    /// It works on the object that it belongs to.
    pub uses_receiver: bool,
    /// The name has the form `aToB`, so the order of its words matters.
    pub is_conversion: bool,
}

impl Profile {
    /// A search, as a function that has these words for a name and no body.
    pub fn of_words(words: &str) -> Self {
        let name = LEXICON.words(&words[..words.floor_char_boundary(MAX_REMARK_BYTES)]);
        let terms = Bag::new(name.iter().map(|&word| (word, IN_NAME)).collect());
        Profile { name: name.into(), terms, is_conversion: is_conversion(words), ..Profile::default() }
    }
}

/// Profiles the definitions of one text.
pub(super) struct Profiler<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// Which tokens are TypeScript's types, so that shapes compare with JavaScript's.
    is_type: Vec<bool>,
    /// The tokens of each top-level constant's value and function's body.
    globals: FxHashMap<&'a str, (Range<usize>, f32)>,
    keywords: FxHashSet<&'static str>,
    words: FxHashMap<&'a str, Vec<Term>>,
}

impl<'a> Profiler<'a> {
    pub fn new(text: &'a str, tokens: &'a [Token], regions: &[Region], outline: &Outline<'a>) -> Self {
        let mut globals = constants(text, tokens, outline);
        let functions =
            outline.definitions.iter().filter(|found| found.kind == Kind::Function && found.parent.is_none());
        globals.extend(functions.map(|function| (function.name, (function.body.clone(), THROUGH_CALL))));
        globals.retain(|_, (value, _)| value.len() <= MAX_INHERITED_TOKENS);
        let mut is_type = vec![false; tokens.len()];
        for region in regions {
            let range = region.tokens.clone();
            erase_types::mark(region.language, text, &tokens[range.clone()], &mut is_type[range]);
        }
        Profiler {
            text,
            tokens,
            is_type,
            globals,
            keywords: outline
                .definitions
                .first()
                .map(|first| first.language)
                .or(regions.first().map(|first| first.language))
                .iter()
                .flat_map(|language| language.keywords.split_whitespace())
                .collect(),
            words: FxHashMap::default(),
        }
    }

    /// `name` is what callers know it as, and `module` the name of its file.
    pub fn definition(&mut self, definition: &Definition<'a>, name: &str, module: &str) -> Profile {
        let name_words = LEXICON.words(name);
        let mut terms: Vec<_> = name_words.iter().map(|&word| (word, IN_NAME)).collect();
        add_prose(&mut terms, definition.container.unwrap_or(module), IN_CONTAINER);
        if let Some(doc) = definition.doc.clone() {
            let doc = &self.text[doc];
            add_prose(&mut terms, summary(doc), IN_SUMMARY);
            add_prose(&mut terms, doc, IN_REMARK);
        }
        let header = &self.tokens[definition.tokens.start..definition.body.start];
        let header =
            &header[header.partition_point(|token| (token.start as usize) < definition.signature.start)..];
        for token in header.iter().take(MAX_TOKENS).filter(|token| token.kind == TokenKind::Name) {
            self.add_words(&mut terms, token.text(self.text), IN_SIGNATURE);
        }
        let signature = Code::new(self.text, header);
        let body = &self.tokens[definition.body.clone()];
        let receiver = receiver(&signature);
        let is_receiver =
            |token: &Token| RECEIVERS.contains(&token.text(self.text)) || token.text(self.text) == receiver;
        Profile {
            name: name_words.into(),
            signature: Signature::new(&signature, definition.name),
            is_type: definition.kind == Kind::Type,
            uses_receiver: body.iter().take(MAX_TOKENS).any(is_receiver),
            is_conversion: is_conversion(name),
            ..self.body(definition.body.clone(), definition.name, terms)
        }
    }

    /// Code that defines nothing, such as an expression.
    pub fn fragment(&mut self) -> Profile {
        self.body(0..self.tokens.len(), "", Vec::new())
    }

    fn body(&mut self, body: Range<usize>, own_name: &str, mut terms: Vec<(Term, f32)>) -> Profile {
        let read = body.start..body.end.min(body.start + MAX_TOKENS);
        let mentioned = self.add_code(&mut terms, read.clone(), own_name, 1.0);
        for global in mentioned {
            let (value, share) = self.globals[global].clone();
            self.add_code(&mut terms, value, global, share);
        }
        let skeleton: Vec<Term> = read.clone().filter_map(|at| self.skeleton(at, own_name)).collect();
        let mut shapes: Vec<Term> = skeleton.windows(2).chain(skeleton.windows(3)).map(Term::shape).collect();
        shapes.sort_unstable();
        shapes.dedup();
        terms.extend(shapes.into_iter().take(MAX_SHAPES).map(|shape| (shape, 1.0)));
        Profile {
            terms: Bag::new(terms),
            size: (skeleton.len() + body.len() - read.len()) as u32,
            ..Profile::default()
        }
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
                    literals::add_string(terms, content);
                    add_prose(terms, content, IN_BODY);
                }
                _ if TELLING_SYNTAX.contains(&text) && !self.is_member(at) => {
                    terms.push((Term::new(Class::Call, text), IN_CALL));
                }
                TokenKind::Operator => {}
                TokenKind::Name if self.is_keyword(at) => {}
                TokenKind::Name if text == own_name && !self.is_member(at) => {
                    terms.push((Term::new(Class::Call, "(recursion)"), 1.0));
                }
                TokenKind::Name => {
                    let is_global = !self.is_member(at) && self.globals.contains_key(text);
                    if is_global && mentioned.len() < MAX_INHERITED && !mentioned.contains(&text) {
                        mentioned.push(text);
                    }
                    let is_api = self.is_api(at);
                    if is_api {
                        terms.push((Term::new(Class::Call, text), if is_global { IN_CALL } else { 1.0 }));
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
        matches!(self.text_at(at.wrapping_sub(1)), "." | "?." | "->" | "::" | "&.")
    }

    fn is_keyword(&self, at: usize) -> bool {
        !self.is_member(at) && self.keywords.contains(self.text_at(at))
    }

    /// Whether the name is one that a rewrite could not choose freely: a callee, a member or an element.
    fn is_api(&self, at: usize) -> bool {
        let is_tag =
            || self.text_at(at.wrapping_sub(1)) == "<" && self.tokens[at - 1].end == self.tokens[at].start;
        self.is_member(at) || self.text_at(at + 1) == "(" || is_tag()
    }

    /// The token as it counts towards the shape, if it does.
    fn skeleton(&self, at: usize, own_name: &str) -> Option<Term> {
        let text = self.text_at(at);
        let blanked = match self.tokens[at].kind {
            _ if self.is_type[at] => return None,
            TokenKind::Comment => return None,
            TokenKind::String | TokenKind::Text => "\"",
            TokenKind::Number => "0",
            _ if matches!(text, ";" | "{" | "}" | "const" | "let" | "var" | "return") => return None,
            TokenKind::Operator if matches!(text, "===" | "!==") => &text[..2],
            TokenKind::Operator => text,
            TokenKind::Name if self.is_keyword(at) || (self.is_api(at) && text != own_name) => text,
            TokenKind::Name => "_",
        };
        Some(Term::new(Class::Shape, blanked))
    }
}

fn add_prose(terms: &mut Vec<(Term, f32)>, prose: &str, strength: f32) {
    let start = &prose[..prose.floor_char_boundary(MAX_REMARK_BYTES)];
    terms.extend(LEXICON.words(start).into_iter().map(|word| (word, strength)));
}

/// The first sentence or paragraph of a doc comment.
fn summary(doc: &str) -> &str {
    let has_words = |line: &str| line.contains(char::is_alphabetic);
    let is_tag = |line: &str| line.trim_start_matches([' ', '\t', '*', '/', '#']).starts_with(['@', ':']);
    let blank: usize = doc.split_inclusive('\n').take_while(|line| !has_words(line)).map(str::len).sum();
    let lines = doc[blank..].split_inclusive('\n').take_while(|line| has_words(line) && !is_tag(line));
    let paragraph = &doc[blank..blank + lines.map(str::len).sum::<usize>()];
    let ends_sentence = |&(at, _): &(usize, &str)| paragraph[at + 1..].starts_with(char::is_whitespace);
    paragraph.match_indices('.').find(ends_sentence).map_or(paragraph, |(at, _)| &paragraph[..at])
}

/// The values of the `NAME = value` statements outside any function. A helper's pattern or table is often one.
fn constants<'a>(
    text: &'a str,
    tokens: &[Token],
    outline: &Outline,
) -> FxHashMap<&'a str, (Range<usize>, f32)> {
    let code = Code::new(text, tokens);
    let mut constants = FxHashMap::default();
    for equals in (1..code.end()).filter(|&at| code.word(at) == "=" && code.is_name(at - 1)) {
        let in_function = || {
            outline.enclosing(code.bytes(equals..equals + 1)).is_some_and(|found| found.kind.is_callable())
        };
        // Go groups its declarations in parentheses.
        let is_statement = code
            .parent(equals)
            .is_none_or(|open| code.word(open) == "{" || matches!(code.word_before(open), "var" | "const"));
        if !is_statement || in_function() {
            continue;
        }
        let goes_on = |&at: &usize| code.word(at) != ";" && !code.dedents(at, equals);
        if let Some(last) = code.level(equals + 1).take(MAX_INHERITED_TOKENS).take_while(goes_on).last() {
            constants.insert(code.word(equals - 1), (code.origin(equals + 1..code.after(last)), 1.0));
        }
    }
    constants
}

/// The name of a Go method's receiver.
fn receiver<'a>(signature: &Code<'a>) -> &'a str {
    if signature.word(0) == "func" && signature.word(1) == "(" { signature.word(2) } else { "" }
}

fn is_conversion(name: &str) -> bool {
    pieces(name).skip(1).any(|piece| piece.eq_ignore_ascii_case("to"))
}
