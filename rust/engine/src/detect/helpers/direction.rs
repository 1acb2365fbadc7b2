//! Which way a function converts, as far as its name says: `degToRad`, `toRadians`, `fromDegrees`.

use super::term::Term;
use super::words::{LEXICON, pieces};

#[derive(Debug, Default)]
pub(super) struct Direction {
    from: Box<[Term]>,
    to: Box<[Term]>,
}

impl Direction {
    pub fn of(name: &str) -> Self {
        let pieces: Vec<&str> = pieces(name).collect();
        let at = |link: &str| pieces.iter().position(|piece| piece.eq_ignore_ascii_case(link));
        let words = |pieces: &[&str]| LEXICON.words(&pieces.join(" ")).into();
        match (at("to"), at("from")) {
            (Some(to), None) => Self { from: words(&pieces[..to]), to: words(&pieces[to..]) },
            (None, Some(from)) => Self { from: words(&pieces[from..]), to: words(&pieces[..from]) },
            _ => Self::default(),
        }
    }

    /// Whether one takes what the other gives.
    pub fn opposes(&self, other: &Self) -> bool {
        let meet = |one: &[Term], other: &[Term]| one.iter().any(|word| other.contains(word));
        (meet(&self.from, &other.to) || meet(&self.to, &other.from))
            && !(meet(&self.from, &other.from) && meet(&self.to, &other.to))
    }
}
