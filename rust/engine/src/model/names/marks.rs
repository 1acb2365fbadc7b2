//! Sorts tokens by what they say about a name beside them.

use std::sync::{LazyLock, OnceLock};

use crate::languages::{self, Language, WordRole};
use crate::model::{Class, Symbol, Vocabulary};

/// How many tokens away a bracket is looked for, which keeps the time linear.
pub const REACH: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Name,
    SoftKeyword,
    SoftType,
    Literal,
    /// Any other keyword or operator, and what lies past either end.
    Other,
    Accessor,
    Parenthesis,
    Bracket,
    Brace,
    /// `)` or `]`.
    Close,
    CloseBrace,
    Comma,
    Semicolon,
    Colon,
    Question,
    Assign,
    Arrow,
    Less,
    Greater,
    /// It joins types as well as values.
    Union,
    /// An operator with a value on either side.
    Infix,
    /// An operator that can also stand before its only operand.
    Prefix,
    /// A keyword with a value on either side.
    InfixWord,
    /// It makes the next word a directive or an annotation.
    Directive,
    Definer,
    Modifier,
    /// It declares the next word, or takes it as a value.
    BeforeValue,
    BeforeType,
}

const USUAL: &[(Mark, &str)] = &[
    (Mark::Parenthesis, "("),
    (Mark::Bracket, "[ #["),
    (Mark::Brace, "{"),
    (Mark::Close, ") ]"),
    (Mark::CloseBrace, "}"),
    (Mark::Comma, ","),
    (Mark::Semicolon, ";"),
    (Mark::Colon, ":"),
    (Mark::Question, "?"),
    (Mark::Assign, "="),
    (Mark::Arrow, "=> ->"),
    (Mark::Less, "<"),
    (Mark::Greater, "> >> >>>"),
    (Mark::Union, "| &"),
    (Mark::Infix, "== != === !== <= >= && || ?? ?: / % ** << += -= *= /= %= |= &= ^= ??= ||= := .. ..< !!"),
    (Mark::Prefix, "+ - * ! ~ ++ -- ... $"),
    (Mark::InfixWord, "in instanceof"),
    (Mark::Directive, "# @"),
    (Mark::BeforeValue, "await case const guard if let return throw typeof val var while yield"),
    (Mark::BeforeType, "as extends implements is"),
];

impl Mark {
    pub fn vocabulary(language: &Language) -> &'static Vocabulary<Self> {
        static ALL: LazyLock<Vec<OnceLock<Vocabulary<Mark>>>> =
            LazyLock::new(|| languages::all().iter().map(|_| OnceLock::new()).collect());
        ALL[language.index].get_or_init(|| {
            let of_role = |(role, words)| match role {
                WordRole::Accessor | WordRole::PathSeparator => Some((Self::Accessor, words)),
                WordRole::Definer => Some((Self::Definer, words)),
                WordRole::Modifier => Some((Self::Modifier, words)),
                WordRole::Other => Some((Self::Other, words)),
                _ => None,
            };
            let naming = language.naming;
            let soft = [(Self::SoftKeyword, naming.soft_keywords), (Self::SoftType, naming.soft_types)];
            Vocabulary::new(
                USUAL.iter().copied().chain(language.word_roles().filter_map(of_role)).chain(soft),
            )
        })
    }

    #[inline]
    pub fn of(vocabulary: &Vocabulary<Self>, symbol: Symbol) -> Self {
        let fixed = vocabulary.get(symbol).unwrap_or(Self::Other);
        let operand =
            std::hint::select_unpredictable(symbol.class() == Class::Name, Self::Name, Self::Literal);
        std::hint::select_unpredictable(symbol.class() == Class::Fixed, fixed, operand)
    }

    pub fn can_be_name(self) -> bool {
        matches!(self, Self::Name | Self::SoftKeyword | Self::SoftType)
    }

    pub fn opens(self) -> bool {
        matches!(self, Self::Parenthesis | Self::Bracket | Self::Brace)
    }

    pub fn closes(self) -> bool {
        matches!(self, Self::Close | Self::CloseBrace)
    }
}

/// A mark for each symbol.
pub struct Marks(Vec<Mark>);

impl Marks {
    pub fn new(language: &Language, symbols: &[Symbol]) -> Self {
        let vocabulary = Mark::vocabulary(language);
        Self(symbols.iter().map(|&symbol| Mark::of(vocabulary, symbol)).collect())
    }

    #[inline]
    pub fn at(&self, at: usize) -> Mark {
        self.0.get(at).copied().unwrap_or(Mark::Other)
    }

    #[inline]
    pub fn before(&self, at: usize, distance: usize) -> Mark {
        self.at(at.wrapping_sub(distance))
    }

    /// Tests many marks at once, since a branch for each would be mispredicted.
    #[inline]
    pub fn possible_names(&self) -> impl Iterator<Item = usize> {
        self.0.chunks(64).enumerate().flat_map(|(nth, chunk)| {
            let mut bits =
                chunk.iter().rev().fold(0u64, |bits, mark| bits << 1 | u64::from(mark.can_be_name()));
            std::iter::from_fn(move || {
                let next = (bits != 0).then(|| 64 * nth + bits.trailing_zeros() as usize);
                bits &= bits.wrapping_sub(1);
                next
            })
        })
    }

    /// The positions before `at` in the same brackets, nearest first, and last that of the opening bracket.
    /// A bracketed group is seen as its closing bracket alone.
    pub fn leftwards(&self, at: usize) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        let steps = (at.saturating_sub(REACH)..at).rev().map_while(move |at| {
            let before = depth;
            depth += i32::from(self.0[at].closes()) - i32::from(self.0[at].opens());
            (before >= 0).then_some((before == 0).then_some(at))
        });
        steps.flatten()
    }

    /// What ends the item that holds `at`: a comma, a semicolon or a closing bracket.
    pub fn item_end(&self, at: usize) -> Option<Mark> {
        let mut depth = 0;
        self.0[at..].iter().take(REACH).copied().find(|&mark| {
            depth += i32::from(mark.opens()) - i32::from(mark.closes());
            depth < 0 || (depth == 0 && matches!(mark, Mark::Comma | Mark::Semicolon))
        })
    }
}
