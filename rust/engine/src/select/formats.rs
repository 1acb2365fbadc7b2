//! Gives a file its format: the user's own names and extensions first, then the built-in table.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FileSettings, Format, did_you_mean};
use crate::error::OptionName;
use crate::languages::{self, Language};
use crate::{Error, Result};

#[derive(Debug)]
pub struct Formats {
    /// By [`Language::index`], so that all files of a format share one name.
    built_in: Vec<Format>,
    by_name: FxHashMap<String, Format>,
    /// In lower case, without the first dot.
    by_extension: FxHashMap<String, Format>,
    /// Empty when every format is wanted.
    wanted: FxHashSet<Arc<str>>,
}

impl Formats {
    pub fn new(settings: &FileSettings) -> Result<Self> {
        let extension = |text: &str| text.trim_start_matches(['*', '.']).to_lowercase();
        let mut formats = Self {
            built_in: languages::all().iter().map(Format::from).collect(),
            by_name: custom_table(&settings.formats_names, str::to_owned),
            by_extension: custom_table(&settings.formats_exts, extension),
            wanted: FxHashSet::default(),
        };
        formats.wanted =
            settings.format.iter().map(|name| formats.check("format", name)).collect::<Result<_>>()?;
        Ok(formats)
    }

    /// `option` is the one that gave the name.
    pub fn check(&self, option: &'static str, name: &str) -> Result<Arc<str>> {
        let hint = match self.by_alias(name) {
            Some(format) if &*format.name == name => return Ok(format.name.clone()),
            Some(format) => format!("; did you mean \"{}\"?", format.name),
            None => did_you_mean(name, self.all().map(|format| &*format.name)),
        };
        Err(Error::setting(
            option,
            format!("unknown format {name:?}{hint} ({} shows them all)", OptionName("list")),
        ))
    }

    /// A format by its name, an extension or a common alias.
    pub fn by_alias(&self, alias: &str) -> Option<&Format> {
        let alias = alias.trim().trim_start_matches('.');
        let own = self
            .all()
            .find(|format| &*format.name == alias)
            .or(self.by_name.get(alias))
            .or(self.by_extension.get(alias));
        own.or_else(|| Some(&self.built_in[languages::by_alias(alias)?.index]))
    }

    fn all(&self) -> impl Iterator<Item = &Format> {
        self.built_in.iter().chain(self.by_name.values()).chain(self.by_extension.values())
    }

    /// `head` is called only when the name says nothing.
    pub fn of(&self, file_name: &str, head: &dyn Fn() -> Vec<u8>) -> Option<&Format> {
        self.by_name.get(file_name).or_else(|| self.of_custom_extension(file_name)).or_else(|| {
            let language: &Language =
                languages::by_file_name(file_name).or_else(|| languages::by_shebang(&head()))?;
            Some(&self.built_in[language.index])
        })
    }

    /// The longest extension wins, so `blade.php` can differ from `php`.
    fn of_custom_extension(&self, file_name: &str) -> Option<&Format> {
        if self.by_extension.is_empty() {
            return None;
        }
        let lower = file_name.to_lowercase();
        lower.match_indices('.').find_map(|(dot, _)| self.by_extension.get(&lower[dot + 1..]))
    }

    pub fn is_wanted(&self, format: &Format) -> bool {
        self.wanted.is_empty() || self.wanted.contains(&format.name)
    }
}

fn custom_table(rows: &[(String, Vec<String>)], key: impl Fn(&str) -> String) -> FxHashMap<String, Format> {
    let mut table = FxHashMap::default();
    for (name, keys) in rows {
        let language = languages::by_name(name).unwrap_or_else(languages::generic);
        let format = Format { name: name.as_str().into(), language };
        table.extend(keys.iter().map(|text| (key(text), format.clone())));
    }
    table
}
