"""List the clones that presets remove as imports or tables, and ask tree-sitter which of them hold logic.

Each gets the first kind that it has a whole node of: a `branch` (also a loop or a handler), a `function`, an
`operator` or a `call`. The rest are `plain`. CLONES are checkouts, such as those of `benches.set_aside`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

import click
import twinspot
from tree_sitter import Node, Parser, Tree
from tree_sitter_language_pack import SupportedLanguage, get_parser

from benches.markdown import print_row, start_table

PRESETS = ("imports", "literal-tables")
GRAMMARS = {"c-header": "cpp", "cpp-header": "cpp", "jsx": "javascript", "objectivec": "objc"}
# Grammars name their nodes alike.
KINDS = {
    "branch": r"(if|unless|for|for_?each|for_in|while|switch|when|match|guard|try|ternary|conditional)"
    r"(_statement|_expression|_modifier)?",
    "function": r"(arrow_|anonymous_)function|(function|method)(_definition|_declaration|_item|_expression)?"
    r"|lambda(_expression|_literal)?|func_literal|closure_expression|do_block",
    "operator": r"(binary|boolean|comparison|additive|multiplicative|infix)(_expression|_operator)?",
    "call": r"(\w+_)?(call|invocation)(_expression)?",
}
COLUMNS = (*KINDS, "plain", "no grammar")


@cache
def parser(format: str) -> Parser | None:
    try:
        return get_parser(cast(SupportedLanguage, GRAMMARS.get(format, format)))
    except LookupError:
        return None


@lru_cache(maxsize=8)
def parse(file: str, format: str) -> Tree | None:
    found = parser(format)
    return found and found.parse(Path(file).read_bytes())


def nodes_in(root: Node, side: twinspot.Fragment) -> Iterator[Node]:
    start, end = (side.start - 1, side.start_column), (side.end - 1, side.end_column)
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if start <= node.start_point and node.end_point <= end:
            yield node
        waiting += [part for part in node.named_children if part.start_point < end and start < part.end_point]


def kind_of(clone: twinspot.Clone) -> str:
    tree = parse(clone.second.name, clone.format)
    if tree is None:
        return "no grammar"
    types = {node.type for node in nodes_in(tree.root_node, clone.second)}
    return next((kind for kind in KINDS if any(re.fullmatch(KINDS[kind], it) for it in types)), "plain")


def removed(folder: Path) -> Iterator[tuple[str, twinspot.Clone]]:
    """Switches the presets on one by one. A clone that is only shortened still overlaps its former self."""
    scans = [twinspot.scan([folder], no_preset=PRESETS[nth:]).clones for nth in range(len(PRESETS) + 1)]
    for preset, before, after in zip(PRESETS, scans, scans[1:], strict=False):
        left = defaultdict(list)
        for clone in after:
            left[clone.first.name, clone.second.name].append(clone.second)
        for clone in before:
            sides = left[clone.first.name, clone.second.name]
            if not any(clone.second.start <= side.start and side.end <= clone.second.end for side in sides):
                yield preset, clone


@click.command(help=__doc__)
@click.argument("clones", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--show", multiple=True, type=click.Choice(COLUMNS), help="Print the clones of this kind.")
def main(clones: tuple[Path, ...], show: tuple[str, ...]) -> None:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for folder in clones:
        for preset, clone in removed(folder):
            kind, side = kind_of(clone), clone.second
            counts[preset, folder.name][kind] += 1
            if kind in show:
                print(f"\n--- {preset}, {kind}: {side.name}:{side.start}-{side.end}\n{side.text}")
    for preset in PRESETS:
        start_table(f"Removed by {preset}", "Repository", "Clones", *COLUMNS)
        rows = {folder.name: counts[preset, folder.name] for folder in clones}
        for name, kinds in (rows | {"All": sum(rows.values(), Counter[str]())}).items():
            print_row(name, kinds.total(), *(kinds[kind] for kind in COLUMNS))


if __name__ == "__main__":
    main()
