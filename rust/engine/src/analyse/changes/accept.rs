//! Takes the families that the config accepts out of a report.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::analyse::families::Family;
use crate::report::Report;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Acceptance {
    pub id: String,
    pub reason: String,
    /// The most copies that are accepted.
    pub copies: usize,
    /// How many the scan found.
    #[serde(skip_deserializing)]
    pub found: usize,
}

/// Fills in `found`. Returns the report without the accepted families, unless there are none.
pub fn apply(report: &Report, families: &[Family], entries: &mut [Acceptance]) -> Option<Report> {
    let families: FxHashMap<_, _> = families.iter().map(|family| (family.id.to_string(), family)).collect();
    let mut is_accepted = vec![false; report.pairs.len()];
    for entry in entries {
        let Some(family) = families.get(&entry.id.to_ascii_lowercase()) else { continue };
        entry.found = family.copies.len();
        if entry.found <= entry.copies {
            family.pairs.iter().for_each(|&pair| is_accepted[pair as usize] = true);
        }
    }
    let kept = report.pairs.iter().zip(&is_accepted).filter(|(_, is_accepted)| !**is_accepted);
    is_accepted.contains(&true).then(|| report.with_pairs(kept.map(|(pair, _)| pair.clone()).collect()))
}
