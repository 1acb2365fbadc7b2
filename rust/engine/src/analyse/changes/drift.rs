//! Finds the families of an earlier version in which a change edited some copies and left others.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::linking::Counterpart;
use super::trace::Trace;
use crate::analyse::families::{Family, FamilyId, Scope};
use crate::clone::{Fragment, Pair, SourceId};
use crate::detect::matching::extend::common_prefix;
use crate::model::Symbol;
use crate::report::{Place, Report};
use crate::source::Source;
use crate::stored::baseline_v2::phrase::Phrase;

/// The places are today's, and the id is the one that the family had.
#[derive(Debug, Serialize)]
pub struct Drift {
    id: FamilyId,
    pub changed: Vec<Edited>,
    others: Vec<Place>,
}

#[derive(Debug, Serialize)]
pub struct Edited {
    #[serde(flatten)]
    pub place: Place,
    /// Where the first edit is.
    line: u32,
}

/// The earlier version and today's.
pub struct Versions<'a> {
    pub before: &'a Report,
    pub today: &'a Report,
    pub trace_before: &'a Trace,
    pub trace_today: &'a Trace,
}

enum CopyState {
    Intact(Place),
    Edited(Edited),
    Gone,
}

/// An edit: the old tokens that it replaced or lies between, and the phrase of today at which it starts.
type Edit = (Range<u32>, Fragment);

/// The tokens from the start of one definition to that of the next.
type Section<'a> = (Range<u32>, &'a [Symbol]);

impl Versions<'_> {
    /// `families` are the earlier ones.
    pub fn drift(&self, families: &[Family]) -> Vec<Drift> {
        let of_family = |family: &Family| {
            let pairs = family.pairs.iter().map(|&pair| &self.before.pairs[pair as usize]);
            let mut sides: Vec<(u32, Fragment)> = pairs.flat_map(|pair| keyed_sides(family, pair)).collect();
            sides.sort_unstable();
            sides.dedup();
            let judge = |sides: &[(u32, Fragment)]| {
                let sides: Vec<Fragment> = sides.iter().map(|&(_, side)| side).collect();
                self.judge(
                    family,
                    if family.scope == Scope::Folder { &sides } else { &family.copies },
                    &sides,
                )
            };
            sides.chunk_by(|a, b| a.0 == b.0).filter_map(judge).collect::<Vec<_>>()
        };
        families.par_iter().flat_map_iter(of_family).collect()
    }

    /// `sides` are sorted, and hold the code that the copies had in common.
    fn judge(&self, family: &Family, copies: &[Fragment], sides: &[Fragment]) -> Option<Drift> {
        if copies.iter().all(|copy| self.trace_before.phrases[copy.source.index()].is_empty()) {
            return None;
        }
        let mut drift = Drift { id: family.id, changed: Vec::new(), others: Vec::new() };
        for &copy in copies {
            let is_shared = |tokens: &Range<u32>| {
                let edit = Fragment { start: tokens.start, end: tokens.end, ..copy };
                let nearby = &sides[sides.partition_point(|side| side.source < copy.source)..];
                let mut nearby = nearby.iter().take_while(|side| side.source == copy.source);
                family.similarity.is_none() || nearby.any(|side| side.contains(edit))
            };
            match self.state(copy, is_shared) {
                CopyState::Intact(place) => drift.others.push(place),
                CopyState::Edited(edited) => drift.changed.push(edited),
                CopyState::Gone => {}
            }
        }
        (!drift.changed.is_empty() && !drift.others.is_empty()).then_some(drift)
    }

    fn state(&self, copy: Fragment, is_shared: impl Fn(&Range<u32>) -> bool) -> CopyState {
        let phrases = &self.trace_before.phrases[copy.source.index()];
        if phrases.is_empty() {
            return CopyState::Intact(self.before.place(copy));
        }
        // A phrase that the copy holds only part of belongs to the code around it.
        let inner = phrases.partition_point(|phrase| phrase.start < copy.start)
            ..phrases.partition_point(|phrase| phrase.end <= copy.end);
        let links = &self.trace_before.links[copy.source.index()];
        let linked: Vec<(usize, Counterpart)> =
            inner.clone().filter_map(|at| Some((at, links[at]?))).collect();
        if linked.is_empty() || 2 * linked.len() < inner.len() {
            return CopyState::Gone;
        }
        let (middle, today) = (linked[linked.len() / 2].1, self.today);
        let is_moved = today.sources[middle.passage as usize].file.name != self.before.source(copy).file.name;
        // Code of the same shape in another file is other code.
        if is_moved && 2 * linked.iter().filter(|(_, link)| !link.is_reworded).count() < inner.len() {
            return CopyState::Gone;
        }
        let is_near = |link: &Counterpart| {
            link.passage == middle.passage && link.phrase.abs_diff(middle.phrase) as usize <= 2 * inner.len()
        };
        let near = || linked.iter().filter(|(_, link)| is_near(link));
        let [first, last] =
            [near().min_by_key(|(_, link)| link.phrase), near().max_by_key(|(_, link)| link.phrase)]
                .map(|edge| edge.expect("the middle is near itself").1);
        // Edited phrases at the edges have no link, and are part of the place all the same.
        let (edited_head, edited_tail) =
            (linked[0].0 - inner.start, inner.end - 1 - linked[linked.len() - 1].0);
        let (start, end) =
            (self.shifted(first, -(edited_head as i32)), self.shifted(last, edited_tail as i32).end);
        let place = today.place(Fragment { end, ..start });
        let mut edits = self.edits(copy, inner, &linked).into_iter();
        let sources = [copy.source, SourceId(middle.passage)];
        match edits.find(|(tokens, _)| is_shared(tokens) && !self.survives(sources, tokens)) {
            Some((tokens, at)) => {
                let before = &self.before.source(copy).symbols[tokens.start as usize..];
                let unchanged = common_prefix(before, &today.source(at).symbols[at.tokens()]) as u32;
                let token = (at.start + unchanged).min(at.end - 1);
                let line = today.source(at).lines.start_line(token).clamp(place.start, place.end);
                CopyState::Edited(Edited { place, line })
            }
            None => CopyState::Intact(place),
        }
    }

    /// Adding, moving or deleting whole definitions is no edit of those around them.
    fn edits(&self, copy: Fragment, inner: Range<usize>, linked: &[(usize, Counterpart)]) -> Vec<Edit> {
        let old = &self.trace_before.phrases[copy.source.index()];
        let same: Vec<(usize, Counterpart)> =
            linked.iter().filter(|(_, link)| !link.is_reworded).copied().collect();
        let (Some(&(first, first_link)), Some(&(last, last_link))) = (same.first(), same.last()) else {
            return vec![(old[linked[0].0].start..old[linked[0].0].end, self.now(linked[0].1))];
        };
        // The phrase at an edge can change with its neighbour outside the copy, so its tokens decide.
        let differs = |tokens: &Range<u32>, today: Fragment, start: Option<u32>| {
            let before = &self.before.source(copy).symbols[tokens.start as usize..tokens.end as usize];
            let now = start.and_then(|start| self.today.source(today).symbols.get(start as usize..));
            !now.is_some_and(|now| now.starts_with(before))
        };
        let mut edits = Vec::new();
        let (head, at) = (old[inner.start].start..old[first].start, self.now(first_link));
        if !old[first].opens_definition && differs(&head, at, at.start.checked_sub(head.len() as u32)) {
            edits.push((head, self.shifted(first_link, -((first - inner.start) as i32))));
        }
        for (&(before, link), &(after, next_link)) in same.iter().zip(&same[1..]) {
            let following = Counterpart { phrase: link.phrase + 1, ..link };
            let is_between_definitions = old[before + 1].opens_definition
                && old[after].opens_definition
                && self.phrase(following).is_none_or(|phrase| phrase.opens_definition);
            if (after > before + 1 || next_link != following) && !is_between_definitions {
                let tokens = old[before + 1].start..old[after].start + 1;
                edits.push((tokens, self.shifted(link, 1)));
            }
        }
        let (tail, at) = (old[last].end..old[inner.end - 1].end, self.now(last_link));
        // The last statement can also grow, as when `rows` becomes `rows[1:]`.
        let ends_line = |source: &Source, end: u32| {
            end as usize >= source.symbols.len()
                || source.lines.start_line(end) > source.lines.end_line(end - 1)
        };
        let has_grown = || {
            !tail.is_empty()
                && ends_line(self.before.source(copy), tail.end)
                && !ends_line(self.today.source(at), at.end + tail.len() as u32)
        };
        if (differs(&tail, at, Some(at.end)) || has_grown()) && !old[last + 1].opens_definition {
            edits.push((tail, self.shifted(last_link, 1)));
        }
        edits
    }

    /// Whether today's file still has, token for token, each definition that some old tokens lie in. Where
    /// look-alike functions were reordered, links lead from one into another, and that is no edit.
    fn survives(&self, sources: [SourceId; 2], tokens: &Range<u32>) -> bool {
        let old = sections(self.before, self.trace_before, sources[0]);
        let new = sections(self.today, self.trace_today, sources[1]);
        let count = |all: &[Section], symbols| all.iter().filter(|(_, other)| *other == symbols).count();
        let mut touched =
            old.iter().filter(|(place, _)| place.start < tokens.end && tokens.start <= place.end);
        touched.all(|&(_, symbols)| count(&new, symbols) >= count(&old, symbols))
    }

    fn phrase(&self, link: Counterpart) -> Option<&Phrase> {
        self.trace_today.phrases[link.passage as usize].get(link.phrase as usize)
    }

    fn now(&self, link: Counterpart) -> Fragment {
        let &Phrase { start, end, .. } = self.phrase(link).expect("a link leads to a phrase");
        Fragment { source: SourceId(link.passage), start, end }
    }

    /// Today's phrase at an offset from a linked one, or the nearest that the file has.
    fn shifted(&self, link: Counterpart, offset: i32) -> Fragment {
        let last = self.trace_today.phrases[link.passage as usize].len() as u32 - 1;
        self.now(Counterpart { phrase: link.phrase.saturating_add_signed(offset).min(last), ..link })
    }
}

/// A family of folders holds many blocks, and each is judged by itself.
fn keyed_sides(family: &Family, pair: &Pair) -> [(u32, Fragment); 2] {
    pair.sides().map(|side| (if family.scope == Scope::Folder { pair.group } else { 0 }, side))
}

fn sections<'a>(report: &'a Report, trace: &Trace, source: SourceId) -> Vec<Section<'a>> {
    let symbols = &report.sources[source.index()].symbols;
    let chunks = trace.phrases[source.index()].chunk_by(|_, next| !next.opens_definition);
    let places = chunks.map(|phrases| phrases[0].start..phrases[phrases.len() - 1].end);
    places.map(|place| (place.clone(), &symbols[place.start as usize..place.end as usize])).collect()
}
