//! Tells keyword arguments and the keys of objects from variables.

use super::marks::{Mark, Marks, REACH};
use crate::languages::{LabelForm, Language};
use crate::model::{Class, Symbol, Word};

/// Room for a name and type parameters between `def` and its `(`.
const MAX_HEADER_TOKENS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Arguments,
    Braces,
    /// Of a definition. They look like labels, but are variables.
    Parameters,
    Other,
    /// Its bracket is out of reach, which suggests a long literal.
    Unknown,
}

pub struct Labels {
    forms: &'static [LabelForm],
    /// The last position whose list was looked for. A later search can stop there.
    latest: (usize, List),
}

impl Labels {
    pub fn new(language: &Language) -> Self {
        Self { forms: language.naming.labels, latest: (usize::MAX, List::Unknown) }
    }

    #[inline]
    pub fn is_label(&mut self, marks: &Marks, at: usize) -> bool {
        !self.forms.is_empty()
            && (matches!(marks.at(at + 1), Mark::Colon | Mark::Assign) | (marks.before(at, 1) == Mark::Colon))
            && self.forms.iter().any(|&form| self.has_form(form, marks, at))
    }

    fn has_form(&mut self, form: LabelForm, marks: &Marks, at: usize) -> bool {
        let (before, after) = (marks.before(at, 1), marks.at(at + 1));
        let starts_item = before.opens() || before == Mark::Comma;
        let mut is_item = |mark: Mark, wanted: List| {
            after == mark && starts_item && [wanted, List::Unknown].contains(&self.list_around(marks, at))
        };
        match form {
            LabelForm::AssignedArgument => is_item(Mark::Assign, List::Arguments),
            LabelForm::ColonArgument => is_item(Mark::Colon, List::Arguments),
            LabelForm::ColonKey => is_item(Mark::Colon, List::Braces),
            // The first statement of a block begins in the same way.
            LabelForm::AssignedKey => {
                is_item(Mark::Assign, List::Braces) && marks.item_end(at) != Some(Mark::Semicolon)
            }
            LabelForm::Atom if after == Mark::Colon && (starts_item || before == Mark::Name) => {
                self.list_around(marks, at) != List::Parameters
            }
            LabelForm::Atom => {
                use Mark::{Arrow, Assign, Colon, Comma, Infix, Union};
                let earlier = marks.before(at, 2);
                before == Mark::Colon
                    && (earlier.opens() || matches!(earlier, Arrow | Assign | Colon | Comma | Infix | Union))
            }
            LabelForm::Attribute => after == Mark::Assign && is_in_tag(marks, at),
        }
    }

    fn list_around(&mut self, marks: &Marks, at: usize) -> List {
        let list_at = |earlier: usize| match marks.at(earlier) {
            _ if earlier == self.latest.0 => Some(self.latest.1),
            Mark::Parenthesis if opens_parameters(marks, earlier) => Some(List::Parameters),
            Mark::Parenthesis => Some(List::Arguments),
            Mark::Brace => Some(List::Braces),
            Mark::Bracket => Some(List::Other),
            _ => None,
        };
        self.latest = (at, marks.leftwards(at).find_map(list_at).unwrap_or(List::Unknown));
        self.latest.1
    }
}

fn opens_parameters(marks: &Marks, parenthesis: usize) -> bool {
    for at in marks.leftwards(parenthesis).take(MAX_HEADER_TOKENS) {
        match (marks.before(at, 1), marks.at(at)) {
            (before, Mark::Definer) => return before != Mark::Accessor,
            (Mark::Name, Mark::Name) | (_, Mark::Assign | Mark::Semicolon | Mark::CloseBrace) => {
                return false;
            }
            // Only type parameters, as in `def first[T](`, are bracketed before the parameters.
            (_, Mark::Close) if at + 1 < parenthesis => return false,
            _ => {}
        }
    }
    false
}

/// Whether only an element's name and other attributes lie between a `<` and `at`.
fn is_in_tag(marks: &Marks, at: usize) -> bool {
    use Mark::{
        Accessor, Assign, BeforeType, CloseBrace, Less, Literal, Name, Prefix, SoftKeyword, SoftType,
    };
    let is_of_tag = |mark| {
        matches!(
            mark,
            Accessor | Assign | BeforeType | CloseBrace | Literal | Name | Prefix | SoftKeyword | SoftType
        )
    };
    matches!(marks.before(at, 1), Name | Literal | CloseBrace | SoftKeyword)
        && marks.leftwards(at).map(|at| marks.at(at)).find(|&mark| !is_of_tag(mark)) == Some(Less)
}

/// Whether the token after these symbols is an argument of a call such as `write!(…)`.
pub fn is_in_macro_call(language: &Language, before: &[Symbol]) -> bool {
    let (vocabulary, mut depth) = (Mark::vocabulary(language), 0);
    let bracket = before.iter().rev().take(REACH).position(|&symbol| {
        let mark = Mark::of(vocabulary, symbol);
        depth += i32::from(mark.closes()) - i32::from(mark.opens());
        depth < 0
    });
    matches!(
        bracket.map(|back| &before[..before.len() - back]),
        Some(&[.., name, bang, open])
            if name.class() == Class::Name && Word::new("!") == bang.into() && Word::new("(") == open.into()
    )
}
