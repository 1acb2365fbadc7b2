//! Decides where a word that is reserved only in some places, such as `number` or `record`, is a name.
//!
//! Its neighbours often prove that: `const number`, `record.size`. Where they leave it open, as in
//! `{ id: number }`, it is a name only if a variable of that name has just been used.

use super::marks::Mark::*;
use super::marks::Marks;
use crate::model::Symbol;

/// A variable counts as out of scope this many tokens after its last use.
const SCOPE_TOKENS: usize = 400;

enum Reading {
    Keyword,
    Member,
    Variable,
    Open,
}

#[derive(Default)]
pub struct SoftKeywords {
    /// Those that have been variables, each with its last position.
    variables: Vec<(Symbol, usize)>,
}

impl SoftKeywords {
    /// To be asked of each soft keyword in order.
    pub fn is_name(&mut self, marks: &Marks, at: usize, word: Symbol) -> bool {
        let known = self.variables.iter().position(|&(variable, _)| variable == word);
        let in_scope = known.is_some_and(|known| at - self.variables[known].1 <= SCOPE_TOKENS);
        match read(marks, at) {
            Reading::Member => return true,
            Reading::Variable => {}
            Reading::Open if in_scope && can_be_value(marks, at) => {}
            Reading::Open | Reading::Keyword => return false,
        }
        match known {
            Some(known) => self.variables[known].1 = at,
            None => self.variables.push((word, at)),
        }
        true
    }
}

fn read(marks: &Marks, at: usize) -> Reading {
    let is_type = marks.at(at) == SoftType;
    let is_variable = match (marks.before(at, 1), marks.at(at + 1)) {
        (Accessor, _) => return Reading::Member,
        (Directive | BeforeType, _) => return Reading::Keyword,
        (Definer, _) | (_, Accessor | Infix | InfixWord) => true,
        (Colon | Union | Arrow | Less | SoftKeyword, _) if is_type => false,
        (Close, Assign) => is_type,
        (_, Assign)
        | (Parenthesis | Brace | Comma | Semicolon, Colon)
        | (Parenthesis | Comma | Assign, Arrow) => true,
        (BeforeValue | Infix | Prefix, _) if is_type => marks.at(at + 1) != Name,
        (Parenthesis, Close | Comma) | (Comma | Brace, CloseBrace) | (Brace, Comma) => true,
        (Comma, Close | Comma) if is_type => is_among_values(marks, at),
        _ if is_type => false,
        (_, Close | Comma) | (BeforeValue, Colon | SoftKeyword) => true,
        (Name | Greater | Assign | Infix | Prefix | BeforeValue, Semicolon) => true,
        _ => false,
    };
    if is_variable { Reading::Variable } else { Reading::Open }
}

/// Whether an item of a list is in neither `<…>` nor `[…]`, which can list types.
fn is_among_values(marks: &Marks, at: usize) -> bool {
    let opener = marks.leftwards(at).map(|at| marks.at(at)).find(|&mark| mark.opens() || mark == Less);
    matches!(opener, Some(Parenthesis | Brace))
}

/// Rules out the places in which a word is a keyword even where a variable has its name.
fn can_be_value(marks: &Marks, at: usize) -> bool {
    let (before, after) = (marks.before(at, 1), marks.at(at + 1));
    if marks.at(at) == SoftKeyword {
        return match (before, after) {
            (Assign | Infix | Prefix | InfixWord | BeforeValue | Less | Greater, _) => true,
            // The accessors of a property: `{ get; private set; }`.
            (Brace | CloseBrace | Semicolon | Modifier, Brace | Semicolon | Arrow) => false,
            _ => !matches!(after, Name | Literal | SoftKeyword | Definer | Modifier | Other),
        };
    }
    match (before, after) {
        (Union, _) | (_, Union) | (Less, Greater | Comma) | (Comma, Greater) => false,
        (_, Bracket) if marks.at(at + 2) == Close => false,
        (Colon, _) => follows_condition_or_key(marks, at),
        _ => true,
    }
}

/// Whether the `:` before `at` is that of `a ? b : c` or of `{ a: b }`, and starts no annotation.
fn follows_condition_or_key(marks: &Marks, at: usize) -> bool {
    let item = marks.leftwards(at - 1).take_while(|&at| !matches!(marks.at(at), Comma | Semicolon | Colon));
    let is_in_braces = || marks.leftwards(at).last().is_some_and(|opener| marks.at(opener) == Brace);
    item.into_iter().any(|at| marks.at(at) == Question && marks.at(at + 1) != Colon)
        || (matches!(marks.before(at, 3), Brace | Comma) && marks.at(at + 1) != Semicolon && is_in_braces())
}
