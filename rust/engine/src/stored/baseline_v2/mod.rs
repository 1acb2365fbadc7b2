//! The baseline file: version 2, which is ours, and version 1, which is jscpd's and only read.

pub mod phrase;

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::phrase::Print;
use crate::error::OptionName;

const VERSION: u64 = 2;
pub const UPDATE: OptionName = OptionName("update_baseline");
const REBUILD: &str = "restore it from version control, or delete it and run with";

/// The duplicated passages of each file.
pub type PassagesByFile = BTreeMap<String, Vec<Vec<Print>>>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Baseline {
    /// How many pairs have each hash.
    Jscpd(BTreeMap<u64, u64>),
    Passages(PassagesByFile),
}

#[derive(Deserialize)]
struct VersionField {
    version: Option<Value>,
}

#[derive(Deserialize)]
struct Version1 {
    fingerprints: BTreeMap<String, u64>,
}

#[derive(Serialize, Deserialize)]
struct Version2 {
    version: u64,
    files: BTreeMap<String, Vec<String>>,
}

impl Baseline {
    /// An error ends a sentence that starts with the file's name.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        check_text(&text)?;
        let version = from_json::<VersionField>(&text)?.version;
        match version.as_ref().map(Value::as_u64) {
            Some(Some(1)) => {
                let entries = from_json::<Version1>(&text)?.fingerprints.into_iter();
                let entry = |(hash, count): (String, u64)| match u64::from_str_radix(&hash, 16) {
                    Ok(number) if hash.len() == 16 => Ok((number, count)),
                    _ => Err(damaged(format!("{hash:.40} is not a fingerprint"))),
                };
                entries.map(entry).collect::<Result<_, _>>().map(Self::Jscpd)
            }
            Some(Some(VERSION)) => {
                let files = from_json::<Version2>(&text)?.files.into_iter();
                let file = |(name, codes): (String, Vec<String>)| match codes
                    .iter()
                    .map(|code| decode(code))
                    .collect()
                {
                    Some(passages) => Ok((name, passages)),
                    None => Err(damaged(format!("the entry of {name:.200} is not made of fingerprints"))),
                };
                files.map(file).collect::<Result<_, _>>().map(Self::Passages)
            }
            Some(Some(newer)) if newer > VERSION => {
                Err(format!("has version {newer}, and this twinspot reads up to {VERSION}; upgrade twinspot"))
            }
            Some(_) => Err(damaged("its version is neither 1 nor 2")),
            None => Err("has no version, so it is not a baseline; name another file".to_owned()),
        }
    }
}

/// PassagesByFile and their passages are sorted, a passage to a line, so that branches seldom touch the same lines.
pub fn render(files: &PassagesByFile) -> String {
    let entry = |(name, passages): (&String, &Vec<Vec<Print>>)| {
        let mut codes: Vec<String> = passages.iter().map(|prints| encode(prints)).collect();
        codes.sort_unstable();
        (name.clone(), codes)
    };
    let stored = Version2 { version: VERSION, files: files.iter().map(entry).collect() };
    serde_json::to_string_pretty(&stored).expect("it is plain data") + "\n"
}

/// Puts a file's passages in the order in which they are written.
pub fn sort(passages: &mut [Vec<Print>]) {
    passages.sort_by_cached_key(|prints| encode(prints));
}

fn check_text(text: &str) -> Result<(), String> {
    let is_marker = |line: &str| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark));
    if let Some(index) = text.lines().position(is_marker) {
        return Err(format!(
            "has merge conflict markers (line {}); keep either side, as with `git checkout --ours`, \
             then run with {UPDATE}",
            index + 1
        ));
    }
    if text.contains('\0') {
        return Err(damaged("it is binary, or UTF-16 without a byte-order mark"));
    }
    match text.trim_start().chars().next() {
        Some('{') => Ok(()),
        Some(_) => Err("is not a JSON object, so it is not a baseline; name another file".to_owned()),
        None => Err(format!("is empty; {REBUILD} {UPDATE}")),
    }
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| damaged(format!("{:.200}", error.to_string())))
}

fn damaged(cause: impl AsRef<str>) -> String {
    format!("is damaged: {}; {REBUILD} {UPDATE}", cause.as_ref())
}

fn encode(prints: &[Print]) -> String {
    let bytes = |print: &Print| [print.blanked, (print.text >> 8) as u8, print.text as u8];
    URL_SAFE_NO_PAD.encode(prints.iter().flat_map(bytes).collect::<Vec<_>>())
}

fn decode(code: &str) -> Option<Vec<Print>> {
    let bytes = URL_SAFE_NO_PAD.decode(code).ok()?;
    let (prints, rest) = bytes.as_chunks();
    let print = |&[blanked, high, low]: &[u8; 3]| Print { blanked, text: u16::from_be_bytes([high, low]) };
    (rest.is_empty() && !prints.is_empty()).then(|| prints.iter().map(print).collect())
}
