//! The pipeline: walk, read, match, report.

use std::sync::Arc;

use rayon::prelude::*;

use crate::Result;
use crate::clone::Pair;
use crate::matching::{self, Zones};
use crate::noise::Noise;
use crate::progress::Progress;
use crate::report::Report;
use crate::select::{SelectedFile, Selection, Selector, SetAside, Skipped};
use crate::settings::Settings;
use crate::similar;
use crate::source::{Rejection, Source, Tokenizer};

/// Checked settings, ready to scan with any number of times.
#[derive(Debug)]
pub struct Scanner {
    pub settings: Settings,
    pub selector: Arc<Selector>,
    pub tokenizer: Arc<Tokenizer>,
}

/// The files of a project at one moment. Each list is sorted by name.
#[derive(Debug, Default, Clone)]
pub struct Snapshot {
    pub sources: Vec<Arc<Source>>,
    pub skipped: Vec<Skipped>,
    pub set_aside: Vec<SetAside>,
}

impl Snapshot {
    /// Adds the outcomes of reading files, in any order.
    pub fn extend(&mut self, outcomes: impl IntoIterator<Item = Result<Arc<Source>, Rejection>>) {
        for outcome in outcomes {
            match outcome {
                Ok(source) => self.sources.push(source),
                Err(Rejection::Skipped(skipped)) => self.skipped.push(skipped),
                Err(Rejection::SetAside(set_aside)) => self.set_aside.push(set_aside),
            }
        }
        self.sources.sort_by(|a, b| (&a.file.name, &a.file.path).cmp(&(&b.file.name, &b.file.path)));
        self.skipped.sort_by(|a, b| a.name.cmp(&b.name));
        self.set_aside.sort_by(|a, b| a.name.cmp(&b.name));
    }
}

impl Scanner {
    pub fn new(settings: Settings) -> Result<Arc<Self>> {
        let selector = Arc::new(Selector::new(settings.selection.clone())?);
        Zones::check(&settings)?;
        let tokenizer = Arc::new(Tokenizer::new(&settings, Arc::clone(&selector))?);
        Ok(Arc::new(Self { settings, selector, tokenizer }))
    }

    /// A scanner that reads as this one does, and matches by other `settings`.
    pub fn with_detection(&self, settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            settings,
            selector: Arc::clone(&self.selector),
            tokenizer: Arc::clone(&self.tokenizer),
        })
    }

    /// Scans the files on disk, on the current thread pool.
    pub fn scan(self: &Arc<Self>, progress: &Progress) -> Result<Report> {
        self.report(self.read_project(progress)?, progress)
    }

    pub fn read_project(&self, progress: &Progress) -> Result<Snapshot> {
        progress.begin("finding files", 0)?;
        self.read(self.selector.walk(progress.cancel_flag()), progress)
    }

    pub fn read(&self, selection: Selection, progress: &Progress) -> Result<Snapshot> {
        let Selection { files, skipped, set_aside } = selection;
        progress.begin("reading", files.len())?;
        let read = |file: SelectedFile| {
            progress.advance();
            progress.check().map(|()| self.tokenizer.read(file, None).map(Arc::new))
        };
        let outcomes: Vec<_> = files.into_par_iter().with_max_len(8).map(read).collect::<Result<_>>()?;
        let mut snapshot = Snapshot { sources: Vec::new(), skipped, set_aside };
        snapshot.extend(outcomes);
        Ok(snapshot)
    }

    /// Finds the clones among sources that were read with this scanner's tokenizer.
    pub fn report(self: &Arc<Self>, snapshot: Snapshot, progress: &Progress) -> Result<Report> {
        let pairs = self.find_pairs(&snapshot.sources, progress)?;
        Ok(self.conclude(snapshot, pairs))
    }

    /// Reports the pairs that are not noise and are of a wanted kind.
    pub fn conclude(self: &Arc<Self>, snapshot: Snapshot, mut pairs: Vec<Pair>) -> Report {
        let set_aside_clones = Noise::new(self).remove(&snapshot.sources, &mut pairs);
        pairs.retain(|pair| self.settings.reports(pair.kind));
        let mut report = Report::new(Arc::clone(self), snapshot, pairs);
        report.set_aside_clones = set_aside_clones;
        report
    }

    fn find_pairs(&self, sources: &[Arc<Source>], progress: &Progress) -> Result<Vec<Pair>> {
        let zones = Zones::new(&self.settings, sources.iter().map(|source| &source.file));
        let mut pairs = matching::find(sources, &self.settings, &zones, progress)?;
        pairs.extend(similar::find(self, sources, &pairs, &zones, progress)?);
        Ok(pairs)
    }
}
