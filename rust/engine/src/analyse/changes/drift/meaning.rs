//! The edits that leave a copy's phrases as they were and change what it does: `a + b * c` becomes
//! `(a + b) * c`, a Python statement leaves its loop, or a string gains a space.

use std::ops::Range;

use super::edits::Edit;
use super::words::{self, Word};
use super::{Comparison, Version};
use crate::analyse::changes::linking::Counterpart;
use crate::clone::{Fragment, SourceId};
use crate::stored::baseline_v2::phrase;

impl Comparison<'_> {
    pub(super) fn edits_of_meaning(&self, copy: Fragment) -> Vec<Edit> {
        let phrases = self.before.phrases(copy.source);
        let mut same = self.before.linked(copy.source, phrase::touching(phrases, copy.start..copy.end));
        same.retain(|(_, link)| !link.is_reworded);
        let follows = |&(at, link): &(usize, Counterpart), next: &(usize, Counterpart)| {
            *next == (at + 1, Counterpart { phrase: link.phrase + 1, ..link })
        };
        let mut edits = Vec::new();
        for run in same.chunk_by(follows) {
            let ((first, first_link), (last, last_link)) = (run[0], run[run.len() - 1]);
            let (start, end) = (self.today.shifted(first_link, 0), self.today.shifted(last_link, 0).end);
            let old = self.before.words(copy.source, phrases[first].start..phrases[last].end);
            let new = self.today.words(start.source, start.start..end);
            // A formatter can join or split tokens, after which the two lists are out of step.
            let in_step = old.iter().zip(new).take_while(|(old, new)| old.spelling == new.spelling).count();
            let position = |token: u32| old.partition_point(|word| word.token < token);
            let inside = position(copy.start)..position(copy.end).min(in_step + 1).min(new.len());
            let (Some(old), Some(new)) = (old.get(inside.clone()), new.get(inside)) else { continue };
            let token = |source, word: &Word| Fragment { source, start: word.token, end: word.token + 1 };
            edits.extend(differences(old, new).map(|(at, is_indentation)| Edit {
                replaced: token(copy.source, &old[at]),
                first: old[at].token,
                today: token(start.source, &new[at]),
                is_indentation,
            }));
        }
        edits
    }

    /// Whether `other` already had the statement where an edit of `copy` has put it. Matching does not see
    /// indentation, so copies can have differed in it.
    pub(super) fn is_indented_alike(&self, other: Fragment, copy: Fragment, edit: &Edit) -> bool {
        let twin = other.start + (edit.first - copy.start);
        let step = self.today.step(edit.today.source, edit.today.start);
        step.is_some() && step == self.before.step(other.source, twin)
    }
}

pub fn are_same(old: &[Word], new: &[Word]) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| old.spelling == new.spelling)
        && differences(old, new).next().is_none()
}

/// The position of each word that differs, and whether that is in its indentation.
fn differences(old: &[Word], new: &[Word]) -> impl Iterator<Item = (usize, bool)> {
    // Indenting all of a copy, as a new `if` around it does, is no edit of the copy.
    let mut usual_shift = None;
    old.iter().zip(new).enumerate().filter_map(move |(at, (before, now))| {
        let shift = before.depth.zip(now.depth).map(|(before, now)| i32::from(now) - i32::from(before));
        let is_moved =
            shift.is_some_and(|shift| usual_shift.replace(shift).is_some_and(|usual| usual != shift));
        let left = (old.len() - 1 - at) as u32;
        let is_called_differently = match (before.arguments, now.arguments) {
            // A call that reaches further has an edit of its own, or one outside the copy.
            (Some(before), Some(now)) => before != now && before.max(now) < left,
            (Some(0), None) | (None, Some(0)) => !before.may_omit_call && left > 0,
            _ => false,
        };
        // Parentheses around all of a copy belong to the code around it.
        let is_regrouped = at > 0 && before.opens != now.opens || left > 0 && before.closes != now.closes;
        let is_respaced = before.content.zip(now.content).is_some_and(|(before, now)| before != now);
        (is_moved || is_called_differently || is_regrouped || is_respaced).then_some((at, is_moved))
    })
}

impl Version<'_> {
    /// None in a file that has changed since it was scanned.
    pub(super) fn words(&self, source: SourceId, tokens: Range<u32>) -> &[Word] {
        let file = &self.report.sources[source.index()];
        let read = || file.open(|document| words::read(document, file)).unwrap_or_default();
        let all = self.words[source.index()].get_or_init(read);
        let position = |token: u32| all.partition_point(|word| word.token < token);
        &all[position(tokens.start)..position(tokens.end)]
    }

    /// By how much a statement that starts with this token is deeper than the one before it.
    fn step(&self, source: SourceId, token: u32) -> Option<i32> {
        let (word, earlier) = self.words(source, 0..token + 1).split_last()?;
        let depth = word.depth.filter(|_| word.token == token)?;
        Some(i32::from(depth) - i32::from(earlier.iter().rev().find_map(|word| word.depth)?))
    }
}
