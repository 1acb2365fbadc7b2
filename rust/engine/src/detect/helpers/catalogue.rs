//! An inverted index of profiles. Adding or removing one costs its own terms and nothing more.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::file::Helper;
use super::term::Term;
use super::words::LEXICON;

/// Rarity is measured as if the project had this many more functions, so that a tiny project, where
/// every word is rare or ubiquitous by chance, weighs words much as a large one does.
const IMAGINED_FUNCTIONS: f32 = 400.0;
/// The share of those functions that hold a term that the lexicon calls common.
const COMMON_SHARE: f32 = 0.12;

/// Ids are reused, and depend on the order of updates: no result may depend on them.
pub(super) type Id = u32;

struct Filed {
    helper: Helper,
    /// For each of the helper's terms, where it stands in that term's list.
    places: Box<[u32]>,
}

#[derive(Default)]
pub(super) struct Catalogue {
    slots: Vec<Option<Filed>>,
    free: Vec<Id>,
    lists: FxHashMap<Term, Vec<Id>>,
}

impl Catalogue {
    pub fn insert(&mut self, helper: Helper) -> Id {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            (self.slots.len() - 1) as Id
        });
        let places = helper.profile.terms.entries().iter().map(|&(term, _)| {
            let list = self.lists.entry(term).or_default();
            list.push(id);
            list.len() as u32 - 1
        });
        self.slots[id as usize] = Some(Filed { places: places.collect(), helper });
        id
    }

    pub fn remove(&mut self, id: Id) {
        let slot = self.slots[id as usize].take().expect("an id is removed once");
        for (&(term, _), &place) in slot.helper.profile.terms.entries().iter().zip(&slot.places) {
            let Entry::Occupied(mut list) = self.lists.entry(term) else {
                unreachable!("each term is listed")
            };
            list.get_mut().swap_remove(place as usize);
            if let Some(&moved) = list.get().get(place as usize) {
                let moved = self.slots[moved as usize].as_mut().expect("listed ids are live");
                moved.places[moved.helper.profile.terms.position(term).expect("it is listed by its terms")] =
                    place;
            } else if list.get().is_empty() {
                list.remove();
            }
        }
        self.free.push(id);
    }

    pub fn helper(&self, id: Id) -> &Helper {
        &self.slots[id as usize].as_ref().expect("listed ids are live").helper
    }

    fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    fn holders(&self, term: Term) -> &[Id] {
        self.lists.get(&term).map_or(&[], Vec::as_slice)
    }

    /// How much sharing this term says: near 0 if every function has it, 1 if one function at most does.
    pub fn rarity(&self, term: Term) -> f32 {
        let functions = self.count() as f32 + IMAGINED_FUNCTIONS;
        let imagined = if LEXICON.is_common(term) { COMMON_SHARE * IMAGINED_FUNCTIONS } else { 1.0 };
        (1.0 + functions / (self.holders(term).len().max(1) as f32 + imagined)).ln()
            / (1.0 + functions / 2.0).ln()
    }

    /// The `limit` helpers that have the most of these terms, by weight. `worth` scales a helper's sum.
    pub fn most_sharing(
        &self,
        terms: &[(Term, f32)],
        limit: usize,
        worth: impl Fn(&Helper) -> f32,
    ) -> Vec<&Helper> {
        let mut sums = vec![0.0f32; self.slots.len()];
        for &(term, weight) in terms {
            for &id in self.holders(term) {
                sums[id as usize] += weight;
            }
        }
        let sharing = sums.iter().enumerate().filter(|&(_, &sum)| sum > 0.0);
        let mut ranked: Vec<_> = sharing
            .map(|(id, sum)| {
                let helper = self.helper(id as Id);
                (sum * worth(helper), helper)
            })
            .collect();
        if ranked.len() > limit {
            ranked.select_nth_unstable_by(limit, |one, other| {
                other.0.total_cmp(&one.0).then_with(|| one.1.place().cmp(&other.1.place()))
            });
            ranked.truncate(limit);
        }
        ranked.into_iter().map(|(_, helper)| helper).collect()
    }
}
