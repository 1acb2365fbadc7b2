//! Reduces a function's syntax tree to a sequence of labels. The walk uses a cursor, so depth costs no stack.

use tree_sitter::{Node, TreeCursor};

use super::grammar::{Grammar, Roles};
use super::{Label, LabelWriter};

/// A function with its local names and literals blanked: the leaves of its tree, each labelled by the part
/// it plays there, and the end of each statement.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    pub labels: Box<[Label]>,
    /// The size of the tree, which `--min-nodes` is compared with.
    pub nodes: u32,
}

/// A node that the walk is inside.
struct Ancestor {
    roles: Roles,
    is_statement: bool,
    has_named_child: bool,
}

impl Shape {
    pub(super) fn of(function: Node<'_>, text: &str, name: &str, grammar: &Grammar) -> Self {
        let nodes = function.descendant_count();
        let mut labels = LabelWriter::new(name, nodes);
        let mut cursor = function.walk();
        let mut ancestors = vec![Ancestor {
            roles: grammar.roles(function.kind_id()),
            is_statement: false,
            has_named_child: false,
        }];
        let mut entered = cursor.goto_first_child();
        while let Some(parent) = ancestors.last_mut() {
            let is_statement = if entered {
                let (node, descend) = visit(&cursor, parent, text, grammar, &mut labels);
                if descend && cursor.goto_first_child() {
                    ancestors.push(node);
                    continue;
                }
                node.is_statement
            } else {
                cursor.goto_parent();
                ancestors.pop().is_some_and(|finished| finished.is_statement)
            };
            if is_statement {
                labels.end_statement();
            }
            entered = cursor.goto_next_sibling();
        }
        Self { labels: labels.finish(), nodes: nodes as u32 }
    }
}

/// Labels the node under the cursor, and says whether its children are still to be labelled.
fn visit(
    cursor: &TreeCursor<'_>,
    parent: &mut Ancestor,
    text: &str,
    grammar: &Grammar,
    labels: &mut LabelWriter,
) -> (Ancestor, bool) {
    let node = cursor.node();
    let roles = grammar.roles(node.kind_id());
    let counts = node.is_named() && !roles.ignored;
    let is_first = counts && !parent.has_named_child;
    parent.has_named_child |= counts;
    if is_first && parent.roles.block {
        labels.start_block();
    }
    let visited = Ancestor { roles, is_statement: counts && parent.roles.block, has_named_child: false };
    let spelling = || text.get(node.byte_range()).unwrap_or_default().trim();
    let is_type =
        || parent.roles.types || cursor.field_id().is_some_and(|id| grammar.type_fields.contains(&id));

    if roles.literal {
        labels.literal();
    } else if roles.name || (roles.variable && is_type()) {
        labels.name(spelling());
    } else if roles.variable {
        labels.variable(spelling());
        if is_first && parent.roles.headed {
            labels.call();
        }
    } else if roles.ignored {
        return (visited, false);
    } else if node.child_count() > 0 {
        if roles.arguments {
            labels.call();
        }
        return (visited, true);
    } else if !spelling().is_empty() {
        labels.syntax(spelling());
    }
    (visited, false)
}
