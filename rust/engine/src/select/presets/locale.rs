//! Finds the names in a folder that differ only in a locale code, as `app.de.json` and `app.en.json` do.
//!
//! A code alone proves nothing: `message-id.ts` is not Indonesian, nor is `hr/` Croatian.

use std::ffi::OsString;

use rustc_hash::FxHashMap;

use crate::select::listing::Listing;

/// Languages that software is commonly translated into, sorted. Codes that are nearly always something else
/// (`io`, `os`, `ts`, `to`) are left out.
const LANGUAGES: [&str; 100] = [
    "af", "am", "ar", "ast", "az", "be", "bg", "bn", "bo", "br", "bs", "ca", "ckb", "cs", "cy", "da", "de",
    "dsb", "dv", "el", "en", "eo", "es", "et", "eu", "fa", "fi", "fil", "fo", "fr", "fy", "ga", "gd", "gl",
    "gu", "he", "hi", "hr", "hsb", "ht", "hu", "hy", "ia", "id", "ig", "is", "it", "iw", "ja", "ka", "kab",
    "kk", "km", "kn", "ko", "ku", "ky", "lb", "lo", "lt", "lv", "mk", "ml", "mn", "mr", "ms", "mt", "my",
    "nb", "ne", "nl", "nn", "no", "oc", "pa", "pl", "pt", "ro", "ru", "si", "sk", "sl", "sq", "sr", "sv",
    "sw", "ta", "te", "tg", "th", "tk", "tr", "tt", "ug", "uk", "ur", "uz", "vi", "yo", "zh",
];
/// Codes that are also words, or names in programming. Such a name may be a translation, but does not show
/// that its neighbour is one.
const WORDS: [&str; 22] = [
    "am", "ast", "be", "br", "bs", "ca", "cs", "el", "gl", "hi", "hr", "id", "is", "it", "lt", "ml", "ms",
    "my", "no", "pl", "th", "tr",
];
const SCRIPTS: [&str; 6] = ["hans", "hant", "latn", "cyrl", "arab", "latin"];
/// Where the original goes without a code: `guide.md` beside `guide.de.md`.
const UNMARKED: [(char, &str); 6] =
    [('.', ".md"), ('.', ".mdx"), ('.', ".rst"), ('.', ".adoc"), ('.', ".resx"), ('_', ".properties")];

/// The same file or folder in another language.
#[derive(Debug, Clone)]
pub struct Counterpart {
    pub name: String,
    /// It is the English one, or the one without a code.
    pub is_original: bool,
}

/// A name, cut around a locale code.
struct Coded<'a> {
    name: &'a str,
    before: &'a str,
    code: &'a str,
    after: &'a str,
}

/// The entries of a folder that have a counterpart.
pub fn counterparts(folder: &Listing) -> FxHashMap<OsString, Counterpart> {
    let mut sets = FxHashMap::<_, Vec<_>>::default();
    for coded in folder.entries.iter().filter_map(|(name, _)| Coded::of(name.to_str()?)) {
        sets.entry((coded.before, coded.after)).or_default().push(coded);
    }
    let mut found = FxHashMap::default();
    for mut set in sets.into_values() {
        set.sort_by_key(|coded| {
            (!coded.is_english(), coded.code.len(), !coded.code.ends_with("US"), coded.is_word())
        });
        let unmarked = set[0].unmarked().filter(|name| folder.kind_of(name).is_some());
        for (position, coded) in set.iter().enumerate() {
            let other = set.iter().find(|other| other.name != coded.name && !other.is_word());
            let counterpart = match &unmarked {
                Some(name) if other.is_some() || !coded.is_word() => Some((&**name, true)),
                _ => other.map(|other| (other.name, position > 0 && other.is_english())),
            };
            if let Some((name, is_original)) = counterpart {
                found.insert(coded.name.into(), Counterpart { name: name.to_owned(), is_original });
            }
        }
    }
    found
}

pub fn may_have_counterpart(name: &str) -> bool {
    Coded::of(name).is_some() || UNMARKED.iter().any(|(_, extension)| name.ends_with(extension))
}

impl<'a> Coded<'a> {
    /// A code starts a word, and ends the name or comes before a dot.
    fn of(name: &'a str) -> Option<Self> {
        let mut starts = [0].into_iter().chain(name.match_indices(['-', '_', '.']).map(|(at, _)| at + 1));
        starts.find_map(|start| {
            let (before, rest) = name.split_at(start);
            let (code, after) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
            let is_extension = before.ends_with('.') && after.is_empty();
            (!is_extension && is_locale(code)).then_some(Self { name, before, code, after })
        })
    }

    fn is_english(&self) -> bool {
        self.code.starts_with("en")
    }

    fn is_word(&self) -> bool {
        WORDS.contains(&self.code)
    }

    /// The name that the original would have, if it has no code.
    fn unmarked(&self) -> Option<String> {
        let (stem, separator) =
            (self.before.get(..self.before.len().checked_sub(1)?)?, self.before.chars().last()?);
        (stem == "README" || UNMARKED.contains(&(separator, self.after))).then(|| [stem, self.after].concat())
    }
}

/// `de`, `pt_BR`, `zh-Hant-TW` or `zh-cn`, but not `no-op`.
fn is_locale(code: &str) -> bool {
    let mut parts = code.split(['-', '_', '@']);
    let language = parts.next().unwrap_or_default();
    let is_region = |part: &str| {
        let fits =
            |byte: u8| byte.is_ascii_uppercase() || (byte.is_ascii_lowercase() && !WORDS.contains(&language));
        part == "419" || (part.len() == 2 && part.bytes().all(fits))
    };
    language.len() <= 3
        && LANGUAGES.binary_search(&language).is_ok()
        && parts.all(|part| is_region(part) || SCRIPTS.iter().any(|script| script.eq_ignore_ascii_case(part)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_every_language_and_its_variants() {
        assert!(LANGUAGES.into_iter().all(is_locale));
        assert!(["pt_BR", "zh-Hant-TW", "zh-cn", "es-419", "id-ID"].into_iter().all(is_locale));
        assert!(!["debug", "de_formats", "no-op", "is_ok"].into_iter().any(is_locale));
    }
}
