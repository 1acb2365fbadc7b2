//! Merges two versions of a text in memory. Git's own merge would write objects and run merge drivers.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};
use memchr::memmem;

use super::checkout::as_stored;

/// Lines of the ancestor, and what one side has in their place.
struct Replacement {
    side: usize,
    lines: Range<usize>,
    text: Vec<u8>,
}

/// Where the sides conflict, the result has the one that `resolved` kept, or else both.
pub fn merge(ancestor: &[u8], sides: [&[u8]; 2], resolved: &[u8]) -> Vec<u8> {
    let (old, resolved) = (lines(ancestor), as_stored(resolved));
    let mut pending: Vec<_> = (0..2).flat_map(|side| replacements(&old, side, &lines(sides[side]))).collect();
    pending.sort_by_key(|next| (next.lines.start, next.lines.end));
    let (mut merged, mut done, mut rest) = (Vec::new(), 0, &pending[..]);
    while let Some(first) = rest.first() {
        let Range { start, mut end } = first.lines;
        let overlaps = |next: &&Replacement| {
            let overlaps = next.lines.start < end || next.lines == first.lines;
            end = if overlaps { end.max(next.lines.end) } else { end };
            overlaps
        };
        let (group, later) = rest.split_at(rest.iter().take_while(overlaps).count());
        let [ours, theirs] = [0, 1].map(|side| apply(&old, start..end, group, side));
        merged.extend(old[done..start].concat());
        merged.extend(match (ours, theirs) {
            (Some(ours), Some(theirs)) => settle(ours, theirs, &resolved),
            (ours, theirs) => ours.or(theirs).unwrap_or_default(),
        });
        (done, rest) = (end, later);
    }
    merged.extend(old[done..].concat());
    merged
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

fn replacements(old: &[&[u8]], side: usize, new: &[&[u8]]) -> Vec<Replacement> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    let range = |lines: Range<u32>| lines.start as usize..lines.end as usize;
    diff.hunks()
        .map(|hunk| Replacement { side, lines: range(hunk.before), text: new[range(hunk.after)].concat() })
        .collect()
}

/// One side's text for some lines of the ancestor, if it changed them.
fn apply(old: &[&[u8]], lines: Range<usize>, group: &[Replacement], side: usize) -> Option<Vec<u8>> {
    let (mut text, mut done) = (None::<Vec<u8>>, lines.start);
    for replacement in group.iter().filter(|replacement| replacement.side == side) {
        let text = text.get_or_insert_default();
        text.extend(old[done..replacement.lines.start].concat());
        text.extend(&replacement.text);
        done = replacement.lines.end;
    }
    text.map(|text| [text, old[done..lines.end].concat()].concat())
}

fn settle(ours: Vec<u8>, theirs: Vec<u8>, resolved: &[u8]) -> Vec<u8> {
    let holds = |whole: &[u8], part: &[u8]| memmem::find(whole, part).is_some();
    match [&ours, &theirs].map(|side| holds(resolved, &as_stored(side))) {
        [true, false] => ours,
        [false, true] => theirs,
        _ if holds(&ours, &theirs) => ours,
        _ if holds(&theirs, &ours) => theirs,
        _ => [ours, theirs].concat(),
    }
}

#[cfg(test)]
mod tests {
    /// Each letter stands for a line.
    fn merge(texts: [&str; 4]) -> String {
        let [ancestor, ours, theirs, resolved] =
            texts.map(|text| text.bytes().flat_map(|letter| [letter, b'\n']).collect::<Vec<_>>());
        String::from_utf8(super::merge(&ancestor, [&ours, &theirs], &resolved)).unwrap().replace('\n', "")
    }

    #[test]
    fn separate_edits_are_all_made() {
        assert_eq!(merge(["abcde", "Xabde", "abcdYe", ""]), "XabdYe");
        assert_eq!(merge(["abc", "aXbc", "aYc", ""]), "aXYc");
        assert_eq!(merge(["abc", "aXc", "aXc", ""]), "aXc");
    }

    #[test]
    fn a_conflict_goes_as_it_was_resolved() {
        for (resolved, expected) in [("aXc", "aXc"), ("aYc", "aYc"), ("aYXc", "aXYc"), ("aZc", "aXYc")] {
            assert_eq!(merge(["abc", "aXc", "aYc", resolved]), expected);
        }
        assert_eq!(merge(["abcde", "aXe", "aYcZe", "aYcZe"]), "aYcZe");
        assert_eq!(merge(["", "X", "Y", "XY"]), "XY");
    }
}
