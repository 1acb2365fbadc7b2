//! Chooses the commits of a series.

use serde::{Deserialize, Serialize};

use super::{DEEPEN, ObjectId, Repository};
use crate::{Error, Result};

const SHORT_ID: usize = 7;

/// Which commits to measure. With neither `range` nor `since` they are the newest; otherwise they are
/// spread evenly from the first to the last.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Series {
    pub range: Option<String>,
    /// A date as git reads it.
    pub since: Option<String>,
    pub every: usize,
    pub limit: usize,
}

#[derive(Debug, Clone, Serialize)]
pub struct Commit {
    #[serde(rename = "commit")]
    pub id: ObjectId,
    short: String,
    date: String,
    subject: String,
    #[serde(skip)]
    is_root: bool,
}

#[derive(Debug, Serialize)]
pub struct Sample {
    /// Names the commits that the sample was drawn from.
    pub range: String,
    pub warning: Option<String>,
    /// Newest first.
    #[serde(skip)]
    pub commits: Vec<Commit>,
}

impl Series {
    pub fn sample(&self, repository: &Repository) -> Result<Sample> {
        let listed = self.list(repository)?;
        let range = self.describe(&listed);
        let Some(oldest) = listed.last() else {
            let hint =
                if self.since.is_some() { "; write dates as 2026-01-31 or \"6 months ago\"" } else { "" };
            return Err(Error::Input(format!("the history has no commits in {range:?}{hint}")));
        };
        let is_cut = oldest.is_root && repository.is_shallow()?;
        let warning = is_cut.then(|| format!("this clone is shallow, so the history starts late; {DEEPEN}"));
        let kept: Vec<&Commit> = listed.iter().step_by(self.every).collect();
        let (count, last) = (self.limit.min(kept.len()), kept.len() - 1);
        let commits =
            (0..count).map(|step| kept[(step * last).div_ceil((count - 1).max(1))].clone()).collect();
        Ok(Sample { range, warning, commits })
    }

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
