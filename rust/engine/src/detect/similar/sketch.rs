//! A guess at a function's shape from its tokens alone. It costs a small part of a parse, and decides
//! which functions are worth one.

use super::lcs::Lcs;
use super::score::{dice, lengths_allow};
use crate::detect::syntax::{Label, LabelWriter};
use crate::languages::Language;
use crate::lex::Token;
use crate::model::Symbol;
use crate::model::roles::{self, TokenRole};

const GRAM: usize = 5;
/// A function is known by its smallest gram hashes, so a long one costs the index no more than a short one.
const FINGERPRINTS: usize = 64;
/// How far below the ratio a pair of sketches may score and still be parsed.
const MARGIN: f64 = 0.08;
/// The share of fingerprints that a pair must have in common, as a part of the ratio.
const MIN_OVERLAP: f64 = 0.2;
/// Moving statements breaks the order but few grams, so the overlap plus this also counts as a score.
const MOVED_ALLOWANCE: f64 = 0.22;

pub struct Sketch {
    labels: Box<[Label]>,
    /// Sorted and distinct.
    fingerprints: Box<[u32]>,
}

impl Sketch {
    pub fn new(language: &Language, name: &str, text: &str, tokens: &[Token], symbols: &[Symbol]) -> Self {
        let mut writer = LabelWriter::new(language, name, tokens.len());
        for (token, role) in tokens.iter().zip(roles::of(language, text, tokens, symbols)) {
            match (role, token.text(text)) {
                (TokenRole::Comment, _) => {}
                (TokenRole::Literal, _) | (_, "true" | "false" | "True" | "False") => writer.literal(),
                (TokenRole::Syntax, word) => writer.syntax(word),
                (TokenRole::Member, word) => writer.name(word),
                (TokenRole::Variable | TokenRole::Qualifier, word) => writer.variable(word),
                (TokenRole::Callee, word) => {
                    writer.variable(word);
                    writer.call();
                }
            }
        }
        let labels = writer.finish();
        let mut fingerprints: Vec<_> = labels.windows(GRAM.min(labels.len()).max(1)).map(hash).collect();
        fingerprints.sort_unstable();
        fingerprints.dedup();
        fingerprints.truncate(FINGERPRINTS);
        Self { labels, fingerprints: fingerprints.as_slice().into() }
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// What an index files the function under: its fingerprints, and a hash of the whole, by which it finds
    /// an equal function among any number of near ones.
    pub fn keys(&self) -> impl Iterator<Item = u32> {
        std::iter::once(hash(&self.labels)).chain(self.fingerprints.iter().copied())
    }

    pub fn key_count(&self) -> usize {
        1 + self.fingerprints.len()
    }

    pub fn may_reach(&self, other_length: usize, ratio: f64) -> bool {
        lengths_allow(self.len(), other_length, ratio - MARGIN)
    }

    /// Estimates the similarity to each of `others`, and leaves out those that cannot be a match.
    pub fn plausible<'a, Id>(
        &self,
        others: impl Iterator<Item = (Id, &'a Sketch)>,
        ratio: f64,
        lcs: &mut Lcs,
    ) -> Vec<(Id, f64)> {
        let mut is_pattern = false;
        let estimates = others.filter_map(|(id, other)| {
            let overlap = self.overlap(other);
            if overlap < MIN_OVERLAP * ratio || !self.may_reach(other.len(), ratio) {
                return None;
            }
            if self.labels == other.labels {
                return Some((id, 1.0));
            }
            if !std::mem::replace(&mut is_pattern, true) {
                lcs.set_pattern(&self.labels);
            }
            let in_order = dice(lcs.common_length(&other.labels) as f64, self.len(), other.len());
            (in_order.max(overlap + MOVED_ALLOWANCE) >= ratio - MARGIN).then_some((id, in_order))
        });
        estimates.collect()
    }

    /// The share of grams in common, among the hash values that both samples cover.
    fn overlap(&self, other: &Self) -> f64 {
        let (a, b) = (&self.fingerprints, &other.fingerprints);
        let (mut i, mut j, mut common) = (0, 0, 0);
        while let (Some(x), Some(y)) = (a.get(i), b.get(j)) {
            common += u32::from(x == y);
            i += usize::from(x <= y);
            j += usize::from(x >= y);
        }
        dice(f64::from(common), i, j)
    }
}

fn hash(labels: &[Label]) -> u32 {
    let mix = |state: u64, label: &Label| {
        (state.rotate_left(23) ^ u64::from(label.0)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    (labels.iter().fold(1, mix) >> 32) as u32
}
