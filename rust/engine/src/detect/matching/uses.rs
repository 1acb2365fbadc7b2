//! Ties each use of a name to the use before it, which is all that a one-to-one renaming preserves.
//!
//! Most tokens hold one name at most, and get one distance. An interpolated string can hold several, so
//! each tie that starts or ends in one is a [`Link`].

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::model::Templates;
use crate::model::names::Name;

/// The distance of a token that is no name, or whose name was not used within reach.
pub const UNSEEN: u16 = u16::MAX;
/// Stands for the distance of a token that has links.
pub const LINKED: u16 = u16::MAX - 1;

/// They are ordered by token, and the shortest of a token comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub token: u32,
    /// How many tokens back the earlier use is.
    pub back: u16,
    /// Which of its string's names each use is, from one. Zero is for a name that is a token.
    pub slot: u16,
    pub earlier_slot: u16,
}

impl Link {
    /// What an ordinary distance says.
    pub fn plain(token: u32, back: u16) -> Option<Self> {
        (back < LINKED).then_some(Self { token, back, slot: 0, earlier_slot: 0 })
    }

    pub fn mix(hash: u64, link: Self) -> u64 {
        let fields = [link.token, link.back.into(), link.slot.into(), link.earlier_slot.into()];
        xxh3_64_with_seed(bytemuck::cast_slice(&fields), hash)
    }
}

#[derive(Clone, Copy)]
struct Use {
    token: u32,
    slot: u16,
}

/// Collects the uses of one source.
pub struct Uses {
    latest: FxHashMap<Name, Use>,
    /// The uses in strings that are still to come, last first.
    in_strings: Vec<(Use, Name)>,
    distances: Vec<u16>,
    links: Vec<Link>,
}

impl Uses {
    pub fn new(tokens: usize, templates: Option<&Templates>) -> Self {
        let mut in_strings = Vec::new();
        for (template, names) in templates.into_iter().flat_map(Templates::iter) {
            let uses = (1..=u16::MAX).map(|slot| Use { token: template.token, slot });
            in_strings.extend(uses.zip(names.iter().copied()));
        }
        in_strings.reverse();
        let latest = FxHashMap::with_capacity_and_hasher(tokens / 10, Default::default());
        Self { latest, in_strings, distances: vec![UNSEEN; tokens], links: Vec::new() }
    }

    /// Adds a name that is a token. These come in order.
    #[inline]
    pub fn add(&mut self, token: u32, name: Name) {
        if self.in_strings.last().is_some_and(|(next, _)| next.token < token) {
            self.add_strings_before(token);
        }
        self.tie(Use { token, slot: 0 }, name);
    }

    #[cold]
    fn add_strings_before(&mut self, token: u32) {
        while let Some((place, name)) = self.in_strings.pop_if(|(next, _)| next.token < token) {
            self.tie(place, name);
        }
    }

    #[inline(always)]
    fn tie(&mut self, place: Use, name: Name) {
        let Some(earlier) = self.latest.insert(name, place) else { return };
        let Some(back) = u16::try_from(place.token - earlier.token).ok().filter(|&back| back < LINKED) else {
            return;
        };
        if place.slot | earlier.slot == 0 {
            self.distances[place.token as usize] = back;
        } else {
            self.distances[place.token as usize] = LINKED;
            self.links.push(Link { token: place.token, back, slot: place.slot, earlier_slot: earlier.slot });
        }
    }

    /// A distance for each token, and the links.
    pub fn finish(mut self) -> (Box<[u16]>, Box<[Link]>) {
        self.add_strings_before(u32::MAX);
        self.links.sort_unstable();
        (self.distances.into(), self.links.into())
    }
}
