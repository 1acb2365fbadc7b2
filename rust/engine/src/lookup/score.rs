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
    let (ours, theirs) = (&draft.signature, &helper.profile.signature);
    let differs = |one: Option<_>, other| f32::from(one.zip(other).is_some_and(|(one, other)| one != other));
    let odds = -5.0 + 0.5 * evidence.name_weight.min(2.0)
        - evidence.missing
        - 0.5 * evidence.their_missing
        - 0.5 * f32::from(ours.argument_gap(theirs).min(2))
        - differs(ours.result, theirs.result)
        - 0.5 * differs(ours.first, theirs.first)
        - f32::from(draft.uses_receiver != helper.profile.uses_receiver)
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
    (if helper.is_auxiliary { 0.8 } else { 1.0 })
        * (if helper.is_private || helper.is_local { 0.95 } else { 1.0 })
}
