//! A language's syntax compiled for dispatch on one byte. Built on first use and kept.

use std::cmp::Reverse;
use std::sync::{LazyLock, OnceLock};

use crate::languages::syntax::{Rule, Syntax};
use crate::languages::{self, Language};

/// What a token that begins with a given byte may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Space,
    Name,
    Digit,
    /// Always a token by itself.
    Mark,
    /// May begin a longer operator.
    Operator,
    Dot,
    /// May open a rule. If none applies, `Table::plain` decides.
    Rule,
    NonAscii,
}

/// An operator's bytes as a little-endian word, with the mask that selects them.
#[derive(Clone, Copy)]
struct Operator {
    bytes: u32,
    mask: u32,
}

pub(super) struct Table {
    pub class: [Class; 256],
    pub plain: [Class; 256],
    /// Bytes besides ASCII letters, digits and `_` that may continue a name.
    pub extends_name: [bool; 256],
    second_of_operator: [bool; 256],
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
        let mut second_of_operator = [false; 256];
        for text in syntax.operators.split_whitespace().map(str::as_bytes) {
            let mask = u32::MAX >> (32 - 8 * text.len());
            operators[usize::from(text[0])].push(Operator { bytes: first_word(text), mask });
            second_of_operator[usize::from(text[1])] = true;
        }
        operators.iter_mut().for_each(|list| list.sort_by_key(|operator| Reverse(operator.mask)));

        let rules: [Vec<&Rule>; 256] = by_byte(|byte| {
            let mut rules: Vec<_> = syntax.rules.iter().filter(|rule| may_open(rule, byte)).collect();
            rules.sort_by_key(|rule| Reverse(rule.open.len()));
            rules
        });
        let plain = by_byte(|byte| match byte {
            ..=b' ' => Class::Space,
            0x80.. => Class::NonAscii,
            b'0'..=b'9' => Class::Digit,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Name,
            _ if syntax.name_start.as_bytes().contains(&byte) => Class::Name,
            b'.' if !syntax.prose => Class::Dot,
            _ if syntax.prose || !operators[usize::from(byte)].is_empty() => Class::Operator,
            _ => Class::Mark,
        });
        Table {
            class: std::array::from_fn(|byte| if rules[byte].is_empty() { plain[byte] } else { Class::Rule }),
            plain,
            extends_name: by_byte(|byte| !byte.is_ascii() || syntax.name_rest.as_bytes().contains(&byte)),
            second_of_operator,
            operators,
            rules,
        }
    }

    /// The length of the longest operator that the non-empty `rest` begins with, or one.
    #[inline(always)]
    pub fn operator_length(&self, rest: &[u8]) -> usize {
        if !rest.get(1).is_some_and(|&second| self.second_of_operator[usize::from(second)]) {
            return 1;
        }
        let word = first_word(rest);
        self.operators[usize::from(rest[0])]
            .iter()
            .find(|operator| word & operator.mask == operator.bytes)
            .map_or(1, |operator| operator.mask.trailing_ones() as usize / 8)
    }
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
