//! How much of some code is logic. Branches, operations, local variables and method calls are; signatures,
//! fields, data and functions that only delegate are not.

use std::sync::LazyLock;

use crate::clone::Fragment;
use crate::source::{Class, Symbol, Word};

const BRANCH: u32 = 6;
const OPERATION: u32 = 2;
const METHOD_CALL: u32 = 1;
/// So much of each function is a guard or a delegation, which sharing it would not save.
const OVERHEAD: u32 = 6;
/// Code with this many points for each token counts in full.
const FULL: f32 = 0.2;
const LEAST_WEIGHT: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    None,
    Branch,
    Operation,
    Parenthesis,
    Member,
    Definition,
    Nil,
}

/// `*` is missing, since it more often makes a pointer than a product.
const WORDS: [(Sign, &str); 6] = [
    (
        Sign::Branch,
        "if elif elsif elseif else unless for foreach while until loop switch match when guard try catch \
         except rescue finally cond",
    ),
    (
        Sign::Operation,
        "return throw raise yield await const let var val := += -= ||= == != === !== <= >= && || and or not \
         ! + - ??",
    ),
    (Sign::Parenthesis, "("),
    (Sign::Member, ". -> ?. &."),
    (Sign::Definition, "def fn fun func function override private protected public"),
    (Sign::Nil, "nil"),
];

/// Each word in a slot of its own, given by its low bits: every duplicated token is looked up.
static SIGNS: LazyLock<Vec<(Symbol, Sign)>> = LazyLock::new(|| {
    let fill = |size: usize| {
        let mut slots = vec![(Symbol::any(Class::Name), Sign::None); size];
        for (sign, words) in WORDS {
            for symbol in words.split_whitespace().map(|word| Symbol::of(Class::Fixed, word)) {
                let slot = &mut slots[symbol.bits() as usize % size];
                (slot.1 == Sign::None).then(|| *slot = (symbol, sign))?;
            }
        }
        Some(slots)
    };
    (8..20).find_map(|bits| fill(1 << bits)).expect("the words have different hashes")
});

/// Go passes an error on with these tokens, where other languages write nothing.
static ERROR_CHECK: LazyLock<[Symbol; 3]> = LazyLock::new(|| {
    [Symbol::of(Class::Name, "err"), Symbol::of(Class::Fixed, "!="), Symbol::of(Class::Fixed, "nil")]
});

/// From near 0 for declarations to 1 for dense logic.
pub fn weight(symbols: &[Symbol]) -> f32 {
    let slots = SIGNS.as_slice();
    let (mut earlier_functions, mut points) = (0, 0u32);
    let mut after_member = [false; 2];
    for (at, &symbol) in symbols.iter().enumerate() {
        let (word, sign) = slots[symbol.bits() as usize & (slots.len() - 1)];
        let is = |wanted: Sign| (word == symbol) & (sign == wanted);
        points += BRANCH * u32::from(is(Sign::Branch))
            + OPERATION * u32::from(is(Sign::Operation))
            + METHOD_CALL * u32::from(is(Sign::Parenthesis) & after_member[0]);
        after_member = [after_member[1], is(Sign::Member)];
        if is(Sign::Definition) {
            earlier_functions += std::mem::take(&mut points).saturating_sub(OVERHEAD);
        } else if is(Sign::Nil) && symbols[..=at].ends_with(&*ERROR_CHECK) {
            points = points.saturating_sub(BRANCH + 2 * OPERATION);
        }
    }
    let logic = earlier_functions + points.saturating_sub(OVERHEAD);
    (logic as f32 / symbols.len() as f32 / FULL).clamp(LEAST_WEIGHT, 1.0)
}

/// Whether the function around the middle of a copy is declared `async`.
pub fn is_async(symbols: &[Symbol], copy: Fragment) -> bool {
    const LOOK_BACK: usize = 200;
    static OPENING: LazyLock<[Word; 4]> = LazyLock::new(|| ["async", "def", "fn", "function"].map(Word::new));
    let [modifier, keywords @ ..] = &*OPENING;
    let mut before = symbols[..copy.start.midpoint(copy.end) as usize].windows(2).rev().take(LOOK_BACK);
    before.find(|pair| keywords.contains(&pair[1].into())).is_some_and(|pair| *modifier == pair[0].into())
}
