//! What presets know inside one folder: the packages around it, their frameworks, and `.gitattributes`.

use std::ffi::{OsStr, OsString};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::attributes::Attributes;
use super::catalog::{CATALOG, PackageClue, PathClaim};
use super::locale::{self, Counterpart};
use crate::select::listing::Listing;
use crate::select::paths::display;

/// The tables of `package.json` and `composer.json` whose keys are what the package itself is built with.
const DEPENDENCY_TABLES: [&str; 4] = ["dependencies", "devDependencies", "require", "require-dev"];
/// How other manifests start a line that describes the package.
const OWN_KEYS: [&str; 3] = ["description", "Description", "keywords"];

#[derive(Debug, Clone, Default)]
pub struct Surroundings {
    /// The path from the top folder to this one, with a `/` after each name.
    pub folders: Vec<u8>,
    /// How much of it leads to the scan path. The user chose that, so it counts against nothing.
    pub named: usize,
    /// Outermost first.
    pub packages: Vec<Arc<Package>>,
    pub attributes: Attributes,
    /// Those whose container is one of the folders.
    pub claims: Vec<PathClaim>,
    /// `None` above the top folder.
    pub listing: Option<Arc<Listing>>,
    /// Those of this folder's entries, and that of the nearest folder on the way here that has one.
    counterparts: Arc<FxHashMap<OsString, Counterpart>>,
    folder_counterpart: Option<Counterpart>,
}

/// The top folder, or one with a manifest or a framework's config.
#[derive(Debug)]
pub struct Package {
    /// How much of [`Surroundings::folders`] leads to it.
    pub depth: usize,
    /// Each recognised preset, and the file that gave it away.
    pub frameworks: Vec<(usize, String)>,
    /// It has a manifest or is a top folder, rather than just holding some tool's config.
    pub is_project: bool,
}

impl Surroundings {
    /// What stands for an entry of this folder, or for a folder that holds it, in another language.
    pub fn counterpart(&self, name: &OsStr) -> Option<&Counterpart> {
        self.counterparts.get(name).or(self.folder_counterpart.as_ref())
    }

    pub fn enter(&mut self, listing: &Arc<Listing>, is_root: bool) {
        let place = &listing.path;
        let name = place.file_name().unwrap_or_default();
        let is_top = self.listing.replace(listing.clone()).is_none();
        if !is_top {
            self.folders.extend([name.as_encoded_bytes(), b"/"].concat());
            self.claims.extend(CATALOG.containers.find(name.as_encoded_bytes()));
        }
        self.folder_counterpart = self.counterpart(name).filter(|_| !is_root).cloned();
        self.counterparts = Arc::new(locale::counterparts(listing));
        if is_root {
            self.named = self.folders.len();
        }
        if let Some(text) = listing.text_of(".gitattributes") {
            self.attributes.add(place, &text);
        }
        let is_project = is_top || listing.kind_of(".git").is_some();
        let mut package = Package { depth: self.folders.len(), frameworks: Vec::new(), is_project };
        package.recognise(listing);
        if package.is_project || !package.frameworks.is_empty() || is_root {
            self.packages.push(Arc::new(package));
        }
    }
}

impl Package {
    fn recognise(&mut self, listing: &Listing) {
        for (file_name, _) in &listing.entries {
            for clue in CATALOG.clues.find(file_name.as_encoded_bytes()) {
                let file_name = display(file_name);
                match clue {
                    PackageClue::Marker { preset } => self.frameworks.push((preset, file_name)),
                    PackageClue::Manifest { ecosystem } => {
                        self.is_project = true;
                        let named =
                            dependencies(&file_name, &listing.text_of(&file_name).unwrap_or_default());
                        let found = CATALOG.presets.iter().enumerate().filter(|(_, preset)| {
                            preset.ecosystem == ecosystem
                                && preset.dependencies.iter().any(|d| named.contains(d))
                        });
                        self.frameworks.extend(found.map(|(preset, _)| (preset, file_name.clone())));
                    }
                }
            }
        }
    }
}

/// In lower case. Manifests other than JSON come in too many syntaxes to parse, so every word counts that
/// is not in a comment or in a line about the package itself.
fn dependencies(file_name: &str, text: &str) -> FxHashSet<String> {
    if file_name.ends_with(".json") {
        let manifest: Value = serde_json::from_str(text).unwrap_or_default();
        let tables = DEPENDENCY_TABLES.iter().filter_map(|table| manifest.get(table)?.as_object());
        return tables.flat_map(|table| table.keys()).map(|name| name.to_ascii_lowercase()).collect();
    }
    text.lines()
        .map(|line| line.trim_start().split(" #").next().unwrap_or_default())
        .filter(|line| !line.starts_with(['#', '/']) && !line.starts_with("<!--"))
        .filter(|line| !OWN_KEYS.iter().any(|key| line.trim_start_matches('<').starts_with(key)))
        .flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c)))
        .filter(|word| !word.is_empty())
        .map(str::to_ascii_lowercase)
        .collect()
}
