//! A language's syntax compiled for dispatch on one byte. Built on first use and kept.

use std::cmp::Reverse;
use std::sync::{LazyLock, OnceLock};

use super::TokenKind;
use super::bytes::is_word;
use crate::languages::syntax::{Rule, Syntax};
use crate::languages::{self, Language};

/// What a token that begins with a given byte is, unless a rule applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ByteClass {
    Space,
    Name,
    Digit,
    Operator,
    Dot,

    NonAscii,
}

/// An operator's bytes as a little-endian word, with the mask that selects them.
#[derive(Clone, Copy)]
struct Operator {
    bytes: u32,
    mask: u32,
}

pub(super) struct Table {
    pub class: [ByteClass; 256],
    /// By first byte: the kind of a word or mark that is a token by itself.
    kind: [TokenKind; 256],
    /// A word or mark may be more than that if the bits of its first byte meet those of the byte after it.
    doubts_of_first: [u64; 256],
    doubts_of_next: [u64; 256],
    /// Bytes besides ASCII letters, digits and `_` that may continue a name.
    pub extends_name: [bool; 256],

    /// By first byte, longest first.
    operators: [Vec<Operator>; 256],
    /// By first byte, longest opener first.
    pub rules: [Vec<&'static Rule>; 256],
}

impl Table {
    pub fn of(language: &Language) -> &'static Table {
        static TABLES: LazyLock<Vec<OnceLock<Box<Table>>>> =
            LazyLock::new(|| languages::all().iter().map(|_| OnceLock::new()).collect());
        TABLES[language.index].get_or_init(|| Box::new(Table::build(&language.syntax)))
    }

    fn build(syntax: &Syntax) -> Table {
        let mut operators = [const { Vec::new() }; 256];

        for text in syntax.operators.split_whitespace().map(str::as_bytes) {
            let mask = u32::MAX >> (32 - 8 * text.len());
            operators[usize::from(text[0])].push(Operator { bytes: first_word(text), mask });
        }
        operators.iter_mut().for_each(|list| list.sort_by_key(|operator| Reverse(operator.mask)));

        let rules: [Vec<&Rule>; 256] = by_byte(|byte| {
            let mut rules: Vec<_> = syntax.rules.iter().filter(|rule| may_open(rule, byte)).collect();
            rules.sort_by_key(|rule| Reverse(rule.open.len()));
            rules
        });
        let class = by_byte(|byte| match byte {
            ..=b' ' => ByteClass::Space,
            0x80.. => ByteClass::NonAscii,
            b'0'..=b'9' => ByteClass::Digit,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => ByteClass::Name,
            _ if syntax.name_start.as_bytes().contains(&byte) => ByteClass::Name,
            b'.' if !syntax.prose => ByteClass::Dot,
            _ => ByteClass::Operator,
        });
        let kind = class.map(|class| match class {
            ByteClass::Name if syntax.prose => TokenKind::Text,
            ByteClass::Name => TokenKind::Name,
            ByteClass::Digit => TokenKind::Number,
            _ => TokenKind::Operator,
        });
        Table {
            class,
            kind,
            doubts_of_first: by_byte(|byte| {
                doubts_of_first(byte, class[usize::from(byte)], &rules[usize::from(byte)])
            }),
            doubts_of_next: doubts_of_next(syntax),
            extends_name: by_byte(|byte| !byte.is_ascii() || syntax.name_rest.as_bytes().contains(&byte)),
            operators,
            rules,
        }
    }

    /// The kind of the word or mark that begins with `first`, if `next` after it cannot make it more.
    #[inline(always)]
    pub fn simple_kind(&self, first: u8, next: u8) -> Option<TokenKind> {
        let doubts = self.doubts_of_first[usize::from(first)] & self.doubts_of_next[usize::from(next)];
        (doubts == 0).then(|| self.kind[usize::from(first)])
    }

    /// The length of the longest operator that the non-empty `rest` begins with, or one.
    #[inline(always)]
    pub fn operator_length(&self, rest: &[u8]) -> usize {
        let word = first_word(rest);
        self.operators[usize::from(rest[0])]
            .iter()
            .find(|operator| word & operator.mask == operator.bytes)
            .map_or(1, |operator| operator.mask.trailing_ones() as usize / 8)
    }
}

const ALWAYS: u64 = 1 << 63;
const NAME_GOES_ON: u64 = 1 << 62;
const NUMBER_GOES_ON: u64 = 1 << 61;

/// Each of ASCII's 32 marks has a bit, which says that an operator or an opener goes on from it.
fn goes_on_from(mark: u8) -> u64 {
    1 << (0..mark).filter(u8::is_ascii_punctuation).count()
}

fn doubts_of_first(byte: u8, class: ByteClass, rules: &[&Rule]) -> u64 {
    match class {
        ByteClass::Operator | ByteClass::Dot if rules.iter().all(|rule| rule.open.len() > 1) => {
            goes_on_from(byte)
        }
        ByteClass::Name if rules.is_empty() && is_word(byte) => NAME_GOES_ON,
        ByteClass::Digit if rules.is_empty() => NUMBER_GOES_ON,
        _ => ALWAYS,
    }
}

fn doubts_of_next(syntax: &Syntax) -> [u64; 256] {
    let mut doubts = by_byte(|byte| {
        let when = |applies: bool, doubt: u64| if applies { doubt } else { 0 };
        ALWAYS
            | when(is_word(byte) || syntax.name_rest.as_bytes().contains(&byte), NAME_GOES_ON)
            | when(is_word(byte) || b".+-'".contains(&byte), NUMBER_GOES_ON)
            | when(byte.is_ascii_digit(), goes_on_from(b'.'))
            | when(syntax.prose && !is_word(byte) && byte > b' ', goes_on_from(byte))
    });
    for text in syntax.operators.split_whitespace().chain(syntax.rules.iter().map(|rule| rule.open)) {
        if let [first, second, ..] = *text.as_bytes() {
            for second in [second.to_ascii_lowercase(), second.to_ascii_uppercase()] {
                doubts[usize::from(second)] |= goes_on_from(first);
            }
        }
    }
    doubts
}

fn may_open(rule: &Rule, byte: u8) -> bool {
    let first = rule.open.as_bytes()[0];
    first == byte || (rule.ignore_case && first.eq_ignore_ascii_case(&byte))
}

fn by_byte<T>(entry: impl Fn(u8) -> T) -> [T; 256] {
    std::array::from_fn(|byte| entry(byte as u8))
}

/// The first four bytes, padded with zeros.
#[inline(always)]
fn first_word(bytes: &[u8]) -> u32 {
    match bytes.first_chunk() {
        Some(word) => u32::from_le_bytes(*word),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)),
    }
}
