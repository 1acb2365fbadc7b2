//! An entry of the config that accepts copies, and whether some copies lie in its places.
//!
//! A place is a file, and after a `#` the definitions in it that hold one copy: `src/cart.py#Cart.total`.
//! It names no line and no token, so it outlasts edits and does not depend on how a copy was detected.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::analyse::details::MOST;
use crate::clone::{Fragment, SourceId};
use crate::model::outline::Definition;
use crate::source::Source;

const BETWEEN_NAMES: &str = " + ";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Acceptance {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// The id that the family has under consistent renaming. It finds copies whose definitions were renamed.
    #[serde(skip_serializing)]
    pub shape: String,
    pub reason: String,
    /// The most copies that the id accepts.
    pub copies: usize,
    /// One for each copy, so a place that holds two is listed twice.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<String>,
    /// The front also sends them as isolated folders, so their copies are never paired.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub folders: Vec<String>,
    /// How many copies the scan found, if it could tell.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub found: Option<usize>,
    /// The places that the scan lacks: their file or their definitions.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<String>,
    /// Today's places, if some are gone and their code was found elsewhere.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub moved: Vec<String>,
    /// Once the entry is outgrown, the places or the folders that would accept its copies again.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
}

/// The definitions of a file, from which places are made and looked up.
#[derive(Debug)]
pub struct Definitions {
    file: Fragment,
    /// In source order, so each comes before those inside it.
    named: Vec<(String, Fragment)>,
}

impl Definitions {
    pub fn of(id: SourceId, source: &Source) -> Self {
        let named = source.open(|document| {
            let named = |definition: &Definition| {
                let Range { start, end } = document.tokens_in(definition.range.clone());
                (document.function(definition).qualified_name(), Fragment { source: id, start, end })
            };
            document.outline().definitions.iter().map(named).collect()
        });
        let file = Fragment { source: id, start: 0, end: source.symbols.len() as u32 };
        Self { file, named: named.unwrap_or_default() }
    }

    /// What follows the `#` in the place of a copy. `None` if only the whole file will do.
    pub fn names_for(&self, copy: Fragment) -> Option<String> {
        let is_most = |part: u32, whole: Fragment| part as f32 >= MOST * whole.token_count() as f32;
        let around = self.named.iter().rfind(|(_, code)| is_most(code.overlap(copy), copy));
        let extent = around.map_or(self.file, |(_, code)| *code);
        // Two methods of a large class must not make all of it a place.
        let (mut held, mut tokens, mut until) = (Vec::new(), 0, 0);
        for (name, code) in &self.named {
            if code.start >= until && code.overlap(copy) > 0 && is_most(code.overlap(copy), *code) {
                held.push(name.as_str());
                (tokens, until) = (tokens + code.overlap(copy), code.end);
            }
        }
        held.dedup();
        match is_most(tokens, copy) && !is_most(copy.token_count(), extent) {
            true => Some(held.join(BETWEEN_NAMES)),
            false => around.map(|(name, _)| name.clone()),
        }
    }

    /// The code of a place in this file, which has none if its definitions are gone.
    pub fn region(&self, names: Option<&str>) -> Region {
        let Some(names) = names else { return Region(vec![self.file]) };
        let is_wanted = |name: &str| name == names || names.split(BETWEEN_NAMES).any(|one| one == name);
        let mut parts: Vec<_> =
            self.named.iter().filter(|(name, _)| is_wanted(name)).map(|(_, code)| *code).collect();
        parts.dedup_by(|inner, outer| inner.start < outer.end);
        Region(parts)
    }
}

/// The code that a place stands for today: disjoint parts of one file. Overloads share a name.
#[derive(Debug, Default)]
pub struct Region(Vec<Fragment>);

impl Region {
    /// `None` for a place that is gone.
    pub fn source(&self) -> Option<SourceId> {
        self.0.first().map(|part| part.source)
    }

    pub fn holds(&self, copy: Fragment) -> bool {
        self.overlap(copy) as f32 >= MOST * copy.token_count() as f32
    }

    /// Whether it holds the copy, or the copy has grown around it.
    pub fn meets(&self, copy: Fragment) -> bool {
        let overlap = self.overlap(copy);
        overlap > 0 && overlap as f32 >= MOST * copy.token_count().min(self.size()) as f32
    }

    fn overlap(&self, copy: Fragment) -> u32 {
        self.0.iter().map(|part| part.overlap(copy)).sum()
    }

    fn size(&self) -> u32 {
        self.0.iter().map(|part| part.token_count()).sum()
    }
}

/// The regions of an entry's places, in the order of those.
#[derive(Debug)]
pub struct Regions {
    pub all: Vec<Region>,
    /// Positions in `all`, by source and then smallest first.
    sorted: Vec<usize>,
}

impl Regions {
    pub fn new(all: Vec<Region>) -> Self {
        let mut sorted: Vec<usize> = (0..all.len()).collect();
        sorted.sort_by_key(|&at| (all[at].source(), all[at].size()));
        Self { all, sorted }
    }

    /// Sorted, and each once.
    pub fn sources(&self) -> Vec<SourceId> {
        let mut sources: Vec<_> = self.sorted.iter().filter_map(|&at| self.all[at].source()).collect();
        sources.dedup();
        sources
    }

    /// Gives each copy the smallest place that `fits` it and that no other copy has.
    pub fn assign(&self, copies: &[Fragment], fits: fn(&Region, Fragment) -> bool) -> Vec<Option<usize>> {
        let mut is_taken = vec![false; self.all.len()];
        let take = |&copy: &Fragment| {
            let first = self.sorted.partition_point(|&at| self.all[at].source() < Some(copy.source));
            let in_file = self.sorted[first..].iter().copied();
            let mut in_file = in_file.take_while(|&at| self.all[at].source() == Some(copy.source));
            let place = in_file.find(|&at| !is_taken[at] && fits(&self.all[at], copy))?;
            is_taken[place] = true;
            Some(place)
        };
        copies.iter().map(take).collect()
    }

    pub fn hold(&self, copies: &[Fragment]) -> bool {
        copies.len() <= self.all.len() && self.assign(copies, Region::holds).iter().all(Option::is_some)
    }

    /// How many of the places these copies meet.
    pub fn met(&self, copies: &[Fragment]) -> usize {
        self.assign(copies, Region::meets).iter().flatten().count()
    }
}
