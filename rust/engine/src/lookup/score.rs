//! Turns evidence into a score from 0 to 1, and decides what is worth showing.

use super::file::Helper;
use super::profile::Profile;
use super::query::{Evidence, Overlap};

/// A draft's hit must reach this score.
pub(super) const DRAFT_THRESHOLD: f32 = 0.5;
/// A search's hit must reach this score.
pub(super) const SEARCH_THRESHOLD: f32 = 0.4;

fn cosine(overlap: Overlap, doubt: f32) -> f32 {
    (overlap.shared / ((overlap.ours + doubt) * (overlap.theirs + doubt)).sqrt()).min(1.0)
}

pub(super) fn of_draft(draft: &Profile, helper: &Helper, evidence: &Evidence) -> f32 {
    let odds = -5.5
        + 1.5
            * (evidence.name_in_name
                + evidence.their_name_in_name
                + evidence.name_found
                + evidence.their_name_found)
        + 3.0 * cosine(evidence.words, 0.1)
        + 3.0 * cosine(evidence.calls, 0.3)
        + 2.0 * cosine(evidence.literals, 0.3)
        + 3.0 * cosine(evidence.shapes, 1.0)
        - 3.0 * f32::from(evidence.conflict)
        - (((draft.size + 10) as f32 / (helper.profile.size + 10) as f32).ln()).abs();
    1.0 / (1.0 + (-odds).exp())
}

pub(super) fn of_search(evidence: &Evidence) -> f32 {
    0.5 * evidence.name_found + 0.2 * evidence.name_in_name + 0.3 * evidence.their_name_in_name
}

/// The share of its score that a helper keeps: one that cannot simply be called is worth less.
pub(super) fn usability(helper: &Helper) -> f32 {
    (if helper.is_auxiliary { 0.8 } else { 1.0 }) * (if helper.is_private { 0.95 } else { 1.0 })
}
