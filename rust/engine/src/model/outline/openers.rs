//! A quick test that most tokens fail, so that the recognisers see few of them.

use crate::languages::{DefinitionStyle, Definitions};
use crate::model::code::Code;

/// What the first two tokens of a named definition can start with.
pub(super) struct Openers {
    /// By first byte, a bit for the length of each keyword.
    keyword_lengths: [u32; 256],
    /// By first byte, whether such a token makes the name before it worth a look.
    follows_name: [bool; 256],
}

impl Openers {
    pub fn new(rules: &Definitions) -> Self {
        let (words, followers): (&[&str], &[u8]) = match rules.style {
            DefinitionStyle::Script => (super::script::KEYWORDS, b"(<?=:"),
            DefinitionStyle::Typed => (&["operator"], b"(<){=as"),
            DefinitionStyle::Braces | DefinitionStyle::Layout | DefinitionStyle::Indented => (&[], b""),
            // Any name may be qualified, or run on over several tokens.
            DefinitionStyle::Shell | DefinitionStyle::Lisp => {
                return Self { keyword_lengths: [u32::MAX; 256], follows_name: [true; 256] };
            }
        };
        let mut openers = Self { keyword_lengths: [0; 256], follows_name: [false; 256] };
        let keywords = [words, rules.functions, rules.self_named, rules.types, rules.modules, rules.lambdas];
        for keyword in keywords.into_iter().flatten() {
            openers.keyword_lengths[usize::from(keyword.as_bytes()[0])] |= length_bit(keyword.len());
        }
        followers.iter().for_each(|&byte| openers.follows_name[usize::from(byte)] = true);
        openers
    }

    #[inline]
    pub fn may_start(&self, code: &Code, at: usize) -> bool {
        let (first, length) = code.initial(at);
        code.is_name(at)
            && (self.keyword_lengths[usize::from(first)] & length_bit(length) != 0
                || self.follows_name[usize::from(code.initial(at + 1).0)])
    }
}

fn length_bit(length: usize) -> u32 {
    1 << (length % 32)
}
