//! Finds the families of an earlier version in which a change edited some copies and left others.
//!
//! Most [`edits`] show in a copy's phrases. Those leave out all that a formatter can touch, so the [`meaning`]
//! of the phrases that stayed is compared as well.

mod edits;
mod meaning;
mod parentheses;
mod strings;
mod words;

use std::ops::Range;
use std::sync::OnceLock;

use memchr::memmem;
use rayon::prelude::*;
use serde::Serialize;

use self::edits::{Edit, Sections};
use self::words::Word;
use super::linking::Counterpart;
use super::trace::Trace;
use crate::analyse::families::{Family, FamilyId, Scope};
use crate::clone::{Fragment, Pair, SourceId};
use crate::report::{Place, Report};
use crate::stored::baseline_v2::phrase::Phrase;

/// The tokens on each side of an edit by which its place is recognised in another copy.
const CONTEXT: usize = 3;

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

/// One version, and what has been worked out of each of its sources.
struct Version<'a> {
    report: &'a Report,
    trace: &'a Trace,
    sections: Vec<OnceLock<Sections<'a>>>,
    words: Vec<OnceLock<Vec<Word>>>,
}

struct Comparison<'a> {
    before: Version<'a>,
    today: Version<'a>,
}

/// A copy that is still there.
struct Survivor {
    before: Fragment,
    /// `None` if its file is unchanged.
    today: Option<Fragment>,
    /// Those of the code that it shared, in order.
    edits: Vec<Edit>,
}

impl Versions<'_> {
    /// `families` are the earlier ones.
    pub fn drift(&self, families: &[Family]) -> Vec<Drift> {
        let comparison = Comparison {
            before: Version::new(self.before, self.trace_before),
            today: Version::new(self.today, self.trace_today),
        };
        let of_family = |family: &Family| {
            let pairs = family.pairs.iter().map(|&pair| &self.before.pairs[pair as usize]);
            let mut sides: Vec<(u32, Fragment)> = pairs.flat_map(|pair| keyed_sides(family, pair)).collect();
            sides.sort_unstable();
            sides.dedup();
            let judge = |sides: &[(u32, Fragment)]| {
                let sides: Vec<Fragment> = sides.iter().map(|&(_, side)| side).collect();
                let copies = if family.scope == Scope::Folder { &sides } else { &family.copies };
                comparison.judge(family, copies, &sides)
            };
            sides.chunk_by(|a, b| a.0 == b.0).filter_map(judge).collect::<Vec<_>>()
        };
        families.par_iter().flat_map_iter(of_family).collect()
    }
}

impl<'a> Version<'a> {
    fn new(report: &'a Report, trace: &'a Trace) -> Self {
        let sections = report.sources.iter().map(|_| OnceLock::new()).collect();
        Self { report, trace, sections, words: report.sources.iter().map(|_| OnceLock::new()).collect() }
    }

    /// None for a file that is the same in both versions.
    fn phrases(&self, source: SourceId) -> &'a [Phrase] {
        &self.trace.phrases[source.index()]
    }

    /// The positions of the phrases in a copy. One that it holds only part of belongs to the code around it.
    fn inner(&self, copy: Fragment) -> Range<usize> {
        let phrases = self.phrases(copy.source);
        phrases.partition_point(|phrase| phrase.start < copy.start)
            ..phrases.partition_point(|phrase| phrase.end <= copy.end)
    }

    /// A copy and as much code again on each side of it.
    fn widened(&self, copy: Fragment) -> Fragment {
        let (margin, last) = (copy.token_count(), self.report.source(copy).symbols.len() as u32);
        Fragment { start: copy.start.saturating_sub(margin), end: last.min(copy.end + margin), ..copy }
    }

    fn linked(&self, source: SourceId, phrases: Range<usize>) -> Vec<(usize, Counterpart)> {
        phrases.filter_map(|at| Some((at, self.trace.links[source.index()][at]?))).collect()
    }

    fn phrase(&self, link: Counterpart) -> Option<&'a Phrase> {
        self.phrases(SourceId(link.passage)).get(link.phrase as usize)
    }

    /// The phrase at an offset from a linked one, or the nearest that the file has.
    fn shifted(&self, link: Counterpart, offset: i32) -> Fragment {
        let (source, phrases) = (SourceId(link.passage), self.phrases(SourceId(link.passage)));
        let at = link.phrase.saturating_add_signed(offset) as usize;
        let Phrase { start, end, .. } = phrases[at.min(phrases.len() - 1)];
        Fragment { source, start, end }
    }
}

impl Comparison<'_> {
    /// `sides` are sorted, and hold the code that the copies had in common.
    fn judge(&self, family: &Family, copies: &[Fragment], sides: &[Fragment]) -> Option<Drift> {
        if copies.iter().all(|copy| self.before.phrases(copy.source).is_empty()) {
            return None;
        }
        let is_shared = |edit: Fragment| {
            let nearby = &sides[sides.partition_point(|side| side.source < edit.source)..];
            let mut nearby = nearby.iter().take_while(|side| side.source == edit.source);
            family.similarity.is_none() || nearby.any(|side| side.contains(edit))
        };
        let survivors = copies.iter().filter_map(|&copy| self.survivor(copy, is_shared));
        let (mut others, changed): (Vec<_>, Vec<_>) = survivors.partition(|copy| copy.edits.is_empty());
        others.retain(|other| !self.keeps_up(other, &changed));
        let edited = |copy: &Survivor| {
            let (place, first) = (self.place(copy), copy.edits[0].today);
            let line = self.today.report.source(first).lines.start_line(first.start);
            Edited { line: line.clamp(place.start, place.end), place }
        };
        (!changed.is_empty() && !others.is_empty()).then(|| Drift {
            id: family.id,
            changed: changed.iter().map(edited).collect(),
            others: others.iter().map(|copy| self.place(copy)).collect(),
        })
    }

    fn place(&self, copy: &Survivor) -> Place {
        copy.today
            .map_or_else(|| self.before.report.place(copy.before), |today| self.today.report.place(today))
    }

    fn survivor(&self, copy: Fragment, is_shared: impl Fn(Fragment) -> bool) -> Option<Survivor> {
        if self.before.phrases(copy.source).is_empty() {
            return Some(Survivor { before: copy, today: None, edits: Vec::new() });
        }
        let today = self.find_today(copy)?;
        let mut edits = self.edits(copy);
        edits.retain(|edit| is_shared(edit.replaced) && !self.survives(edit, today.source));
        edits.sort_by_key(|edit| edit.first);
        Some(Survivor { before: copy, today: Some(today), edits })
    }

    /// `None` if the copy is gone.
    fn find_today(&self, copy: Fragment) -> Option<Fragment> {
        let inner = self.before.inner(copy);
        let linked = self.before.linked(copy.source, inner.clone());
        if linked.is_empty() || 2 * linked.len() < inner.len() {
            return None;
        }
        let middle = linked[linked.len() / 2].1;
        let is_moved = self.today.report.sources[middle.passage as usize].file.name
            != self.before.report.source(copy).file.name;
        // Code of the same shape in another file is other code.
        if is_moved && 2 * linked.iter().filter(|(_, link)| !link.is_reworded).count() < inner.len() {
            return None;
        }
        let is_near = |link: &Counterpart| {
            link.passage == middle.passage && link.phrase.abs_diff(middle.phrase) as usize <= 2 * inner.len()
        };
        let near = || linked.iter().map(|&(_, link)| link).filter(is_near);
        let (first, last) = (near().min_by_key(|link| link.phrase)?, near().max_by_key(|link| link.phrase)?);
        // Edited phrases at the edges have no link, and are part of the place all the same.
        let (edited_head, edited_tail) =
            (linked[0].0 - inner.start, inner.end - 1 - linked[linked.len() - 1].0);
        let end = self.today.shifted(last, edited_tail as i32).end;
        Some(Fragment { end, ..self.today.shifted(first, -(edited_head as i32)) })
    }

    /// Whether a copy has every edit of the `changed` ones after all. A line of its own can put an edit outside
    /// the code that it shares, or just outside the copy.
    fn keeps_up(&self, other: &Survivor, changed: &[Survivor]) -> bool {
        let nearby = OnceLock::new();
        let has = |copy: &Survivor, edit: &Edit| {
            if edit.is_indentation {
                return self.is_indented_alike(other.before, copy.before, edit);
            }
            other.today.is_some_and(|today| {
                let nearby: &Vec<Edit> = nearby.get_or_init(|| self.edits(self.before.widened(other.before)));
                nearby.iter().any(|own| self.difference(own) == self.difference(edit))
                    && !self.still_has(self.today.widened(today), edit)
            })
        };
        changed.iter().all(|copy| copy.edits.iter().all(|edit| has(copy, edit)))
    }

    /// Whether some code of today has what an edit replaced in another copy.
    fn still_has(&self, copy: Fragment, edit: &Edit) -> bool {
        let (old, at) = (&self.before.report.source(edit.replaced).symbols, edit.first as usize);
        let replaced = &old[at.saturating_sub(CONTEXT)..old.len().min(at + 1 + CONTEXT)];
        memmem::find(bytemuck::cast_slice(self.today.report.symbols(copy)), bytemuck::cast_slice(replaced))
            .is_some()
    }
}

/// A family of folders holds many blocks, and each is judged by itself.
fn keyed_sides(family: &Family, pair: &Pair) -> [(u32, Fragment); 2] {
    pair.sides().map(|side| (if family.scope == Scope::Folder { pair.group } else { 0 }, side))
}
