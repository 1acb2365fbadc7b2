//! Who wrote a copy, as git blame finds it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::clone::Fragment;

pub type Blames = FxHashMap<Fragment, Blame>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Blame {
    pub author: Arc<str>,
    pub commit_sha: Arc<str>,
    /// In seconds since 1970.
    #[serde(skip)]
    pub timestamp: i64,
}
