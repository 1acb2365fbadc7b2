//! Pairs the statements of two copies: the equal ones first, then the edited ones between them.

use super::Passage;
use super::common::{BASE, Partners, Stretch, mix};
use crate::model::{Class, Symbol};

/// Equal statements with fewer tokens in a row, such as `}` and `else {`, are often equal by chance.
const LEAST_ANCHOR_TOKENS: usize = 8;
/// A gap is searched for the best pairs if that takes at most this many comparisons a statement.
const MOST_COMPARISONS: usize = 32;
/// Statements that share less than this percentage of their words are not one statement, edited.
const LEAST_LIKENESS: u32 = 45;

/// A statement as pairing sees it.
#[derive(Debug, Clone, Copy)]
pub struct Digest<'a> {
    symbols: &'a [Symbol],
    text: u64,
    opens: bool,
    closes: bool,
    /// Counted from the first statement of its copy.
    nesting: i32,
    pub depth: i32,
}

impl<'a> Digest<'a> {
    pub fn of_each(passage: &'a Passage) -> Vec<Self> {
        let digests = passage.statements.iter().map(|statement| {
            let symbols = &passage.symbols[statement.tokens.clone()];
            Self {
                symbols,
                text: symbols.iter().fold(0, |hash, symbol| mix(hash, symbol.text_hash().into())),
                opens: statement.opens,
                closes: statement.closes,
                nesting: i32::from(statement.depth) - i32::from(passage.statements[0].depth),
                depth: statement.depth.into(),
            }
        });
        digests.collect()
    }

    pub fn shifted(self, levels: i32) -> Self {
        Self { depth: self.depth + levels, ..self }
    }

    /// As `text`, with all names alike and all literals of a kind alike.
    fn blanked(&self) -> u64 {
        self.symbols.iter().fold(0, |hash, symbol| mix(hash, symbol.blanked().bits().into()))
    }
}

/// What it takes to compare statements that are not equal, which few are.
struct Traits<'a> {
    digest: &'a Digest<'a>,
    blanked: u64,
    /// A bit for each of its words.
    words: [u64; 4],
}

impl<'a> Traits<'a> {
    fn new(digest: &'a Digest<'a>) -> Self {
        let mut words = [0; 4];
        for word in digest.symbols.iter().map(|symbol| symbol.text_hash()) {
            words[(word >> 6 & 3) as usize] |= 1 << (word & 63);
        }
        Self { digest, blanked: digest.blanked(), words }
    }

    /// What pairing the two is worth. At 0 they must not be paired.
    fn likeness(&self, other: &Self) -> u32 {
        let (ours, theirs) = (self.digest, other.digest);
        let count = |words: [u64; 4]| words.iter().map(|bits| bits.count_ones()).sum::<u32>();
        let shared = count(std::array::from_fn(|nth| self.words[nth] & other.words[nth]));
        let percentage = 200 * shared / (count(self.words) + count(other.words));
        let worth = if ours.text == theirs.text {
            // A lone bracket must not pull apart statements that say more.
            if ours.symbols.len() > 2 { 150 } else { 40 }
        } else if (ours.opens, ours.closes) != (theirs.opens, theirs.closes) {
            return 0;
        } else if self.blanked == other.blanked {
            40 + percentage
        } else if percentage >= LEAST_LIKENESS {
            percentage
        } else if ours.symbols[0] == theirs.symbols[0] && ours.symbols[0].class() == Class::Fixed {
            // Two `return`s, for example.
            30
        } else {
            return 0;
        };
        worth + 5 * u32::from(ours.nesting == theirs.nesting)
    }
}

pub fn pair(left: &[Digest], right: &[Digest], indentation_counts: bool) -> Vec<Partners> {
    let all = Stretch { left: 0..left.len(), right: 0..right.len() };
    let equal = all.equal(|at| left[at].text, |at| right[at].text);
    let mut anchors = Vec::with_capacity(equal.len());
    for run in equal.chunk_by(|a, b| (a.0 + 1, a.1 + 1) == *b) {
        if run.iter().map(|&(at, _)| left[at].symbols.len()).sum::<usize>() >= LEAST_ANCHOR_TOKENS {
            anchors.extend(run);
        }
    }
    all.filled(anchors, |gap| {
        // Pairing the pieces of such a gap would show differences where there are none.
        if !indentation_counts && is_rewrapped(&left[gap.left.clone()], &right[gap.right.clone()]) {
            return Vec::new();
        }
        most_alike(left, right, &gap).unwrap_or_else(|| {
            let alike = gap.equal(|at| left[at].blanked(), |at| right[at].blanked());
            gap.filled(alike, |gap| most_alike(left, right, &gap).unwrap_or_default())
        })
    })
}

/// Whether the same tokens are cut into statements in different places.
fn is_rewrapped(left: &[Digest], right: &[Digest]) -> bool {
    let join = |hash: u64, next: &Digest| {
        hash.wrapping_mul(BASE.wrapping_pow(next.symbols.len() as u32)).wrapping_add(next.text)
    };
    let length = |digest: &Digest| digest.symbols.len();
    left.iter().fold(0, join) == right.iter().fold(0, join)
        && !left.iter().map(length).eq(right.iter().map(length))
}

/// The pairs with the highest sum of likeness, unless the gap is too large to try them all.
fn most_alike(left: &[Digest], right: &[Digest], gap: &Stretch) -> Option<Vec<Partners>> {
    let (left, right) = (&left[gap.left.clone()], &right[gap.right.clone()]);
    if left.len() * right.len() > MOST_COMPARISONS * (left.len() + right.len()) {
        return None;
    }
    let [left, right] = [left, right].map(|digests| digests.iter().map(Traits::new).collect::<Vec<_>>());
    // The best sum for what is left of both sides from each two positions on.
    let width = right.len() + 1;
    let mut best = vec![0; (left.len() + 1) * width];
    for (a, ours) in left.iter().enumerate().rev() {
        for (b, theirs) in right.iter().enumerate().rev() {
            let at = a * width + b;
            best[at] = (best[at + width + 1] + ours.likeness(theirs)).max(best[at + width]).max(best[at + 1]);
        }
    }
    let (mut pairs, mut a, mut b) = (Vec::new(), 0, 0);
    while a < left.len() && b < right.len() {
        let (at, gain) = (a * width + b, left[a].likeness(&right[b]));
        if gain > 0 && best[at] == best[at + width + 1] + gain {
            pairs.push((gap.left.start + a, gap.right.start + b));
            (a, b) = (a + 1, b + 1);
        } else if best[at] == best[at + width] {
            a += 1;
        } else {
            b += 1;
        }
    }
    Some(pairs)
}
