//! Fenced code and front matter.

use crate::languages::{self, Language};
use crate::lex::TokenKind;
use crate::lex::bytes::*;
use crate::lex::lexer::Lexer;

impl Lexer<'_> {
    /// A fence that is never closed runs to the end of the text, as in CommonMark.
    pub(super) fn fence(&mut self, at: usize) -> Option<usize> {
        let mark = self.bytes[at];
        let marks_end = skip_while(self.bytes, at, |byte| byte == mark);
        let line = self.skip_back(at, |byte| is_blank(byte) || b"-*+.)0123456789".contains(&byte));
        self.push(TokenKind::Operator, at, marks_end);
        if self.before(line) != b'\n' {
            return Some(marks_end);
        }
        let body = next_line(self.bytes, at);
        let info = &self.text[marks_end..body];
        if mark == b'`' && info.contains('`') {
            return Some(marks_end);
        }
        let closer = self.closing_fence(body, &self.text[at..marks_end], at - line);
        let text = languages::named("txt");
        self.inline(text, marks_end..body);
        match fence_language(info) {
            Some(language) => self.embed(language, body..closer),
            None => self.inline(text, body..closer),
        };
        let end = skip_while(self.bytes, closer, |byte| byte == mark);
        Some(if end > closer { self.push(TokenKind::Operator, closer, end) } else { end })
    }

    /// Where the marks that close a fence begin. Marks indented much deeper than the opener are content.
    fn closing_fence(&self, mut line: usize, marks: &str, indent: usize) -> usize {
        while line < self.bytes.len() {
            let start = skip_blanks(self.bytes, line);
            let end = skip_while(self.bytes, start, |byte| byte == marks.as_bytes()[0]);
            if end - start >= marks.len() && start - line < indent + 4 && ends_line(self.bytes, end) {
                return start;
            }
            line = next_line(self.bytes, line);
        }
        line
    }

    pub(super) fn front_matter(&mut self, language: &str) -> Option<usize> {
        let is_rule = |at: usize| has(self.bytes, at, "---") && ends_line(self.bytes, at + 3);
        let opener = skip_space(self.bytes, self.start);
        if !is_rule(opener) {
            return None;
        }
        let body = next_line(self.bytes, opener);
        let lines = std::iter::successors(Some(body), |&line| Some(next_line(self.bytes, line)));
        let closer = lines.take_while(|&line| line < self.bytes.len()).find(|&line| is_rule(line))?;
        let language = languages::named(language);
        self.push(TokenKind::Operator, opener, opener + 3);
        self.embed(language, body..closer);
        Some(self.push(TokenKind::Operator, closer, closer + 3))
    }
}

/// The language in an info string such as `js`, `rust,ignore`, `ts title="a.ts"` or `{.python}`.
fn fence_language(info: &str) -> Option<&'static Language> {
    let info = info.trim_start_matches([' ', '\t', '{', '.']);
    let label = info.split(|c: char| !(c.is_ascii_alphanumeric() || "+#-_".contains(c))).next()?;
    languages::by_alias(label)
}
