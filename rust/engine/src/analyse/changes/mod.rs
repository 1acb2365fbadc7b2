//! Judges a change: which copies it added, which it removed, and which families it let drift.
//!
//! Pairs are never compared with earlier pairs, since harmless edits reshape them. Code is cut into phrases,
//! [`linking`] links those one to one with the phrases of a commit or of a baseline file, and a copy is new
//! when it is left over ([`novelty`]).

pub mod accept;
pub mod drift;
pub mod linking;
pub mod novelty;
pub mod trace;
