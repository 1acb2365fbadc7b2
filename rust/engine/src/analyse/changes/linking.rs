//! Links the phrases of two versions of a project one to one, longest runs first.
//!
//! An old phrase accounts for one new phrase, wherever that is. So moved code is linked, and of two
//! copies of code that had one, one is left over.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::stored::baseline_v2::phrase::Print;

/// Runs this long stay in their file even if a longer one matches elsewhere: of a file that was copied
/// and then edited, the copy is what was added.
const SURELY_IN_PLACE: usize = 4;
/// The shortest runs that are no coincidence: by text in another file, and by shape in the same or another.
const MOVED: usize = 2;
const REWORDED: usize = 3;
const REWORDED_AND_MOVED: usize = 4;

const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// Consecutive phrases of one file.
pub struct Passage {
    /// A hash of the file's path.
    pub file: u64,
    pub prints: Vec<Print>,
}

/// A phrase of the other version.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counterpart {
    pub passage: u32,
    pub phrase: u32,
    /// Only the shape is the same.
    pub is_reworded: bool,
}

/// For each passage, for each phrase.
pub type Counterparts = Vec<Vec<Option<Counterpart>>>;

#[derive(Clone, Copy)]
struct LinkRule {
    by_blanked: bool,
    in_place: bool,
}

impl LinkRule {
    fn key(self, print: Print) -> u64 {
        if self.by_blanked { print.blanked.into() } else { print.text.into() }
    }
}

#[derive(Clone, Copy)]
struct PhraseAt {
    passage: usize,
    phrase: usize,
}

struct Version<'a> {
    passages: &'a [Passage],
    links: Counterparts,
    /// Ranges of passages that hold every unlinked phrase.
    open: Vec<(usize, Range<usize>)>,
}

impl<'a> Version<'a> {
    fn new(passages: &'a [Passage]) -> Self {
        let links = passages.iter().map(|passage| vec![None; passage.prints.len()]).collect();
        let open = passages.iter().map(|passage| 0..passage.prints.len()).enumerate().collect();
        Self { passages, links, open }
    }

    fn narrow(&mut self) {
        for (passage, range) in std::mem::take(&mut self.open) {
            for at in range.filter(|&at| self.links[passage][at].is_none()) {
                match self.open.last_mut() {
                    Some((last, run)) if *last == passage && run.end == at => run.end += 1,
                    _ => self.open.push((passage, at..at + 1)),
                }
            }
        }
    }

    fn longest(&self) -> usize {
        self.open.iter().map(|(_, run)| run.len()).max().unwrap_or(0)
    }

    /// The print at an offset from a position, if there is one and it is unlinked.
    fn free(&self, at: PhraseAt, offset: isize) -> Option<Print> {
        let phrase = at.phrase.checked_add_signed(offset)?;
        self.links[at.passage].get(phrase)?.is_none().then(|| self.passages[at.passage].prints[phrase])
    }

    /// The hash and the start of each open run of `length` phrases.
    fn windows(
        &self,
        rule: LinkRule,
        length: usize,
        is_wanted: impl Fn(u64) -> bool,
    ) -> Vec<(u64, PhraseAt)> {
        let leaving = BASE.wrapping_pow(length as u32);
        let mut windows = Vec::new();
        for &(passage, ref run) in self.open.iter().filter(|(_, run)| run.len() >= length) {
            let Passage { file, prints } = &self.passages[passage];
            let mut hash = 0u64;
            for at in run.clone() {
                hash = hash.wrapping_mul(BASE).wrapping_add(rule.key(prints[at]));
                if at >= run.start + length {
                    hash = hash.wrapping_sub(rule.key(prints[at - length]).wrapping_mul(leaving));
                }
                let key = if rule.in_place { hash ^ file } else { hash };
                if at + 1 >= run.start + length && is_wanted(key) {
                    windows.push((key, PhraseAt { passage, phrase: at + 1 - length }));
                }
            }
        }
        windows
    }
}

/// A file's phrases, indexed so that looking for a passage does not take a pass over all of them.
struct Searchable<'a> {
    prints: &'a [Print],
    /// The text of each run of [`SURELY_IN_PLACE`] phrases and its start, sorted.
    runs: Vec<([u16; SURELY_IN_PLACE], usize)>,
}

impl<'a> Searchable<'a> {
    fn new(prints: &'a [Print]) -> Self {
        let mut runs: Vec<_> = Self::runs(prints).zip(0..).collect();
        runs.sort_unstable();
        Self { prints, runs }
    }

    fn runs(prints: &[Print]) -> impl Iterator<Item = [u16; SURELY_IN_PLACE]> {
        prints.windows(SURELY_IN_PLACE).map(|run| std::array::from_fn(|at| run[at].text))
    }

    /// Where a passage starts, in order and without overlaps. Only the places of its rarest run are tried.
    fn find(&self, wanted: &[Print]) -> impl Iterator<Item = usize> {
        let places = |run| {
            let rest = &self.runs[self.runs.partition_point(|(other, _)| *other < run)..];
            &rest[..rest.partition_point(|(other, _)| *other == run)]
        };
        let rarest = Self::runs(wanted).map(places).enumerate().min_by_key(|(_, places)| places.len());
        let (offset, places) = rarest.unwrap_or_default();
        let mut free_from = 0;
        places.iter().filter_map(move |(_, at)| at.checked_sub(offset)).filter(move |&start| {
            let found = self.prints.get(start..start + wanted.len()).filter(|_| start >= free_from);
            let is_it = found.is_some_and(|found| found.iter().zip(wanted).all(|(a, b)| a.text == b.text));
            free_from = if is_it { start + wanted.len() } else { free_from };
            is_it
        })
    }
}

struct Linker<'a> {
    old: Version<'a>,
    new: Version<'a>,
    is_suspect: &'a dyn Fn(usize, usize) -> bool,
}

/// Returns the links of `old` and of `new`. New phrases that are suspect lose ties.
pub fn link(
    old: &[Passage],
    new: &[Passage],
    is_suspect: &dyn Fn(usize, usize) -> bool,
) -> [Counterparts; 2] {
    let mut linking = Linker { old: Version::new(old), new: Version::new(new), is_suspect };
    let [in_place, moved] = [true, false].map(|in_place| LinkRule { by_blanked: false, in_place });
    linking.link_whole_passages(in_place);
    linking.descend(&[(in_place, SURELY_IN_PLACE)]);
    linking.descend(&[(in_place, 1), (moved, MOVED)]);
    linking.grow_by_blanked();
    let [in_place, moved] = [in_place, moved].map(|rule| LinkRule { by_blanked: true, ..rule });
    linking.descend(&[(in_place, REWORDED), (moved, REWORDED_AND_MOVED)]);
    [linking.old.links, linking.new.links]
}

impl Linker<'_> {
    /// Links the old passages that their file still has whole, longest first. [`Self::descend`] skips
    /// lengths: given an old `a b c d e`, it could link a new `a b c d` and leave a later `a b c d e` over.
    fn link_whole_passages(&mut self, rule: LinkRule) {
        let (old, new) = (self.old.passages, self.new.passages);
        let today: FxHashMap<u64, usize> = new.iter().enumerate().map(|(at, new)| (new.file, at)).collect();
        let mut order: Vec<usize> =
            (0..old.len()).filter(|&at| old[at].prints.len() >= SURELY_IN_PLACE).collect();
        order.sort_by_key(|&at| (old[at].file, Reverse(old[at].prints.len()), &old[at].prints));
        for of_file in order.chunk_by(|&a, &b| old[a].file == old[b].file) {
            let Some(&passage) = today.get(&old[of_file[0]].file) else { continue };
            let text = Searchable::new(&new[passage].prints);
            for equal in of_file.chunk_by(|&a, &b| old[a].prints == old[b].prints) {
                let (starts, length) = (text.find(&old[equal[0]].prints), old[equal[0]].prints.len());
                let is_free =
                    |&start: &usize| self.new.links[passage][start..][..length].iter().all(Option::is_none);
                let mut starts: Vec<usize> = starts.filter(is_free).collect();
                starts.sort_by_key(|start| (self.is_suspect)(passage, start + length / 2));
                for (&whole, phrase) in equal.iter().zip(starts) {
                    self.extend(
                        rule,
                        PhraseAt { passage: whole, phrase: 0 },
                        PhraseAt { passage, phrase },
                        0,
                        1,
                    );
                }
            }
        }
        self.narrow();
    }

    /// Applies each rule to ever shorter runs, down to its own limit. Lengths fall by a share, not by
    /// one, which keeps the work near linear however repetitive the code is.
    fn descend(&mut self, rules: &[(LinkRule, usize)]) {
        let mut length = usize::MAX;
        loop {
            length = length.min(self.old.longest()).min(self.new.longest());
            if rules.iter().all(|&(_, shortest)| length < shortest) {
                return;
            }
            for &(rule, _) in rules.iter().filter(|&&(_, shortest)| length >= shortest) {
                self.link_runs(rule, length);
            }
            length -= (length / 4).max(1);
        }
    }

    fn link_runs(&mut self, rule: LinkRule, length: usize) {
        let offers = self.old.windows(rule, length, |_| true);
        if offers.is_empty() {
            return;
        }
        let mut first = FxHashMap::with_capacity_and_hasher(offers.len(), Default::default());
        let mut next = vec![None; offers.len()];
        for (index, &(hash, _)) in offers.iter().enumerate().rev() {
            next[index] = first.insert(hash, Some(index as u32)).flatten();
        }
        // No run of this round is shorter than a window, so a window is free if both its ends are.
        let is_free = |version: &Version, at| {
            version.free(at, 0).is_some() && version.free(at, length as isize - 1).is_some()
        };
        let mut wanted = self.new.windows(rule, length, |hash| first.contains_key(&hash));
        wanted.sort_by_cached_key(|(_, at)| (self.is_suspect)(at.passage, at.phrase + length / 2));
        for (hash, new) in wanted {
            let Some(queue) = is_free(&self.new, new).then(|| first.get_mut(&hash)).flatten() else {
                continue;
            };
            while let Some(index) = *queue {
                *queue = next[index as usize];
                let old = offers[index as usize].1;
                if is_free(&self.old, old) {
                    self.extend(rule, old, new, 0, 1);
                    self.extend(rule, old, new, -1, -1);
                    break;
                }
            }
        }
        self.narrow();
    }

    /// Links phrases from an offset on, in the direction of `step`, for as long as they match.
    fn extend(&mut self, rule: LinkRule, old: PhraseAt, new: PhraseAt, mut offset: isize, step: isize) {
        while let Some((before, now)) = self.old.free(old, offset).zip(self.new.free(new, offset))
            && rule.key(before) == rule.key(now)
        {
            let [old_phrase, new_phrase] = [old, new].map(|at| at.phrase.wrapping_add_signed(offset));
            let link = |at: PhraseAt, phrase: usize| {
                let is_reworded = before.text != now.text;
                Some(Counterpart { passage: at.passage as u32, phrase: phrase as u32, is_reworded })
            };
            self.old.links[old.passage][old_phrase] = link(new, new_phrase);
            self.new.links[new.passage][new_phrase] = link(old, old_phrase);
            offset += step;
        }
    }

    /// Beside a linked phrase, one phrase of the same shape is evidence enough.
    fn grow_by_blanked(&mut self) {
        for (passage, run) in self.new.open.clone() {
            for (phrase, step) in [(run.start.wrapping_sub(1), 1), (run.end, -1)] {
                if let Some(&Some(link)) = self.new.links[passage].get(phrase) {
                    let old = PhraseAt { passage: link.passage as usize, phrase: link.phrase as usize };
                    let rule = LinkRule { by_blanked: true, in_place: false };
                    self.extend(rule, old, PhraseAt { passage, phrase }, step, step);
                }
            }
        }
        self.narrow();
    }

    fn narrow(&mut self) {
        self.old.narrow();
        self.new.narrow();
    }
}
