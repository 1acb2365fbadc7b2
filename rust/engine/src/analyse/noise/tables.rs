//! Tells a table of literals from code that has some.

use std::sync::LazyLock;

use crate::clone::Fragment;
use crate::languages::Purpose;
use crate::model::{Class, Symbol, Vocabulary};
use crate::source::Source;

/// The share of a table's tokens that are in rows.
const MIN_SHARE: f32 = 0.7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowToken {
    Constant,
    Open,
    Close,
    Comma,
    /// What follows a key.
    Binding,
    Filler,
}

static ROW_TOKENS: LazyLock<Vocabulary<RowToken>> = LazyLock::new(|| {
    Vocabulary::new([
        (RowToken::Constant, "true false null nil None none True False NULL nullptr undefined"),
        (RowToken::Open, "( [ {"),
        (RowToken::Close, ") ] }"),
        (RowToken::Comma, ","),
        (RowToken::Binding, ": = =>"),
        (RowToken::Filler, "- . :: ; @ & new"),
    ])
});

/// Whether a fragment is mostly the rows of a collection, with too little else to be a clone.
pub fn is_table(source: &Source, fragment: Fragment) -> bool {
    let stream = source.stream_at(fragment.start);
    if stream.format.language.purpose != Purpose::Code {
        return false;
    }
    let is_literal = |symbol: &Symbol| u32::from(matches!(symbol.class(), Class::String | Class::Number));
    // Nearly all code stops here, before any word is looked up.
    if 16 * source.symbols[fragment.tokens()].iter().map(is_literal).sum::<u32>() < fragment.token_count() {
        return false;
    }
    let most_code = ((1.0 - MIN_SHARE) * fragment.token_count() as f32).min(stream.minimums.tokens as f32);
    let (mut code, mut literals) = (0, 0);
    for line in source.lines_in(fragment.start..fragment.end) {
        let symbols = &source.symbols[line.start as usize..line.end as usize];
        match literals_in_row(symbols, source.symbols.get(line.end as usize).copied()) {
            Some(count) => literals += count,
            None => code += symbols.len(),
        }
        if code as f32 >= most_code {
            return false;
        }
    }
    8 * literals >= fragment.token_count()
}

/// A row is an item of a collection, has no operator or keyword, and no more names than literals, keys aside.
fn literals_in_row(line: &[Symbol], next: Option<Symbol>) -> Option<u32> {
    let (mut literals, mut names, mut last) = (0, 0, None);
    for (at, &symbol) in line.iter().enumerate() {
        last = None;
        if matches!(symbol.class(), Class::String | Class::Number) {
            literals += 1;
            continue;
        }
        last = ROW_TOKENS.get(symbol);
        let is_key = || line.get(at + 1).is_some_and(|&next| ROW_TOKENS.get(next) == Some(RowToken::Binding));
        match last {
            Some(RowToken::Constant) => literals += 1,
            Some(_) => {}
            None if is_key() => {}
            None if symbol.class() == Class::Name => names += 1,
            None => return None,
        }
    }
    let next = next.and_then(|next| ROW_TOKENS.get(next));
    let is_item = matches!(last, Some(RowToken::Comma | RowToken::Open))
        || (last != Some(RowToken::Filler) && matches!(next, Some(RowToken::Close | RowToken::Comma)))
        || literals + names == 0;
    (is_item && names <= literals).then_some(literals)
}
