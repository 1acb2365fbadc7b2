//! What a scan is asked to do. The front owns the defaults and sends every value.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use crate::clone::Kind;
use crate::select;
use crate::syntax::Grammars;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(flatten)]
    pub selection: select::Settings,
    pub min_tokens: u32,
    pub min_lines: u32,
    pub max_lines: Option<u32>,
    pub overrides: Vec<Override>,
    pub mode: Mode,
    pub ignore_case: bool,
    pub ignore_identifiers: Option<Renaming>,
    pub ignore_literals: bool,
    pub ignore_annotations: bool,
    pub ignore_pattern: Vec<String>,
    pub max_gap_lines: u32,
    pub similarity: Option<f64>,
    pub min_nodes: u32,
    /// The kinds to report; empty for all.
    pub kind: Vec<KindFilter>,
    pub cross_formats: Vec<Vec<String>>,
    pub skip_local: bool,
    pub skip_isolated: Vec<Vec<String>>,
    /// Zero means one thread a core.
    pub workers: usize,
    #[serde(skip)]
    pub cache_directory: Option<PathBuf>,
    #[serde(skip)]
    pub grammars: Arc<Grammars>,
}

impl Settings {
    pub fn reports(&self, kind: Kind) -> bool {
        self.kind.is_empty() || self.kind.iter().any(|filter| filter.admits(kind))
    }

    /// The smallest clone, in tokens, that any file can take part in.
    pub fn least_min_tokens(&self) -> u32 {
        self.overrides.iter().filter_map(|rule| rule.min_tokens).fold(self.min_tokens, u32::min).max(1)
    }
}

/// Other minimum sizes for some paths and formats. An empty list means all; a later rule wins.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Override {
    pub paths: Vec<String>,
    pub formats: Vec<String>,
    pub min_tokens: Option<u32>,
    pub min_lines: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Comments are compared like any other token.
    Strict,
    #[default]
    #[serde(alias = "weak")]
    Mild,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Renaming {
    /// Names must map one to one.
    Consistent,
    /// Any name matches any other.
    Blind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KindFilter {
    Exact,
    Renamed,
    Similar,
    Gap,
    Ast,
    /// Accepted as jscpd's; no clone has this kind.
    Semantic,
}

impl KindFilter {
    fn admits(self, kind: Kind) -> bool {
        matches!(
            (self, kind),
            (Self::Exact, Kind::Exact)
                | (Self::Renamed, Kind::Renamed)
                | (Self::Similar | Self::Gap, Kind::Gap)
                | (Self::Similar | Self::Ast, Kind::Ast)
        )
    }
}
