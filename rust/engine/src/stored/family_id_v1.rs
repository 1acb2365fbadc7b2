//! A family's id: a hash of its code. Users keep ids in their config, so this is a stored format, and
//! any change to what is hashed, or to [`Symbol`]'s hash, breaks their entries.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::model::{Class, Symbol, Vocabulary};
use crate::settings::{Detection, Renaming};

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

    /// Hashes the shortest copy, which is the code that all copies have. Neither their order nor a further
    /// copy of any of them changes which that is.
    pub fn of_copies<'a>(copies: impl Iterator<Item = &'a [Symbol]>, detection: &Detection) -> Self {
        let mut keys = Vec::new();
        let measure = |copy| {
            fill_keys(copy, detection, &mut keys);
            (keys.len(), Self::of(keys.as_flattened()))
        };
        copies.map(measure).min().expect("a family has a copy").1
    }

    /// The id of a folder, from those of its clones.
    pub fn of_parts(parts: impl Iterator<Item = Self>) -> Self {
        let mut ids: Vec<[u8; 8]> = parts.map(|id| id.0.to_le_bytes()).collect();
        ids.sort_unstable();
        Self::of(ids.as_flattened())
    }

    /// The id to try when this one is taken.
    pub fn next(self) -> Self {
        Self::of(&self.0.to_le_bytes())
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
enum Boundary {
    Open,
    Close,
    Definition,
}

static BOUNDARIES: LazyLock<Vocabulary<Boundary>> = LazyLock::new(|| {
    Vocabulary::new([
        (Boundary::Open, "{"),
        (Boundary::Close, "}"),
        (Boundary::Definition, "def class fn func fun function @"),
    ])
});

/// Formatters add and remove these.
static OPTIONAL: LazyLock<[Symbol; 5]> =
    LazyLock::new(|| ["(", ")", ",", ";", "\\"].map(|text| Symbol::of(Class::Fixed, text)));

/// The tokens of a copy's core, without the differences that the scan ignores.
fn fill_keys(copy: &[Symbol], detection: &Detection, keys: &mut Vec<[u8; 4]>) {
    let symbols = core(copy);
    let optional = *OPTIONAL;
    keys.resize(symbols.len(), [0; 4]);
    let mut kept = 0;
    // Without branches, which punctuation would mispredict.
    for symbol in symbols {
        keys[kept] = symbol.bits().to_le_bytes();
        kept += usize::from(optional.iter().fold(true, |is_required, other| is_required & (symbol != other)));
    }
    keys.truncate(kept);

    if detection.ignore_identifiers.is_none() && !detection.ignore_literals {
        return;
    }
    let mut numbers = FxHashMap::default();
    for key in keys {
        let symbol: Symbol = bytemuck::cast(u32::from_le_bytes(*key));
        let bits = match (symbol.class(), detection.ignore_identifiers) {
            (Class::Name, Some(Renaming::Blind)) => Symbol::any(Class::Name).bits(),
            (Class::Name, Some(Renaming::Consistent)) => {
                let next = numbers.len() as u32;
                *numbers.entry(symbol).or_insert(next)
            }
            (class @ (Class::String | Class::Number), _) if detection.ignore_literals => {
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
    let boundary = |at: usize| BOUNDARIES.get(symbols[at]).filter(|_| symbols[at].class() == Class::Fixed);
    let mut start = 0;
    for at in (0..edge).take_while(|&at| boundary(at) != Some(Boundary::Open)) {
        if matches!(boundary(at), Some(Boundary::Close | Boundary::Definition)) {
            start = at;
        }
    }
    let tail = symbols.len() - edge..symbols.len();
    let last_close = tail.clone().rfind(|&at| boundary(at) == Some(Boundary::Close));
    let end = last_close.or_else(|| tail.clone().find(|&at| boundary(at) == Some(Boundary::Definition)));
    let inner = &symbols[start..end.unwrap_or(symbols.len())];
    let is_operand = |symbol: &Symbol| symbol.class() != Class::Fixed;
    let first = inner.iter().take(edge).position(is_operand).unwrap_or(0);
    let after_last = inner[first..].iter().rev().take(2 * edge).position(is_operand).unwrap_or(0);
    &inner[first..inner.len() - after_last]
}
