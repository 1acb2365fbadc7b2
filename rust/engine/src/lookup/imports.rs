//! Writes the line that brings a helper into another file.
//!
//! What depends on other files (packages, `go.mod`) is looked up when a helper is shown, so that it is never stale.

use std::path::{Component, Path};

use super::dialect::{Dialect, Imports};
use super::file::Helper;
use super::scripts::{self, Styles};
use crate::lex::{Token, TokenKind};
use crate::outline::{Access, Definition, Outline};

/// Package and import statements are looked for among this many tokens at the start of a file.
pub(super) const HEAD_TOKENS: usize = 600;
const PYTHON_PROJECT_FILES: &[&str] = &["pyproject.toml", "setup.py", "setup.cfg", "manage.py"];

/// Where the import is needed.
#[derive(Debug, Clone, Copy)]
pub struct Importer<'a> {
    /// Absolute. No file outside it is read.
    pub project: &'a Path,
    /// The file being written, absolute. Without it, relative paths start at `project`.
    pub file: Option<&'a Path>,
    pub(super) styles: &'a Styles,
}

impl Importer<'_> {
    pub(super) fn folder(&self) -> &Path {
        self.file.and_then(Path::parent).unwrap_or(self.project)
    }

    /// The folders from the one that holds `file` up to the project's.
    pub(super) fn folders_above<'p>(&self, file: &'p Path) -> impl Iterator<Item = &'p Path> {
        file.ancestors().skip(1).take_while(|folder| folder.starts_with(self.project))
    }
}

/// What a file says about how it is imported.
#[derive(Debug, Default)]
pub(super) struct FileFacts {
    /// Its `package` or `namespace`.
    package: Option<Box<str>>,
}

impl FileFacts {
    pub fn new(text: &str, tokens: &[Token]) -> Self {
        let head = &tokens[..tokens.len().min(HEAD_TOKENS)];
        let keyword = head.iter().find(|token| {
            token.kind == TokenKind::Name && matches!(token.text(text), "package" | "namespace")
        });
        let package = keyword.and_then(|keyword| {
            text[keyword.end as usize..]
                .trim_start()
                .split(|next: char| next.is_whitespace() || matches!(next, ';' | '{'))
                .next()
        });
        FileFacts { package: package.map(Into::into) }
    }
}

/// The top-level name through which a helper is reached: its own, or its class's.
#[derive(Debug)]
pub(super) struct Export {
    pub name: Box<str>,
    pub is_default: bool,
    pub is_common_js: bool,
}

impl Export {
    pub fn of(dialect: Dialect, outline: &Outline, definition: &Definition, module: &str) -> Option<Self> {
        if outline.is_local(definition) {
            return None;
        }
        // Python's underscore is advice; everywhere else, privacy is enforced.
        let is_open =
            |found: &Definition| found.access != Access::Private || dialect.imports == Imports::Python;
        let is_direct = |found: &&Definition| matches!(found.access, Access::CommonJsNamed(_));
        let mut top = outline.lineage(definition).find(is_direct).or(outline.lineage(definition).last())?;
        if let (Imports::Script, Some(owner), false) = (dialect.imports, top.container, is_direct(&top)) {
            top = outline.definitions.iter().take(HEAD_TOKENS).find(|found| found.name == owner)?;
        }
        if !is_open(top) || !outline.lineage(definition).all(is_open) {
            return None;
        }
        let own_name = if top.name == "default" { camel_case(module) } else { top.name.to_owned() };
        let (name, is_default, is_common_js) = match top.access {
            // A method of an object that has no name here, such as a component's options.
            Access::Named(_)
                if top.kind == crate::outline::Kind::Method && dialect.imports == Imports::Script =>
            {
                return None;
            }
            Access::Named(name) => (name, false, false),
            Access::CommonJsNamed(name) => (name, false, true),
            Access::Private => (own_name.as_str(), false, false),
            Access::Default => (own_name.as_str(), true, false),
            Access::CommonJsDefault => (own_name.as_str(), true, true),
        };
        Some(Export { name: name.into(), is_default, is_common_js })
    }
}

fn camel_case(module: &str) -> String {
    let mut name = String::new();
    for part in module.split(|character: char| !character.is_alphanumeric()) {
        let mut characters = part.chars();
        let first = characters.next();
        name.extend(first.map(|first| if name.is_empty() { first } else { first.to_ascii_uppercase() }));
        name.extend(characters);
    }
    name
}

/// `None` if the helper cannot be imported, or needs no import. `typed` says that the draft is TypeScript.
pub(super) fn line(helper: &Helper, importer: Importer, typed: bool) -> Option<String> {
    let (export, path) = (helper.export.as_ref()?, helper.file.path.as_path());
    if importer.file == Some(path) {
        return None;
    }
    let name = &export.name;
    let package = helper.file.facts.package.as_deref();
    let is_neighbour = importer.file.is_some() && path.parent() == Some(importer.folder());
    match helper.dialect.imports {
        Imports::Script => Some(scripts::line(helper, export, importer, typed)),
        Imports::Python => python_module(path, importer).map(|module| format!("from {module} import {name}")),
        Imports::Go if is_neighbour || package == Some("main") || helper.file.name.ends_with("_test.go") => {
            None
        }
        Imports::Go => go_package(path, importer).map(|package| format!("import {package:?}")),
        Imports::Rust => rust_module(path, importer).map(|module| format!("use {module}::{name};")),
        Imports::Package(end) => {
            package.filter(|_| !is_neighbour).map(|package| format!("import {package}.{name}{end}"))
        }
        Imports::CSharp => package.map(|namespace| format!("using {namespace};")),
        Imports::Php => {
            let kind = if helper.container.is_none() && !helper.profile.is_type { "function " } else { "" };
            package.map(|namespace| format!("use {kind}{namespace}\\{name};"))
        }
        Imports::File(statement) => {
            let relative = relative_path(importer.folder(), path);
            let plain = !relative.contains(['"', '\'', '\\', '\n', '#', '$']);
            plain.then(|| statement.replace("{}", relative.strip_suffix(".rb").unwrap_or(&relative)))
        }
        Imports::Unknown => None,
    }
}

fn python_module(path: &Path, importer: Importer) -> Option<String> {
    let is_package = |folder: &&Path| folder.join("__init__.py").is_file();
    let is_root = |folder: &&Path| {
        folder.ends_with("src") || PYTHON_PROJECT_FILES.iter().any(|file| folder.join(file).is_file())
    };
    let root = match importer.folders_above(path).filter(is_package).last() {
        // The project may itself be a package.
        Some(package) => {
            let parent = package.ancestors().find(|folder| !is_package(folder))?;
            // Between `src` and a package, folders without `__init__.py` are namespace packages.
            let source_folder =
                importer.folders_above(package).find(is_root).filter(|root| root.ends_with("src"));
            source_folder.unwrap_or(parent)
        }
        None => importer.folders_above(path).find(is_root).unwrap_or(importer.project),
    };
    dotted(path.strip_prefix(root).ok()?, ".", &["__init__"])
}

fn rust_module(path: &Path, importer: Importer) -> Option<String> {
    let root = importer.folders_above(path).find(|folder| folder.ends_with("src"))?;
    dotted(&Path::new("crate").join(path.strip_prefix(root).ok()?), "::", &["mod", "lib", "main"])
}

/// A file's path as a module's, if each part is a name. `folder_files` stand for their folder.
fn dotted(path: &Path, separator: &str, folder_files: &[&str]) -> Option<String> {
    let module = path.with_extension("");
    let mut parts = module.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?;
    parts.pop_if(|last| folder_files.contains(last));
    let is_name = |part: &&str| {
        !part.starts_with(char::is_numeric)
            && part.chars().all(|character| character.is_alphanumeric() || character == '_')
    };
    (!parts.is_empty() && parts.iter().all(is_name)).then(|| parts.join(separator))
}

fn go_package(path: &Path, importer: Importer) -> Option<String> {
    // A link could lead out of the project.
    let has_manifest =
        |folder: &&Path| folder.join("go.mod").symlink_metadata().is_ok_and(|found| found.is_file());
    let root = importer.folders_above(path).find(has_manifest)?;
    let internal =
        importer.folders_above(path).find(|folder| folder.ends_with("internal")).and_then(Path::parent);
    if internal.zip(importer.file).is_some_and(|(owner, file)| !file.starts_with(owner)) {
        return None;
    }
    let folder = relative_path(root, path.parent()?);
    if let Some(vendored) = folder.strip_prefix("vendor/") {
        return Some(vendored.to_owned());
    }
    let manifest = std::fs::read_to_string(root.join("go.mod")).ok()?;
    let mut words = manifest.trim_start_matches('\u{feff}').lines().map(str::split_whitespace);
    let module =
        words.find_map(|mut line| (line.next() == Some("module")).then(|| line.next())?)?.trim_matches('"');
    Some(format!("{module}/{folder}").trim_end_matches('/').to_owned())
}

/// From one absolute folder to a path, with `/`.
pub(super) fn relative_path(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let parts: Vec<_> =
        up.chain(to.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy()).collect();
    parts.join("/")
}
