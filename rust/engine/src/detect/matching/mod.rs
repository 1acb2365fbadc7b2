//! Finds token clones: exact, renamed and joined across gaps.
//!
//! Winnowed anchors propose partners ([`anchors`], [`partners`]), comparing tokens confirms and grows
//! a match ([`extend`]), each stream is covered with its longest earlier matches ([`cover`]), and equal
//! matches become one group ([`groups`]). The result does not depend on the number of threads.

pub(crate) mod anchors;
mod cover;
pub(crate) mod extend;
mod frequent;
pub(crate) mod gaps;
mod groups;
pub(crate) mod keys;
mod partners;
mod tandem;
mod uses;

use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use groups::kind_of;

use self::anchors::Winnowing;
use self::cover::Match;
use self::keys::{Keys, Normalizer, Track};
use self::partners::Partners;
use crate::Result;
use crate::clone::{Fragment, Pair, SourceId};
use crate::detect::PathFilter;
use crate::model::Minimums;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::source::Source;

/// Pairs each copy in `sources`, which are sorted by name, with its longest earlier match.
pub fn find(
    sources: &[Arc<Source>],
    settings: &Settings,
    filter: &PathFilter,
    progress: &Progress,
) -> Result<Vec<Pair>> {
    progress.begin("matching", 0)?;
    let normalizer = Normalizer::new(settings);
    let keys: Vec<Keys> = sources.par_iter().map(|source| normalizer.keys(source)).collect();
    let tracks: Vec<Track> = (0..)
        .zip(sources.iter().zip(&keys))
        .flat_map(|(id, (source, keys))| keys.tracks(SourceId(id), source))
        .filter(|track| track.len() >= track.minimums.tokens.max(1))
        .collect();
    let window = settings.least_min_tokens();

    let forward = cover_all(&tracks, window, filter, progress, tandem::split_into_repeats)?;
    let mut found = as_fragments(&tracks, forward);
    if filter.restrict() {
        add_copies_of_later_code(&mut found, &tracks, window, filter, progress)?;
    }
    let mut pairs = groups::pair_up(found, sources, &keys, filter);
    if settings.detection.max_gap_lines > 0 {
        let seed = gaps::seed_tokens(window);
        let minimums = Minimums { tokens: seed, lines: 0 };
        let seed_tracks: Vec<Track> = tracks.iter().map(|track| Track { minimums, ..*track }).collect();
        let seeds = cover_all(&seed_tracks, seed, filter, progress, |_, _, matches| matches)?;
        gaps::join(&mut pairs, &tracks, &seeds, settings.detection.max_gap_lines);
    }
    Ok(pairs)
}

/// For each track, its matches with earlier code.
fn cover_all(
    tracks: &[Track],
    window: u32,
    filter: &PathFilter,
    progress: &Progress,
    refine: impl Fn(&Track, u32, Vec<Match>) -> Vec<Match> + Sync,
) -> Result<Vec<Vec<Match>>> {
    let partners = Partners::new(tracks, Winnowing::new(window), filter, progress)?;
    let cover = |subject: u32| {
        progress.check()?;
        Ok(refine(&tracks[subject as usize], subject, cover::cover(subject, tracks, &partners, filter)))
    };
    (0..tracks.len() as u32).into_par_iter().with_max_len(16).map(cover).collect()
}

/// Each match as its original and its copy.
fn as_fragments(tracks: &[Track], matches: Vec<Vec<Match>>) -> Vec<[Fragment; 2]> {
    let with_subject = tracks.iter().zip(matches);
    with_subject
        .flat_map(|(subject, matches)| matches.into_iter().map(move |found| found.fragments(subject, tracks)))
        .collect()
}

/// Under a path filter a copy may have partners only in later files. A pass in reverse order finds those.
fn add_copies_of_later_code(
    found: &mut Vec<[Fragment; 2]>,
    tracks: &[Track],
    window: u32,
    filter: &PathFilter,
    progress: &Progress,
) -> Result<()> {
    let mut reported: Vec<Fragment> = found.as_flattened().to_vec();
    reported.sort_unstable();
    reported.dedup_by(|next, merged| {
        let touches = next.source == merged.source && next.start <= merged.end;
        if touches {
            merged.end = merged.end.max(next.end);
        }
        touches
    });
    let is_reported = |copy: Fragment| {
        let after =
            reported.partition_point(|other| (other.source, other.start) <= (copy.source, copy.start));
        reported[..after].last().is_some_and(|other| other.contains(copy))
    };
    let reversed: Vec<Track> = tracks.iter().rev().copied().collect();
    let backward =
        as_fragments(&reversed, cover_all(&reversed, window, filter, progress, tandem::split_into_repeats)?);
    found.extend(
        backward.into_iter().filter(|[original, copy]| original.source != copy.source && !is_reported(*copy)),
    );
    Ok(())
}
