"""The functions that tree-sitter finds in a file. This shares no table and no code with the engine."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

from tree_sitter import Node, Parser, Query, QueryCursor
from tree_sitter_language_pack import SupportedLanguage, get_language

QUERIES = Path(__file__).with_name("queries.toml")
SORTS = ("function", "accessor", "bound")

# Parents and earlier siblings that belong to a function's header.
_WRAPPERS = {
    "decorated_definition",
    "export_statement",
    "field_declaration",
    "friend_declaration",
    "lexical_declaration",
    "linkage_specification",
    "template_declaration",
    "variable_declaration",
}
_DECORATORS = {"annotation", "attribute_item", "decorator"}
# After a macro or an `#ifdef`, the C grammars can read `else if (x) { ... }` as a function called `if`.
_C_STATEMENTS = {"catch", "for", "if", "switch", "while"}
_MACRO = re.compile(r"[A-Z][A-Z0-9_]+")


@dataclass
class Function:
    """Lines count from 1."""

    sort: str
    names: list[str]
    """`const a = function b() {}` has two. So has `TEST(suite, case) {}`: the macro, and its whole call."""
    first_line: int
    """That of its first decorator."""
    signature_line: int
    last_line: int
    has_error: bool


def query_text(grammar: str) -> str:
    data = tomllib.loads(QUERIES.read_text("utf-8"))
    query: str = data["queries"][grammar]
    for word, part in data["parts"].items():
        query = query.replace(word, part)
    return query


@cache
def _tools(grammar: str) -> tuple[Parser, Query]:
    language = get_language(cast(SupportedLanguage, grammar))
    return Parser(language), Query(language, query_text(grammar))


def functions(text: str, grammar: str) -> tuple[list[Function], bool]:
    """Also returns whether the file has a syntax error anywhere."""
    parser, query = _tools(grammar)
    source = text.encode()
    root = parser.parse(source).root_node
    found: dict[int, Function] = {}
    for _, captures in QueryCursor(query).matches(root):
        [(sort, node)] = [(sort, captures[sort][0]) for sort in SORTS if sort in captures]
        name = _name(node, captures)
        if name is None or (grammar == "clojure" and _is_discarded(node)):
            continue
        [start], [end] = captures.get("start", [node]), captures.get("end", [node])
        name_line, spelling = name[0].start_point.row + 1, source[name[0].start_byte : name[1]].decode()
        first_line = _first_line(start)
        function = Function(
            sort=sort,
            names=[spelling],
            first_line=first_line if sort == "accessor" else min(first_line, name_line),
            signature_line=max(name_line, node.start_point.row + 1),
            last_line=_last_line(end, source),
            has_error=node.has_error or end.has_error or _is_cut_from_header(node),
        )
        if "declarator" in captures and _MACRO.fullmatch(spelling):
            function.names.append((captures["declarator"][0].text or b"").decode())
        known = found.setdefault(node.id, function)
        known.names = sorted({*known.names, *function.names})
        known.first_line = min(known.first_line, function.first_line)
    return sorted(found.values(), key=lambda function: function.first_line), root.has_error


def _name(function: Node, captures: Mapping[str, Sequence[Node]]) -> tuple[Node, int] | None:
    """The node that the name starts with, and the byte at which it ends."""
    if parts := captures.get("name"):
        return min(parts, key=lambda part: part.start_byte), max(part.end_byte for part in parts)
    if "keyword" in captures:
        name = captures["keyword"][0].next_sibling
        return (name, name.end_byte) if name else None
    if "declarator" in captures:
        return _declared_name(captures["declarator"][0])
    return _property_name(function)


def _declared_name(declarator: Node) -> tuple[Node, int] | None:
    """None if no function is declared: the grammar takes `class EXPORT Name { ... }` for a definition too."""
    node, has_parameters = declarator, False
    while node.type != "operator_cast":
        has_parameters |= node.type == "function_declarator"
        inner = node.child_by_field_name("declarator") or node.child_by_field_name("name")
        if node.type in ("reference_declarator", "parenthesized_declarator", "attributed_declarator"):
            inner = node.named_children[0]
        if inner is None:
            is_function = has_parameters and (node.text or b"").decode() not in _C_STATEMENTS
            return (node, node.end_byte) if is_function else None
        node = inner
    return node, node.start_byte + (node.text or b"").find(b"(")


def _property_name(accessor: Node) -> tuple[Node, int] | None:
    """In Kotlin."""
    node = accessor.parent if accessor.parent and accessor.parent.type == "property_declaration" else accessor
    owner: Node | None = node
    while owner and owner.type != "property_declaration":
        owner = owner.prev_sibling
    for child in owner.children if owner else ():
        if child.type == "variable_declaration":
            return child.children[0], child.children[0].end_byte
    return None


def _is_cut_from_header(node: Node) -> bool:
    """The grammar reads `void f() LOCKED(mutex) { ... }` as a declaration without its `;`, and a function."""
    if node.type != "function_definition" or node.child_by_field_name("type") or node.prev_sibling is None:
        return False
    last = node.prev_sibling
    while last.children:
        last = last.children[-1]
    return last.is_missing and last.type == ";"


def _is_discarded(node: Node) -> bool:
    """Clojure's `#_` comments out the next form."""
    parent = node.parent
    while parent and parent.type != "dis_expr":
        parent = parent.parent
    return parent is not None


def _first_line(node: Node) -> int:
    while node.parent and node.parent.type in _WRAPPERS:
        node = node.parent
    before = node.prev_sibling
    while before and (_is_decorator(before) or "comment" in before.type):
        if _is_decorator(before):
            node = before
        before = before.prev_sibling
    return node.start_point.row + 1


def _is_decorator(node: Node) -> bool:
    """The Kotlin grammar can take `@Suppress("unused")` for an annotated expression."""
    is_annotation = node.type == "prefix_expression" and node.children[0].type == "annotation"
    return node.type in _DECORATORS or is_annotation


def _last_line(node: Node, source: bytes) -> int:
    """Where indentation ends a block, the node can run on over comments and blank lines."""
    end = node.end_byte
    while True:
        while source[end - 1 : end].isspace():
            end -= 1
        last = node.descendant_for_byte_range(end - 1, end)
        while last and last != node and "comment" not in last.type:
            last = last.parent
        if last is None or last == node:
            return node.end_point.row + 1 - source.count(b"\n", end, node.end_byte)
        end = last.start_byte
