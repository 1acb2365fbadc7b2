//! Reduces a function's syntax tree to a sequence of labels. The walk uses a cursor, so depth costs no stack.

use serde::{Deserialize, Serialize};
use tree_sitter::{Node, TreeCursor};

use super::grammar::{LoadedGrammar, NodeRoles};
use super::{Label, LabelWriter, distinct};

/// A body of this many statements is always compared.
const MIN_PLAIN_STATEMENTS: usize = 5;
/// Any other needs this many labels, or logic and more than one statement.
const MIN_PLAIN_LABELS: usize = 30;
/// A guard is a short `if` with one branch that opens the body.
const MAX_GUARD_LABELS: usize = 24;
/// It is not logic enough, unless this many labels follow it.
const MIN_GUARDED_LABELS: usize = 14;

/// A function with its local names and literals blanked: the leaves of its tree, each labelled by the part
/// it plays there, and the bounds of its blocks and statements.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub labels: Box<[Label]>,
    /// The variables that were blanked, sorted and distinct.
    pub locals: Box<[Label]>,
    /// The literals that were blanked, sorted and distinct.
    pub literals: Box<[Label]>,
    /// How many labels come before the body.
    pub signature: u32,
    /// The size of the tree, which `min_nodes` is compared with.
    pub nodes: u32,
}

impl Shape {
    /// `None` for a function with too little in its body to be called a copy.
    pub(super) fn of(
        function: Node<'_>,
        text: &str,
        labels: LabelWriter,
        grammar: &LoadedGrammar,
    ) -> Option<Self> {
        let nodes = function.descendant_count();

        let mut walk = TreeWalk {
            text,
            grammar,
            labels,
            literals: Vec::new(),
            statements: 0,
            signature: 0,
            first_statement_end: 0,
        };
        walk.run(function);
        let shape = Self {
            locals: walk.labels.locals(),
            labels: walk.labels.finish(),
            literals: distinct(walk.literals),
            signature: walk.signature as u32,
            nodes: nodes as u32,
        };
        (!shape.is_trivial(walk.statements, walk.first_statement_end)).then_some(shape)
    }

    /// Whether the body is a stub, an accessor or a delegation, with or without a guard.
    fn is_trivial(&self, statements: usize, first_statement_end: usize) -> bool {
        if statements >= MIN_PLAIN_STATEMENTS {
            return false;
        }
        let is_plain =
            |labels: &[Label], limit| labels.len() < limit && !labels.iter().any(|label| label.is_logic());
        let (first, rest) = self.labels.split_at_checked(first_statement_end).unwrap_or_default();
        let first = first.get(self.signature as usize..).unwrap_or_default();
        let branches = first.iter().filter(|&&label| label == Label::IF || label == Label::BLOCK_END).count();
        let is_guard = first.len() < MAX_GUARD_LABELS
            && first.iter().take(2).any(|&label| label == Label::IF)
            && branches <= 2;
        is_plain(self.body(), MIN_PLAIN_LABELS)
            || (statements == 1 && self.body().len() < MIN_PLAIN_LABELS)
            || (is_guard && is_plain(rest, MIN_GUARDED_LABELS))
    }

    pub fn body(&self) -> &[Label] {
        self.labels.get(self.signature as usize..).unwrap_or_default()
    }

    pub fn has_local(&self, name: Label) -> bool {
        self.locals.binary_search(&name).is_ok()
    }

    pub fn has_logic(&self) -> bool {
        self.body().iter().any(|label| label.is_logic())
    }
}

struct TreeWalk<'a> {
    text: &'a str,
    grammar: &'a LoadedGrammar,
    labels: LabelWriter,
    literals: Vec<Label>,
    statements: usize,
    signature: usize,
    /// Zero until the first statement is over.
    first_statement_end: usize,
}

/// A node that the walk has entered.
#[derive(Default)]
struct Ancestor {
    roles: NodeRoles,
    is_statement: bool,
    is_first_statement: bool,
    has_named_child: bool,
}

impl TreeWalk<'_> {
    fn run(&mut self, function: Node<'_>) {
        let mut cursor = function.walk();
        let roles = self.grammar.roles(function.kind_id());
        // The body comes last in every grammar. A Lisp definition has none: it is one list.
        let body = function.named_children(&mut function.walk()).last().filter(|_| !roles.headed);
        let mut ancestors = vec![Ancestor { roles, ..Ancestor::default() }];
        let mut at_new_node = cursor.goto_first_child();
        while let Some(parent) = ancestors.last_mut() {
            let finished = if at_new_node {
                let node = cursor.node();
                if Some(node) == body {
                    self.signature = self.labels.written();
                }
                let node = self.enter(node, parent);
                if self.label(&cursor, node.roles, parent) && cursor.goto_first_child() {
                    ancestors.push(node);
                    continue;
                }
                node
            } else {
                cursor.goto_parent();
                ancestors.pop().unwrap_or_default()
            };
            if finished.is_statement {
                self.labels.end_statement();
                if finished.is_first_statement {
                    self.first_statement_end = self.labels.written();
                }
            }
            at_new_node = cursor.goto_next_sibling();
        }
    }

    fn enter(&mut self, node: Node<'_>, parent: &Ancestor) -> Ancestor {
        let roles = self.grammar.roles(node.kind_id());
        // In Lisp every list is a block, and the lists in it are its statements.
        let is_statement =
            parent.roles.block && !roles.ignored && node.is_named() && (roles.headed || !parent.roles.headed);
        if is_statement {
            if !parent.has_named_child {
                self.labels.start_block();
            }
            self.statements += 1;
        }
        Ancestor {
            roles,
            is_statement,
            is_first_statement: is_statement && self.statements == 1,
            has_named_child: false,
        }
    }

    /// Labels the node under the cursor, or says that its children are to be labelled instead.
    fn label(&mut self, cursor: &TreeCursor<'_>, roles: NodeRoles, parent: &mut Ancestor) -> bool {
        if roles.ignored {
            return false;
        }
        let node = cursor.node();
        let is_first = node.is_named() && !std::mem::replace(&mut parent.has_named_child, true);
        let spelling = || self.text.get(node.byte_range()).unwrap_or_default().trim();
        let in_type_field = || cursor.field_id().is_some_and(|id| self.grammar.type_fields.contains(&id));
        if roles.literal {
            self.labels.spelled_literal(spelling());
            self.literals.push(Label::of_name(spelling().trim_matches(['"', '\''])));
        } else if roles.name || (roles.variable && (parent.roles.types || in_type_field())) {
            self.labels.name(spelling());
        } else if roles.variable {
            self.labels.variable(spelling());
            // A name that stands alone as a statement is a call without brackets.
            if (parent.roles.headed && is_first) || (parent.roles.block && !parent.roles.headed) {
                self.labels.call();
            }
        } else if node.child_count() > 0 {
            if roles.arguments {
                self.labels.call();
            }
            return true;
        } else if !spelling().is_empty() {
            self.labels.syntax(spelling());
        }
        false
    }
}
