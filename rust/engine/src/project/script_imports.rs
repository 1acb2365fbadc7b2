//! The import line of JavaScript and TypeScript, spelled as the project spells its others.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::imports::{Export, Importer, relative_path};
use crate::select::read_inside;

const EXTENSIONS: [&str; 3] = ["", "js", "ts"];
const ENTRY_POINTS: [&str; 6] =
    ["src/index.ts", "src/index.tsx", "src/index.js", "index.ts", "index.tsx", "index.js"];

/// The extension that each file's relative imports carry, which may be empty.
#[derive(Debug, Default)]
pub struct ImportExtensions(pub FxHashMap<PathBuf, &'static str>);

impl ImportExtensions {
    /// `None` for a file with no relative import. The specifiers lack their first dot.
    pub fn of<'a>(specifiers: impl Iterator<Item = &'a str>) -> Option<&'static str> {
        let extensions =
            specifiers.map(|specifier| specifier.rsplit_once('.').map_or("", |(_, extension)| extension));
        extensions
            .map(|extension| EXTENSIONS.into_iter().find(|known| *known == extension).unwrap_or(""))
            .max()
    }

    /// That of the importer, or else of the helper's file, or else of most files.
    fn between(&self, importer: Option<&Path>, helper: &Path) -> Option<&'static str> {
        let own = importer.into_iter().chain([helper]).find_map(|path| self.0.get(path).copied());
        let users = |extension: &&str| self.0.values().filter(|used| *used == extension).count();
        own.or_else(|| EXTENSIONS.into_iter().max_by_key(users).filter(|_| !self.0.is_empty()))
    }
}

pub(super) fn line(path: &Path, export: &Export, importer: &Importer, typed: bool) -> String {
    let relative = relative_path(importer.folder(), path);
    let (stem, own_extension) = relative.rsplit_once('.').unwrap_or((&relative, ""));
    let importer_extension =
        importer.file.as_deref().and_then(Path::extension).and_then(|extension| extension.to_str());
    let requires = match importer_extension {
        Some("cjs") => true,
        Some("mjs" | "ts" | "tsx" | "mts") => false,
        _ => export.is_common_js && !typed,
    };
    // Other imports show whether a bundler resolves them; Node needs the extension.
    let extension = match (own_extension, importer.extensions.between(importer.file.as_deref(), path)) {
        ("mts", _) => "mjs",
        ("cts", _) => "cjs",
        ("ts" | "tsx", Some("js")) => "js",
        ("ts" | "tsx", Some("ts")) => own_extension,
        ("ts" | "tsx", _) | ("js" | "jsx", Some("")) | ("jsx", None) => "",
        ("js", None) if requires || typed => "",
        _ => own_extension,
    };
    let mut specifier = if stem.starts_with("../") { stem.to_owned() } else { format!("./{stem}") };
    if !extension.is_empty() {
        specifier = format!("{specifier}.{extension}");
    } else if let Some(folder) = specifier.strip_suffix("/index").filter(|folder| !folder.ends_with('.')) {
        specifier = folder.to_owned();
    }
    let specifier = workspace_package(path, export, importer).unwrap_or(specifier);
    let binding = if export.is_default { export.name.to_string() } else { format!("{{ {} }}", export.name) };
    if requires {
        format!("const {binding} = require({specifier:?});")
    } else {
        format!("import {binding} from {specifier:?};")
    }
}

/// The name of the helper's package, if the importer is in another and the entry point seems to export it.
fn workspace_package(path: &Path, export: &Export, importer: &Importer) -> Option<String> {
    let package_of = |file| importer.folders_above(file).find(|folder| folder.join("package.json").is_file());
    let root = package_of(path).filter(|_| !export.is_default)?;
    if Some(root) == package_of(importer.file.as_deref()?) {
        return None;
    }
    let read = |name| read_inside(root, name);
    let (entry, text) = ENTRY_POINTS.into_iter().find_map(|name| Some((root.join(name), read(name)?)))?;
    let module = relative_path(entry.parent()?, &path.with_extension(""));
    let exports_all = |line: &str| line.starts_with("export * from") && line.contains(&format!("./{module}"));
    let mut words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    (words.any(|word| word == &*export.name) || text.lines().any(exports_all)).then_some(())?;
    let manifest: serde_json::Value = serde_json::from_str(&read("package.json")?).ok()?;
    Some(manifest["name"].as_str()?.to_owned())
}
