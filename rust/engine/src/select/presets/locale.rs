//! Recognises locale codes in file and folder names.

/// Languages that software is commonly translated into, sorted. Codes that are more often ordinary words
/// (`io`, `os`, `ts`, `to`) are left out.
const LANGUAGES: [&[u8]; 100] = [
    b"af", b"am", b"ar", b"ast", b"az", b"be", b"bg", b"bn", b"bo", b"br", b"bs", b"ca", b"ckb", b"cs",
    b"cy", b"da", b"de", b"dsb", b"dv", b"el", b"en", b"eo", b"es", b"et", b"eu", b"fa", b"fi", b"fil",
    b"fo", b"fr", b"fy", b"ga", b"gd", b"gl", b"gu", b"he", b"hi", b"hr", b"hsb", b"ht", b"hu", b"hy", b"ia",
    b"id", b"ig", b"is", b"it", b"iw", b"ja", b"ka", b"kab", b"kk", b"km", b"kn", b"ko", b"ku", b"ky", b"lb",
    b"lo", b"lt", b"lv", b"mk", b"ml", b"mn", b"mr", b"ms", b"mt", b"my", b"nb", b"ne", b"nl", b"nn", b"no",
    b"oc", b"pa", b"pl", b"pt", b"ro", b"ru", b"si", b"sk", b"sl", b"sq", b"sr", b"sv", b"sw", b"ta", b"te",
    b"tg", b"th", b"tk", b"tr", b"tt", b"ug", b"uk", b"ur", b"uz", b"vi", b"yo", b"zh",
];
const SCRIPTS: [&[u8]; 6] = [b"hans", b"hant", b"latn", b"cyrl", b"arab", b"latin"];

/// The lengths of the locale codes that `text` starts with: 2, 7 and 10 for `zh-Hant-TW`.
pub fn lengths(text: &[u8]) -> impl Iterator<Item = usize> {
    let language = word(text);
    let first = (language.len() <= 3 && LANGUAGES.binary_search(&language).is_ok()).then_some(language.len());
    std::iter::successors(first, move |&end| {
        let [b'-' | b'_' | b'@', rest @ ..] = &text[end..] else { return None };
        let part = word(rest);
        let is_region = part.len() == 2 || part == b"419";
        let is_script = SCRIPTS.iter().any(|script| script.eq_ignore_ascii_case(part));
        (is_region || is_script).then_some(end + 1 + part.len())
    })
}

fn word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_every_language_and_its_variants() {
        assert!(LANGUAGES.is_sorted());
        assert_eq!(lengths(b"zh-Hant-TW.json").collect::<Vec<_>>(), [2, 7, 10]);
        assert_eq!(lengths(b"de_formats").collect::<Vec<_>>(), [2]);
        assert_eq!(lengths(b"debug").count(), 0);
    }
}
