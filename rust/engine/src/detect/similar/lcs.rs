//! The length of the longest common subsequence, 64 labels to a machine word (Crochemore et al., 2001).

use crate::detect::syntax::Label;

/// Compares one sequence with many. The buffers are reused from one pattern to the next.
#[derive(Default)]
pub struct Lcs {
    /// For each label, its row in `masks`, or 0 if the pattern lacks it.
    row_of: Vec<u16>,
    /// The labels that have a row.
    alphabet: Vec<Label>,
    /// One row of `words` words for each label: the positions at which the pattern has it.
    masks: Vec<u64>,
    words: usize,
    state: Vec<u64>,
}

impl Lcs {
    pub fn set_pattern(&mut self, pattern: &[Label]) {
        self.row_of.resize(1 << u16::BITS, 0);
        for label in self.alphabet.drain(..) {
            self.row_of[usize::from(label.0)] = 0;
        }
        self.words = pattern.len().div_ceil(64);
        self.masks.clear();
        self.masks.resize(self.words, 0);
        for (position, &label) in pattern.iter().enumerate() {
            let row = &mut self.row_of[usize::from(label.0)];
            if *row == 0 {
                self.alphabet.push(label);
                *row = self.alphabet.len() as u16;
                self.masks.resize(self.masks.len() + self.words, 0);
            }
            self.masks[usize::from(*row) * self.words + position / 64] |= 1 << (position % 64);
        }
    }

    /// How many labels of the pattern and `other` can be paired in order.
    pub fn common_length(&mut self, other: &[Label]) -> usize {
        self.state.clear();
        self.state.resize(self.words, u64::MAX);
        for label in other {
            let row = usize::from(self.row_of[usize::from(label.0)]);
            if row == 0 {
                continue;
            }
            let mut carry = false;
            for (word, &mask) in self.state.iter_mut().zip(&self.masks[row * self.words..]) {
                let sum;
                (sum, carry) = word.carrying_add(*word & mask, carry);
                *word = sum | (*word & !mask);
            }
        }
        self.state.iter().map(|word| word.count_zeros() as usize).sum()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn by_table(a: &[Label], b: &[Label]) -> usize {
        let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
        for (i, x) in a.iter().enumerate() {
            for (j, y) in b.iter().enumerate() {
                table[i + 1][j + 1] =
                    if x == y { table[i][j] + 1 } else { table[i][j + 1].max(table[i + 1][j]) };
            }
        }
        table[a.len()][b.len()]
    }

    proptest! {
        #[test]
        fn agrees_with_the_quadratic_table(
            sequences in prop::collection::vec(prop::collection::vec((0..6_u16).prop_map(Label), 0..200), 3)
        ) {
            let mut lcs = Lcs::default();
            for pair in sequences.windows(2) {
                lcs.set_pattern(&pair[0]);
                prop_assert_eq!(lcs.common_length(&pair[1]), by_table(&pair[0], &pair[1]));
            }
        }
    }
}
