//! How alike two shapes are, and whether the likeness shows a copy or only a common idiom.

use super::lcs::Lcs;
use crate::syntax::Label;

/// What a statement is worth when both functions have it but in different places.
const MOVED_WEIGHT: f64 = 0.95;
/// Shorter statements, such as `x = y`, turn up anywhere by chance.
const MIN_MOVED_LABELS: usize = 5;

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
    if !lengths_allow(a.labels.len(), b.labels.len(), ratio) || !names_agree(a, b, ratio) {
        return None;
    }
    let (a, b) = (a.labels, b.labels);
    if a == b {
        return Some(1.0);
    }
    lcs.set_pattern(a);
    let in_order = lcs.common_length(b) as f64;
    let score = dice(in_order.max(common_with_moves(lcs, a, b)), a.len(), b.len());
    (score >= ratio).then_some(score)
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
/// other. The less logic a function has of its own, the more of its member, called and type names it must
/// share with its copy.
fn names_agree(a: Compared<'_>, b: Compared<'_>, ratio: f64) -> bool {
    let (names_a, names_b) = (distinct_names(a.labels), distinct_names(b.labels));
    let shared = names_a.iter().filter(|name| names_b.binary_search(name).is_ok()).count();
    let agreement = if names_a.is_empty() && names_b.is_empty() {
        1.0
    } else {
        dice(shared as f64, names_a.len(), names_b.len())
    };
    let logic = logic(a.labels).min(logic(b.labels));
    let is_protocol = |function: Compared<'_>| PROTOCOL_METHODS.contains(&function.name);
    if is_protocol(a) && is_protocol(b) {
        return agreement >= 0.8;
    }
    match logic {
        0 if !makes_call(a.labels) && !makes_call(b.labels) => agreement >= 0.8 && shared >= 6,
        0 => agreement >= ratio - 0.2,
        1..=3 => agreement >= ratio - 0.3,
        _ => agreement >= ratio - 0.5,
    }
}

fn distinct_names(labels: &[Label]) -> Vec<Label> {
    let mut names: Vec<_> = labels.iter().copied().filter(|label| label.is_name()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn logic(labels: &[Label]) -> usize {
    labels.iter().filter(|label| label.is_logic()).count()
}

fn makes_call(labels: &[Label]) -> bool {
    labels.windows(2).any(|pair| pair[0].is_name() && pair[1] == Label::PARENTHESIS)
}
