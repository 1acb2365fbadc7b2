//! Tells a copy from two functions that only share an idiom.
//!
//! Punctuation and blanks are most of any function, so two can score well and have nothing to do with each
//! other. The signs of that add up to a doubt, which a pair must cover with the part of its score that lies
//! above the ratio. A copy that only gained, lost or moved statements raises no doubt.

use super::score::dice;
use super::sketched::Compared;
use crate::detect::syntax::{Label, Shape};

/// A stricter ratio than this asks for a higher score, but not for less doubt.
const USUAL_RATIO: f64 = 0.8;

// The weights are set by judgement. Check a change with `benches.accuracy` and `benches.accuracy.pairs`.
/// In labels, for each member, called or type name that stands in place of another, when none is shared.
const REPLACED_NAME: f64 = 6.0;
/// In labels, for each such literal in functions without logic whose locals are the same. Those are scripts
/// against one API, such as tests, and are little but their data.
const REPLACED_LITERAL: f64 = 2.0;
/// For the part of the score that comes from statements which are alike but differ in form.
const SCATTERED_EDITS: f64 = 0.2;
/// A body of this many labels doubles the doubt: short functions resemble each other by chance.
const SHORT_BODY: f64 = 30.0;
/// How much of the doubt goes when all locals and literals are spelled alike.
const SAME_SPELLING: f64 = 0.4;
const FREE_DOUBT: f64 = 0.03;

/// Boilerplate is a copy only with this many fields in common, and this many for each one that differs.
const COMMON_FIELDS: usize = 4;
/// Protocol methods share the names of their idiom too, so they need more.
const COMMON_PROTOCOL_NAMES: usize = 6;
/// A body without logic is a table if this share of it is literals.
const TABLE_LITERALS: f64 = 0.3;

/// Methods whose form the language dictates.
#[rustfmt::skip]
const PROTOCOL_METHODS: &[&str] = &[
    "equals", "Equals", "Equal", "eq", "__eq__", "__ne__", "==", "eql?", "operator==", "isEqual", "hashCode",
    "GetHashCode", "__hash__", "hash", "toString", "ToString", "__repr__",
];

pub struct Likeness<'a> {
    pub functions: [Compared<'a>; 2],
    /// The member, called and type names of each, sorted and distinct.
    pub names: [Box<[Label]>; 2],
    pub score: f64,
    /// The share of the bodies that lies in statements which are equal but for their names.
    pub same_form: f64,
}

pub fn is_copy(likeness: &Likeness<'_>, ratio: f64) -> bool {
    let &Likeness { functions, names: [ref names_a, ref names_b], score, same_form } = likeness;
    let [a, b] = functions.map(|function| function.shape);
    let all_names = SetOverlap::of(names_a, names_b);
    let (locals, literals) = (SetOverlap::of(&a.locals, &b.locals), SetOverlap::of(&a.literals, &b.literals));
    // Where no `this` marks fields, they pass for locals.
    let has_same_fields = |margin| {
        all_names.is_mostly_shared(margin)
            || (all_names.replaced == 0 && locals.is_mostly_shared(COMMON_FIELDS))
    };
    let are_protocol = functions.iter().all(|side| PROTOCOL_METHODS.contains(&&*side.function.name));
    if (are_protocol && !has_same_fields(COMMON_PROTOCOL_NAMES))
        || (only_assigns(a) && only_assigns(b) && !has_same_fields(COMMON_FIELDS))
        || (is_table(a) && is_table(b) && !literals.is_mostly_shared(COMMON_FIELDS))
    {
        return false;
    }

    let unechoed = |shape: &Shape, names: &[Label], others: &[Label]| {
        names.iter().filter(|&&name| others.binary_search(&name).is_err() && !shape.has_local(name)).count()
    };
    let replaced = unechoed(a, names_a, names_b).min(unechoed(b, names_b, names_a));
    let mut cost = REPLACED_NAME * replaced as f64 * (1.0 - SetOverlap { replaced, ..all_names }.share());
    if score < 1.0 && !(a.has_logic() && b.has_logic()) {
        cost += REPLACED_LITERAL * literals.replaced as f64 * locals.share().powi(2);
    }
    let spelling =
        SetOverlap { shared: locals.shared + literals.shared, replaced: locals.replaced + literals.replaced };
    let doubt = (dice(cost, a.labels.len(), b.labels.len()) + SCATTERED_EDITS * (score - same_form).max(0.0))
        * (1.0 + SHORT_BODY / a.body().len().min(b.body().len()).max(1) as f64)
        * (1.0 - SAME_SPELLING * spelling.share());
    doubt <= score - ratio.min(USUAL_RATIO) + FREE_DOUBT
}

fn count(shape: &Shape, wanted: Label) -> usize {
    shape.body().iter().filter(|&&label| label == wanted).count()
}

/// No logic, and mostly assignments. One call is allowed, for the parent's constructor.
fn only_assigns(shape: &Shape) -> bool {
    !shape.has_logic()
        && count(shape, Label::PARENTHESIS) <= 1
        && 2 * count(shape, Label::ASSIGNMENT) > count(shape, Label::STATEMENT_END)
}

fn is_table(shape: &Shape) -> bool {
    !shape.has_logic() && count(shape, Label::LITERAL) as f64 >= TABLE_LITERALS * shape.body().len() as f64
}

/// How two sets compare.
#[derive(Clone, Copy)]
struct SetOverlap {
    shared: usize,
    /// The members of the smaller set that the larger lacks.
    replaced: usize,
}

impl SetOverlap {
    /// `b` is sorted.
    fn of(a: &[Label], b: &[Label]) -> Self {
        let shared = a.iter().filter(|label| b.binary_search(label).is_ok()).count();
        Self { shared, replaced: a.len().min(b.len()) - shared }
    }

    fn share(self) -> f64 {
        self.shared as f64 / (self.shared + self.replaced).max(1) as f64
    }

    /// Whether enough members are shared, and `margin` of them for each replaced one.
    fn is_mostly_shared(self, margin: usize) -> bool {
        self.shared >= COMMON_FIELDS.max(margin * self.replaced)
    }
}
