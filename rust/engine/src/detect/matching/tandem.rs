//! Reports a block that is pasted several times in a row as that many copies.
//!
//! Longest matches alone would pair the second half of such a run with the first, and could start each
//! side in the middle of the block.

use std::ops::Range;

use super::cover::Match;
use super::extend::common_prefix;
use super::keys::Track;
use super::partners::Occurrence;
use crate::model::Symbol;

pub fn split_into_repeats(track: &Track, subject: u32, matches: Vec<Match>) -> Vec<Match> {
    let mut split: Vec<Match> = Vec::with_capacity(matches.len());
    // Matches that end by here say nothing that the last run's repeats do not.
    let mut settled = 0;
    for found in matches {
        if found.end <= settled && found.partner.track == subject {
            continue;
        }
        let follows_partner = found.partner.track == subject && found.partner_tokens().end == found.start;
        match follows_partner.then(|| repeats(track, &found)).flatten() {
            Some((repeats, end)) => {
                split.extend(repeats);
                settled = end;
            }
            None => split.push(found),
        }
    }
    split
}

/// The copies of the run that starts with `found`'s partner, and where the run has nothing more to show.
fn repeats(track: &Track, found: &Match) -> Option<(Vec<Match>, u32)> {
    let symbols = track.text.symbols;
    let (run_start, period) = (found.partner.position, found.len());
    if repeats_a_shorter_unit(&symbols[found.start as usize..found.end as usize]) {
        return None;
    }
    let run_end =
        found.start + common_prefix(&symbols[run_start as usize..], &symbols[found.start as usize..]) as u32;
    let slack = (run_end - run_start) % period;
    let first = best_block_start(track, run_start..run_start + slack + 1);
    let block = track.text.slice(first..first + period);
    let repeats: Vec<Match> = (1..(run_end - first) / period)
        .map(|nth| first + nth * period)
        .map(|start| Match {
            start,
            end: start + period,
            partner: Occurrence { position: first, ..found.partner },
        })
        .take_while(|repeat| {
            track.text.slice(repeat.start..repeat.end).matches(&block)
                && track.has_enough_lines(repeat.start..repeat.end)
        })
        .collect();
    let repeats_end = repeats.last().filter(|_| track.has_enough_lines(first..first + period))?.end;
    Some((repeats, if run_end - repeats_end < track.minimums.tokens { run_end } else { repeats_end }))
}

/// A block most likely starts on a line of its own, after the most blank lines.
fn best_block_start(track: &Track, candidates: Range<u32>) -> u32 {
    let lines_before = |&start: &u32| match track.offset + start {
        0 => u32::MAX,
        token => track.lines.start_line(token) - track.lines.end_line(token - 1),
    };
    candidates.max_by_key(lines_before).expect("there is a candidate")
}

/// True for rows of a table, whose every multiple repeats: those are not pasted blocks.
fn repeats_a_shorter_unit(block: &[Symbol]) -> bool {
    let units = (1..=block.len() / 2).filter(|unit| block.len().is_multiple_of(*unit));
    units.into_iter().any(|unit| block[unit..] == block[..block.len() - unit])
}
