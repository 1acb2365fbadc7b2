//! The tokens that no formatter adds or removes, each with what the tokens and the space around it mean.

use xxhash_rust::xxh3::xxh3_64;

use super::parentheses::Expressions;
use super::strings::Strings;
use crate::languages::{Language, Purpose};
use crate::lex::{Token, TokenKind};
use crate::model::code::Code;
use crate::model::{Document, FileModel, statements};
use crate::stored::baseline_v2::phrase;

/// A token, or adjacent strings, which formatters join.
#[derive(Default)]
pub struct Word {
    pub token: u32,
    /// A hash of its text as a phrase has it.
    pub spelling: u32,
    /// For a string, a hash of what its spelling leaves out, unless formatters rewrite that.
    pub content: Option<u32>,
    /// If it starts a line and a statement in a language of indented blocks, the number of those around it.
    pub depth: Option<u16>,
    /// The parentheses before it and after it that change the order of operations.
    pub opens: u8,
    pub closes: u8,
    /// If it is called, the number of words between the parentheses.
    pub arguments: Option<u32>,
    /// `()` after it means nothing, as in `new Date()`.
    pub may_omit_call: bool,
}

pub fn read(document: &Document, model: &FileModel) -> Vec<Word> {
    let mut all = Vec::new();
    for stream in &model.streams {
        let language = stream.format.language;
        let tokens = &document.tokens[stream.tokens.start as usize..stream.tokens.end as usize];
        let tokens: Vec<Token> =
            tokens.iter().map(|&token| hide_continuation(token, &document.text)).collect();
        let code = Code::new(&document.text, &tokens);
        let mut words = Words::new(&code, language, (document, model), stream.tokens.start);
        if language.purpose == Purpose::Code {
            words.add_parentheses(&code, language);
            words.add_depths(&code, language);
        }
        all.extend(words.list);
    }
    all
}

/// A backslash and the end of its line become a comment, so that the two lines read as one.
fn hide_continuation(token: Token, text: &str) -> Token {
    match token.text(text) == "\\" && text[token.end as usize..].starts_with('\n') {
        true => Token { end: token.end + 1, kind: TokenKind::Comment, ..token },
        false => token,
    }
}

struct Words {
    list: Vec<Word>,
    /// For each position of the code, and for its end, how many words start before it.
    before: Vec<usize>,
}

impl Words {
    /// `first` is the position of the code's first token in the file.
    fn new(code: &Code, language: &Language, (document, model): (&Document, &FileModel), first: u32) -> Self {
        let (mut list, mut before) = (Vec::<Word>::new(), Vec::with_capacity(code.end() + 1));
        let (mut strings, mut spelling) = (Strings::new(code, language), Vec::new());
        // The text of an element has a token for each of its lines.
        let joins_next = |at: usize| {
            code.kind(at) == code.kind(at.wrapping_add(1))
                && (code.kind(at) == Some(TokenKind::String)
                    || code.kind(at) == Some(TokenKind::Text) && language.purpose == Purpose::Code)
        };
        for at in 0..code.end() {
            before.push(list.len());
            let index = first as usize + code.origin(at..at + 1).start;
            let token = &document.tokens[index];
            if phrase::is_optional(token, &document.text) {
                continue;
            }
            if list.is_empty() || !joins_next(at.wrapping_sub(1)) {
                spelling.clear();
                list.push(Word { token: index as u32, ..Word::default() });
            }
            phrase::spell(token, model.symbols[index].class(), &document.text, &mut spelling);
            if token.kind == TokenKind::String {
                strings.add(at);
            }
            if let Some(word) = list.last_mut().filter(|_| !joins_next(at)) {
                word.spelling = xxh3_64(&spelling) as u32;
                word.content = strings.take_hash();
            }
        }
        before.push(list.len());
        Self { list, before }
    }

    fn add_parentheses(&mut self, code: &Code, language: &Language) {
        let expressions = Expressions { code, language };
        for at in 0..code.end() {
            if code.word(at) == "(" && expressions.regroups(at) {
                let inside = self.before[at]..self.before[code.after(at)];
                if let [first, .., last] = &mut self.list[inside] {
                    (first.opens, last.closes) =
                        (first.opens.saturating_add(1), last.closes.saturating_add(1));
                }
            } else if code.is_name(at) {
                let count = |open: usize| (self.before[code.after(open)] - self.before[open]) as u32;
                let word = &mut self.list[self.before[at]];
                word.arguments = expressions.call_of(at).map(count);
                word.may_omit_call = expressions.may_omit_call(at);
            }
        }
    }

    /// Only a header that ends in a colon counts: in Haskell and the like, formatters change the other depths.
    fn add_depths(&mut self, code: &Code, language: &Language) {
        if !language.indentation_counts {
            return;
        }
        // For each level of indentation, the depth of the lines under its latest statement.
        let mut inner_depths: Vec<u16> = Vec::new();
        for statement in statements::split(code, language) {
            inner_depths.truncate(statement.depth.into());
            let (depth, tokens) = (inner_depths.last().copied().unwrap_or(0), statement.tokens);
            inner_depths.push(depth.saturating_add(u16::from(code.word_before(tokens.end) == ":")));
            if let [first, ..] = &mut self.list[self.before[tokens.start]..self.before[tokens.end]] {
                first.depth = code.starts_line(tokens.start).then_some(depth);
            }
        }
    }
}
