//! The fast matcher against the definition of a clone, on seeded random input.

use std::collections::{BTreeSet, HashMap};

use twinspot_engine::clone::{Fragment, Kind};
use twinspot_engine::report::Report;
use twinspot_engine::settings::Renaming;

use crate::support::{Random, scan_texts, settings};

type Words = [usize];

/// A file, and a half-open range of its words.
type Place = (usize, usize, usize);

/// Even words are names and odd ones are numbers, which never rename.
fn as_files(files: &[Vec<usize>], words_a_line: usize) -> Vec<(String, String)> {
    let word = |word: &usize| if word.is_multiple_of(2) { format!("w{word}") } else { word.to_string() };
    let line = |words: &Words| words.iter().map(word).collect::<Vec<_>>().join(" ") + "\n";
    let text = |file: &Vec<usize>| file.chunks(words_a_line).map(line).collect();
    files.iter().enumerate().map(|(number, file)| (format!("f{number:03}.py"), text(file))).collect()
}

fn place(fragment: Fragment) -> Place {
    (fragment.source.index(), fragment.start as usize, fragment.end as usize)
}

/// The words with each name replaced by what a copy has to preserve of it.
fn canonical(words: &Words, renaming: Option<Renaming>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let mut rename = |word: usize| match renaming {
        Some(Renaming::Blind) if word.is_multiple_of(2) => 0,
        Some(Renaming::Consistent) if word.is_multiple_of(2) => {
            let next = 2 * numbers.len();
            *numbers.entry(word).or_insert(next)
        }
        _ => word,
    };
    words.iter().map(|&word| rename(word)).collect()
}

/// Every maximal run that file `subject` shares with an earlier file, as its place and the partner's.
fn shared_runs(files: &[Vec<usize>], subject: usize) -> Vec<(Place, Place)> {
    let ours = &files[subject];
    let mut runs = Vec::new();
    for (partner, theirs) in files[..subject].iter().enumerate() {
        for (start, across) in
            (0..ours.len()).flat_map(|start| (0..theirs.len()).map(move |across| (start, across)))
        {
            if start == 0 || across == 0 || ours[start - 1] != theirs[across - 1] {
                let length = ours[start..].iter().zip(&theirs[across..]).take_while(|(a, b)| a == b).count();
                runs.push(((subject, start, start + length), (partner, across, across + length)));
            }
        }
    }
    runs
}

/// From the end of each copy, the next is the run that starts first and reaches furthest.
fn longest_earlier_matches(
    files: &[Vec<usize>],
    is_clone: impl Fn(Place) -> bool,
) -> BTreeSet<(Place, Place)> {
    let mut chosen = BTreeSet::new();
    for subject in 0..files.len() {
        let mut runs = shared_runs(files, subject);
        runs.retain(|&(copy, original)| is_clone(copy) && is_clone(original));
        let mut frontier = 0;
        while let Some(&(copy, original)) = runs.iter().filter(|((_, _, end), _)| *end > frontier).min_by_key(
            |&&((_, start, end), original)| (start.max(frontier), usize::MAX - end, start, original),
        ) {
            chosen.insert((copy, original));
            frontier = copy.2;
        }
    }
    chosen
}

fn repeats_itself(file: &Words, window: usize) -> bool {
    let mut seen = BTreeSet::new();
    !file.windows(window).all(|window| seen.insert(window))
}

fn assert_pairs_are_copies(
    report: &Report,
    files: &[Vec<usize>],
    renaming: Option<Renaming>,
    min_tokens: usize,
) {
    for pair in &report.pairs {
        let [original, copy] = pair.sides().map(|side| &files[side.source.index()][side.tokens()]);
        assert_eq!(canonical(original, renaming), canonical(copy, renaming));
        assert_eq!(pair.kind == Kind::Exact, original == copy);
        assert!(
            copy.len() >= min_tokens && pair.original < pair.copy && pair.original.overlap(pair.copy) == 0
        );
    }
}

#[test]
fn each_copy_is_paired_with_its_longest_earlier_match() {
    let mut pairs = 0;
    for seed in 0..400 {
        let mut random = Random(seed);
        let (min_tokens, min_lines) = (3 + random.below(20), random.below(12));
        let mut files = random.pasted_files(10, 5, 40);
        files.retain(|file| !repeats_itself(file, min_tokens));
        let report = scan_texts(settings(min_tokens as u32, min_lines as u32), &as_files(&files, 1));
        let found: BTreeSet<_> =
            report.pairs.iter().map(|pair| (place(pair.copy), place(pair.original))).collect();
        let expected =
            longest_earlier_matches(&files, |(_, start, end)| end - start >= min_tokens.max(min_lines));
        assert_eq!(found, expected, "seed {seed}");
        pairs += found.len();
    }
    assert!(pairs > 1000, "only {pairs} pairs were compared");
}

/// With few different words and many files, most grams are crowded and files repeat themselves.
#[test]
fn every_window_seen_in_an_earlier_file_is_covered_and_every_pair_is_real() {
    for seed in 0..90 {
        let mut random = Random(seed);
        let renaming = [None, Some(Renaming::Blind), Some(Renaming::Consistent)][seed as usize % 3];
        let (min_tokens, words) = (6 + random.below(14), 2 + random.below(10));
        let files = random.pasted_files(150, 4, words);
        let mut settings = settings(min_tokens as u32, 0);
        settings.detection.ignore_identifiers = renaming;
        let report = scan_texts(settings, &as_files(&files, 1));
        assert_pairs_are_copies(&report, &files, renaming, min_tokens);

        let mut covered: Vec<Vec<bool>> = files.iter().map(|file| vec![false; file.len()]).collect();
        report.pairs.iter().for_each(|pair| covered[pair.copy.source.index()][pair.copy.tokens()].fill(true));
        let mut seen = BTreeSet::new();
        for (number, file) in files.iter().enumerate() {
            let windows: Vec<_> =
                file.windows(min_tokens).map(|window| canonical(window, renaming)).collect();
            for (start, _) in windows.iter().enumerate().filter(|(_, window)| seen.contains(*window)) {
                let is_covered = covered[number][start..start + min_tokens].iter().all(|&covered| covered);
                assert!(is_covered, "seed {seed}: file {number} at {start}");
            }
            seen.extend(windows);
        }
    }
}

#[test]
fn the_result_is_the_same_at_any_thread_count() {
    let files = as_files(&Random(7).pasted_files(400, 12, 12), 3);
    let scan = |threads| {
        let mut settings = settings(15, 3);
        (settings.detection.ignore_identifiers, settings.detection.max_gap_lines) =
            (Some(Renaming::Consistent), 2);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| scan_texts(settings, &files).pairs)
    };
    let single = scan(1);
    assert!(
        [Kind::Exact, Kind::Renamed, Kind::Gap]
            .iter()
            .all(|kind| single.iter().any(|pair| pair.kind == *kind))
    );
    assert!(single.iter().all(|pair| pair.original.overlap(pair.copy) == 0));
    for threads in [2, 3, 8] {
        assert!(scan(threads) == single, "{threads} threads");
    }
}
