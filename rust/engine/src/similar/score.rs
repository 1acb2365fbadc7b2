//! How alike two shapes are, and whether the likeness shows a copy or only a common idiom.

use super::lcs::Lcs;
use crate::syntax::Label;

/// What a statement is worth when both functions have it but in different places.
const MOVED_WEIGHT: f64 = 0.95;
/// Shorter statements, such as `x = y`, turn up anywhere by chance.
const MIN_MOVED_LABELS: usize = 5;

/// A stricter ratio than this asks for a higher score, but not for more agreement in names.
const USUAL_RATIO: f64 = 0.8;
/// In labels. This and the next two are tuned on `benches.accuracy` and on pairs from real projects.
const REPLACED_NAME_COST: f64 = 2.0;
const FREE_LOSS: f64 = 0.03;
const MIN_BOILERPLATE_NAMES: usize = 4;

/// Methods whose form the language dictates.
#[rustfmt::skip]
const PROTOCOL_METHODS: &[&str] = &[
    "equals", "Equals", "Equal", "eq", "__eq__", "__ne__", "==", "eql?", "operator==", "isEqual", "hashCode",
    "GetHashCode", "__hash__", "hash", "toString", "ToString", "__repr__",
];

/// Whether sequences of these lengths can reach `ratio` at all.
pub fn lengths_allow(a: usize, b: usize, ratio: f64) -> bool {
    dice(a.min(b) as f64, a, b) >= ratio
}

pub fn dice(common: f64, a: usize, b: usize) -> f64 {
    2.0 * common / (a + b).max(1) as f64
}

/// A function's name and labels.
#[derive(Clone, Copy)]
pub struct Compared<'a> {
    pub name: &'a str,
    pub labels: &'a [Label],
}

/// The similarity of two functions, if it reaches `ratio` and their names bear it out. Only equal shapes
/// score 1.
pub fn similarity(lcs: &mut Lcs, a: Compared<'_>, b: Compared<'_>, ratio: f64) -> Option<f64> {
    if !lengths_allow(a.labels.len(), b.labels.len(), ratio) {
        return None;
    }
    let are_protocol = [a, b].iter().all(|function| PROTOCOL_METHODS.contains(&function.name));
    let (a, b) = (a.without_name(b.name), b.without_name(a.name));
    let score = if a == b {
        1.0
    } else {
        lcs.set_pattern(&a);
        let in_order = lcs.common_length(&b) as f64;
        dice(in_order.max(common_with_moves(lcs, &a, &b)), a.len(), b.len())
    };
    (score >= ratio && is_more_than_idiom(&a, &b, are_protocol, score - ratio.min(USUAL_RATIO)))
        .then_some(score)
}

impl Compared<'_> {
    /// A function's own name is blank in it, also where it means something else, as in `super.close()`.
    /// So it must be blank in the other function too.
    fn without_name(self, name: &str) -> Vec<Label> {
        let name = Label::of_name(name);
        self.labels.iter().map(|&label| if label == name { Label::VARIABLE } else { label }).collect()
    }
}

/// Pairs equal statements wherever they stand, and then aligns what is left.
fn common_with_moves(lcs: &mut Lcs, a: &[Label], b: &[Label]) -> f64 {
    let (mut a, mut b) = (statements(a), statements(b));
    let (order_a, order_b) = (movable_in_sorted_order(&a), movable_in_sorted_order(&b));
    let (mut next_a, mut next_b, mut paired) = (0, 0, 0);
    while let (Some(&i), Some(&j)) = (order_a.get(next_a), order_b.get(next_b)) {
        let order = a[i].cmp(b[j]);
        if order.is_eq() {
            paired += a[i].len();
            (a[i], b[j]) = (&[], &[]);
        }
        next_a += usize::from(order.is_le());
        next_b += usize::from(order.is_ge());
    }
    lcs.set_pattern(&a.concat());
    MOVED_WEIGHT * paired as f64 + lcs.common_length(&b.concat()) as f64
}

fn statements(labels: &[Label]) -> Vec<&[Label]> {
    labels.split_inclusive(|label| label.is_boundary()).collect()
}

fn movable_in_sorted_order(statements: &[&[Label]]) -> Vec<usize> {
    let mut order: Vec<_> =
        (0..statements.len()).filter(|&i| statements[i].len() >= MIN_MOVED_LABELS).collect();
    order.sort_by_key(|&i| statements[i]);
    order
}

/// Punctuation and blanks are most of any function, so two can score well and have nothing to do with each
/// other. Each member, called or type name that one has in place of another's counts against them, and more
/// so if they have no logic of their own. `surplus` is the part of their score that they can afford to lose.
fn is_more_than_idiom(a: &[Label], b: &[Label], are_protocol: bool, surplus: f64) -> bool {
    let (names_a, names_b) = (distinct_names(a), distinct_names(b));
    let shared = names_a.iter().filter(|name| names_b.binary_search(name).is_ok()).count();
    let replaced = names_a.len().min(names_b.len()) - shared;
    let has_logic = a.iter().chain(b).any(|label| label.is_logic());
    let only_assigns = !has_logic && !makes_call(a) && !makes_call(b);
    if are_protocol || only_assigns {
        // Boilerplate is nothing but its list of fields.
        return shared >= MIN_BOILERPLATE_NAMES && replaced * MIN_BOILERPLATE_NAMES < shared;
    }
    let cost = if has_logic { REPLACED_NAME_COST } else { 2.0 * REPLACED_NAME_COST };
    dice(cost * replaced as f64, a.len(), b.len()) <= surplus + FREE_LOSS
}

fn distinct_names(labels: &[Label]) -> Vec<Label> {
    let mut names: Vec<_> = labels.iter().copied().filter(|label| label.is_name()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn makes_call(labels: &[Label]) -> bool {
    labels.windows(2).any(|pair| pair[0].is_name() && pair[1] == Label::PARENTHESIS)
}
