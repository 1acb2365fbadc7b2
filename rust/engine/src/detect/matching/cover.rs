//! Covers the duplicated tokens of one track with as few earlier matches as possible.
//!
//! From the end of the last match (the frontier), the next one is the match that starts first and, of
//! those that touch the frontier, reaches furthest. Ties go to the longer one, then the earlier partner.

use std::cmp::Reverse;
use std::ops::Range;

use super::anchors::Winnowing;
use super::extend;
use super::keys::Track;
use super::partners::{Occurrence, Partners};
use crate::clone::Fragment;
use crate::detect::PathFilter;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Match {
    pub start: u32,
    pub end: u32,
    /// Where the same tokens start earlier.
    pub partner: Occurrence,
}

impl Match {
    pub fn len(&self) -> u32 {
        self.end - self.start
    }

    pub fn partner_tokens(&self) -> Range<u32> {
        self.partner.position..self.partner.position + self.len()
    }

    /// The original and the copy.
    pub fn fragments(&self, subject: &Track, tracks: &[Track]) -> [Fragment; 2] {
        [
            tracks[self.partner.track as usize].fragment(self.partner_tokens()),
            subject.fragment(self.start..self.end),
        ]
    }
}

pub fn cover(subject: u32, tracks: &[Track], partners: &Partners, filter: &PathFilter) -> Vec<Match> {
    let track = &tracks[subject as usize];
    let mut search = CoverSearch {
        subject,
        tracks,
        partners,
        filter,
        frontier: 0,
        best: None,
        barren: 0..0,
        dead_ends: Vec::new(),
    };
    let mut matches: Vec<Match> = Vec::new();
    while let Some(found) = search.next_match() {
        while matches.pop_if(|last| last.start >= found.start).is_some() {}
        // A match that only finishes the last one's line would repeat that finding.
        let adds_little = matches.last().is_some_and(|last| {
            found.start < last.end
                && found.end - last.end < track.minimums.tokens
                && track.end_line(found.end) == track.end_line(last.end)
        });
        if !adds_little {
            matches.push(found);
        }
    }
    matches
}

struct CoverSearch<'a> {
    subject: u32,
    tracks: &'a [Track<'a>],
    partners: &'a Partners,
    filter: &'a PathFilter,
    frontier: u32,
    best: Option<Match>,
    /// Anchors deep inside a match of too few lines, as in minified code, cannot lead to a longer one.
    barren: Range<u32>,
    /// Long matches whose partner has too few lines, kept so that later anchors do not grow them again.
    dead_ends: Vec<Match>,
}

impl CoverSearch<'_> {
    fn next_match(&mut self) -> Option<Match> {
        let winnowing = self.partners.winnowing;
        let anchors = self.partners.anchors(self.subject);
        let first = anchors.partition_point(|anchor| anchor.position + winnowing.window <= self.frontier);
        for (index, anchor) in anchors.iter().enumerate().skip(first) {
            let at = anchor.position;
            if self.best.is_some_and(|best| at >= best.start.max(self.frontier) + winnowing.choices) {
                break;
            }
            if !self.barren.contains(&at) {
                self.partners.earlier(self.subject, index).for_each(|place| self.try_partner(at, place));
            }
        }
        let found = self.best.take()?;
        self.frontier = found.end;
        Some(found)
    }

    fn try_partner(&mut self, at: u32, place: Occurrence) {
        let (track, partner) = (&self.tracks[self.subject as usize], &self.tracks[place.track as usize]);
        if partner.pool != track.pool
            || !self.filter.allow(partner.source, track.source)
            || !self.may_improve(at, place)
        {
            return;
        }
        let winnowing = self.partners.winnowing;
        let min_tokens = track.minimums.tokens.max(partner.minimums.tokens);
        // In one track, sides that are longer than their distance would overlap.
        let max_tokens = if place.track == self.subject { at - place.position } else { u32::MAX };
        if max_tokens < min_tokens {
            return;
        }
        let reach = max_tokens.saturating_add(winnowing.window);
        let bounds = at.saturating_sub(reach)..track.len().min(at.saturating_add(reach));
        let seed = at..at + winnowing.gram;
        extend::grow(
            &track.text,
            seed,
            bounds,
            &partner.text,
            place.position,
            |Range { mut start, mut end }| {
                if end - start > max_tokens {
                    start = start.max(self.frontier).max((at + 1).saturating_sub(winnowing.choices));
                    end = end.min(start + max_tokens);
                }
                if end > self.frontier && end >= start + min_tokens {
                    let partner = Occurrence { track: place.track, position: place.position + start - at };
                    self.offer(Match { start, end, partner });
                }
            },
        );
    }

    /// Rules a partner out by a token or two, before it is grown.
    fn may_improve(&self, at: u32, place: Occurrence) -> bool {
        let ours = self.tracks[self.subject as usize].text.symbols;
        let theirs = self.tracks[place.track as usize].text.symbols;
        let agree = |position: u32| {
            let across =
                (position + place.position).checked_sub(at).and_then(|across| theirs.get(across as usize));
            across.is_some() && across == ours.get(position as usize)
        };
        let is_dead_end = |dead: &Match| {
            dead.partner.track == place.track && dead.partner.position + at == place.position + dead.start
        };
        let promising = match self.best {
            Some(best) => {
                let could_tie = || {
                    (place.track, place.position + best.start)
                        < (best.partner.track, best.partner.position + at)
                };
                agree(best.end)
                    || (best.start > 0 && agree(best.start - 1))
                    || (could_tie() && agree(best.end - 1))
            }
            None => at >= self.frontier || agree(self.frontier),
        };
        // A window reaches at least this far beyond one end of its gram.
        let Winnowing { gram, choices, .. } = self.partners.winnowing;
        let overhang = choices / 2;
        promising
            && (agree(at + gram + overhang - 1) || at.checked_sub(overhang).is_some_and(agree))
            && !self.dead_ends.iter().any(|dead| (dead.start..dead.end).contains(&at) && is_dead_end(dead))
    }

    fn offer(&mut self, found: Match) {
        let rank =
            |found: &Match| (found.start.max(self.frontier), Reverse(found.end), found.start, found.partner);
        if self.best.is_some_and(|best| rank(&best) <= rank(&found)) {
            return;
        }
        let winnowing = self.partners.winnowing;
        if !self.tracks[self.subject as usize].has_enough_lines(found.start..found.end) {
            let inside = found.start + winnowing.choices..found.end + 1 - winnowing.window;
            if inside.len() > winnowing.window as usize && inside.end > self.barren.end {
                let joins = self.barren.contains(&inside.start);
                self.barren = if joins { self.barren.start..inside.end } else { inside };
            }
        } else if self.tracks[found.partner.track as usize].has_enough_lines(found.partner_tokens()) {
            self.best = Some(found);
        } else if found.len() / 4 > winnowing.window {
            if self.dead_ends.len() == super::partners::FREQUENT {
                self.dead_ends.remove(0);
            }
            self.dead_ends.push(found);
        }
    }
}
