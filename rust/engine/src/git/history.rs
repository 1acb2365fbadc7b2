//! Measures a series of commits, each with today's settings.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Commits, DEEPEN, ObjectId, Repository};
use crate::progress::Progress;
use crate::report::Report;
use crate::report::statistics::Row;
use crate::source::Source;
use crate::{Error, Result};

const SHORT_ID: usize = 7;

/// Which commits to measure. With neither `range` nor `since` they are the newest; otherwise they are
/// spread evenly from the first to the last.
#[derive(Debug, Deserialize)]
pub struct Series {
    pub range: Option<String>,
    /// A date as git reads it.
    pub since: Option<String>,
    pub every: usize,
    pub limit: usize,
}

#[derive(Debug, Serialize)]
pub struct History {
    /// Names the commits that the points were drawn from.
    pub range: String,
    /// Oldest first.
    pub points: Vec<Point>,
    pub warning: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Point {
    #[serde(flatten)]
    pub commit: Commit,
    pub total: Row,
}

#[derive(Debug, Clone, Serialize)]
pub struct Commit {
    #[serde(rename = "commit", serialize_with = "as_text")]
    id: ObjectId,
    short: String,
    date: String,
    subject: String,
    #[serde(skip)]
    is_root: bool,
}

fn as_text<S: serde::Serializer>(id: &ObjectId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(id.as_str())
}

/// `today` is a scan of the whole work tree.
pub fn measure(today: &Report, series: &Series, progress: &Progress) -> Result<History> {
    let mut commits = Commits::open(&today.scanner)?.by_own_rules();
    commits.share(&today.sources);
    let listed = series.list(commits.repository())?;
    let is_cut = listed.last().is_some_and(|oldest| oldest.is_root) && commits.repository().is_shallow()?;
    let range = series.describe(&listed);
    if listed.is_empty() {
        let hint =
            if series.since.is_some() { "; write dates as 2026-01-31 or \"6 months ago\"" } else { "" };
        return Err(Error::Input(format!("the history has no commits in {range:?}{hint}")));
    }

    // Newest first, so that the work tree spares the first commit most of its work.
    let chosen = series.sample(&listed);
    let (mut sources, mut total) = (today.sources.clone(), today.statistics.total.clone());
    let mut points = Vec::new();
    let quiet = progress.silent();
    progress.begin("measuring commits", chosen.len())?;
    for commit in chosen {
        let snapshot = commits.read(&commit.id, &quiet)?;
        if !are_same(&snapshot.sources, &sources) {
            let report = today.scanner.report(snapshot, &quiet)?;
            (sources, total) = (report.sources, report.statistics.total);
        }
        commits.trim();
        points.push(Point { commit: commit.clone(), total: total.clone() });
        progress.advance();
    }
    points.reverse();
    let warning = is_cut.then(|| format!("this clone is shallow, so the history starts late; {DEEPEN}"));
    Ok(History { range, points, warning })
}

fn are_same(a: &[Arc<Source>], b: &[Arc<Source>]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| Arc::ptr_eq(a, b))
}

impl Series {
    fn is_newest(&self) -> bool {
        self.range.is_none() && self.since.is_none()
    }

    /// The first parents in the range, newest first.
    fn list(&self, repository: &Repository) -> Result<Vec<Commit>> {
        let mut git = repository.git();
        git.args(["rev-list", "--first-parent", "--encoding=UTF-8", "--date=short"]);
        git.arg("--format=%x00%H%x00%P%x00%cd%x00%s");
        if self.is_newest() {
            git.arg(format!("--max-count={}", ((self.limit - 1) * self.every + 1).min(i32::MAX as usize)));
        }
        if let Some(since) = &self.since {
            // Git would complete a bare day with the present time, and so drop its earlier commits.
            let is_day = since.len() == 10 && since.split('-').map(str::len).eq([4, 2, 2]);
            git.arg(format!("--since={since}{}", if is_day { " 00:00:00" } else { "" }));
        }
        git.arg(resolve_range(repository, self.range.as_deref().unwrap_or("HEAD"))?).arg("--");
        let listing = repository.output(&mut git)?;
        Ok(String::from_utf8_lossy(&listing).lines().filter_map(Commit::parse).collect())
    }

    fn sample<'a>(&self, listed: &'a [Commit]) -> Vec<&'a Commit> {
        let kept: Vec<&Commit> = listed.iter().step_by(self.every).collect();
        let (count, last) = (self.limit.min(kept.len()), kept.len() - 1);
        (0..count).map(|step| kept[(step * last).div_ceil((count - 1).max(1))]).collect()
    }

    fn describe(&self, listed: &[Commit]) -> String {
        match (&self.range, &self.since) {
            (Some(range), Some(since)) => format!("{range} since {since}"),
            (Some(range), None) => range.clone(),
            (None, Some(since)) => format!("since {since}"),
            (None, None) if listed.last().is_some_and(|oldest| oldest.is_root) => "HEAD".to_owned(),
            (None, None) => format!("HEAD~{}..HEAD", listed.len()),
        }
    }
}

/// `REF`, `A..B` or `A...B` with ids for the names, so that git takes no part of it for an option.
fn resolve_range(repository: &Repository, range: &str) -> Result<String> {
    let end = |name: &str| repository.resolve(if name.is_empty() { "HEAD" } else { name });
    for dots in ["...", ".."] {
        if let Some((from, to)) = range.split_once(dots) {
            return Ok(format!("{}{dots}{}", end(from)?, end(to)?));
        }
    }
    Ok(end(range)?.to_string())
}

impl Commit {
    /// `None` for the heading that `rev-list` prints above each commit.
    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.strip_prefix('\0')?.splitn(4, '\0');
        let id = ObjectId::parse(fields.next()?.as_bytes())?;
        Some(Self {
            is_root: fields.next()?.is_empty(),
            date: fields.next()?.to_owned(),
            subject: fields.next()?.to_owned(),
            short: id.as_str()[..SHORT_ID].to_owned(),
            id,
        })
    }
}
