//! Finds functions whose syntax trees are alike.
//!
//! Parsing is the cost, so tokens go first: every function gets a sketch, an index of the sketches
//! shortlists a few possible originals for each, and only functions on a shortlist are parsed and scored.

mod candidates;
mod function;
mod idiom;
mod index;
mod lcs;
mod pairing;
mod score;
mod shapes;
mod sketch;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

pub use index::{FunctionIndex, FunctionMatch, FunctionSite};

use crate::Result;
use crate::cache::Cache;
use crate::clone::{Fragment, FunctionLabel, Kind, Pair, SourceId};
use crate::matching::Zones;
use crate::progress::Progress;
use crate::scan::Scanner;
use crate::settings::Settings;
use crate::source::Source;

/// A copied function and its original, in the form that is cached.
#[derive(Serialize, Deserialize)]
struct Found {
    sides: [Side; 2],
    similarity: f32,
    group: u32,
}

#[derive(Serialize, Deserialize)]
struct Side {
    source: u32,
    start: u32,
    end: u32,
    name: Box<str>,
    nodes: u32,
}

/// Pairs each function with the earlier one that is most like it, unless one of `token_pairs` already
/// reports all its lines as a copy.
pub fn find(
    scanner: &Scanner,
    sources: &[Arc<Source>],
    token_pairs: &[Pair],
    zones: &Zones,
    progress: &Progress,
) -> Result<Vec<Pair>> {
    let settings = &scanner.settings;
    let Some(ratio) = settings.similarity.filter(|_| settings.reports(Kind::Ast)) else {
        return Ok(Vec::new());
    };
    let cache = settings.cache_directory.as_deref().map(Cache::new);
    let key = result_key(settings, sources);
    let remembered = cache.as_ref().and_then(|cache| serde_json::from_slice(&cache.get(key)?).ok());
    let fits =
        |found: &Vec<Found>| found.iter().flat_map(|found| &found.sides).all(|side| side.fits(sources));
    let found = match remembered.filter(fits) {
        Some(found) => found,
        None => {
            let search = pairing::Search { scanner, sources, zones, ratio, progress };
            let outcome = search.run(token_pairs, cache.as_ref())?;
            if let Some(cache) = cache.filter(|_| outcome.is_complete) {
                cache.put(key, &serde_json::to_vec(&outcome.found).expect("plain data"));
            }
            outcome.found
        }
    };
    Ok(found.into_iter().map(Found::into_pair).collect())
}

impl Side {
    /// A cache folder can come with a repository, so a checksum does not vouch for an entry.
    fn fits(&self, sources: &[Arc<Source>]) -> bool {
        let length = sources.get(self.source as usize).map_or(0, |source| source.symbols.len());
        self.start < self.end && self.end as usize <= length
    }
}

impl Found {
    fn into_pair(self) -> Pair {
        let fragment =
            |side: &Side| Fragment { source: SourceId(side.source), start: side.start, end: side.end };
        let [original, copy] = self.sides.each_ref().map(fragment);
        Pair {
            tokens: original.token_count().min(copy.token_count()),
            similarity: self.similarity,
            functions: Some(Box::new(self.sides.map(|side| label(&side.name, side.nodes)))),
            ..Pair::new(original, copy, Kind::Ast, self.group)
        }
    }
}

fn label(name: &str, nodes: u32) -> FunctionLabel {
    FunctionLabel { name: (!name.is_empty()).then(|| name.to_owned()), nodes }
}

/// Starts a cache key with the versions of all that makes the entry.
fn versioned_key(entry: &str, settings: &Settings) -> Xxh3Default {
    let mut hasher = Xxh3Default::new();
    hasher.update(format!("{entry} {}", settings.grammars.version()).as_bytes());
    hasher
}

/// Covers every setting, so that a new one cannot be forgotten here, and every source.
fn result_key(settings: &Settings, sources: &[Arc<Source>]) -> u128 {
    let mut hasher = versioned_key("pairs", settings);
    hasher.update(format!("{:?}", Settings { workers: 0, ..settings.clone() }).as_bytes());
    for source in sources {
        hasher.update(&source.content_hash.to_le_bytes());
        hasher.update(source.file.path.as_os_str().as_encoded_bytes());
        hasher.update(&[0]);
    }
    hasher.digest128()
}
