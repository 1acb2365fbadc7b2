//! For each anchor, the earlier places that are worth comparing it with.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use super::anchors::{Anchor, Winnowing};
use super::crowds::CrowdSieve;
use super::keys::Track;
use super::zones::Zones;
use crate::progress::Progress;
use crate::{Error, Result};

/// An anchor is compared with all earlier places of its gram while there are fewer than this. Beyond
/// that, [`CrowdSieve`] picks a few, so that n copies cost O(n).
pub const CROWD: usize = 32;

/// `links` hold an anchor's number plus one, so that zero can mean none.
const NO_LINK: u32 = 0;
/// Marks a link as an offset into its shard's sieved lists.
const SIEVED: u32 = 1 << 31;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub track: u32,
    pub position: u32,
}

/// Anchors are numbered through all tracks in order.
pub struct Partners {
    pub winnowing: Winnowing,
    anchors: Vec<Vec<Anchor>>,
    /// The number of each track's first anchor.
    first_anchor: Vec<u32>,
    /// For each anchor, the previous one with the same hash.
    links: Vec<AtomicU32>,
    /// For each shard of hashes, lists of anchor numbers, each after its length.
    sieved: Vec<Vec<u32>>,
}

impl Partners {
    pub fn new(tracks: &[Track], winnowing: Winnowing, zones: &Zones, progress: &Progress) -> Result<Self> {
        let anchors: Vec<Vec<Anchor>> = tracks
            .par_iter()
            .map_init(Vec::new, |ranks, track| progress.check().map(|()| winnowing.anchors(track, ranks)))
            .collect::<Result<_>>()?;
        let total: usize = anchors.iter().map(Vec::len).sum();
        check_capacity(total)?;
        let starts =
            anchors.iter().scan(0, |next, own| Some(std::mem::replace(next, *next + own.len() as u32)));
        let first_anchor = starts.collect();
        let links = (0..total).map(|_| AtomicU32::new(NO_LINK)).collect();
        let mut partners = Self { winnowing, anchors, first_anchor, links, sieved: Vec::new() };

        let shards = (2 * rayon::current_num_threads()).next_power_of_two();
        let link = |shard| {
            progress.check()?;
            partners.link_shard(shard, shards, &mut CrowdSieve::new(tracks, winnowing, zones))
        };
        partners.sieved = (0..shards).into_par_iter().map(link).collect::<Result<_>>()?;
        Ok(partners)
    }

    /// Links the anchors whose hashes fall in one shard, and returns the lists of the crowded ones.
    fn link_shard(&self, shard: usize, shards: usize, sieve: &mut CrowdSieve) -> Result<Vec<u32>> {
        let mut entries: Vec<u64> = Vec::with_capacity(self.links.len() / shards * 9 / 8);
        let mut number = 0;
        for anchors in &self.anchors {
            // Write every entry and keep the shard's own: a branch here would be a coin toss.
            let mut kept = entries.len();
            entries.resize(kept + anchors.len(), 0);
            for anchor in anchors {
                entries[kept] = u64::from(anchor.hash) << 32 | number;
                kept += usize::from(anchor.hash as usize & (shards - 1) == shard);
                number += 1;
            }
            entries.truncate(kept);
        }
        entries.sort_unstable();

        let mut lists = Vec::new();
        for same_gram in entries.chunk_by(|a, b| a >> 32 == b >> 32) {
            for neighbours in same_gram.windows(2).take(CROWD - 1) {
                self.links[neighbours[1] as u32 as usize].store(neighbours[0] as u32 + 1, Relaxed);
            }
            if same_gram.len() <= CROWD {
                continue;
            }
            sieve.start_crowd(same_gram.len());
            for (rank, &entry) in same_gram.iter().enumerate() {
                let number = entry as u32;
                let chosen = sieve.admit(number, self.place(number));
                if rank >= CROWD && !chosen.is_empty() {
                    self.links[number as usize].store(SIEVED | lists.len() as u32, Relaxed);
                    lists.push(chosen.len() as u32);
                    lists.extend(chosen);
                }
            }
            check_capacity(lists.len())?;
        }
        Ok(lists)
    }

    pub fn anchors(&self, track: u32) -> &[Anchor] {
        &self.anchors[track as usize]
    }

    fn place(&self, number: u32) -> Place {
        let track = self.first_anchor.partition_point(|&first| first <= number) - 1;
        let position = self.anchors[track][(number - self.first_anchor[track]) as usize].position;
        Place { track: track as u32, position }
    }

    /// Replaces `places` with the partners of a track's `index`th anchor, earliest first.
    pub fn earlier(&self, track: u32, index: usize, places: &mut Vec<Place>) {
        places.clear();
        let mut link = self.links[self.first_anchor[track as usize] as usize + index].load(Relaxed);
        if link & SIEVED != 0 {
            let shard = self.anchors(track)[index].hash as usize & (self.sieved.len() - 1);
            let list = &self.sieved[shard][(link & !SIEVED) as usize..];
            places.extend(list[1..=list[0] as usize].iter().map(|&number| self.place(number)));
            return;
        }
        while link != NO_LINK {
            places.push(self.place(link - 1));
            link = self.links[link as usize - 1].load(Relaxed);
        }
        places.reverse();
    }
}

fn check_capacity(entries: usize) -> Result<()> {
    if entries < SIEVED as usize {
        return Ok(());
    }
    let message =
        "too much code for one scan (over two billion anchors); scan fewer paths or raise --min-tokens";
    Err(Error::Input(message.into()))
}
