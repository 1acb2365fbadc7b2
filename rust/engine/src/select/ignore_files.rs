//! The `.ignore` and git ignore rules in force in a folder, with ripgrep's precedence: `.ignore` beats git's
//! files, and within each kind the nearest file that mentions a path decides.

use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder, Glob, gitconfig_excludes_path};

use super::git_folder;
use super::listing::{Listing, read_text};

pub const FILE_NAMES: [&str; 3] = [".ignore", ".gitignore", ".git"];

#[derive(Debug, Clone, Default)]
pub struct IgnoreFiles {
    /// Outermost first.
    plain: Vec<Arc<Gitignore>>,
    /// `None` outside a repository.
    git: Option<Vec<Arc<Gitignore>>>,
}

impl IgnoreFiles {
    /// The rules of the `.ignore` files in all folders above this one.
    pub fn above(folder: &Path) -> Self {
        let load = |ancestor: &Path| {
            let file = ancestor.join(".ignore");
            parse(ancestor, &file, &read_text(&file)?)
        };
        let mut plain: Vec<_> = folder.ancestors().skip(1).filter_map(load).collect();
        plain.reverse();
        Self { plain, git: None }
    }

    /// Adds a folder's own files.
    pub fn enter(&mut self, listing: &Listing, use_git: bool) {
        let place = &listing.path;
        let load = |name| parse(place, &place.join(name), &listing.text_of(name)?);
        self.plain.extend(load(".ignore"));
        if use_git && listing.kind_of(".git").is_some() {
            let files = [gitconfig_excludes_path(), Some(git_folder::common(place).join("info/exclude"))]
                .into_iter()
                .flatten();
            self.git = Some(files.filter_map(|file| parse(place, &file, &read_text(&file)?)).collect());
        }
        if let Some(git) = &mut self.git {
            git.extend(load(".gitignore"));
        }
    }

    /// The rule that ignores this path.
    pub fn find(&self, place: &Path, is_folder: bool) -> Option<&Glob> {
        let mut nearest_first = self.git.iter().flatten().chain(&self.plain).rev();
        let rule = nearest_first.find_map(|file| file.matched(place, is_folder).inner().copied())?;
        (!rule.is_whitelist()).then_some(rule)
    }
}

fn parse(folder: &Path, file: &Path, text: &str) -> Option<Arc<Gitignore>> {
    let mut builder = GitignoreBuilder::new(folder);
    let is_gits = !file.ends_with(".ignore");
    for line in text.lines() {
        let line = &if is_gits { with_literal_braces(line) } else { line.to_owned() };
        // To git, a malformed line is one that matches nothing.
        builder.add_line(Some(file.to_owned()), line).ok();
    }
    builder.build().ok().filter(|rules| !rules.is_empty()).map(Arc::new)
}

/// Git has no alternatives, and a template's folder can be named `{{name}}`.
fn with_literal_braces(line: &str) -> String {
    let (mut pattern, mut is_escaped) = (String::with_capacity(line.len()), false);
    for character in line.chars() {
        if matches!(character, '{' | '}') && !is_escaped {
            pattern.push('\\');
        }
        is_escaped = character == '\\' && !is_escaped;
        pattern.push(character);
    }
    pattern
}
