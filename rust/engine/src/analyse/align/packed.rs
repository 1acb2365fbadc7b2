//! The tokens and statements of some stretches of a file in about three bytes a token, so that thousands of
//! families can be lined up after one reading of each file.

use std::ops::Range;

use super::Passage;
use crate::languages::Language;
use crate::lex::{Lexed, Token, TokenKind};
use crate::model::statements::Statement;

const KINDS: [TokenKind; 6] = [
    TokenKind::Name,
    TokenKind::Number,
    TokenKind::String,
    TokenKind::Operator,
    TokenKind::Text,
    TokenKind::Comment,
];
const STARTS_STATEMENT: u64 = 8;

#[derive(Debug, Default)]
pub struct Packed {
    /// For each token: the gap before it with its kind, its length, and the head of a statement that it starts.
    /// What stretches share is stored once.
    numbers: Vec<u8>,
    stretches: Vec<Stretch>,
}

#[derive(Debug)]
struct Stretch {
    /// Where it starts in the file.
    start: u32,
    /// Where its first token starts in the file, and in `numbers`.
    token_start: u32,
    position: u32,
    tokens: u32,
    /// Of the statement that is under way at its first token.
    head: u32,
}

impl Packed {
    /// `stretches` are ranges of bytes, sorted by their start.
    pub fn new(
        lexed: &Lexed,
        statements: &[Statement],
        stretches: impl Iterator<Item = Range<usize>>,
    ) -> Self {
        let tokens = &lexed.tokens;
        let mut packed = Self::default();
        // For each token up to the last one that is stored, where it is in `numbers`.
        let mut positions: Vec<u32> = Vec::with_capacity(tokens.len());
        for bytes in stretches {
            let own = lexed.touching(bytes.clone());
            positions.resize(positions.len().max(own.start), 0);
            let new = positions.len()..own.end;
            let mut coming =
                &statements[statements.partition_point(|found| found.tokens.start < new.start)..];
            let mut end = new.start.checked_sub(1).map_or(0, |previous| tokens[previous].end);
            for at in new {
                let Token { start, kind, .. } = tokens[at];
                let started = coming.first().filter(|next| next.tokens.start == at);
                positions.push(packed.numbers.len() as u32);
                packed.push(
                    u64::from(start - end) << 4 | started.map_or(0, |_| STARTS_STATEMENT) | kind as u64,
                );
                end = tokens[at].end;
                packed.push((end - start).into());
                if let Some(statement) = started {
                    packed.push(head_of(statement).into());
                    coming = &coming[1..];
                }
            }
            packed.stretches.push(Stretch {
                start: bytes.start as u32,
                token_start: tokens.get(own.start).map_or(0, |first| first.start),
                position: positions.get(own.start).copied().unwrap_or(0),
                tokens: own.len() as u32,
                head: Statement::touching(statements, own).first().map_or(0, head_of),
            });
        }
        packed.numbers.shrink_to_fit();
        packed
    }

    /// The same as [`Passage::cut`] of the `nth` stretch. `text` is all of that stretch, or its start.
    pub fn unpack<'a>(&self, nth: usize, text: &'a str, language: &Language) -> Passage<'a> {
        let stretch = &self.stretches[nth];
        let bytes = stretch.start as usize..stretch.start as usize + text.len();
        let mut numbers = self.numbers[stretch.position as usize..].iter();
        let mut builder = Passage::builder(stretch.tokens as usize);
        builder.start_statement(&statement_of(stretch.head));
        let mut end = None;
        for _ in 0..stretch.tokens {
            let first = take(&mut numbers);
            let start = end.map_or(stretch.token_start, |end: u32| end + (first >> 4) as u32);
            if start as usize >= bytes.end {
                break;
            }
            let token =
                Token { start, end: start + take(&mut numbers) as u32, kind: KINDS[first as usize & 7] };
            if first & STARTS_STATEMENT != 0 {
                builder.start_statement(&statement_of(take(&mut numbers) as u32));
            }
            builder.push(token.within(&bytes));
            end = Some(token.end);
        }
        builder.finish(text.into(), language)
    }

    /// Seven bits a byte, lowest first, with the eighth set if more follow.
    fn push(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.numbers.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.numbers.push(number as u8);
    }
}

fn take(numbers: &mut std::slice::Iter<u8>) -> u64 {
    let (mut number, mut shift) = (0, 0);
    for &byte in numbers {
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}

/// All of a statement but its tokens.
fn head_of(statement: &Statement) -> u32 {
    u32::from(statement.depth) << 2 | u32::from(statement.opens) << 1 | u32::from(statement.closes)
}

fn statement_of(head: u32) -> Statement {
    Statement { tokens: 0..0, depth: (head >> 2) as u16, opens: head & 2 != 0, closes: head & 1 != 0 }
}
