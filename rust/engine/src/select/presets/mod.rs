//! Sets aside what nobody maintains by hand: dependencies, build output, generated code and other noise.
//!
//! A common name is never enough. `build/` or `vendor/` goes only where a manifest, a config file or the
//! folder's own contents say what it is.

mod attributes;
mod catalog;
mod content;
mod locale;
mod pattern;
mod surroundings;

use std::ffi::OsStr;
use std::path::Path;

use serde::Serialize;

use self::attributes::Attributes;
use self::catalog::{CATALOG, PathClaim};
use self::content::ContentRules;
use self::pattern::{NamePattern, PathPattern};
pub(super) use self::surroundings::Surroundings;
use super::listing::{EntryKind, Listing};
use super::paths::display;
use super::{SelectedFile, SetAside, FileSettings, did_you_mean};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, Serialize)]
pub struct PresetSummary {
    pub name: &'static str,
    pub description: &'static str,
}

/// Every preset, sorted by name.
pub fn list_presets() -> Vec<PresetSummary> {
    let summaries =
        CATALOG.presets.iter().map(|p| PresetSummary { name: &p.name, description: &p.description });
    let mut summaries: Vec<_> = summaries.collect();
    summaries.sort_unstable_by_key(|summary| summary.name);
    summaries
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Switch {
    Off,
    /// Switched off by name. What it claims comes back, even if other presets claim it too.
    Refused,
    On,
    /// Applies in every package, recognised or not.
    Forced,
}

/// The presets of one scan.
#[derive(Debug)]
pub(super) struct Presets {
    /// By position in the catalog.
    switches: Vec<Switch>,
    content: Vec<(usize, ContentRules)>,
}

/// A file or folder to judge, in the folder that `around` describes.
struct Subject<'a> {
    around: &'a Surroundings,
    place: &'a Path,
    name: &'a OsStr,
    /// For a file.
    format: Option<&'a str>,
    /// For a folder.
    contents: Option<&'a Listing>,
}

impl Presets {
    /// `None` when no preset is on.
    pub fn new(settings: &FileSettings) -> Result<Option<Self>> {
        let forced = positions("preset", &settings.preset)?;
        let refused = positions("no_preset", &settings.no_preset)?;
        if !settings.presets && forced.is_empty() {
            return Ok(None);
        }
        let mut switches =
            vec![if settings.presets { Switch::On } else { Switch::Off }; CATALOG.presets.len()];
        forced.into_iter().for_each(|preset| switches[preset] = Switch::Forced);
        refused.into_iter().for_each(|preset| switches[preset] = Switch::Refused);
        let active = CATALOG.presets.iter().enumerate().filter(|&(index, _)| switches[index].is_on());
        let content = active.filter_map(|(index, preset)| Some((index, ContentRules::of(preset)?))).collect();
        Ok(Some(Self { switches, content }))
    }

    pub fn is_on(&self, name: &str) -> bool {
        position(name).is_some_and(|preset| self.switches[preset].is_on())
    }

    pub fn depends_on(&self, file_name: &OsStr) -> bool {
        ["pyvenv.cfg", ".gitattributes"].iter().any(|name| file_name == *name)
            || CATALOG.clues.find(file_name.as_encoded_bytes()).next().is_some()
    }

    pub fn judge_folder(&self, around: &Surroundings, name: &str, contents: &Listing) -> Option<SetAside> {
        let place = &contents.path;
        let subject =
            Subject { around, place, name: place.file_name()?, format: None, contents: Some(contents) };
        let (preset, reason) = self.strongest_claim(&subject)?;
        Some(set_aside(name, true, preset, reason))
    }

    pub fn judge_file(
        &self,
        around: &Surroundings,
        place: &Path,
        name: &str,
        format: &str,
    ) -> Option<SetAside> {
        let subject =
            Subject { around, place, name: place.file_name()?, format: Some(format), contents: None };
        let (preset, reason) = self.strongest_claim(&subject)?;
        Some(set_aside(name, false, preset, reason))
    }

    pub fn judge_text(&self, file: &SelectedFile, text: &str) -> Option<SetAside> {
        self.content.iter().find_map(|(preset, rules)| {
            let reason = rules.judge(&file.format.name, text)?;
            let is_vouched_for = CATALOG.presets[*preset].attribute.is_some()
                && Attributes::unsetting(&file.path).get(*preset, &file.path) == Some(false);
            (!is_vouched_for).then(|| set_aside(&file.name, false, *preset, reason))
        })
    }

    fn strongest_claim(&self, subject: &Subject) -> Option<(usize, String)> {
        let is_folder = subject.contents.is_some();
        let index = if is_folder { &CATALOG.folders } else { &CATALOG.files };
        let by_path = index.find(subject.name.as_encoded_bytes());
        let mut claims: Vec<_> =
            by_path.filter_map(|claim| Some((claim.preset, self.prove(claim, subject)?))).collect();
        if !is_folder {
            claims.extend(subject.around.attributes.set_for(subject.place).map(|preset| {
                let attribute = CATALOG.presets[preset].attribute.as_deref().unwrap_or_default();
                (preset, format!("it is marked {attribute} in .gitattributes"))
            }));
        }
        if claims.iter().any(|&(preset, _)| self.switches[preset] == Switch::Refused) {
            return None;
        }
        claims
            .into_iter()
            .filter(|&(preset, _)| self.switches[preset].is_on())
            .min_by_key(|&(preset, _)| preset)
    }

    /// The reason why a claim, whose last name matches, holds.
    fn prove(&self, claim: PathClaim, subject: &Subject) -> Option<String> {
        let PathClaim { preset, rule, pattern } = claim;
        let around = subject.around;
        if !rule.formats.is_empty() && !rule.formats.iter().any(|format| Some(&**format) == subject.format) {
            return None;
        }
        let recognised_by = self.locate(claim, around)?;
        let name = subject.name.as_encoded_bytes();
        let holds =
            |patterns: &[PathPattern]| patterns.iter().find_map(|p| find_inside(subject.contents?, p));
        let mut evidence = Vec::new();
        if !rule.beside.is_empty() {
            evidence.push(format!("lies beside {}", display(find_beside(subject, &rule.beside)?)));
        }
        if !rule.holds.is_empty() {
            evidence.push(format!("holds {}", holds(&rule.holds)?));
        }
        evidence.extend(recognised_by.map(|file| format!("belongs to a package with {file}")));
        // Attributes are given to files, so a folder is asked about through one inside it.
        let file = if subject.contents.is_some() { &subject.place.join("file") } else { subject.place };
        if rule.except.iter().any(|exception| exception.matches(name))
            || holds(&rule.unless_holds).is_some()
            || around.attributes.get(preset, file) == Some(false)
        {
            return None;
        }
        let spelled = pattern.spell_for(&around.folders, name);
        if spelled != "*/" {
            evidence.insert(0, format!("matches {spelled}"));
        }
        Some(format!("it {}", evidence.join(" and ")))
    }

    /// Whether a claim's folders fit in a package where its preset applies, and by what file it was recognised.
    fn locate<'a>(&self, claim: PathClaim, around: &'a Surroundings) -> Option<Option<&'a str>> {
        let PathClaim { preset, pattern, .. } = claim;
        let is_forced = self.switches[preset] == Switch::Forced;
        let is_general = !CATALOG.presets[preset].is_framework();
        if !pattern.is_anchored() && !pattern.matches_folders(&around.folders[around.named..]) {
            return None;
        }
        around.packages.iter().rev().find_map(|package| {
            let file = package.frameworks.iter().find(|(found, _)| *found == preset).map(|(_, file)| &**file);
            let applies = file.is_some() || is_forced || (is_general && package.is_project);
            let fits = || !pattern.is_anchored() || pattern.matches_folders(&around.folders[package.depth..]);
            (applies && fits()).then_some(file)
        })
    }
}

impl Switch {
    fn is_on(self) -> bool {
        matches!(self, Self::On | Self::Forced)
    }
}

fn set_aside(name: &str, folder: bool, preset: usize, reason: String) -> SetAside {
    SetAside { name: name.to_owned(), folder, preset: CATALOG.presets[preset].name.clone(), reason }
}

fn position(name: &str) -> Option<usize> {
    CATALOG.presets.iter().position(|preset| preset.name == name)
}

fn positions(option: &'static str, names: &[String]) -> Result<Vec<usize>> {
    let unknown = |name: &str| {
        let hint = did_you_mean(name, CATALOG.presets.iter().map(|preset| &*preset.name));
        Error::setting(option, format!("unknown preset {name:?}{hint} (--list-presets shows them all)"))
    };
    names.iter().map(|name| position(name).ok_or_else(|| unknown(name))).collect()
}

fn find_beside<'a>(subject: &Subject<'a>, names: &[NamePattern]) -> Option<&'a OsStr> {
    let mut siblings = subject.around.listing.as_ref()?.entries.iter().map(|(name, _)| name.as_os_str());
    siblings.find(|name| *name != subject.name && names.iter().any(|n| n.matches(name.as_encoded_bytes())))
}

/// An entry of the folder that matches `name`, or of a subfolder that matches `subfolder/name`.
fn find_inside(folder: &Listing, pattern: &PathPattern) -> Option<String> {
    let find = |listing: &Listing| match pattern.last.literals() {
        Some(names) => names.iter().find(|name| listing.kind_of(name).is_some()).cloned(),
        None => {
            let mut names = listing.entries.iter().map(|(name, _)| name);
            names.find(|name| pattern.last.matches(name.as_encoded_bytes())).map(display)
        }
    };
    let [Some(subfolder)] = &pattern.folders[..] else { return find(folder) };
    let wanted = |(name, kind): &&(std::ffi::OsString, EntryKind)| {
        *kind == EntryKind::Folder && subfolder.matches(name.as_encoded_bytes())
    };
    folder
        .entries
        .iter()
        .filter(wanted)
        .find_map(|(name, _)| Some(format!("{}/{}", display(name), find(&folder.subfolder(name))?)))
}
