//! How much a family is worth fixing: size × copies × logic × place. `docs/ranking.md` explains it.

use std::sync::LazyLock;

use regex::Regex;

use super::links::Link;
use crate::clone::Fragment;
use crate::languages::Role;
use crate::report::Report;
use crate::source::{Class, Symbol, Vocabulary};

/// Code with this much logic for each token counts in full.
const FULL_LOGIC: f32 = 0.14;
const LEAST_LOGIC_WEIGHT: f32 = 0.1;
/// For tests, examples and docs.
const SUPPORT_WEIGHT: f32 = 0.1;

/// `block` is one copy's worth of links. `own_copies` leaves out those that larger families account for.
pub fn score(report: &Report, block: &[&Link], copies: &[Fragment], own_copies: usize) -> f32 {
    let worth = |link: &&Link| link.tokens as f32 * content_weight(report, link.original);
    let size: f32 = block.iter().map(worth).sum();
    let in_production = copies.iter().filter(|&&copy| !is_support(report, copy)).take(own_copies).count();
    let repeats = |copies: usize| (copies.saturating_sub(1) as f32).sqrt();
    size * repeats(in_production).max(SUPPORT_WEIGHT * repeats(own_copies))
}

fn content_weight(report: &Report, fragment: Fragment) -> f32 {
    match report.stream(fragment).format.language.role {
        Role::Code => logic_weight(&report.source(fragment).symbols[fragment.tokens()]),
        Role::Markup | Role::Style => 0.25,
        Role::Data | Role::Prose => 0.05,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Branch,
    Operation,
    Parenthesis,
    Member,
}

static SIGNS: LazyLock<Vocabulary<Sign>> = LazyLock::new(|| {
    Vocabulary::new(&[
        (
            Sign::Branch,
            "if elif elsif elseif else unless for foreach while until loop switch match when guard try catch \
             except rescue finally cond",
        ),
        (
            Sign::Operation,
            "return throw raise yield await = := += -= == != === !== <= >= && || and or not ! + ??",
        ),
        (Sign::Parenthesis, "("),
        (Sign::Member, ". -> ?."),
    ])
});

/// Branches, operations and method calls are logic. Signatures, fields and data have none.
fn logic_weight(symbols: &[Symbol]) -> f32 {
    let mut logic = 0;
    let mut recent = [None; 2];
    for &symbol in symbols {
        let sign = if symbol.class() == Class::Fixed { SIGNS.get(symbol) } else { None };
        logic += match sign {
            Some(Sign::Branch) => 3,
            Some(Sign::Operation) => 1,
            Some(Sign::Parenthesis) => u32::from(recent[0] == Some(Sign::Member)),
            _ => 0,
        };
        recent = [recent[1], sign];
    }
    (logic as f32 / symbols.len() as f32 / FULL_LOGIC).clamp(LEAST_LOGIC_WEIGHT, 1.0)
}

/// Whether a copy is in a test, an example or documentation.
fn is_support(report: &Report, copy: Fragment) -> bool {
    static SUPPORT: LazyLock<Regex> = LazyLock::new(|| {
        let word =
            "tests?|testing|testdata|specs?|e2e|cypress|mocks?|fixtures?|stories|bench|benches|benchmarks?";
        let folder = "examples?|samples?|demos?|docs?|docs_src|documentation|tutorials?|playground";
        let pattern = format!(
            r"(?i:(^|[/._-])({word})[/._-]|(^|/)({folder}|conftest)[/.])|[a-z0-9](Tests?|Spec|IT)[/.]"
        );
        Regex::new(&format!("(?-u){pattern}")).expect("the pattern is valid")
    });
    let source = report.source(copy);
    let project = &report.scanner.settings.selection.project_directory;
    let in_project = source.file.path.strip_prefix(project).ok().and_then(|path| path.to_str());
    let name = if cfg!(windows) { None } else { in_project }.unwrap_or(&source.file.name);
    source.file.format.language.role == Role::Prose || SUPPORT.is_match(name)
}
