//! Small searches in bytes. Positions are absolute, and the end of the slice ends a line.

use memchr::{memchr, memchr_iter, memchr2_iter};

/// The byte at `at`, or zero past the end.
#[inline(always)]
pub(super) fn peek(bytes: &[u8], at: usize) -> u8 {
    bytes.get(at).copied().unwrap_or(0)
}

/// Whether `text` stands at `at`. Delimiters are too short for `memcmp` to pay.
#[inline(always)]
pub(super) fn has(bytes: &[u8], at: usize, text: &str) -> bool {
    text.bytes().enumerate().all(|(offset, byte)| bytes.get(at + offset) == Some(&byte))
}

pub(super) fn has_in_any_case(bytes: &[u8], at: usize, text: &str) -> bool {
    bytes.get(at..at + text.len()).is_some_and(|found| found.eq_ignore_ascii_case(text.as_bytes()))
}

#[inline(always)]
pub(super) fn skip_while(bytes: &[u8], mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while at < bytes.len() && wanted(bytes[at]) {
        at += 1;
    }
    at
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

pub(super) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

pub(super) fn skip_blanks(bytes: &[u8], at: usize) -> usize {
    skip_while(bytes, at, is_blank)
}

/// Whether only blanks are left of the line.
pub(super) fn ends_line(bytes: &[u8], at: usize) -> bool {
    bytes.get(skip_blanks(bytes, at)).is_none_or(|&byte| byte == b'\n')
}

/// The position of the next line feed.
#[inline]
pub(super) fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |offset| at + offset)
}

/// Where `needle` begins, or else the line ends.
pub(super) fn find_in_line(bytes: &[u8], at: usize, needle: &str) -> usize {
    let mut stops = memchr2_iter(b'\n', needle.as_bytes()[0], &bytes[at..]).map(|offset| at + offset);
    stops.find(|&stop| bytes[stop] == b'\n' || has(bytes, stop, needle)).unwrap_or(bytes.len())
}

pub(super) fn next_line(bytes: &[u8], at: usize) -> usize {
    (line_end(bytes, at) + 1).min(bytes.len())
}

/// Moves `end` back over white space, but not past `start`.
#[inline]
pub(super) fn trim_end(bytes: &[u8], start: usize, end: usize) -> usize {
    start + bytes[start..end].trim_ascii_end().len()
}

/// The end of the line's last visible character.
#[inline]
pub(super) fn content_end(bytes: &[u8], at: usize) -> usize {
    trim_end(bytes, at, line_end(bytes, at))
}

/// The end of the character that begins at `at`.
pub(super) fn character_end(bytes: &[u8], at: usize) -> usize {
    skip_while(bytes, at + 1, |byte| byte & 0xc0 == 0x80).min(bytes.len())
}

/// The end of the first `needle` at or after `at`. It hunts for the last byte, which in `*/` is the rarer.
pub(super) fn find_end(bytes: &[u8], at: usize, needle: &[u8]) -> Option<usize> {
    let rest = bytes.get(at..)?;
    if needle.len() > 4 {
        return memchr::memmem::find(rest, needle).map(|offset| at + offset + needle.len());
    }
    memchr_iter(*needle.last()?, rest).find(|&last| rest[..=last].ends_with(needle)).map(|last| at + last + 1)
}

/// The end of the last line, from `line` on, of a block indented deeper than `indent`.
pub(super) fn indented_block_end(bytes: &[u8], mut line: usize, indent: usize) -> Option<usize> {
    let mut end = None;
    while line < bytes.len() {
        if !ends_line(bytes, line) {
            if skip_blanks(bytes, line) - line <= indent {
                break;
            }
            end = Some(content_end(bytes, line));
        }
        line = next_line(bytes, line);
    }
    end
}

const ONES: u64 = u64::MAX / 255;
const HIGH_BITS: u64 = ONES * 0x80;

/// Skips eight bytes at a time while `stops` sets no bit, then the last few by `wanted`.
#[inline(always)]
fn skip_words(bytes: &[u8], mut at: usize, stops: impl Fn(u64) -> u64, wanted: impl Fn(u8) -> bool) -> usize {
    while let Some(word) = bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
        let stops = stops(u64::from_le_bytes(*word));
        if stops != 0 {
            return at + stops.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    skip_while(bytes, at, wanted)
}

/// Sets the high bit of each byte in `low..=high`. All bytes of `word` are below 128.
#[inline(always)]
fn within(word: u64, low: u8, high: u8) -> u64 {
    (word + ONES * u64::from(0x80 - low)) & !(word + ONES * u64::from(0x7f - high))
}

/// Skips ASCII letters, digits and `_`.
#[inline(always)]
pub(super) fn skip_ascii_word(bytes: &[u8], at: usize) -> usize {
    let stops = |word: u64| {
        let low = word & !HIGH_BITS;
        let wanted =
            within(low | (ONES * 0x20), b'a', b'z') | within(low, b'0', b'9') | within(low, b'_', b'_');
        (!wanted | word) & HIGH_BITS
    };
    skip_words(bytes, at, stops, |byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Skips spaces, line breaks and control characters.
#[inline(always)]
pub(super) fn skip_space(bytes: &[u8], at: usize) -> usize {
    let stops = |word: u64| (((word & !HIGH_BITS) + ONES * u64::from(0x7f - b' ')) | word) & HIGH_BITS;
    skip_words(bytes, at, stops, |byte| byte <= b' ')
}
