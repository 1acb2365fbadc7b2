//! How much of some code is logic. Branches, operations, local variables and method calls are; signatures,
//! fields, data and functions that only delegate are not.

use crate::clone::Fragment;
use crate::languages::WordRole::{self, *};
use crate::model::{Class, Symbol, Vocabulary, Word};
use crate::source::Source;

const BRANCH: u32 = 6;
const OPERATION: u32 = 2;
const METHOD_CALL: u32 = 1;
/// So much of each function is a guard or a delegation, which sharing it would not save.
const OVERHEAD: u32 = 6;
/// Code with this many points for each token counts in full.
const FULL: f32 = 0.2;
const LEAST_WEIGHT: f32 = 0.05;

fn points_for(role: WordRole) -> u32 {
    match role {
        Decision | Control | Companion => BRANCH,
        Jump | Binding | Sum | Comparison | Connective | Negation => OPERATION,
        Case | Arithmetic | Accessor | PathSeparator | Definer | Modifier | Other => 0,
    }
}

/// From near 0 for declarations to 1 for dense logic.
pub fn weight(source: &Source, code: Fragment) -> f32 {
    let (symbols, language) = (&source.symbols[code.tokens()], source.stream_at(code.start).format.language);
    let (words, parenthesis) = (Vocabulary::of(language), Symbol::of(Class::Fixed, "("));
    let error_check = Word::all(language.error_check);
    let (mut earlier_functions, mut points) = (0, 0u32);
    let mut after_accessor = [false; 2];
    for (at, &symbol) in symbols.iter().enumerate() {
        let role = words.role(symbol);
        points += points_for(role) + METHOD_CALL * u32::from((symbol == parenthesis) & after_accessor[0]);
        after_accessor = [after_accessor[1], role == Accessor];
        if matches!(role, Definer | Modifier) {
            earlier_functions += std::mem::take(&mut points).saturating_sub(OVERHEAD);
        } else if error_check.last() == Some(&symbol.into())
            && Word::spell(&error_check, &symbols[(at + 1).saturating_sub(error_check.len())..=at])
        {
            points = points.saturating_sub(BRANCH + 2 * OPERATION);
        }
    }
    let logic = earlier_functions + points.saturating_sub(OVERHEAD);
    (logic as f32 / symbols.len() as f32 / FULL).clamp(LEAST_WEIGHT, 1.0)
}

/// Whether the function around the middle of a copy is declared `async`.
pub fn is_async(source: &Source, copy: Fragment) -> bool {
    const LOOK_BACK: usize = 200;
    let words = Vocabulary::of(source.stream_at(copy.start).format.language);
    let mut before =
        source.symbols[..copy.start.midpoint(copy.end) as usize].windows(2).rev().take(LOOK_BACK);
    before
        .find(|pair| words.role(pair[1]) == Definer)
        .is_some_and(|pair| Word::new("async") == pair[0].into())
}
