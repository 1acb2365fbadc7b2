//! Finds the functions of a project that a draft would duplicate, or that a few words describe.
//!
//! Each function is reduced to a profile of words, calls, literals and shapes. An inverted index proposes
//! candidates, and a fixed formula scores them. Answers do not depend on the order of updates.

mod context;
mod dialect;
mod direction;
mod file;
mod imports;
mod literals;
mod paste;
mod postings;
mod profile;
mod query;
mod score;
mod scripts;
mod signature;
mod term;
mod words;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use self::dialect::{Dialect, Imports};
use self::file::Helper;
pub use self::imports::Importer;
use self::postings::{Id, Postings};
use self::profile::{Profile, Profiler};
use self::query::{Evidence, Query};
use self::scripts::Styles;
use crate::languages::{self, Language};
use crate::lex::{self, Lexed};
use crate::outline::Outline;
use crate::scan::Scanner;
use crate::select::{self, paths};
use crate::source::{Document, Source, erase_types};

/// Of a longer draft, only this many definitions are looked up.
const MAX_DRAFT_DEFINITIONS: usize = 64;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Hit {
    /// Relative to the project.
    pub file: String,
    pub name: String,
    /// The class or object that a method belongs to.
    pub container: Option<String>,
    pub signature: String,
    pub start_line: u32,
    pub end_line: u32,
    pub score: f64,
    pub excerpt: String,
    pub import_line: Option<String>,
    /// Which of the draft's definitions it duplicates.
    pub draft_name: Option<String>,
}

pub struct HelperIndex {
    scanner: Arc<Scanner>,
    project: PathBuf,
    families: BTreeMap<&'static str, Postings>,
    files: FxHashMap<PathBuf, Vec<(&'static str, Id)>>,
    styles: Styles,
}

/// One thing that a draft defines, or all of a draft that defines nothing.
struct Draft<'a> {
    name: Option<&'a str>,
    language: &'static Language,
    profile: Profile,
}

struct Scored<'a> {
    helper: &'a Helper,
    score: f32,
}

impl HelperIndex {
    pub fn new(scanner: Arc<Scanner>) -> Self {
        let project = project_folder(&scanner.settings.selection);
        Self {
            scanner,
            project,
            families: BTreeMap::new(),
            files: FxHashMap::default(),
            styles: Styles::default(),
        }
    }

    /// The folder that answers name files from.
    pub fn project(&self) -> &Path {
        &self.project
    }

    /// `file` is the absolute path of the file being written.
    pub fn importer<'a>(&'a self, file: Option<&'a Path>) -> Importer<'a> {
        Importer { project: &self.project, file, styles: &self.styles }
    }

    /// Adds sources in place of any others with their paths, on the current thread pool.
    pub fn insert(&mut self, sources: &[Arc<Source>]) {
        let read = |source: &Arc<Source>| {
            let path = &source.file.path;
            let name = paths::display(paths::relative_to(path, &self.project));
            let is_script = Dialect::of(source.file.format.language).imports == Imports::Script;
            let has_outline =
                is_script || source.streams.iter().any(|stream| Outline::supports(stream.format.language));
            let inspect = |document: &Document| {
                let style = is_script.then(|| Styles::of(&document.text, &document.lexed.tokens));
                (file::helpers(&name, path, document), style.flatten())
            };
            has_outline
                .then(|| self.scanner.tokenizer.with_document(source, inspect))
                .flatten()
                .unwrap_or_default()
        };
        let by_source: Vec<_> = sources.par_iter().map(read).collect();
        for (source, (helpers, style)) in sources.iter().zip(by_source) {
            self.remove(&source.file.path);
            self.styles.0.extend(style.map(|style| (source.file.path.clone(), style)));
            let ids = helpers.into_iter().map(|helper| {
                let family = helper.dialect.family;
                (family, self.families.entry(family).or_default().insert(helper))
            });
            self.files.insert(source.file.path.clone(), ids.collect());
        }
    }

    pub fn remove(&mut self, path: &Path) {
        self.styles.0.remove(path);
        for (family, id) in self.files.remove(path).unwrap_or_default() {
            self.families.get_mut(family).expect("families are never dropped").remove(id);
        }
    }

    /// The helpers that `code` probably duplicates, best first. A draft with several definitions gets the
    /// best hit of each before the second best of any.
    pub fn existing(
        &self,
        code: &str,
        language: &'static Language,
        importer: Importer,
        limit: usize,
    ) -> Vec<Hit> {
        let mut code = code.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        // Or else a tag in one of its strings would make all that precedes it a page.
        if Dialect::of(language).imports == Imports::Php && !code.trim_start().starts_with('<') {
            code.insert_str(0, "<?php\n");
        }
        let language = draft_language(&code, language);
        let drafts = drafts(&code, language);
        let mut found = Vec::new();
        for draft in &drafts {
            let Some(postings) = self.families.get(Dialect::of(draft.language).family) else { continue };
            let scored = scored(postings, &draft.profile, importer, |helper, evidence| {
                score::of_draft(&draft.profile, helper, evidence)
            });
            let best = best(scored, score::DRAFT_THRESHOLD, limit);
            found.extend(best.into_iter().enumerate().map(|(rank, scored)| (rank, scored, draft)));
        }
        found.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.score.total_cmp(&one.1.score)));
        let mut seen = FxHashSet::default();
        found.retain(|(_, scored, _)| seen.insert(scored.helper.place()));
        found.truncate(limit);
        found.sort_by(|one, other| other.1.score.total_cmp(&one.1.score));
        let hits = found.into_iter().map(|(_, scored, draft)| Hit {
            draft_name: draft.name.map(Into::into),
            ..scored.hit(importer, Some(draft.language))
        });
        hits.collect()
    }

    /// The helpers that a few words describe, best first: in any language, or those that `language` can call.
    pub fn find(
        &self,
        words: &str,
        language: Option<&Language>,
        importer: Importer,
        limit: usize,
    ) -> Vec<Hit> {
        let wanted = Profile::of_words(words);
        let family = language.map(|language| Dialect::of(language).family);
        let families = self.families.iter().filter(|(name, _)| family.is_none_or(|family| family == **name));
        let scored = families.flat_map(|(_, postings)| {
            scored(postings, &wanted, importer, |helper, evidence| {
                score::of_search(&wanted, &helper.profile, evidence)
            })
        });
        let best = best(scored.collect(), score::SEARCH_THRESHOLD, limit);
        best.into_iter().map(|scored| scored.hit(importer, language)).collect()
    }
}

impl Scored<'_> {
    fn hit(&self, importer: Importer, language: Option<&Language>) -> Hit {
        let helper = self.helper;
        Hit {
            file: helper.file.name.clone(),
            name: helper.name.to_string(),
            container: helper.container.as_deref().map(Into::into),
            signature: helper.signature.to_string(),
            start_line: helper.start_line,
            end_line: helper.end_line,
            score: (f64::from(self.score) * 100.0).round() / 100.0,
            excerpt: helper.excerpt.to_string(),
            import_line: imports::line(helper, importer, language.is_some_and(erase_types::has_types)),
            draft_name: None,
        }
    }
}

/// The working directory, or the scan paths' common folder if they lie elsewhere.
fn project_folder(settings: &select::Settings) -> PathBuf {
    let here = settings.working_directory.as_path();
    let roots: Vec<_> = settings.paths.iter().map(|path| paths::normalize(&here.join(path))).collect();
    let holds_all = |folder: &&Path| folder.is_dir() && roots.iter().all(|root| root.starts_with(folder));
    let mut folders = std::iter::once(here).chain(roots.iter().take(1).flat_map(|root| root.ancestors()));
    folders.find(holds_all).unwrap_or(here).to_owned()
}

/// A draft for a Vue, Svelte or Astro file may be the script alone.
fn draft_language(code: &str, language: &'static Language) -> &'static Language {
    let is_component = Dialect::of(language).imports == Imports::Script && !Outline::supports(language);
    let is_bare = is_component && !code.contains("<script") && !code.starts_with("---");
    languages::by_name("typescript").filter(|_| is_bare).unwrap_or(language)
}

fn drafts<'a>(code: &'a str, language: &'static Language) -> Vec<Draft<'a>> {
    let mut lexed = Lexed::default();
    lex::lex_file(language, code, &mut lexed);
    let outline = Outline::new(code, &lexed.tokens, &lexed.regions);
    let mut profiler = Profiler::new(code, &lexed.tokens, &lexed.regions, &outline);
    let definitions =
        file::reusable(&outline).filter(|found| !outline.is_local(found)).take(MAX_DRAFT_DEFINITIONS);
    let mut drafts: Vec<_> = definitions
        .map(|found| {
            let name = Some(found.name).filter(|&name| name != "default");
            Draft {
                name,
                language: found.language,
                profile: profiler.definition(found, name.unwrap_or(""), ""),
            }
        })
        .collect();
    if drafts.is_empty() {
        drafts.push(Draft { name: None, language, profile: profiler.fragment() });
    }
    drafts
}

fn scored<'a>(
    postings: &'a Postings,
    wanted: &Profile,
    importer: Importer,
    score: impl Fn(&Helper, &Evidence) -> f32,
) -> Vec<Scored<'a>> {
    let for_tests = importer
        .file
        .is_some_and(|file| file::is_auxiliary(&paths::display(paths::relative_to(file, importer.project))));
    let query = Query::new(postings, wanted);
    let candidates = query.candidates().into_iter();
    candidates
        .map(|helper| Scored {
            helper,
            score: score(helper, &query.evidence(&helper.profile)) * score::usability(helper, for_tests),
        })
        .collect()
}

fn best(mut scored: Vec<Scored>, threshold: f32, limit: usize) -> Vec<Scored> {
    scored.retain(|found| found.score >= threshold);
    scored.sort_unstable_by(|one, other| {
        other.score.total_cmp(&one.score).then_with(|| one.helper.place().cmp(&other.helper.place()))
    });
    // One overload stands for all.
    let mut seen = FxHashSet::default();
    scored.retain(|&Scored { helper, .. }| seen.insert((&helper.file.name, &helper.container, &helper.name)));
    scored.truncate(limit);
    scored
}
