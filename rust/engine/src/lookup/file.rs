//! Reads the helpers out of one file. Nothing here touches the index, so files can be read in parallel.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dialect::Dialect;
use super::imports::{Export, FileFacts};
use super::profile::{Profile, Profiler};
use crate::lex::Lexed;
use crate::outline::{Access, Definition, Kind, Outline};
use crate::source::Document;

const MAX_SIGNATURE_BYTES: usize = 200;
const MAX_EXCERPT_BYTES: usize = 400;
const MAX_EXCERPT_LINES: usize = 8;

const CONSTRUCTORS: &[&str] = &["constructor", "init", "initialize", "main"];
const TEST_WORDS: &[&str] =
    &["test", "tests", "spec", "specs", "testdata", "fixture", "fixtures", "mock", "mocks", "e2e", "stories"];
/// Below `src` these are ordinary names, as in `src/main/java/com/example`.
const SIDE_FOLDERS: &[&str] = &["example", "examples", "demo", "docs", "bench", "benches", "benchmarks"];

pub(super) struct File {
    pub name: String,
    pub path: PathBuf,
    pub facts: FileFacts,
}

pub(super) struct Helper {
    pub file: Arc<File>,
    pub dialect: Dialect,
    pub name: Box<str>,
    pub container: Option<Box<str>>,
    pub signature: Box<str>,
    pub excerpt: Box<str>,
    pub start_line: u32,
    pub end_line: u32,
    start: u32,
    pub export: Option<Export>,
    pub is_private: bool,
    /// It is defined inside a function.
    pub is_local: bool,
    /// It belongs to tests, examples or documentation.
    pub is_auxiliary: bool,
    pub profile: Profile,
}

impl Helper {
    /// Breaks ties the same way whatever the order of updates was.
    pub fn place(&self) -> (&str, u32) {
        (&self.file.name, self.start)
    }
}

/// `name` is the file's name in answers, and `path` is absolute.
pub(super) fn helpers(name: &str, path: &Path, document: &Document) -> Vec<Helper> {
    let (text, Lexed { tokens, regions }) = (document.text.as_str(), &document.lexed);
    let outline = Outline::new(text, tokens, regions);
    let facts = FileFacts::new(text, tokens);
    let file = Arc::new(File { name: name.to_owned(), path: path.to_owned(), facts });
    // Nothing can be imported from a page or from a component's script.
    let is_embedded = regions.iter().any(|region| region.embedded) || !document.cells.is_empty();
    let is_auxiliary = is_auxiliary(name);
    let module = module_name(name);
    let line_breaks: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_of = |byte: usize| line_breaks.partition_point(|&at| at < byte) as u32 + 1;
    let mut profiler = Profiler::new(text, tokens, regions, &outline);
    let helpers = reusable(&outline).map(|definition| {
        let name = if definition.name == "default" { module } else { definition.name };
        let dialect = Dialect::of(definition.language);
        let in_tests = |around: &Definition| is_test(around.name) && around.kind != Kind::Type;
        let mut profile = profiler.definition(definition, name, module);
        profile.is_imposed |= is_auxiliary && is_test(name);
        Helper {
            file: Arc::clone(&file),
            dialect,
            name: name.into(),
            container: definition.container.map(Into::into),
            signature: signature(&text[definition.signature.clone()]).into(),
            excerpt: excerpt(text, definition).into(),
            start_line: line_of(definition.signature.start),
            end_line: line_of(definition.range.end - 1),
            start: definition.range.start as u32,
            export: Export::of(dialect, &outline, definition, module).filter(|_| !is_embedded),
            is_private: definition.access == Access::Private,
            is_local: outline.is_local(definition),
            is_auxiliary: is_auxiliary || outline.lineage(definition).skip(1).any(in_tests),
            profile,
        }
    });
    helpers.collect()
}

/// The functions that could be called in place of a new one, and the types that have some.
pub(super) fn reusable<'o, 'a>(outline: &'o Outline<'a>) -> impl Iterator<Item = &'o Definition<'a>> {
    let definitions = &outline.definitions;
    let wanted = definitions.iter().enumerate().filter(|&(at, definition)| match definition.kind {
        Kind::Module => false,
        Kind::Type => definitions.get(at + 1).is_some_and(|next| next.parent == Some(at)),
        Kind::Function | Kind::Method => !definition.body.is_empty(),
    });
    wanted.map(|(_, definition)| definition)
}

/// Whether the language calls it by its name. Nobody calls these in place of writing a helper.
pub(super) fn is_imposed(definition: &Definition) -> bool {
    let name = definition.name;
    CONSTRUCTORS.contains(&name)
        || (name.starts_with("__") && definition.kind == Kind::Method)
        || definition.container == Some(name)
}

fn is_test(name: &str) -> bool {
    super::words::pieces(name).next().is_some_and(|first| matches!(first, "test" | "Test" | "Benchmark"))
}

pub(super) fn is_auxiliary(file: &str) -> bool {
    let is_test_word = |word: &str| TEST_WORDS.iter().any(|test| word.eq_ignore_ascii_case(test));
    let (folders, base) = file.rsplit_once('/').unwrap_or(("", file));
    let stem = base.rsplit_once('.').map_or(base, |(stem, _)| stem);
    let mut words = super::words::pieces(stem);
    folders.split('/').any(|folder| is_test_word(folder.trim_matches('_')))
        || folders
            .split('/')
            .take_while(|&folder| folder != "src")
            .any(|folder| SIDE_FOLDERS.contains(&folder))
        || stem.starts_with("test_")
        || stem == "conftest"
        || (words.next().is_some() && words.last().is_some_and(is_test_word))
        || base.ends_with(".md")
}

/// The file's stem, or its folder's name if the file only stands for the folder.
fn module_name(file: &str) -> &str {
    let mut stems = file.rsplit('/').map(|part| part.split('.').next().unwrap_or(part));
    stems.find(|stem| !matches!(*stem, "index" | "__init__" | "mod")).unwrap_or("index")
}

fn signature(source: &str) -> String {
    let start = &source[..source.floor_char_boundary(8 * MAX_SIGNATURE_BYTES)];
    let line = start
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace("( ", "(")
        .replace(", )", ")")
        .replace(" )", ")");
    shortened(line, MAX_SIGNATURE_BYTES)
}

/// The first lines of the definition, without its indentation or a long docstring.
fn excerpt(text: &str, definition: &Definition) -> String {
    let start = definition.signature.start;
    let indent = text[..start].bytes().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let long_docstring =
        definition.doc.clone().filter(|doc| doc.start > start && text[doc.clone()].contains('\n'));
    let (header, rest) = match long_docstring {
        Some(doc) => (&text[start..doc.start], &text[doc.end..definition.range.end]),
        None => (&text[start..definition.range.end], ""),
    };
    let bounded = [header, rest].map(|part| &part[..part.floor_char_boundary(8 * MAX_EXCERPT_BYTES)]);
    let mut lines =
        bounded.into_iter().flat_map(str::lines).filter(|line| !line.trim().is_empty()).map(|line| {
            let spaces = line.len() - line.trim_start_matches([' ', '\t']).len();
            line[spaces.min(indent)..].trim_end()
        });
    let mut shown: Vec<&str> = lines.by_ref().take(MAX_EXCERPT_LINES).collect();
    shown.extend(lines.next().map(|_| "…"));
    shortened(shown.join("\n"), MAX_EXCERPT_BYTES)
}

fn shortened(mut text: String, max_bytes: usize) -> String {
    if text.len() > max_bytes {
        text.truncate(text.floor_char_boundary(max_bytes));
        text.push('…');
    }
    text
}
