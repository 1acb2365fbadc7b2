//! The alphabet in which functions are compared, and the rules for what is blanked.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::languages::{Language, WordRole};
use crate::model::Vocabulary;

/// One element of a normalised function: a class in the top two bits, and a hash of the text in the rest.
/// Sixteen bits keep a large repository's functions small and let a plain array be indexed by label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Label(#[serde(with = "postcard::fixint::le")] pub u16);

const NAME_BIT: u16 = 0x8000;
const LOGIC_BIT: u16 = 0x4000;

impl Label {
    /// Any local name.
    pub const VARIABLE: Self = Self(0);
    pub const LITERAL: Self = Self(1);
    pub const STATEMENT_END: Self = Self(2);
    const BLOCK_START: Self = Self(3);
    pub const BLOCK_END: Self = Self(4);
    const COMMA: Self = Self(5);
    pub const PARENTHESIS: Self = Self(6);
    pub const ASSIGNMENT: Self = Self(7);
    pub const IF: Self = Self(8 | LOGIC_BIT);
    const RESERVED: u16 = 9;

    /// A member, called or type name.
    pub fn is_name(self) -> bool {
        self.0 & NAME_BIT != 0
    }

    /// A keyword that branches or loops, or an operator that computes.
    pub fn is_logic(self) -> bool {
        self.0 & (NAME_BIT | LOGIC_BIT) == LOGIC_BIT
    }

    /// Whether a statement, or the header of a block, ends here.
    pub fn is_boundary(self) -> bool {
        matches!(self, Self::STATEMENT_END | Self::BLOCK_START | Self::BLOCK_END)
    }

    /// The label of a member, called or type name.
    pub fn of_name(name: &str) -> Self {
        Self::of_hashed_name(xxh3_64(name.as_bytes()))
    }

    fn of_hashed_name(hash: u64) -> Self {
        Self(hash as u16 | NAME_BIT)
    }

    fn of_syntax(text: &str, is_logic: bool) -> Self {
        let hash = Self::RESERVED + (xxh3_64(text.as_bytes()) % u64::from(LOGIC_BIT - Self::RESERVED)) as u16;
        Self(if is_logic { hash | LOGIC_BIT } else { hash })
    }
}

/// A list of literals is cut after this many: two tables are not alike for being equally long.
const LISTED_LITERALS: usize = 3;
/// A literal of more lines than this is not blanked.
const BLANKED_LINES: usize = 4;
/// Aligning two functions takes time in the product of their lengths. Only bundles have longer ones, and
/// the functions inside those are still compared.
pub const MAX_LABELS: usize = 50_000;

/// Sorts labels and drops the repeats.
pub fn distinct(labels: impl IntoIterator<Item = Label>) -> Box<[Label]> {
    let mut labels: Vec<_> = labels.into_iter().collect();
    labels.sort_unstable();
    labels.dedup();
    labels.into()
}

/// Turns the leaves of one function, in order, into labels.
pub struct LabelWriter {
    words: &'static Vocabulary<WordRole>,
    labels: Vec<Label>,
    own_name: u64,
    /// Names seen as plain variables. Where one of them is called, it is still a local.
    locals: Vec<u64>,
    /// The position and hash of each name that is called without a receiver.
    calls: Vec<(usize, u64)>,
    /// The last leaf, if it is a variable that may yet turn out to be called.
    pending: Option<u64>,
    after_accessor: bool,
}

impl LabelWriter {
    pub fn new(language: &Language, own_name: &str, capacity: usize) -> Self {
        Self {
            words: Vocabulary::of(language),
            labels: Vec::with_capacity(capacity),
            own_name: xxh3_64(own_name.as_bytes()),
            locals: Vec::new(),
            calls: Vec::new(),
            pending: None,
            after_accessor: false,
        }
    }

    pub fn written(&self) -> usize {
        self.labels.len()
    }

    fn push(&mut self, label: Label) {
        self.locals.extend(self.pending.take());
        self.after_accessor = false;
        self.labels.push(label);
    }

    /// A name that is local, unless it follows an accessor or [`Self::call`] follows it.
    pub fn variable(&mut self, text: &str) {
        if self.after_accessor {
            return self.name(text);
        }
        self.push(Label::VARIABLE);
        self.pending = Some(xxh3_64(text.as_bytes()));
    }

    /// Says that the last leaf is called.
    pub fn call(&mut self) {
        if let Some(hash) = self.pending.take().filter(|&hash| hash != self.own_name) {
            self.calls.push((self.labels.len() - 1, hash));
        }
    }

    /// A member or a type.
    pub fn name(&mut self, text: &str) {
        let hash = xxh3_64(text.as_bytes());
        self.push(if hash == self.own_name { Label::VARIABLE } else { Label::of_hashed_name(hash) });
    }

    pub fn literal(&mut self) {
        let listed = self.labels.rchunks_exact(2).take(LISTED_LITERALS);
        if listed.filter(|item| *item == [Label::LITERAL, Label::COMMA]).count() == LISTED_LITERALS {
            self.labels.pop();
        } else if self.labels.last() != Some(&Label::LITERAL) {
            self.push(Label::LITERAL);
        }
    }

    /// A literal whose text is known. A long one is a template, a query or a fixture, and is compared by its
    /// lines: two functions that are mostly different text are not alike.
    pub fn spelled_literal(&mut self, text: &str) {
        self.literal();
        if text.lines().nth(BLANKED_LINES).is_some() {
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            let room = MAX_LABELS.saturating_sub(self.labels.len());
            self.labels.extend(lines.map(|line| Label::of_syntax(line, false)).take(room));
        }
    }

    /// A keyword, an operator or punctuation. Semicolons and trailing commas are a matter of style.
    pub fn syntax(&mut self, text: &str) {
        if matches!(text, ")" | "]" | "}") && self.labels.last() == Some(&Label::COMMA) {
            self.labels.pop();
        }
        let role = self.words.role_of_text(text);
        use WordRole::{Arithmetic, Case, Comparison, Connective, Control, Decision, Sum};
        let is_logic = matches!(role, Decision | Case | Control | Connective | Comparison | Sum | Arithmetic);
        match text {
            ";" => self.locals.extend(self.pending.take()),
            "," => self.push(Label::COMMA),
            "(" => self.push(Label::PARENTHESIS),
            "=" => self.push(Label::ASSIGNMENT),
            "if" => self.push(Label::IF),
            "{" => self.push(Label::BLOCK_START),
            "}" => self.push(Label::BLOCK_END),
            _ => self.push(Label::of_syntax(text, is_logic)),
        }
        self.after_accessor = role.precedes_member();
    }

    /// Marks the start of a block, unless a brace has.
    pub fn start_block(&mut self) {
        if self.labels.last() != Some(&Label::BLOCK_START) {
            self.push(Label::BLOCK_START);
        }
    }

    pub fn end_statement(&mut self) {
        if self.labels.last() != Some(&Label::BLOCK_END) {
            self.push(Label::STATEMENT_END);
        }
    }

    /// The names that were blanked as variables, each as the label that a member of that name has.
    pub fn locals(&self) -> Box<[Label]> {
        distinct(self.locals.iter().chain(&self.pending).copied().map(Label::of_hashed_name))
    }

    pub fn finish(mut self) -> Box<[Label]> {
        self.locals.extend(self.pending);
        self.locals.sort_unstable();
        for (position, hash) in self.calls {
            if self.locals.binary_search(&hash).is_err() {
                self.labels[position] = Label::of_hashed_name(hash);
            }
        }
        self.labels.into_boxed_slice()
    }
}
