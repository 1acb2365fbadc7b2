//! What families need to know of each file: how much code it has, and which of it is the project's
//! production code.

use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;

use super::owner;
use crate::clone::{Fragment, SourceId};
use crate::languages::Role;
use crate::noise::Noise;
use crate::report::Report;
use crate::source::{Source, Word};

/// Formats that keep their tests at the end of the file, and the tokens that begin those.
const INLINE_TESTS: [(&str, &str); 6] = [
    ("rust", "# [ cfg ( test ) ] mod tests {"),
    ("rust", "# [ cfg ( test ) ] mod test {"),
    ("rust", "# [ cfg ( test ) ] pub mod tests {"),
    ("rust", "# [ cfg ( test ) ] pub mod test {"),
    ("rust", "# [ cfg ( test ) ] pub ( crate ) mod tests {"),
    ("rust", "# [ cfg ( test ) ] pub ( crate ) mod test {"),
];

struct File {
    code_size: u32,
    /// The first token of tests, examples, documentation or another project's code.
    support_from: u32,
}

pub struct Survey(Vec<File>);

impl Survey {
    pub fn new(report: &Report) -> Self {
        let mut has_clone = vec![false; report.sources.len()];
        report
            .pairs
            .iter()
            .flat_map(|pair| pair.sides())
            .for_each(|side| has_clone[side.source.index()] = true);
        let noise = Noise::new(&report.scanner);
        let owner = owner::of(report);
        let support_from = |source: &Source| match owner.zip(source.holder) {
            Some((owner, holder)) if holder != owner => 0,
            _ => support_from(report, source),
        };
        let files = report.sources.par_iter().zip(has_clone).map(|(source, has_clone)| match has_clone {
            true => File { code_size: noise.code_size(source), support_from: support_from(source) },
            false => File { code_size: source.symbols.len() as u32, support_from: u32::MAX },
        });
        Self(files.collect())
    }

    /// The tokens of a source that could be reported.
    pub fn code_size(&self, source: SourceId) -> u32 {
        self.0[source.index()].code_size
    }

    /// Whether a copy is in a test, an example, documentation or a file taken from another project.
    pub fn is_support(&self, copy: Fragment) -> bool {
        copy.start.midpoint(copy.end) >= self.0[copy.source.index()].support_from
    }
}

fn support_from(report: &Report, source: &Source) -> u32 {
    let project = &report.scanner.settings.selection.project_directory;
    let in_project = source.file.path.strip_prefix(project).ok().and_then(|path| path.to_str());
    let language = source.file.format.language;
    if language.role == Role::Prose || SUPPORT_PATH.is_match(in_project.unwrap_or(&source.file.name)) {
        return 0;
    }
    let openings = INLINE_TESTS.iter().filter(|(format, _)| *format == language.name);
    let openings: Vec<Vec<Word>> =
        openings.map(|(_, text)| text.split(' ').map(Word::new).collect()).collect();
    if openings.is_empty() {
        return u32::MAX;
    }
    let opens_at = |at: &usize| {
        let here = || source.symbols[*at..].iter().map(|&symbol| Word::from(symbol));
        openings.iter().any(|words| here().take(words.len()).eq(words.iter().copied()))
    };
    (0..source.symbols.len()).find(opens_at).map_or(u32::MAX, |at| at as u32)
}

static SUPPORT_PATH: LazyLock<Regex> = LazyLock::new(|| {
    let word =
        "tests?|testing|testdata|specs?|e2e|cypress|mocks?|fixtures?|stories|bench|benches|benchmarks?";
    let folder = "examples?|samples?|demos?|docs?|docs_src|documentation|tutorials?|playground";
    let pattern = format!(
        r"(?i:(^|[/\\._-])({word})[/\\._-]|(^|[/\\])(({folder})[/\\]|conftest\.))|[a-z0-9](Tests?|Spec|IT)[/\\.]"
    );
    Regex::new(&format!("(?-u){pattern}")).expect("the pattern is valid")
});
