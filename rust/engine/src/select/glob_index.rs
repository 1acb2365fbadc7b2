//! Matches a path against thousands of globs by trying only those whose literal text it contains.
//!
//! One `GlobSet` of them all tries every glob that ends in the path's extension, so 2,000 globs like
//! `**/q7/**/*.js` would cost 2,000 searches for each file.

use std::cmp::Reverse;

use aho_corasick::AhoCorasick;
use globset::{Candidate, Glob, GlobSet};
use rustc_hash::FxHashMap;

use crate::{Error, Result};

#[derive(Debug)]
pub struct GlobIndex {
    literals: AhoCorasick,
    /// For each literal, the globs that need it, each with the number that it was given.
    globs: Vec<Vec<(GlobSet, usize)>>,
}

impl GlobIndex {
    pub fn new(option: &'static str, globs: &[(Glob, usize)]) -> Result<Self> {
        let mut uses = FxHashMap::<&str, usize>::default();
        for literal in globs.iter().flat_map(|(glob, _)| literals(glob.glob())) {
            *uses.entry(literal).or_default() += 1;
        }
        let mut by_literal = FxHashMap::<&str, Vec<_>>::default();
        for (glob, number) in globs {
            let rarest = literals(glob.glob()).min_by_key(|literal| (uses[literal], Reverse(literal.len())));
            let compiled = GlobSet::new([glob]).map_err(|error| Error::setting(option, error))?;
            // Every path contains the empty text.
            by_literal.entry(rarest.unwrap_or_default()).or_default().push((compiled, *number));
        }
        let (literals, globs): (Vec<_>, _) = by_literal.into_iter().unzip();
        Ok(Self {
            literals: AhoCorasick::new(literals).map_err(|error| Error::setting(option, error))?,
            globs,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.globs.is_empty()
    }

    /// The numbers of the globs that match, in no order.
    pub fn matching(&self, path: &str) -> Vec<usize> {
        let mut present: Vec<_> = self.literals.find_overlapping_iter(path).map(|at| at.pattern()).collect();
        present.sort_unstable();
        present.dedup();
        let path = Candidate::new(path);
        let globs = present.into_iter().flat_map(|literal| &self.globs[literal.as_usize()]);
        globs.filter(|(glob, _)| glob.is_match_candidate(&path)).map(|&(_, number)| number).collect()
    }
}

/// Text that every match contains: `src`, `q7` and `.` for `src/q7/**/*.{js,ts}`. What follows a class or an
/// escape is not looked at, since a brace there may be an ordinary character.
fn literals(glob: &str) -> impl Iterator<Item = &str> {
    let plain = glob.split(['[', '\\']).next().unwrap_or_default();
    let mut open_braces = 0;
    plain.split_inclusive(['*', '?', '/', '{', '}']).filter_map(move |piece| {
        let is_optional = open_braces > 0;
        open_braces += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
        Some(piece.trim_end_matches(['*', '?', '/', '{', '}']))
            .filter(|text| !is_optional && !text.is_empty())
    })
}
