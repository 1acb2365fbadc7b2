//! Writes the line that brings a helper into another file.
//!
//! What depends on other files (packages, `go.mod`) is looked up when a helper is shown, so that it is never stale.

use std::path::{Path, PathBuf};

use super::script_imports::{self, ImportExtensions};
use crate::languages::{ImportLine, ModulePath};
use crate::select::{paths, read_inside};

const PYTHON_PROJECT_FILES: &[&str] = &["pyproject.toml", "setup.py", "setup.cfg", "manage.py"];

/// Where the import is needed.
#[derive(Debug)]
pub struct Importer<'a> {
    /// Absolute. No file outside it is read.
    pub project: &'a Path,
    /// The file being written, absolute. Without it, relative paths start at `project`.
    pub file: Option<PathBuf>,
    pub extensions: &'a ImportExtensions,
}

impl Importer<'_> {
    pub(super) fn folder(&self) -> &Path {
        self.file.as_deref().and_then(Path::parent).unwrap_or(self.project)
    }

    /// The folders from the one that holds `file` up to the project's.
    pub(super) fn folders_above<'p>(&self, file: &'p Path) -> impl Iterator<Item = &'p Path> {
        file.ancestors().skip(1).take_while(|folder| folder.starts_with(self.project))
    }
}

/// A file that others may import from.
#[derive(Debug)]
pub struct Module {
    /// Relative to the project.
    pub name: String,
    pub path: PathBuf,
    /// What its `package` or `namespace` statement names.
    pub package: Option<Box<str>>,
}

/// The top-level name through which a helper is reached: its own, or its class's.
#[derive(Debug)]
pub struct Export {
    pub line: ImportLine,
    pub is_function: bool,
    pub name: Box<str>,
    pub is_default: bool,
    pub is_common_js: bool,
}

/// `None` if the helper cannot be imported, or needs no import. `typed` says that the draft is TypeScript.
pub fn line(file: &Module, export: &Export, importer: &Importer, typed: bool) -> Option<String> {
    let path = file.path.as_path();
    if importer.file.as_deref() == Some(path) {
        return None;
    }
    let name = &export.name;
    let package = file.package.as_deref();
    let is_neighbour = importer.file.is_some() && path.parent() == Some(importer.folder());
    match export.line {
        ImportLine::Script => Some(script_imports::line(path, export, importer, typed)),
        ImportLine::Python => {
            python_module(path, importer).map(|module| format!("from {module} import {name}"))
        }
        ImportLine::Go if is_neighbour || package == Some("main") || file.name.ends_with("_test.go") => None,
        ImportLine::Go => go_package(path, importer).map(|package| format!("import {package:?}")),
        ImportLine::Module(spelling) => module_line(path, name, spelling, importer),
        ImportLine::Package(end) => {
            package.filter(|_| !is_neighbour).map(|package| format!("import {package}.{name}{end}"))
        }
        ImportLine::Namespace => package.map(|namespace| format!("using {namespace};")),
        ImportLine::Php => {
            let kind = if export.is_function { "function " } else { "" };
            package.map(|namespace| format!("use {kind}{namespace}\\{name};"))
        }
        ImportLine::File(statement) => {
            let relative = relative_path(importer.folder(), path);
            let plain = !relative.contains(['"', '\'', '\\', '\n', '#', '$']);
            let stem = relative_path(importer.folder(), &path.with_extension(""));
            plain.then(|| statement.replace("{stem}", &stem).replace("{path}", &relative))
        }
        ImportLine::Unknown => None,
    }
}

fn python_module(path: &Path, importer: &Importer) -> Option<String> {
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

fn module_line(path: &Path, name: &str, spelling: &ModulePath, importer: &Importer) -> Option<String> {
    let &ModulePath { line, roots, root_name, separator, folder_files } = spelling;
    let is_root = |folder: &&Path| {
        roots.iter().any(|&root| folder.ends_with(root) || (root == "." && *folder == importer.project))
    };
    let below = path.strip_prefix(importer.folders_above(path).find(is_root)?).ok()?;
    let whole = dotted(&Path::new(root_name.unwrap_or("")).join(below), separator, folder_files)?;
    let module = whole.rsplit(separator).next()?;
    Some(line.replace("{path}", &whole).replace("{module}", module).replace("{name}", name))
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

fn go_package(path: &Path, importer: &Importer) -> Option<String> {
    let (root, manifest) =
        importer.folders_above(path).find_map(|folder| Some((folder, read_inside(folder, "go.mod")?)))?;
    let internal =
        importer.folders_above(path).find(|folder| folder.ends_with("internal")).and_then(Path::parent);
    if internal.zip(importer.file.as_deref()).is_some_and(|(owner, file)| !file.starts_with(owner)) {
        return None;
    }
    let folder = relative_path(root, path.parent()?);
    if let Some(vendored) = folder.strip_prefix("vendor/") {
        return Some(vendored.to_owned());
    }
    let mut words = manifest.lines().map(str::split_whitespace);
    let module =
        words.find_map(|mut line| (line.next() == Some("module")).then(|| line.next())?)?.trim_matches('"');
    Some(format!("{module}/{folder}").trim_end_matches('/').to_owned())
}

/// From one absolute folder to a path, with `/`.
pub(super) fn relative_path(from: &Path, to: &Path) -> String {
    paths::display(paths::relative_to(to, from))
}
