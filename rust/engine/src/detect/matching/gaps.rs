//! Joins equal runs of tokens across a few inserted, removed or changed lines.
//!
//! A short match is the seed. From each of its ends the two sides look for the place where they agree
//! again, for as long as the tokens gained outweigh the tokens skipped.

use std::ops::Range;

use rayon::prelude::*;

use super::cover::Match;
use super::extend::{common_prefix, common_suffix};
use super::keys::Track;
use crate::clone::{Kind, Pair};
use crate::model::Symbol;

/// Agreement on fewer tokens than this is chance: `) ; } return`.
const MIN_RUN: usize = 6;
/// Bounds the search on very long lines.
const MAX_TOKENS_A_LINE: usize = 64;
/// Short runs make a clone only when they are this much of it. Two full clones always join.
const MIN_SIMILARITY: f32 = 0.6;

/// A clone of the minimum size in two parts has one longer than this, and in three nearly always.
pub fn seed_tokens(min_tokens: u32) -> u32 {
    (min_tokens / 5 * 2).max(MIN_RUN as u32).min(min_tokens)
}

/// Adds the gap clones that grow from `seeds` (a list for each track), in place of their parts.
pub fn join(pairs: &mut Vec<Pair>, tracks: &[Track], seeds: &[Vec<Match>], max_gap_lines: u32) {
    let grow_track = |(subject, seeds): (&Track, &Vec<Match>)| {
        let mut bridge = Bridge::new(max_gap_lines);
        let mut joined = Vec::new();
        let mut settled = 0;
        for seed in seeds {
            if seed.end <= settled {
                continue;
            }
            let partner = &tracks[seed.partner.track as usize];
            let floor = settled.min(seed.start);
            let grown = bridge.grow(subject, seed.start..seed.end, floor, partner, seed.partner.position);
            let pair = grown.pair(subject, partner);
            // Growing a long failure again from each of its seeds would be quadratic.
            if pair.is_some() || grown.matched / 4 > subject.minimums.tokens {
                settled = grown.subject.end;
            }
            joined.extend(pair);
        }
        joined
    };
    let mut joined: Vec<Pair> = tracks.par_iter().zip(seeds).flat_map_iter(grow_track).collect();

    // Copies are in order here, so the first that ends late enough is the one that starts earliest.
    pairs.retain(|part| {
        let ends_sooner =
            |whole: &Pair| (whole.copy.source, whole.copy.end) < (part.copy.source, part.copy.end);
        !joined.get(joined.partition_point(ends_sooner)).is_some_and(|whole| whole.copy.contains(part.copy))
    });
    joined.sort_by_key(|pair| pair.original);
    let first_group = pairs.iter().map(|pair| pair.group + 1).max().unwrap_or(0);
    for (group, same_original) in (first_group..).zip(joined.chunk_by_mut(|a, b| a.original == b.original)) {
        same_original.iter_mut().for_each(|pair| pair.group = group);
    }
    pairs.append(&mut joined);
}

/// A seed after growing in both directions.
pub struct Grown {
    pub subject: Range<u32>,
    pub partner: Range<u32>,
    matched: u32,
    /// How many of its runs are long enough to be clones themselves.
    full_runs: u32,
}

impl Grown {
    /// The clone, with the partner as its original, if it has a gap and is large and close enough.
    pub fn pair(&self, subject: &Track, partner: &Track) -> Option<Pair> {
        let longest = self.subject.len().max(self.partner.len()) as u32;
        let similarity = self.matched as f32 / longest as f32;
        let qualifies = self.matched < longest
            && self.matched >= subject.minimums.tokens.max(partner.minimums.tokens)
            && (similarity >= MIN_SIMILARITY || self.full_runs >= 2)
            && subject.has_enough_lines(self.subject.clone())
            && partner.has_enough_lines(self.partner.clone());
        let (original, copy) =
            (partner.fragment(self.partner.clone()), subject.fragment(self.subject.clone()));
        qualifies.then(|| Pair {
            tokens: self.matched,
            similarity,
            ..Pair::new(original, copy, Kind::Gap, 0)
        })
    }
}

/// One side's tokens that lie beyond a match, seen from the match outwards.
#[derive(Clone)]
struct Beyond<'a, const FORWARD: bool> {
    track: &'a Track<'a>,
    rest: Range<u32>,
}

impl<const FORWARD: bool> Beyond<'_, FORWARD> {
    fn after(&self, skipped: usize) -> &[Symbol] {
        let rest = &self.track.text.symbols[self.rest.start as usize..self.rest.end as usize];
        if FORWARD { &rest[skipped..] } else { &rest[..rest.len() - skipped] }
    }

    fn token(&self, skipped: usize) -> Option<&Symbol> {
        let rest = self.after(0);
        rest.get(if FORWARD { skipped } else { rest.len().wrapping_sub(skipped + 1) })
    }

    /// A one-byte hash of the first tokens after `skipped` others.
    fn gram(&self, skipped: usize) -> usize {
        let rest = self.after(skipped);
        let gram = if FORWARD { &rest[..MIN_RUN] } else { &rest[rest.len() - MIN_RUN..] };
        let sum = gram.iter().fold(0u32, |sum, symbol| sum.rotate_left(5) ^ symbol.bits());
        (sum.wrapping_mul(0x9e37_79b1) >> 24) as usize
    }

    fn advance(&mut self, tokens: usize) {
        if FORWARD { self.rest.start += tokens as u32 } else { self.rest.end -= tokens as u32 }
    }

    /// How many tokens can be skipped when the other side skips some too, and when it skips none.
    ///
    /// Inserted lines that begin like the line after them are skipped from mid-line to mid-line, so
    /// they touch one line more than they are.
    fn skippable(&self, lines: usize) -> [usize; 2] {
        let (table, offset) = (self.track.lines, self.track.offset);
        let room = (self.rest.len() - MIN_RUN).min((lines + 1).saturating_mul(MAX_TOKENS_A_LINE));
        let mut distances = [room; 2];
        let mut measure = |boundaries: &mut dyn Iterator<Item = u32>, edge: u32| {
            for (distance, boundary) in distances.iter_mut().zip(boundaries.skip(lines - 1)) {
                *distance = room.min(boundary.abs_diff(edge) as usize);
            }
        };
        match FORWARD {
            true => measure(&mut table.line_starts_after(offset + self.rest.start), offset + self.rest.start),
            false => {
                measure(&mut table.line_starts_until(offset + self.rest.end - 1), offset + self.rest.end)
            }
        }
        let [changed, spilling] = distances;
        let edge = offset + if FORWARD { self.rest.start } else { self.rest.end };
        let at_line_start = edge == 0 || table.line_starts_until(edge).next() == Some(edge);
        [changed, if at_line_start { changed } else { changed.max(spilling.saturating_sub(1)) }]
    }
}

/// How far one direction got.
#[derive(Default, Clone, Copy)]
struct Reach {
    subject: u32,
    partner: u32,
    matched: u32,
    full_runs: u32,
}

pub struct Bridge {
    max_gap_lines: usize,
    /// Chains the partner's skips that start with the same gram, nearest first.
    next_skip: Vec<u32>,
}

impl Bridge {
    pub fn new(max_gap_lines: u32) -> Self {
        Self { max_gap_lines: max_gap_lines as usize, next_skip: Vec::new() }
    }

    /// Grows a seed, but not back past `floor`, and never so that the sides overlap.
    pub fn grow(
        &mut self,
        subject: &Track,
        seed: Range<u32>,
        floor: u32,
        partner: &Track,
        partner_start: u32,
    ) -> Grown {
        let partner_end = partner_start + seed.len() as u32;
        let (mut ours, mut theirs) = (floor..subject.len(), 0..partner.len());
        let same_track = subject.source == partner.source && subject.offset == partner.offset;
        let partner_is_first = partner_start < seed.start;
        if same_track {
            if partner_is_first { theirs.end = seed.start } else { ours.end = partner_start }
        }
        let right = self.reach::<true>(
            Beyond { track: subject, rest: seed.end..ours.end },
            Beyond { track: partner, rest: partner_end..theirs.end },
        );
        let (end, partner_end) = (seed.end + right.subject, partner_end + right.partner);
        if same_track {
            if partner_is_first { ours.start = ours.start.max(partner_end) } else { theirs.start = end }
        }
        let left = self.reach::<false>(
            Beyond { track: subject, rest: ours.start..seed.start },
            Beyond { track: partner, rest: theirs.start..partner_start },
        );
        Grown {
            subject: seed.start - left.subject..end,
            partner: partner_start - left.partner..partner_end,
            matched: seed.len() as u32 + left.matched + right.matched,
            full_runs: u32::from(seed.len() as u32 >= subject.minimums.tokens)
                + left.full_runs
                + right.full_runs,
        }
    }

    fn reach<const FORWARD: bool>(
        &mut self,
        mut ours: Beyond<FORWARD>,
        mut theirs: Beyond<FORWARD>,
    ) -> Reach {
        let min_tokens = ours.track.minimums.tokens as usize;
        let (mut reached, mut kept) = (Reach::default(), Reach::default());
        // Twice the tokens matched, less the tokens skipped, since the last run that was kept.
        let mut gain = 0;
        while let Some((our_skip, their_skip, run)) = self.next_run(&ours, &theirs) {
            ours.advance(our_skip + run);
            theirs.advance(their_skip + run);
            reached.subject += (our_skip + run) as u32;
            reached.partner += (their_skip + run) as u32;
            reached.matched += run as u32;
            reached.full_runs += u32::from(run >= min_tokens);
            gain += 2 * run as isize - our_skip.max(their_skip) as isize;
            if gain > 0 || run >= min_tokens {
                (kept, gain) = (reached, 0);
            } else if gain < -(min_tokens as isize) {
                break;
            }
        }
        kept
    }

    /// The best place within the gap at which both sides agree again: their skips, and the run's length.
    fn next_run<const FORWARD: bool>(
        &mut self,
        ours: &Beyond<FORWARD>,
        theirs: &Beyond<FORWARD>,
    ) -> Option<(usize, usize, usize)> {
        /// Runs are ranked by no more tokens than this, which bounds the work on repetitive code.
        const RANKED_TOKENS: usize = 128;
        const MAX_TRIES: usize = 8;
        const END: u32 = u32::MAX;
        if ours.rest.len() < MIN_RUN || theirs.rest.len() < MIN_RUN {
            return None;
        }
        let [our_changed, our_inserted] = ours.skippable(self.max_gap_lines);
        let [their_changed, their_inserted] = theirs.skippable(self.max_gap_lines);
        let mut first_skip = [END; 256];
        self.next_skip.resize(their_inserted + 1, END);
        for skip in (0..=their_inserted).rev() {
            self.next_skip[skip] = std::mem::replace(&mut first_skip[theirs.gram(skip)], skip as u32);
        }
        let run_after = |our_skip, their_skip, limit: usize| {
            let (ours, theirs) = (ours.after(our_skip), theirs.after(their_skip));
            match FORWARD {
                true => common_prefix(&ours[..ours.len().min(limit)], theirs),
                false => common_suffix(&ours[ours.len().saturating_sub(limit)..], theirs),
            }
        };
        let mut best: Option<(isize, usize, usize)> = None;
        // How long a run after so many skipped tokens must be, to be the best so far.
        let needed = |best: Option<(isize, usize, usize)>, skipped: usize| {
            best.map_or(MIN_RUN, |(score, ..)| (score + 1 + skipped as isize).max(MIN_RUN as isize) as usize)
        };
        for our_skip in 0..=our_inserted {
            if needed(best, our_skip) > RANKED_TOKENS {
                break;
            }
            let mut link = first_skip[ours.gram(our_skip)];
            for _ in 0..MAX_TRIES {
                if link == END {
                    break;
                }
                let their_skip = link as usize;
                link = self.next_skip[their_skip];
                let fits = match (our_skip, their_skip) {
                    (0, 0) => false,
                    (0, _) | (_, 0) => true,
                    _ => our_skip <= our_changed && their_skip <= their_changed,
                };
                let needed = needed(best, our_skip + their_skip);
                if fits && ours.token(our_skip + needed - 1) == theirs.token(their_skip + needed - 1) {
                    let run = run_after(our_skip, their_skip, RANKED_TOKENS);
                    if run >= needed {
                        best = Some((run as isize - (our_skip + their_skip) as isize, our_skip, their_skip));
                    }
                }
            }
        }
        best.map(|(_, our_skip, their_skip)| {
            (our_skip, their_skip, run_after(our_skip, their_skip, usize::MAX))
        })
    }
}
