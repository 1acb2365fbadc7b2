//! The conditions of a rule: what must lie beside or inside a path before it is set aside.

use std::ffi::OsStr;
use std::path::Path;

use super::catalog::{CATALOG, PathProof, PathRule};
use super::pattern::{Patterns, matches, split};
use super::{Subject, locale};
use crate::select::git_folder::is_nested_worktree;
use crate::select::listing::{EntryKind, Listing};
use crate::select::paths::display;

/// A phrase for each of the rule's conditions, if they all hold.
pub fn evidence(rule: &PathRule, subject: &Subject, name: &OsStr) -> Option<Vec<String>> {
    let Subject { around, contents, place, .. } = *subject;
    let mut evidence = Vec::new();
    if let Some(proof) = rule.proof {
        evidence.push(match proof {
            PathProof::Original => {
                let original = around.counterpart(name).filter(|other| other.is_original)?;
                format!("is a translation of {}", original.name)
            }
            PathProof::OtherLanguage => {
                format!("has a counterpart in another language, {}", around.counterpart(name)?.name)
            }
            PathProof::Worktree => {
                contents?.kind_of(".git").filter(|_| is_nested_worktree(place))?;
                "is another checkout of this repository".to_owned()
            }
        });
    }
    if !rule.beside.0.is_empty() {
        evidence.push(format!("lies beside {}", find_any(around.listing.as_deref(), &rule.beside)?));
    }
    if !rule.holds.0.is_empty() {
        evidence.push(format!("holds {}", find_any(contents, &rule.holds)?));
    }
    let is_excepted = rule.except.0.iter().map(|pattern| split(pattern)).any(|(folders, last)| {
        matches(last.as_bytes(), name.as_encoded_bytes())
            && matches(format!("**/{folders}").as_bytes(), &around.folders)
    });
    let is_source = find_any(contents, &rule.unless_holds).is_some()
        || (rule.is_output && find_any(contents, &CATALOG.source_marks).is_some());
    (!is_excepted && !is_source).then_some(evidence)
}

/// Whether some rule may look for this file when it judges another path.
pub fn is_evidence(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let names_it = |patterns: &Patterns| {
        patterns.0.iter().any(|pattern| matches(split(pattern).1.as_bytes(), name.as_encoded_bytes()))
    };
    let folders = || path.ancestors().skip(1).filter_map(Path::file_name).map(OsStr::as_encoded_bytes);
    // A rule looks at most two folders down, as for `lib/*/__init__.py`.
    let by_name = folders().take(3).flat_map(|folder| CATALOG.folders.find(folder));
    let mut claims = by_name.chain(folders().flat_map(|folder| CATALOG.containers.find(folder)));
    name.to_str().is_some_and(locale::may_have_counterpart)
        || CATALOG.presets.iter().flat_map(|preset| &preset.rules).any(|rule| names_it(&rule.beside))
        || claims.any(|claim| {
            names_it(&claim.rule.holds)
                || names_it(&claim.rule.unless_holds)
                || (claim.rule.is_output && names_it(&CATALOG.source_marks))
        })
}

fn find_any(folder: Option<&Listing>, patterns: &Patterns) -> Option<String> {
    patterns.0.iter().find_map(|pattern| find_inside(folder?, pattern))
}

/// An entry of the folder that matches `name`, or of a subfolder that matches `subfolder/name`.
fn find_inside(folder: &Listing, pattern: &str) -> Option<String> {
    if !pattern.contains(['*', '[', '/']) {
        return folder.kind_of(pattern).map(|_| pattern.to_owned());
    }
    let (first, rest) = pattern.split_once('/').unwrap_or((pattern, ""));
    let mut found =
        folder.entries.iter().filter(|(name, _)| matches(first.as_bytes(), name.as_encoded_bytes()));
    found.find_map(|(name, kind)| match kind {
        _ if rest.is_empty() => Some(display(name)),
        EntryKind::Folder => {
            Some(format!("{}/{}", display(name), find_inside(&folder.subfolder(name), rest)?))
        }
        _ => None,
    })
}
