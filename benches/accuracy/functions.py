"""Draws unrelated real functions from the corpora, with a parser that shares no code with the engine."""

import random
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from tree_sitter import Node, Parser
from tree_sitter_language_pack import SupportedLanguage, get_parser

from benches.corpora import fetch

LINES = range(8, 61)
MIN_STATEMENTS = 5
# Real code has clones of its own. Two functions count as unrelated below this share of common words.
MAX_COMMON_VOCABULARY = 0.3


@dataclass(frozen=True)
class Language:
    grammar: SupportedLanguage
    extension: str
    corpora: tuple[str, ...]
    functions: tuple[str, ...]
    file: str = "{}\n"
    """A whole file that holds one function."""
    comment: str = "//"


_IN_CLASS = "class Holder {{\n{}\n}}\n"
LANGUAGES = {
    "python": Language("python", "py", ("django", "sphinx"), ("function_definition",), comment="#"),
    "javascript": Language("javascript", "js", ("web",), ("method_definition",), _IN_CLASS),
    "typescript": Language("typescript", "ts", ("sanity", "tldraw"), ("function_declaration",)),
    "java": Language("java", "java", ("java",), ("method_declaration",), _IN_CLASS),
    "go": Language("go", "go", ("hugo", "lazygit"), ("function_declaration", "method_declaration")),
    "rust": Language("rust", "rs", ("rust",), ("function_item",)),
    "csharp": Language("csharp", "cs", ("csharp",), ("method_declaration",), _IN_CLASS),
    "php": Language("php", "php", ("php",), ("method_declaration",), "<?php " + _IN_CLASS),
    "ruby": Language("ruby", "rb", ("ruby",), ("method",), comment="#"),
    "c": Language("c", "c", ("redis",), ("function_definition",)),
    "cpp": Language("cpp", "cc", ("rocksdb",), ("function_definition",)),
}

_BLOCKS = {"block", "statement_block", "statement_list", "compound_statement", "body_statement", "then"}
_BLOCKS |= {"constructor_body", "statements"}
_NOT_STATEMENTS = {*_BLOCKS, "rescue", "ensure", "else", "attribute_item"}


@cache
def _parser(grammar: SupportedLanguage) -> Parser:
    return get_parser(grammar)


def parse(language: Language, source: bytes) -> Node:
    return _parser(language.grammar).parse(source).root_node


def line_count(node: Node) -> int:
    return node.end_point.row - node.start_point.row + 1


def descendants(node: Node, min_lines: int = 0) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        if not min_lines or line_count(node) >= min_lines:
            yield node
            pending += reversed(node.children)


def text(node: Node) -> str:
    return (node.text or b"").decode()


def leaves(node: Node) -> list[Node]:
    return [leaf for leaf in descendants(node) if not leaf.children and "comment" not in leaf.type]


class Function:
    """A file that holds one function. The offsets of its nodes count the bytes of `data`."""

    def __init__(self, language: Language, source: str) -> None:
        self.language, self.source, self.data = language, source, source.encode()
        root = parse(language, self.data)
        self.node = next((node for node in descendants(root) if node.type in language.functions), root)
        self.is_valid = not root.has_error and self.node != root

    def statements(self) -> list[Node]:
        """Those that have their lines to themselves, docstrings aside."""
        lines = self.data.split(b"\n")
        return [
            node
            for block in descendants(self.node)
            if block.type in _BLOCKS
            for node in block.named_children
            if node.type not in _NOT_STATEMENTS and "comment" not in node.type and not is_docstring(node)
            if not lines[node.start_point.row][: node.start_point.column].strip()
            if not lines[node.end_point.row][node.end_point.column :].strip()
        ]

    def name(self) -> Node | None:
        node: Node | None = self.node
        while node and node.children:
            # Kotlin's grammar has no fields.
            unlabelled = next((child for child in node.children if child.type == "simple_identifier"), None)
            node = node.child_by_field_name("name") or node.child_by_field_name("declarator") or unlabelled
        return node

    def vocabulary(self) -> set[str]:
        return {text(leaf) for leaf in leaves(self.node) if "identifier" in leaf.type or leaf.type == "name"}


def is_docstring(node: Node) -> bool:
    return text(node).lstrip("r").startswith('"""')


def _functions_in(language: Language, source: bytes, rng: random.Random) -> Iterator[Function]:
    """A file's functions of the right size, in random order."""
    root = parse(language, source)
    nodes = [node for node in descendants(root, LINES.start) if node.type in language.functions]
    for node in rng.sample(nodes, len(nodes)):
        lines = source[node.start_byte - node.start_point.column : node.end_byte]
        # A C++ member that is defined in its class is not valid outside it.
        stands_alone = node.parent and node.parent.type != "field_declaration_list"
        if line_count(node) in LINES and lines.isascii() and stands_alone:
            code = textwrap.dedent(lines.decode().replace("\r", ""))
            function = Function(language, language.file.format(code))
            if function.is_valid and len(function.statements()) >= MIN_STATEMENTS:
                yield function


def sample(language: Language, count: int, rng: random.Random) -> list[Function]:
    """Up to `count` unrelated functions, at most three from one file."""
    pattern = f"*.{language.extension}"
    paths = sorted(path for name in language.corpora for path in fetch(name).rglob(pattern) if path.is_file())
    rng.shuffle(paths)
    chosen: list[Function] = []
    vocabularies: list[set[str]] = []
    for path in paths:
        for function in islice(_functions_in(language, path.read_bytes(), rng), 3):
            words = function.vocabulary()
            if all(len(words & seen) < MAX_COMMON_VOCABULARY * len(words | seen) for seen in vocabularies):
                chosen.append(function)
                vocabularies.append(words)
        if len(chosen) >= count:
            break
    return chosen[:count]
