//! Reduces a function's syntax tree to a sequence of labels. The walk uses a cursor, so depth costs no stack.

use tree_sitter::{Node, TreeCursor};

use super::grammar::{Grammar, Roles};
use super::{Label, LabelWriter};

/// A body of one statement is a stub, an accessor or a delegation if it has fewer labels than this.
const MIN_LONE_STATEMENT: usize = 30;

/// A function with its local names and literals blanked: the leaves of its tree, each labelled by the part
/// it plays there, and the bounds of its blocks and statements.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    pub labels: Box<[Label]>,
    /// The size of the tree, which `--min-nodes` is compared with.
    pub nodes: u32,
}

impl Shape {
    /// `None` for a function with too little in its body to be called a copy.
    pub(super) fn of(function: Node<'_>, text: &str, name: &str, grammar: &Grammar) -> Option<Self> {
        let nodes = function.descendant_count();
        let mut walk =
            Walk { text, grammar, labels: LabelWriter::new(name, nodes), statements: 0, body_start: 0 };
        walk.run(function);
        let is_trivial = walk.statements == 1 && walk.labels.written() < walk.body_start + MIN_LONE_STATEMENT;
        (!is_trivial).then(|| Self { labels: walk.labels.finish(), nodes: nodes as u32 })
    }
}

struct Walk<'a> {
    text: &'a str,
    grammar: &'a Grammar,
    labels: LabelWriter,
    statements: usize,
    /// How many labels come before the first statement.
    body_start: usize,
}

/// A node that the walk has entered.
#[derive(Default)]
struct Entered {
    roles: Roles,
    is_statement: bool,
    has_named_child: bool,
}

impl Walk<'_> {
    fn run(&mut self, function: Node<'_>) {
        let mut cursor = function.walk();
        let mut ancestors =
            vec![Entered { roles: self.grammar.roles(function.kind_id()), ..Entered::default() }];
        let mut at_new_node = cursor.goto_first_child();
        while let Some(parent) = ancestors.last_mut() {
            let finished = if at_new_node {
                let node = self.enter(cursor.node(), parent);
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
            }
            at_new_node = cursor.goto_next_sibling();
        }
    }

    fn enter(&mut self, node: Node<'_>, parent: &Entered) -> Entered {
        let roles = self.grammar.roles(node.kind_id());
        let is_statement = parent.roles.block && !roles.ignored && node.is_named();
        if is_statement {
            if !parent.has_named_child {
                self.labels.start_block();
            }
            if self.statements == 0 {
                self.body_start = self.labels.written();
            }
            self.statements += 1;
        }
        Entered { roles, is_statement, has_named_child: false }
    }

    /// Labels the node under the cursor, or says that its children are to be labelled instead.
    fn label(&mut self, cursor: &TreeCursor<'_>, roles: Roles, parent: &mut Entered) -> bool {
        if roles.ignored {
            return false;
        }
        let node = cursor.node();
        let is_first = node.is_named() && !std::mem::replace(&mut parent.has_named_child, true);
        let spelling = || self.text.get(node.byte_range()).unwrap_or_default().trim();
        let in_type_field = || cursor.field_id().is_some_and(|id| self.grammar.type_fields.contains(&id));
        if roles.literal {
            self.labels.spelled_literal(spelling());
        } else if roles.name || (roles.variable && (parent.roles.types || in_type_field())) {
            self.labels.name(spelling());
        } else if roles.variable {
            self.labels.variable(spelling());
            // A name that stands alone as a statement is a call without brackets.
            if parent.roles.block || (is_first && parent.roles.headed) {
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
