//! Collects the tokens of a host and of the languages inside it, and cuts them into regions.

use super::{Lexed, Region, Token};
use crate::languages::Language;

pub(super) struct Output {
    pub tokens: Vec<Token>,
    regions: Vec<Region>,
    /// The region that is growing. Its end is not yet set.
    open: Region,
    /// How many lexers are at work, one inside the other.
    pub depth: usize,
    /// See [`super::lex_with_nested_holes`].
    pub nested_holes: bool,
}

impl Output {
    /// Replaces what `out` holds with what `lex` adds, in the same buffers.
    pub fn fill(out: &mut Lexed, language: &'static Language, lex: impl FnOnce(&mut Self)) {
        let Lexed { mut tokens, mut regions } = std::mem::take(out);
        tokens.clear();
        regions.clear();
        let open = Region { language, tokens: 0..0, embedded: false };
        let mut output = Self { tokens, regions, open, depth: 0, nested_holes: false };
        lex(&mut output);
        output.begin_region(language, false);
        *out = Lexed { tokens: output.tokens, regions: output.regions };
    }

    /// Gives the tokens that `lex` adds a region of their own.
    pub fn embed(&mut self, language: &'static Language, lex: impl FnOnce(&mut Self)) {
        let (host, embedded) = (self.open.language, self.open.embedded);
        self.begin_region(language, true);
        lex(self);
        self.begin_region(host, embedded);
    }

    fn begin_region(&mut self, language: &'static Language, embedded: bool) {
        let end = self.tokens.len();
        let mut closed = std::mem::replace(&mut self.open, Region { language, tokens: end..end, embedded });
        closed.tokens.end = end;
        if !closed.tokens.is_empty() {
            self.regions.push(closed);
        }
    }
}
