//! Turns evidence into a score from 0 to 1, and decides what is worth showing.
//!
//! Weights are log-odds, rounded from a logistic fit. `benches/retrieval` measures a change to them.

use super::file::Helper;
use super::profile::Profile;
use super::query::{Evidence, Overlap};

/// A draft's hit must reach this score.
pub(super) const DRAFT_THRESHOLD: f32 = 0.5;
/// A search's hit must reach this score. Whoever searches expects to choose among the answers.
pub(super) const SEARCH_THRESHOLD: f32 = 0.42;

/// A rewrite shows either in what it is called or in what it does, and the two need not agree.
pub(super) fn of_draft(draft: &Profile, helper: &Helper, evidence: &Evidence) -> f32 {
    let odds = (purpose(evidence).exp() + workings(evidence).exp()) * fit(draft, helper, evidence).exp();
    let helper = &helper.profile;
    let is_ruled_out = draft.is_imposed || helper.is_imposed || draft.direction.opposes(&helper.direction);
    let likeness = if is_ruled_out { 0.0 } else { 1.0 - (1.0 + odds).recip() };
    // Among pastes, the one that is also called alike comes first.
    likeness.max(draft.fingerprints.certainty(&helper.fingerprints) * (0.9 + 0.1 * likeness))
}

/// The log-odds from names and words.
fn purpose(evidence: &Evidence) -> f32 {
    let same_name = evidence.name_in_name * evidence.their_name_in_name * evidence.name_weight.min(1.5);
    -6.4 + 0.9 * same_name + 2.4 * evidence.their_name_found + 1.4 * evidence.name_found
        - 3.8 * evidence.missing
        + 7.5 * evidence.words.cosine(0.1).sqrt()
        + 1.1 * evidence.shapes.cosine(1.0).sqrt()
        + 0.8 * evidence.calls.cosine(0.3)
}

/// The log-odds from calls, literals and shapes.
fn workings(evidence: &Evidence) -> f32 {
    let Evidence { calls, literals, .. } = evidence;
    let unshared = |side: fn(&Overlap) -> f32| {
        (side(calls) + side(literals) - calls.shared - literals.shared).max(0.0).ln_1p()
    };
    -2.0 + 2.1 * calls.shared.ln_1p() + 6.1 * literals.shared.ln_1p()
        - 0.8 * unshared(|overlap| overlap.ours)
        - 1.8 * unshared(|overlap| overlap.theirs)
        + 3.7 * evidence.shapes.cosine(1.0)
        + 3.2 * evidence.words.cosine(0.1).sqrt()
        + 0.4 * evidence.their_name_found
        - 2.0 * evidence.missing
}

/// The log-odds from whether the helper could be called in the draft's place.
fn fit(draft: &Profile, helper: &Helper, evidence: &Evidence) -> f32 {
    let (is_private, helper) = (helper.is_private, &helper.profile);
    let (ours, theirs) = (&draft.signature, &helper.signature);
    let result =
        ours.result.zip(theirs.result).map_or(0.0, |(one, other)| if one == other { 1.7 } else { -2.5 });
    let size_ratio = (draft.size + 10) as f32 / (helper.size + 10) as f32;
    result
        - 1.8 * size_ratio.ln().abs()
        - 1.9 * f32::from(ours.argument_gap(theirs).min(2))
        - 3.4 * f32::from(ours.takes_other_values(theirs))
        - 2.8 * f32::from(evidence.conflict)
        - 4.0 * f32::from(draft.is_type != helper.is_type)
        - 2.3 * f32::from(helper.needs_instance)
        - 1.4 * f32::from(is_private)
        - 1.9 * f32::from(helper.uses_receiver && !draft.uses_receiver)
}

pub(super) fn of_search(wanted: &Profile, helper: &Profile, evidence: &Evidence) -> f32 {
    let is_opposite = evidence.conflict || wanted.direction.opposes(&helper.direction);
    let likeness = 0.45 * evidence.name_found
        + 0.25 * evidence.their_name_found
        + 0.3 * evidence.words.cosine(0.1).sqrt();
    likeness
        * share(helper.is_imposed, 0.0)
        * share(is_opposite, 0.6)
        * share(helper.needs_instance || helper.is_type, 0.85)
}

/// The share of its score that a helper keeps: one that cannot simply be called is worth less.
/// A test's helper is as good as any to another test.
pub(super) fn usability(helper: &Helper, for_tests: bool) -> f32 {
    share(helper.is_auxiliary && !for_tests, 0.72) * share(helper.is_private || helper.is_local, 0.96)
}

fn share(applies: bool, share: f32) -> f32 {
    if applies { share } else { 1.0 }
}
