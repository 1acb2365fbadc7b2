//! Finds every place in the project that shares code with one source.
//!
//! A scan pairs each copy with one original. An editor or an assistant wants all of them.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::{Files, Slot};
use crate::Result;
use crate::clone::{Fragment, Kind, Pair, SourceId};
use crate::detect::PathFilter;
use crate::detect::matching::anchors::Winnowing;
use crate::detect::matching::gaps::{self, Bridge};
use crate::detect::matching::keys::{Normalizer, Track};
use crate::detect::matching::{self, extend};
use crate::detect::similar::FunctionIndex;
use crate::pipeline::Pipeline;
use crate::source::Source;

/// How many places one question looks at, over all its anchors. It keeps an answer about a generated
/// table quick; ordinary code with thousands of copies stays under it.
const MAX_PLACES: usize = 1 << 20;
const MIN_PLACES_AN_ANCHOR: usize = 16;
/// Keeps the check for a longer clone linear on repetitive files.
const MAX_COMPARED: usize = 256;

const SUBJECT: SourceId = SourceId(0);

type Wanted<'a> = &'a dyn Fn(Range<u32>) -> bool;

/// The sources involved, `subject` first, and pairs whose copy lies in `subject`. The search starts only from
/// the runs of tokens and the functions that are wanted.
pub fn find(
    subject: &Arc<Source>,
    files: &mut Files,
    pipeline: &Pipeline,
    is_wanted: Wanted,
) -> Result<(Vec<Arc<Source>>, Vec<Pair>)> {
    let settings = &pipeline.settings;
    let normalizer = Normalizer::new(settings);
    let window = settings.least_min_tokens();
    let winnowing =
        Winnowing::new(if settings.detection.max_gap_lines > 0 { gaps::seed_tokens(window) } else { window });
    files.prepare_grams(normalizer, winnowing);

    let keys = normalizer.keys(subject);
    let mut search =
        CopySearch { files, winnowing, sources: vec![Arc::clone(subject)], ids: FxHashMap::default() };
    let mut pairs = Vec::new();
    for track in keys.tracks(SUBJECT, subject) {
        for (partner, runs) in search.runs(&track, is_wanted) {
            let original = Arc::clone(&search.sources[partner.source.index()]);
            pairs.extend(pairs_of(
                (subject, &track),
                (&original, &partner),
                runs,
                settings.detection.max_gap_lines,
            ));
        }
    }
    let mut sources = search.sources;
    if let Some(ratio) = settings.detection.similarity.filter(|_| settings.reports(Kind::Ast)) {
        add_similar_functions(files.functions(pipeline), ratio, is_wanted, &mut sources, &mut pairs)?;
    }
    let filter = PathFilter::new(settings, sources.iter().map(|source| &source.file));
    pairs.retain(|pair| filter.allow(pair.original.source, SUBJECT));
    let mut groups = FxHashMap::default();
    for pair in &mut pairs {
        let next = groups.len() as u32;
        pair.group = *groups.entry(pair.copy).or_insert(next);
    }
    Ok((sources, pairs))
}

/// Adds the matches that no token clone between the same places covers.
fn add_similar_functions(
    functions: &FunctionIndex,
    ratio: f64,
    is_wanted: Wanted,
    sources: &mut Vec<Arc<Source>>,
    pairs: &mut Vec<Pair>,
) -> Result<()> {
    let mut ids: FxHashMap<_, _> =
        sources.iter().zip(0..).map(|(source, id)| (source.file.path.clone(), SourceId(id))).collect();
    let mut token_clones: FxHashMap<SourceId, Vec<[Fragment; 2]>> = FxHashMap::default();
    pairs.iter().for_each(|pair| token_clones.entry(pair.original.source).or_default().push(pair.sides()));
    let subject = Arc::clone(&sources[SUBJECT.index()]);
    let id_of = |source: &Arc<Source>| {
        *ids.entry(source.file.path.clone()).or_insert_with(|| {
            sources.push(Arc::clone(source));
            SourceId(sources.len() as u32 - 1)
        })
    };
    let is_covered = |pair: &Pair| {
        let mut clones = token_clones.get(&pair.original.source).into_iter().flatten();
        clones.any(|[original, copy]| original.overlap(pair.original) > 0 && copy.contains(pair.copy))
    };
    pairs.extend(
        functions.similar_to(&subject, ratio, is_wanted, id_of)?.into_iter().filter(|pair| !is_covered(pair)),
    );
    Ok(())
}

/// Equal tokens in the subject's track and a partner's.
#[derive(Debug, Clone, PartialEq, Eq)]
struct SharedRun {
    ours: Range<u32>,
    theirs: Range<u32>,
}

struct CopySearch<'a> {
    files: &'a Files,
    winnowing: Winnowing,
    sources: Vec<Arc<Source>>,
    ids: FxHashMap<Slot, SourceId>,
}

struct Partner<'a> {
    track: Track<'a>,
    runs: Vec<SharedRun>,
    /// The runs that reach past the current anchor's windows.
    open: Vec<SharedRun>,
}

impl<'a> CopySearch<'a> {
    /// The maximal runs that `track` shares with each other track, and with itself.
    fn runs(&mut self, track: &Track, is_wanted: Wanted) -> Vec<(Track<'a>, Vec<SharedRun>)> {
        let Winnowing { window, gram, .. } = self.winnowing;
        let mut anchors = self.winnowing.anchors(track, &mut Default::default());
        anchors.retain(|anchor| {
            is_wanted(track.offset + anchor.position..track.offset + anchor.position + gram)
        });
        let places_an_anchor = (MAX_PLACES / anchors.len().max(1)).max(MIN_PLACES_AN_ANCHOR);
        let mut partners: FxHashMap<(Slot, u32), Partner> = FxHashMap::default();
        for anchor in anchors {
            let at = anchor.position;
            for place in self.files.grams().places(anchor.hash).take(places_an_anchor) {
                let offset = self.files.at(place.slot).stream_at(place.token).tokens.start;
                let Partner { track: partner, runs, open } =
                    partners.entry((place.slot, offset)).or_insert_with(|| Partner {
                        track: self.track(place.slot, place.token),
                        runs: Vec::new(),
                        open: Vec::new(),
                    });
                let theirs = place.token - offset;
                let is_itself = partner.source == SUBJECT && offset == track.offset;
                let max_tokens = if is_itself { at.abs_diff(theirs) } else { u32::MAX };
                // Inside a known run, a place is either that run or the run repeating itself.
                open.retain(|run| at + window <= run.ours.end);
                if partner.pool != track.pool
                    || max_tokens < window
                    || open.iter().any(|run| run.theirs.contains(&theirs))
                {
                    continue;
                }
                let bounds = at.saturating_sub(max_tokens)..track.len().min(at.saturating_add(max_tokens));
                extend::grow(&track.text, at..at + gram, bounds, &partner.text, theirs, |mut ours| {
                    if ours.len() > max_tokens as usize {
                        // Sides may not overlap: take the repetition that holds the anchor.
                        ours.start += (at - ours.start) / max_tokens * max_tokens;
                        ours.end = ours.end.min(ours.start + max_tokens);
                    }
                    if ours.len() >= window as usize {
                        let run =
                            SharedRun { theirs: theirs + ours.start - at..theirs + ours.end - at, ours };
                        open.push(run.clone());
                        runs.push(run);
                    }
                });
            }
        }
        partners.into_values().map(|partner| (partner.track, partner.runs)).collect()
    }

    fn track(&mut self, slot: Slot, token: u32) -> Track<'a> {
        let source = self.files.at(slot);
        let id = *self.ids.entry(slot).or_insert_with(|| {
            if Arc::ptr_eq(source, &self.sources[SUBJECT.index()]) {
                return SUBJECT;
            }
            self.sources.push(Arc::clone(source));
            SourceId(self.sources.len() as u32 - 1)
        });
        self.files.grams().keys(slot).track(id, source, source.stream_at(token))
    }
}

/// Turns the runs shared with one partner into clones, joining them across gaps if that is asked for.
fn pairs_of(
    (subject, ours): (&Source, &Track),
    (original, theirs): (&Source, &Track),
    mut runs: Vec<SharedRun>,
    max_gap_lines: u32,
) -> Vec<Pair> {
    runs.sort_by_key(|run| (std::cmp::Reverse(run.ours.len()), run.ours.start, run.theirs.start));
    let mut bridge = Bridge::new(max_gap_lines);
    let mut pairs: Vec<Pair> = Vec::new();
    for run in runs {
        let (first, copy) = (theirs.fragment(run.theirs.clone()), ours.fragment(run.ours.clone()));
        // Longer clones come first, and one between the same two places says it all.
        let mostly_in = |whole, part: Fragment| 2 * part.overlap(whole) > part.token_count();
        if pairs
            .iter()
            .rev()
            .take(MAX_COMPARED)
            .any(|pair| mostly_in(pair.copy, copy) && mostly_in(pair.original, first))
        {
            continue;
        }
        let joined =
            (max_gap_lines > 0).then(|| bridge.grow(ours, run.ours.clone(), 0, theirs, run.theirs.start));
        let is_clone = copy.token_count() >= ours.minimums.tokens.max(theirs.minimums.tokens)
            && ours.has_enough_lines(run.ours)
            && theirs.has_enough_lines(run.theirs);
        let plain = || {
            is_clone.then(|| Pair::new(first, copy, matching::kind_of((original, first), (subject, copy)), 0))
        };
        pairs.extend(joined.and_then(|grown| grown.pair(ours, theirs)).or_else(plain));
    }
    pairs
}
