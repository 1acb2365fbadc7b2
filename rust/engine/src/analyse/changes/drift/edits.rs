//! The edits of a copy that show in its phrases.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::meaning::are_same;
use super::words::Word;
use super::{Comparison, Version};
use crate::analyse::changes::linking::Counterpart;
use crate::clone::{Fragment, SourceId};
use crate::detect::matching::extend::common_prefix;
use crate::model::Symbol;
use crate::source::Source;

pub struct Edit {
    /// The old tokens that it replaced or lies between.
    pub replaced: Fragment,
    /// The first old token that differs.
    pub first: u32,
    /// Today's token in its place.
    pub today: Fragment,
    /// The tokens are the same, and in another block.
    pub is_indentation: bool,
}

/// A file, cut at the start of each definition.
pub struct Sections<'a> {
    places: Vec<Range<u32>>,
    counts: FxHashMap<&'a [Symbol], usize>,
}

impl Comparison<'_> {
    /// In no order.
    pub(super) fn edits(&self, copy: Fragment) -> Vec<Edit> {
        let edit = |(tokens, at): (Range<u32>, Fragment)| {
            let before = &self.before.report.source(copy).symbols[tokens.start as usize..];
            let unchanged = common_prefix(before, &self.today.report.source(at).symbols[at.start as usize..]);
            let unchanged = (unchanged as u32).min(at.token_count().max(tokens.len() as u32));
            let last = self.today.report.source(at).symbols.len() as u32 - 1;
            let token = last.min(at.start + unchanged);
            Edit {
                replaced: Fragment { start: tokens.start, end: tokens.end, ..copy },
                first: tokens.start + unchanged,
                today: Fragment { start: token, end: token + 1, ..at },
                is_indentation: false,
            }
        };
        self.edited_phrases(copy).into_iter().map(edit).chain(self.edits_of_meaning(copy)).collect()
    }

    /// An edit's first old token and its first new one, which tell it from other edits.
    pub(super) fn difference(&self, edit: &Edit) -> [Option<&Symbol>; 2] {
        let old = self.before.report.source(edit.replaced).symbols.get(edit.first as usize);
        [old, self.today.report.symbols(edit.today).first()]
    }

    /// For each edit, its old tokens and the phrase of today at which it starts. Adding, moving or deleting
    /// whole definitions is no edit of those around them.
    fn edited_phrases(&self, copy: Fragment) -> Vec<(Range<u32>, Fragment)> {
        let (old, inner, today) = (self.before.phrases(copy.source), self.before.inner(copy), &self.today);
        let linked = self.before.linked(copy.source, inner.clone());
        let same: Vec<(usize, Counterpart)> =
            linked.iter().filter(|(_, link)| !link.is_reworded).copied().collect();
        let (Some(&(first, first_link)), Some(&(last, last_link))) = (same.first(), same.last()) else {
            let reworded = |&(at, link): &(usize, _)| (old[at].start..old[at].end, today.shifted(link, 0));
            return linked.first().map(reworded).into_iter().collect();
        };
        // Phrases can be cut in another way where no word has changed, above all beside an edit outside the copy.
        let old_words = |tokens: &Range<u32>| self.before.words(copy.source, tokens.clone());
        let mut edits = Vec::new();
        let (head, at) = (old[inner.start].start..old[first].start, today.shifted(first_link, 0));
        let earlier = today.words(at.source, 0..at.start);
        let earlier = &earlier[earlier.len().saturating_sub(old_words(&head).len())..];
        if !old[first].opens_definition && !are_same(old_words(&head), earlier) {
            edits.push((head, today.shifted(first_link, -((first - inner.start) as i32))));
        }
        for (&(before, link), &(after, next_link)) in same.iter().zip(&same[1..]) {
            let following = Counterpart { phrase: link.phrase + 1, ..link };
            let is_between_definitions = old[before + 1].opens_definition
                && old[after].opens_definition
                && today.phrase(following).is_none_or(|phrase| phrase.opens_definition);
            let is_only_cut_anew = || {
                let (at, next) = (today.shifted(link, 0), today.shifted(next_link, 0));
                let tokens = old[before].start..old[after].end;
                at < next
                    && at.source == next.source
                    && are_same(old_words(&tokens), today.words(at.source, at.start..next.end))
            };
            if (after > before + 1 || next_link != following)
                && !is_between_definitions
                && !is_only_cut_anew()
            {
                edits.push((old[before + 1].start..old[after].start + 1, today.shifted(link, 1)));
            }
        }
        let (tail, at) = (old[last].end..old[inner.end - 1].end, today.shifted(last_link, 0));
        let later = today.words(at.source, at.end..u32::MAX);
        let (later, rest) = later.split_at(later.len().min(old_words(&tail).len()));
        // The last statement can also grow, as when `rows` becomes `rows[1:]`.
        let starts_line = |source: &Source, word: &Word| {
            source.lines.start_line(word.token) > source.lines.end_line(word.token - 1)
        };
        let has_grown = || {
            let old_next = old_words(&(tail.end..u32::MAX)).first();
            rest.first().is_some_and(|next| {
                !starts_line(today.report.source(at), next)
                    && old_next.is_none_or(|old_next| {
                        starts_line(self.before.report.source(copy), old_next)
                            && old_next.spelling != next.spelling
                    })
            })
        };
        if !tail.is_empty()
            && !old[last + 1].opens_definition
            && (!are_same(old_words(&tail), later) || has_grown())
        {
            edits.push((tail, today.shifted(last_link, 1)));
        }
        edits
    }

    /// Whether today's file still has, token for token, each definition that an edit lies in. Where
    /// look-alike functions were reordered, links lead from one into another, and that is no edit.
    pub(super) fn survives(&self, edit: &Edit, today: SourceId) -> bool {
        let tokens = edit.replaced;
        let (old, new) = (self.before.sections(tokens.source), self.today.sections(today));
        let is_kept = |place: &Range<u32>| {
            let symbols =
                self.before.report.symbols(Fragment { start: place.start, end: place.end, ..tokens });
            new.counts.get(symbols) >= old.counts.get(symbols)
        };
        let touched = old.places[old.places.partition_point(|place| place.end < tokens.start)..].iter();
        !edit.is_indentation && touched.take_while(|place| place.start < tokens.end).all(is_kept)
    }
}

impl<'a> Version<'a> {
    fn sections(&self, source: SourceId) -> &Sections<'a> {
        self.sections[source.index()].get_or_init(|| {
            let chunks = self.phrases(source).chunk_by(|_, next| !next.opens_definition);
            let places: Vec<_> =
                chunks.map(|phrases| phrases[0].start..phrases[phrases.len() - 1].end).collect();
            let mut counts = FxHashMap::default();
            for &Range { start, end } in &places {
                *counts.entry(self.report.symbols(Fragment { source, start, end })).or_default() += 1;
            }
            Sections { places, counts }
        })
    }
}
