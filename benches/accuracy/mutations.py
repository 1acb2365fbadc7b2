"""The ways in which a copy comes to differ from its original."""

import random
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence

from tree_sitter import Node

from benches.accuracy.functions import Function, descendants, is_docstring, leaves, line_count, text

# A copy with more than a fifth of its tokens rewritten is not 0.8 similar by any measure.
MAX_CHANGED_SHARE = 0.2

_DECLARING = re.compile("parameter|declarator|assignment|pattern|let_|short_var|var_spec|range_|^for")
# The same, where an assignment sets a field or a global unless a declaration has made the name local.
_DECLARING_STRICTLY = re.compile("parameter|declarat|pattern|let_|short_var|var_spec|range_|^for|_for_")
_ASSIGNMENT_DECLARES = {"python", "ruby", "php"}
_NOT_DECLARED = {"value", "right", "type", "body", "condition"}
_VARIABLES = {"identifier", "simple_identifier", "variable_name"}
_NUMBER = re.compile(r"(\w*_)?(number|int|integer)(_literal)?")
_STRING = re.compile(r"(\w*_)?string(_literal)?")
_OTHER_OPERATOR = {
    "==": "!=",
    "!=": "==",
    "+": "-",
    "-": "+",
    "&&": "||",
    "||": "&&",
    "and": "or",
    "or": "and",
}
_OPERATOR = re.compile(f"(?<= )({'|'.join(map(re.escape, _OTHER_OPERATOR))})(?= )")
_CALLED_OR_MEMBER = re.compile(r"(?<=\.)[A-Za-z_]\w*|\b[A-Za-z_]\w{3,}(?=\()")

Edit = tuple[int, int, str]
Mutation = Callable[[Function, Sequence[Function], random.Random], Function]


def _apply(function: Function, edits: Iterable[Edit]) -> Function:
    data = function.data
    for start, end, replacement in sorted(edits, reverse=True):
        data = data[:start] + replacement.encode() + data[end:]
    return Function(function.language, data.decode())


def _indentation(function: Function, statement: Node) -> str:
    return function.data[statement.start_byte - statement.start_point.column : statement.start_byte].decode()


def layout(function: Function, _donors: Sequence[Function], rng: random.Random) -> Function:
    """Adds comments and blank lines, and breaks argument lists."""
    edits: list[Edit] = []
    for statement in function.statements():
        if rng.random() < 0.4:
            remark = rng.choice(("", f"{function.language.comment} see step {rng.randrange(99)}"))
            indentation = _indentation(function, statement)
            edits.append((statement.start_byte, statement.start_byte, f"{remark}\n{indentation}"))
    for leaf in leaves(function.node):
        if leaf.type == "," and leaf.parent and "argument" in leaf.parent.type and rng.random() < 0.3:
            edits.append((leaf.end_byte, leaf.end_byte, "\n" + " " * leaf.start_point.column))
    return _apply(function, edits)


def _declared_names(function: Function, declaring: re.Pattern[str] = _DECLARING) -> set[str]:
    names = {text(name)} if (name := function.name()) else set()
    for node in descendants(function.node):
        if declaring.search(node.type):
            for index, child in enumerate(node.children):
                if node.field_name_for_child(index) not in _NOT_DECLARED:
                    targets = child.children if child.type == "expression_list" else [child]
                    names.update(text(target) for target in targets if target.type in _VARIABLES)
    return {name for name in names if re.fullmatch(r"\$?\w+", name)} - {"self", "$this", "_"}


def _new_names(names: Iterable[str], rng: random.Random) -> dict[str, str]:
    return {name: "$" * name.startswith("$") + f"v{rng.getrandbits(24):x}" for name in sorted(names)}


def _is_variable(function: Function, node: Node) -> bool:
    return node.type in _VARIABLES and function.data[node.start_byte - 1] != ord(".")


def new_locals(function: Function, rng: random.Random) -> Function:
    """Renames the function, its parameters and its locals as an editor would, and nothing else."""
    declaring = _DECLARING if function.language.grammar in _ASSIGNMENT_DECLARES else _DECLARING_STRICTLY
    # Patterns also hold constants and types, such as `None`.
    names = {name for name in _declared_names(function, declaring) if not name[0].isupper()}
    nodes, own_name = list(descendants(function.node)), function.name()
    names |= {text(node) for node in nodes if node == own_name or _declares_itself(node)}
    new_names = _new_names(names, rng)
    edits: list[Edit] = []
    for node in nodes:
        if (new := new_names.get(text(node))) is None:
            continue
        parent = node.parent.type if node.parent else ""
        if parent.startswith(("scoped_", "shorthand_")):
            continue
        if node.type.startswith("shorthand_"):
            edits.append((node.end_byte, node.end_byte, f": {new}"))
        elif node == own_name or (_is_variable(function, node) and not _is_label(node)):
            edits.append((node.start_byte, node.end_byte, new))
    return _apply(function, edits)


def _declares_itself(node: Node) -> bool:
    """`a` in JavaScript's `const { a } = b`, and in Python's `with b as a`."""
    return node.type in ("shorthand_property_identifier_pattern", "as_pattern_target")


def _is_label(node: Node) -> bool:
    """The first `a` in `f(a=a)`, or in Go's `T{a: a}`."""
    node = node.parent if node.parent and node.parent.type == "literal_element" else node
    is_argument = node.parent and re.search("argument$|keyed_element", node.parent.type)
    return bool(is_argument and node.next_sibling and node.next_sibling.type in ("=", ":"))


def renames(function: Function, _donors: Sequence[Function], rng: random.Random) -> Function:
    """Renames the function, its parameters and its locals, and changes half or all of its literals.

    Half of the time it renames as search and replace does, which also hits members of the same name.
    """
    new_names = _new_names(_declared_names(function), rng)
    own_name, everywhere, literal_share = function.name(), rng.random() < 0.5, rng.choice((0.5, 1))
    edits: list[Edit] = []
    for node in descendants(function.node):
        is_variable = _is_variable(function, node)
        is_hit = node == own_name or is_variable or (everywhere and node.type.endswith("identifier"))
        if is_hit and text(node) in new_names:
            edits.append((node.start_byte, node.end_byte, new_names[text(node)]))
        elif node.is_named and rng.random() < literal_share:
            if _NUMBER.fullmatch(node.type):
                edits.append((node.start_byte, node.end_byte, str(rng.randrange(2, 999))))
            elif _STRING.fullmatch(node.type) and re.fullmatch(r"""(["'])[\w .:-]*\1""", text(node)):
                edits.append((node.start_byte + 1, node.end_byte - 1, f"text {rng.randrange(999)}"))
    return _apply(function, edits)


def _short_statements(function: Function) -> list[Node]:
    return [node for node in function.statements() if line_count(node) <= 3]


def _reworded(statement: Node, donor: Function, rng: random.Random) -> str:
    """The statement with another operator, or with a name from elsewhere for one that it calls or reads."""
    code = text(statement)
    names = sorted(filter(str.isidentifier, donor.vocabulary()))
    edits = [(found, _OTHER_OPERATOR[found[0]]) for found in _OPERATOR.finditer(code)]
    edits += [(found, rng.choice(names)) for found in _CALLED_OR_MEMBER.finditer(code) if names]
    if not edits:
        return code
    found, replacement = rng.choice(edits)
    return code[: found.start()] + replacement + code[found.end() :]


def _transplanted(statement: Node, donor: Function, indentation: str) -> str:
    code = textwrap.dedent(_indentation(donor, statement) + text(statement))
    return textwrap.indent(code, indentation).lstrip()


def one_statement(function: Function, donors: Sequence[Function], rng: random.Random) -> Function:
    """Adds a statement from a real function, or replaces or removes one of up to three lines."""
    donor, own = rng.choice(donors), function.statements()
    if not own or not (foreign := _short_statements(donor)):
        return function
    short = _short_statements(function)
    removable = [old for old in short if sum(other.parent == old.parent for other in own) > 1]
    candidates = {"add": own, "replace": short, "remove": removable}
    action = rng.choice([action for action in candidates if candidates[action]])
    old = rng.choice(candidates[action])
    indentation = _indentation(function, old)
    new = _transplanted(rng.choice(foreign), donor, indentation)
    replacement = {"add": f"{new}\n{indentation}{text(old)}", "replace": new, "remove": ""}[action]
    return _apply(function, [(old.start_byte, old.end_byte, replacement)])


def statements(function: Function, donors: Sequence[Function], rng: random.Random) -> Function:
    """Inserts, deletes, replaces or rewords up to three statements. New code comes from real functions."""
    budget = MAX_CHANGED_SHARE * len(leaves(function.node))
    for _ in range(rng.randint(1, 3)):
        donor = rng.choice(donors)
        own, foreign = _short_statements(function), _short_statements(donor)
        if not own or not foreign:
            continue
        old, new = rng.choice(own), rng.choice(foreign)
        indentation = _indentation(function, old)
        new_text = _transplanted(new, donor, indentation)
        options = [
            (f"{new_text}\n{indentation}{text(old)}", len(leaves(new))),
            (new_text, max(len(leaves(old)), len(leaves(new)))),
            (_reworded(old, donor, rng), 1),
        ]
        if old.parent and sum(s.parent == old.parent for s in own) > 1 and not is_docstring(old):
            options.append(("", len(leaves(old))))
        replacement, cost = rng.choice(options)
        if cost <= budget:
            budget -= cost
            function = _apply(function, [(old.start_byte, old.end_byte, replacement)])
    return function


def moves(function: Function, _donors: Sequence[Function], rng: random.Random) -> Function:
    """Swaps two statements of one block, whatever their size."""
    own = function.statements()
    pairs = [(a, b) for a in own for b in own if a.parent == b.parent and a.end_byte < b.start_byte]
    if not pairs:
        return function
    a, b = rng.choice(pairs)
    return _apply(function, [(a.start_byte, a.end_byte, text(b)), (b.start_byte, b.end_byte, text(a))])


KINDS: dict[str, tuple[Mutation, ...]] = {
    "layout": (layout,),
    "renames": (renames,),
    "statements": (statements,),
    "moves": (moves,),
    "mixed": (statements, moves, renames, layout),
}


def mutate(original: Function, kind: str, donors: Sequence[Function], rng: random.Random) -> Function | None:
    """A copy that parses and that each of the kind's mutations has changed, if one can be had."""
    for _attempt in range(20):
        copy = original
        for mutation in KINDS[kind]:
            before, copy = copy, mutation(copy, donors, rng)
            if not copy.is_valid or copy.source == before.source:
                break
        else:
            return copy
    return None
