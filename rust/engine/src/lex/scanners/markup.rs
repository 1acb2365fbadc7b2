//! Tags, the scripts and styles they hold, and the HTML around PHP. Only inside a tag do quotes open strings.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use crate::languages::syntax::Tags;
use crate::languages::{self, Language};
use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::delimited::braced_end;
use crate::lex::lexer::Lexer;

/// The attributes that say what an element holds.
#[derive(Default)]
struct Content<'a> {
    lang: Option<&'a str>,
    media_type: Option<&'a str>,
}

fn is_tag_name(byte: u8) -> bool {
    is_word(byte) || b"-:.@".contains(&byte)
}

impl<'a> Lexer<'a> {
    pub(super) fn tag(&mut self, tags: Tags, at: usize) -> Option<usize> {
        let name_start = at + 1 + usize::from(b"/?!".contains(&self.peek(at + 1)));
        if !is_word(self.peek(name_start)) || self.peek(name_start).is_ascii_digit() {
            return None;
        }
        let name_end = skip_while(self.bytes, name_start, is_tag_name);
        self.push(TokenKind::Operator, at, name_start);
        self.push(TokenKind::Name, name_start, name_end);
        let mut content = Content::default();
        let end = self.attributes(tags, name_end, &mut content);
        let opens_element = name_start == at + 1 && self.before(end) == b'>' && self.before(end - 1) != b'/';
        let name = &self.text[name_start..name_end];
        let embedded = opens_element.then(|| self.element_body(tags, name, &content, end)).flatten();
        Some(embedded.unwrap_or(end))
    }

    /// Lexes through the `>`, or up to a `<` that shows the tag to be unclosed.
    fn attributes(&mut self, tags: Tags, mut at: usize, content: &mut Content<'a>) -> usize {
        loop {
            at = skip_space(self.bytes, at);
            let Some(&byte) = self.bytes.get(at) else { return at };
            at = match byte {
                b'>' => return self.push(TokenKind::Operator, at, at + 1),
                b'/' | b'?' if self.peek(at + 1) == b'>' => {
                    return self.push(TokenKind::Operator, at, at + 2);
                }
                b'<' => return at,
                b'{' if tags == Tags::Braced => {
                    self.expression(at..at + 1, "tsx").unwrap_or_else(|| self.plain_token(at))
                }
                b'"' | b'\'' => match self.attribute_end(at) {
                    Some(end) => self.attribute_value(TokenKind::String, at..end, content),
                    None => self.plain_token(at),
                },
                _ if is_tag_name(byte) => {
                    let end = skip_while(self.bytes, at, is_tag_name);
                    let kind = if self.before(at) == b'=' { TokenKind::String } else { TokenKind::Name };
                    self.attribute_value(kind, at..end, content)
                }
                _ => self.push(TokenKind::Operator, at, at + 1),
            };
        }
    }

    /// A value may span lines, but one that reaches another tag that way has lost its quote.
    fn attribute_end(&mut self, at: usize) -> Option<usize> {
        self.look_ahead(at, |bytes| {
            let end = at + 2 + memchr(bytes[at], &bytes[at + 1..]).ok_or(bytes.len())?;
            let ran_away = is_word(peek(bytes, end)) && bytes[at..end].contains(&b'\n');
            if ran_away { Err(end) } else { Ok(end) }
        })
    }

    fn attribute_value(&mut self, kind: TokenKind, value: Range<usize>, content: &mut Content<'a>) -> usize {
        if let [.., name, equals] = self.tokens()
            && equals.text(self.text) == "="
        {
            let (name, text) = (name.text(self.text), self.text[value.clone()].trim_matches(['"', '\'']));
            if name.eq_ignore_ascii_case("lang") {
                content.lang = Some(text);
            } else if name.eq_ignore_ascii_case("type") {
                content.media_type = Some(text);
            }
        }
        self.push(kind, value.start, value.end)
    }

    /// Lexes the body of an element that holds another language.
    fn element_body(&mut self, tags: Tags, name: &str, content: &Content, body: usize) -> Option<usize> {
        // In components, `<Script>` is a component.
        let is =
            |element: &str| name == element || (tags == Tags::Html && name.eq_ignore_ascii_case(element));
        let nests = tags == Tags::Vue && is("template");
        let holders = [(is("script"), "javascript"), (is("style"), "css"), (nests, "markup")];
        let (_, default) = holders.into_iter().find(|&(holds, _)| holds)?;
        let language = content.language(default)?;
        let end = self.look_ahead(body, |bytes| closing_tag(bytes, body, name, nests).ok_or(bytes.len()))?;
        Some(self.embed(language, body..end))
    }

    /// Lexes `{…}` as code, after the `#`, `/`, `:` or `@` of a block such as Svelte's `{#if …}`.
    pub(super) fn expression(&mut self, opener: Range<usize>, language: &str) -> Option<usize> {
        let (language, at) = (languages::named(language), opener.end - 1);
        let end = self.look_ahead(at, |bytes| braced_end(bytes, at + 1))?;
        let is_block = b"#/:@".contains(&self.peek(at + 1)) && self.peek(at + 2).is_ascii_alphabetic();
        let code = self.push(TokenKind::Operator, opener.start, opener.end + usize::from(is_block));
        self.inline(language, code..end - 1);
        Some(self.push(TokenKind::Operator, end - 1, end))
    }

    pub(super) fn island(&mut self, opener: Range<usize>, close: &str, language: &str) -> Option<usize> {
        let language = languages::named(language);
        let end = self.find_closer(opener.end, close.as_bytes())?;
        self.push(TokenKind::Operator, opener.start, opener.end);
        self.inline(language, opener.end..end - close.len());
        Some(self.push(TokenKind::Operator, end - close.len(), end))
    }

    /// Lexes HTML through the next `<?php`. The opener is `?>`, or empty at the start of the text.
    pub(super) fn inline_html(&mut self, opener: Range<usize>) -> Option<usize> {
        let (bytes, html) = (self.bytes, opener.end);
        let mut tags = memchr_iter(b'<', &bytes[html..]).map(|offset| html + offset);
        let tag = tags.find(|&at| peek(bytes, at + 1) == b'?' && !has(bytes, at + 2, "xml"));
        if !opener.is_empty() {
            self.push(TokenKind::Operator, opener.start, html);
        } else if tag.is_none() && self.peek(skip_space(bytes, html)) != b'<' {
            // A snippet, as in a fence, is code from the start.
            return None;
        }
        self.inline(languages::named("markup"), html..tag.unwrap_or(bytes.len()));
        let Some(tag) = tag else { return Some(bytes.len()) };
        let word = ["php", "="].into_iter().find(|word| has_in_any_case(bytes, tag + 2, word));
        Some(self.push(TokenKind::Operator, tag, tag + 2 + word.map_or(0, str::len)))
    }
}

impl Content<'_> {
    fn language(&self, default: &str) -> Option<&'static Language> {
        let subtype = self.media_type.and_then(|text| text.split(';').next()?.rsplit(['/', '+']).next());
        let label = self.lang.or(subtype).unwrap_or_default().trim().to_ascii_lowercase();
        match label.trim_start_matches("x-") {
            "" | "module" | "text" | "application" => languages::by_name(default),
            "babel" => languages::by_name("jsx"),
            "importmap" | "speculationrules" => languages::by_name("json"),
            label => languages::by_alias(label),
        }
    }
}

/// Where the tag that closes the element `name` begins.
fn closing_tag(bytes: &[u8], body: usize, name: &str, nests: bool) -> Option<usize> {
    let is_named = |at: usize| has_in_any_case(bytes, at, name) && !is_tag_name(peek(bytes, at + name.len()));
    let is_empty = |at: usize| {
        let end = skip_while(bytes, at + 1, |byte| byte != b'<' && byte != b'>');
        has(bytes, end - 1, "/>")
    };
    let mut depth = 1;
    memchr_iter(b'<', &bytes[body..]).map(|offset| body + offset).find(|&at| {
        depth += i32::from(nests && is_named(at + 1) && !is_empty(at));
        depth -= i32::from(peek(bytes, at + 1) == b'/' && is_named(at + 2));
        depth == 0
    })
}
