//! A family's id: a hash of its code. Users keep ids in their config, so this is a stored format, and
//! any change to what is hashed, or to [`Symbol`]'s hash, breaks their entries.

use std::cmp::Reverse;
use std::fmt;
use std::sync::LazyLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Family;
use super::links::Link;
use crate::clone::{Fragment, Kind};
use crate::report::Report;
use crate::settings::Renaming;
use crate::source::{Class, Symbol, Vocabulary};

/// Seeds the hash.
const VERSION: u64 = 1;
/// A match runs on into the code around a block by chance, but rarely for more tokens than this.
const RAGGED_EDGE: usize = 12;

/// Written as twelve hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FamilyId(u64);

impl FamilyId {
    fn of(bytes: &[u8]) -> Self {
        Self(xxh3_64_with_seed(bytes, VERSION) >> 16)
    }
}

impl fmt::Display for FamilyId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

impl Serialize for FamilyId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Open,
    Close,
    Definition,
}

static MARKS: LazyLock<Vocabulary<Mark>> = LazyLock::new(|| {
    Vocabulary::new(&[
        (Mark::Open, "{"),
        (Mark::Close, "}"),
        (Mark::Definition, "def class fn func fun function @"),
    ])
});

/// Formatters add and remove these.
static OPTIONAL: LazyLock<[Symbol; 5]> =
    LazyLock::new(|| ["(", ")", ",", ";", "\\"].map(|text| Symbol::of(Class::Fixed, text)));

/// Hashes the shortest copy, which is the code that all copies have. Neither their order nor a further
/// copy of any of them changes which that is.
pub fn of_block(report: &Report, links: &[&Link]) -> FamilyId {
    let distinct_sides = |link: &&Link| {
        let is_verbatim = link.kind == Kind::Exact && link.pairs.len() == 1;
        link.sides().into_iter().take(if is_verbatim { 1 } else { 2 })
    };
    let mut sides: Vec<Fragment> = links.iter().flat_map(distinct_sides).collect();
    sides.sort_unstable();
    sides.dedup();
    let mut keys = Vec::new();
    let measure = |side: Fragment| {
        fill_keys(report, side, &mut keys);
        (keys.len(), FamilyId::of(keys.as_flattened()))
    };
    sides.into_iter().map(measure).min().expect("a family has a link").1
}

pub fn of_folder(report: &Report, links: &[&Link]) -> FamilyId {
    let mut ids: Vec<[u8; 8]> = links.iter().map(|&link| of_block(report, &[link]).0.to_le_bytes()).collect();
    ids.sort_unstable();
    FamilyId::of(ids.as_flattened())
}

/// Of the families with one id, the largest keeps it.
pub fn make_unique(families: &mut [Family]) {
    families.par_sort_unstable_by_key(|family| (family.id, Reverse(family.tokens), family.pairs[0]));
    let mut taken: FxHashSet<FamilyId> = families.iter().map(|family| family.id).collect();
    for alike in families.chunk_by_mut(|a, b| a.id == b.id) {
        let mut id = alike[0].id;
        for family in &mut alike[1..] {
            while !taken.insert(id) {
                id = FamilyId::of(&id.0.to_le_bytes());
            }
            family.id = id;
        }
    }
}

/// The tokens of a copy's core, without the differences that the scan ignores.
fn fill_keys(report: &Report, copy: Fragment, keys: &mut Vec<[u8; 4]>) {
    let symbols = core(&report.source(copy).symbols[copy.tokens()]);
    let optional = *OPTIONAL;
    keys.resize(symbols.len(), [0; 4]);
    let mut kept = 0;
    // Without branches, which punctuation would mispredict.
    for symbol in symbols {
        keys[kept] = symbol.bits().to_le_bytes();
        kept += usize::from(optional.iter().fold(true, |is_required, other| is_required & (symbol != other)));
    }
    keys.truncate(kept);

    let settings = &report.scanner.settings;
    if settings.ignore_identifiers.is_none() && !settings.ignore_literals {
        return;
    }
    let mut numbers = FxHashMap::default();
    for key in keys {
        let symbol: Symbol = bytemuck::cast(u32::from_le_bytes(*key));
        let bits = match (symbol.class(), settings.ignore_identifiers) {
            (Class::Name, Some(Renaming::Blind)) => Symbol::any(Class::Name).bits(),
            (Class::Name, Some(Renaming::Consistent)) => {
                let next = numbers.len() as u32;
                *numbers.entry(symbol).or_insert(next)
            }
            (class @ (Class::String | Class::Number), _) if settings.ignore_literals => {
                Symbol::any(class).bits()
            }
            _ => continue,
        };
        *key = bits.to_le_bytes();
    }
}

/// Leaves off the end of what comes before a block and the start of what follows, since those change
/// when the block moves.
fn core(symbols: &[Symbol]) -> &[Symbol] {
    let edge = RAGGED_EDGE.min(symbols.len() / 3);
    let mark = |at: usize| MARKS.get(symbols[at]).filter(|_| symbols[at].class() == Class::Fixed);
    let mut start = 0;
    for at in (0..edge).take_while(|&at| mark(at) != Some(Mark::Open)) {
        if matches!(mark(at), Some(Mark::Close | Mark::Definition)) {
            start = at;
        }
    }
    let tail = symbols.len() - edge..symbols.len();
    let last_close = tail.clone().rfind(|&at| mark(at) == Some(Mark::Close));
    let end = last_close.or_else(|| tail.clone().find(|&at| mark(at) == Some(Mark::Definition)));
    let inner = &symbols[start..end.unwrap_or(symbols.len())];
    let is_operand = |symbol: &Symbol| symbol.class() != Class::Fixed;
    let first = inner.iter().take(edge).position(is_operand).unwrap_or(0);
    let after_last = inner[first..].iter().rev().take(2 * edge).position(is_operand).unwrap_or(0);
    &inner[first..inner.len() - after_last]
}
