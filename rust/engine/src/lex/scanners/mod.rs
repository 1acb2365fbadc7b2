//! What rules cannot say. A scanner adds tokens and returns where to go on, or adds none and declines.

mod documentation;
mod heredoc;
mod javascript;
mod literals;
mod markdown;
mod markup;
mod regex;
mod yaml;

use std::ops::Range;

pub(super) use javascript::Frame;

use super::lexer::Lexer;
use crate::languages::syntax::Scanner;

impl Lexer<'_> {
    #[inline]
    pub(super) fn scan(&mut self, scanner: Scanner, opener: Range<usize>) -> Option<usize> {
        let at = opener.start;
        match scanner {
            Scanner::Character => self.character(opener),
            Scanner::PrefixedCharacter => self.prefixed_character(opener),
            Scanner::Regex => self.regex(at),
            Scanner::LongRegex => self.long_regex(at),
            Scanner::Template => Some(self.template_text(at)),
            Scanner::OpenBrace => Some(self.open_brace(at)),
            Scanner::CloseBrace => Some(self.close_brace(at)),
            Scanner::Jsx => self.jsx(at),
            Scanner::Heredoc(style) => self.heredoc(style, opener),
            Scanner::HashFenced => self.hash_fenced(at),
            Scanner::CppRaw => self.cpp_raw(at),
            Scanner::QuoteFenced => Some(self.quote_fenced(opener)),
            Scanner::LongBracket => self.long_bracket(opener),
            Scanner::DollarQuoted => self.dollar_quoted(at),
            Scanner::PercentLiteral => self.percent_literal(at),
            Scanner::Sigil => self.sigil(at),
            Scanner::QuoteOperator => self.quote_operator(opener),
            Scanner::Negative => self.negative(at),
            Scanner::Url => self.url(at),
            Scanner::Iri => self.iri(at),
            Scanner::HeaderName => self.header_name(at),
            Scanner::SqlString => Some(self.sql_string(at)),
            Scanner::NixString => Some(self.nix_string(at)),
            Scanner::StringOrComment => Some(self.string_or_comment(at)),
            Scanner::Pod => self.pod(at),
            Scanner::Trailer => self.trailer(opener),
            Scanner::Directive => self.directive(opener),
            Scanner::Commands(marks) => Some(self.commands(marks.as_bytes())),
            Scanner::YamlQuoted => self.yaml_quoted(at),
            Scanner::YamlBlock => self.yaml_block(at),
            Scanner::Tag(tags) => self.tag(tags, at),
            Scanner::InlineHtml => self.inline_html(opener),
            Scanner::Expression(language) => self.expression(opener, language),
            Scanner::Island { close, language } => self.island(opener, close, language),
            Scanner::Fence => self.fence(at),
            Scanner::FrontMatter(language) => self.front_matter(language),
        }
    }
}
