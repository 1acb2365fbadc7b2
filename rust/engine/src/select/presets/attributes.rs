//! The `linguist-generated` and `linguist-vendored` marks of `.gitattributes`.

use std::path::Path;
use std::sync::Arc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::catalog::CATALOG;
use crate::select::listing::read_text;

#[derive(Debug, Clone, Default)]
pub struct Attributes {
    /// A preset and the patterns that set its attribute; those that unset it are negated. Outermost first.
    files: Vec<(usize, Arc<Gitignore>)>,
}

impl Attributes {
    /// Those that could unset an attribute for this file, without a walk that leads to it.
    pub fn unsetting(file: &Path) -> Self {
        let height = file.ancestors().skip(1).position(|folder| folder.join(".git").exists());
        let folders: Vec<_> = file.ancestors().skip(1).take(height.map_or(usize::MAX, |h| h + 1)).collect();
        let mut attributes = Self::default();
        for folder in folders.into_iter().rev() {
            let path = folder.join(".gitattributes");
            let text = read_text(&path).filter(|text| text.contains("-linguist") || text.contains("=false"));
            if let Some(text) = text.filter(|_| !path.is_symlink()) {
                attributes.add(folder, &text);
            }
        }
        attributes
    }

    pub fn add(&mut self, folder: &Path, text: &str) {
        for (index, preset) in CATALOG.presets.iter().enumerate() {
            let Some(attribute) = preset.attribute.as_deref().filter(|name| text.contains(name)) else {
                continue;
            };
            let mut builder = GitignoreBuilder::new(folder);
            for rule in text.lines().filter_map(|line| as_ignore_rule(line, attribute)) {
                // To git, a malformed pattern is one that matches nothing.
                builder.add_line(None, &rule).ok();
            }
            self.files.extend(builder.build().ok().map(|rules| (index, Arc::new(rules))));
        }
    }

    /// Whether the preset's attribute is set or unset for a file, if either.
    pub fn get(&self, preset: usize, place: &Path) -> Option<bool> {
        let mut nearest_first = self.files.iter().rev().filter(|(owner, _)| *owner == preset);
        nearest_first.find_map(|(_, rules)| match rules.matched(place, false) {
            Match::None => None,
            found => Some(found.is_ignore()),
        })
    }

    /// The presets whose attribute is set for a file.
    pub fn set_for<'a>(&'a self, place: &'a Path) -> impl Iterator<Item = usize> + 'a {
        self.files.iter().map(|&(preset, _)| preset).filter(|&preset| self.get(preset, place) == Some(true))
    }
}

fn as_ignore_rule(line: &str, attribute: &str) -> Option<String> {
    let mut words = line.split_whitespace();
    let pattern = words.next().filter(|pattern| !pattern.starts_with(['#', '!']))?;
    let is_set = words.rev().find_map(|word| match word.split_once(attribute)? {
        ("", "" | "=true") => Some(true),
        ("-" | "!", "") | ("", "=false") => Some(false),
        _ => None,
    })?;
    // `*.js linguist-vendored` is how projects change the language that GitHub shows for them.
    let name = pattern.trim_start_matches("**/");
    let is_blanket = name == "*" || name.strip_prefix("*.").is_some_and(|rest| !rest.contains(['.', '/']));
    match is_set {
        true if is_blanket && attribute.ends_with("vendored") => None,
        true => Some(pattern.to_owned()),
        false => Some(format!("!{pattern}")),
    }
}
