"""Paste real production functions in disguise, and count how many `twinspot check` stops.

Each has ten or more lines of code, and gets a new name, new local names and one changed statement. It goes
into a new file beside its original, or to the end of another production file. All pastes of a language make
one change. One is stopped when the copy of a blocking finding overlaps it.
"""

import random
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
from tree_sitter import Node

from benches import peers
from benches.accuracy import functions
from benches.accuracy.functions import Function, Language, descendants, is_docstring, parse, text
from benches.accuracy.mutations import new_locals, one_statement
from benches.markdown import print_row, start_table
from benches.outline import projects
from benches.replay.runs import run_once
from benches.workspace import repository_of, scratch

MIN_LINES = 10

# Plain on purpose: twinspot's own idea of production code is part of what is measured.
_NOT_PRODUCTION = re.compile(
    r"(?i:(^|[/_.-])(tests?|testing|testdata|specs?|examples?|samples?|docs?)[/_.-])|Tests?[/.]"
    r"|\.(Designer|Gen|Generated|g)\.cs$|AssemblyInfo\.cs$"
)
_GENERATED = re.compile(rb"(?i)(auto-?|automatically )generated|generated (by|automatically)|do not edit")
_CLASS_BODIES = {"class_body", "class_definition", "declaration_list", "enum_body_declarations"}
_CLASS_BODIES |= {"enum_class_body", "interface_body", "class", "module", "singleton_class", "object"}
_BRACED = "class Holder {{\n{}\n}}\n"
_SCRIPT_FUNCTIONS = ("function_declaration", "generator_function_declaration", "method_definition")
_METHODS = ("method_declaration", "constructor_declaration")


@dataclass(frozen=True)
class Subject:
    language: Language
    """Its `file` is the class that holds a pasted method."""
    project: projects.Project


def _subject(name: str, project: int, holder: str = _BRACED, kinds: tuple[str, ...] = ()) -> Subject:
    language = functions.LANGUAGES.get(name) or Language("kotlin", "kt", (), ("function_declaration",))
    language = replace(language, file=holder, functions=kinds or language.functions)
    return Subject(language, projects.LANGUAGES[name].projects[project])


# Of the outline benchmark's two projects, each takes the smaller, or the one without vendored code.
SUBJECTS = {
    "python": _subject("python", 1, "class Holder:\n{}\n"),
    "typescript": _subject("typescript", 1, kinds=_SCRIPT_FUNCTIONS),
    "javascript": _subject("javascript", 0, kinds=_SCRIPT_FUNCTIONS),
    "go": _subject("go", 0),
    "java": _subject("java", 1, kinds=_METHODS),
    "rust": _subject("rust", 1, "impl Holder {{\n{}\n}}\n"),
    "csharp": _subject("csharp", 0, kinds=_METHODS),
    "php": _subject("php", 0, kinds=("method_declaration", "function_definition")),
    "ruby": _subject("ruby", 0, "class Holder\n{}\nend\n", ("method", "singleton_method")),
    "c": _subject("c", 1),
    "kotlin": _subject("kotlin", 0),
}


@dataclass(frozen=True)
class Original:
    path: Path
    node: Node
    preamble: str
    """What a new file beside it must start with."""


@dataclass(frozen=True)
class Paste:
    original: str
    name: str
    lines: range
    code: str
    is_edited: bool

    def overlaps(self, place: dict[str, Any]) -> bool:
        return bool(
            place["name"] == self.name
            and place["start"] < self.lines.stop
            and place["end"] >= self.lines.start
        )


def lines_of_code(function: Node) -> int:
    rows: set[int] = set()
    pending = [function]
    while pending:
        node = pending.pop()
        if "comment" not in node.type and not is_docstring(node):
            pending += node.children
            if not node.children and text(node).strip():
                rows.update(range(node.start_point.row, node.end_point.row + 1))
    return len(rows)


def _is_function(language: Language, node: Node) -> bool:
    """A variable that holds a function, as in `const f = () => {}`, is one too."""
    value = node.child_by_field_name("value") if node.type == "variable_declarator" else None
    holds_function = value is not None and value.type in ("arrow_function", "function_expression")
    return node.type in language.functions or holds_function


def _is_method(node: Node) -> bool:
    holder = node.parent
    while holder and holder.type in ("block", "body_statement", "decorated_definition"):
        holder = holder.parent
    return bool(
        holder and holder.parent and holder.type in _CLASS_BODIES and holder.parent.type != "mod_item"
    )


def _is_inline_test(node: Node) -> bool:
    """Rust keeps tests beside the code, under `#[test]` or `#[cfg(test)]`."""
    before = node.prev_named_sibling
    while before and before.type == "attribute_item":
        if re.match(r"#\[(cfg\((all\()?)?test\b", text(before)):
            return True
        before = before.prev_named_sibling
    return node.parent is not None and _is_inline_test(node.parent)


def _originals(language: Language, files: Sequence[Path]) -> Iterator[Original]:
    for path in files:
        root = parse(language, path.read_text("utf-8-sig", "replace").encode())
        starts = (node for node in root.children if node.type.startswith(("package_", "php_tag")))
        preamble = "".join(text(node).partition("\n")[0] + "\n" for node in starts)
        for node in descendants(root, MIN_LINES):
            if _is_function(language, node) and not _is_inline_test(node):
                yield Original(path, node, preamble)


def _cut_out(language: Language, original: Original) -> Function:
    """The function as a file of its own, where a method is in a class."""
    node = original.node
    line = original.path.read_text("utf-8-sig", "replace").split("\n")[node.start_point.row]
    indentation = line[: len(line) - len(line.lstrip())]
    if _is_method(node):
        source = language.file.format(indentation + text(node))
    else:
        code = text(node).replace(f"\n{indentation}", "\n")
        source = f"const {code};\n" if node.type == "variable_declarator" else f"{code}\n"
    return Function(replace(language, functions=(node.type,)), original.preamble + source)


def _disguise(function: Function, donors: Sequence[Function], rng: random.Random) -> Function | None:
    """A function whose body is one expression has no statement to change, and is only renamed."""
    renamed = new_locals(function, rng)
    for _attempt in range(50):
        edited = one_statement(renamed, donors, rng)
        if edited.is_valid and (edited.source != renamed.source or not renamed.statements()):
            return edited
    return None


def _place(original: Original, copy: Function, files: Sequence[Path], rng: random.Random) -> tuple[Path, int]:
    """Writes the copy. Returns its file, and the number of lines that the function has moved down by."""
    if rng.random() < 0.5:
        body = copy.source.removeprefix(original.preamble)
        if _is_method(original.node):
            body = body.replace("Holder", f"Holder{rng.getrandbits(16)}", 1)
        for path in rng.sample(files, len(files)):
            before = path.read_bytes() + b"\n"
            added = body.replace("\n", "\r\n") if b"\r\n" in before else body
            root = parse(copy.language, before + added.encode())
            # After PHP's `?>`, code is only text.
            if (
                path != original.path
                and not root.has_error
                and root.children[-1].type != "text_interpolation"
            ):
                path.write_bytes(before + added.encode())
                return path, before.count(b"\n") - original.preamble.count("\n")
    path = original.path.with_stem(f"added{rng.getrandbits(24):x}")
    path.write_bytes(copy.data)
    return path, 0


def paste(language: Language, folder: Path, count: int, rng: random.Random) -> tuple[list[Paste], int]:
    """Returns the pastes, and how many drawn functions were passed over as their copy would not parse."""
    paths = sorted(path for path in folder.rglob(f"*.{language.extension}") if path.is_file())
    files = [path for path in paths if not _NOT_PRODUCTION.search(path.relative_to(folder).as_posix())]
    files = [path for path in files if not _GENERATED.search(path.read_bytes()[:300])]
    originals = list(_originals(language, files))
    rng.shuffle(originals)
    drawn = (original for original in originals if lines_of_code(original.node) >= MIN_LINES)
    donors = [_cut_out(language, original) for original in rng.sample(originals, min(len(originals), 50))]
    donors = [donor for donor in donors if donor.is_valid]
    pastes: list[Paste] = []
    unparsed = 0
    for original in drawn:
        function = _cut_out(language, original)
        if not function.is_valid or not (copy := _disguise(function, donors, rng)):
            unparsed += 1
            continue
        path, shift = _place(original, copy, files, rng)
        lines = range(copy.node.start_point.row + shift + 1, copy.node.end_point.row + shift + 2)
        source = f"{original.path.relative_to(folder).as_posix()}:{original.node.start_point.row + 1}"
        name = path.relative_to(folder).as_posix()
        pastes.append(Paste(source, name, lines, copy.source, bool(function.statements())))
        if len(pastes) == count:
            break
    return pastes, unparsed


def _verdict(pasted: Paste, findings: Sequence[dict[str, Any]]) -> str:
    own = [finding for finding in findings if pasted.overlaps(finding["copy"])]
    # `--fail-on-new-clones` has no such field, and blocks on all.
    if any(finding.get("blocking", True) for finding in own):
        return "stopped"
    return f"waived as {own[0]['waived']}" if own else "not found"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("languages", nargs=-1, type=click.Choice(list(SUBJECTS)))
@click.option(
    "--clones",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder with the clones that Java, Rust, C and Kotlin need. An error names a missing one.",
)
@click.option("--seed", default=1)
@click.option("--count", default=60, type=click.IntRange(1), help="Pastes in each language.")
@click.option("--misses", is_flag=True, help="Also print the pastes that were not stopped.")
@click.option("--program", default=peers.twinspot_with_presets()[0], help="The twinspot to run.")
@click.option("--arguments", default="check --base HEAD")
def main(
    languages: tuple[str, ...],
    clones: Path,
    seed: int,
    count: int,
    misses: bool,
    program: str,
    arguments: str,
) -> None:
    sources = {name: SUBJECTS[name].project.locate(clones) for name in languages or SUBJECTS}
    columns = ("Project", "Stopped", "Share", "The others", "Only renamed", "Passed over: no parse")
    start_table("Disguised pastes", "Language", *columns)
    missed = []
    for name, source in sources.items():
        subject = SUBJECTS[name]
        with repository_of(source) as folder, scratch() as cache:
            pastes, unparsed = paste(subject.language, folder, count, random.Random(f"{seed} {name}"))
            result = run_once([program, *shlex.split(arguments)], folder, Path(cache))
        if result["outcome"] == "error":
            raise SystemExit(f"{name}: twinspot ended with an error:\n{result['output']}")
        verdicts = [_verdict(pasted, result["changes"]["new"]) for pasted in pastes]
        missed += [pair for pair in zip(pastes, verdicts, strict=True) if pair[1] != "stopped"]
        others = Counter(verdicts)
        stopped = others.pop("stopped", 0)
        print_row(
            name,
            subject.project.name,
            f"{stopped} of {len(pastes)}",
            f"{stopped / len(pastes):.0%}",
            ", ".join(f"{number} {verdict}" for verdict, number in others.most_common()),
            sum(not pasted.is_edited for pasted in pastes),
            unparsed,
        )
    for pasted, verdict in missed if misses else []:
        print(f"\n#### {pasted.original}, pasted at {pasted.name}:{pasted.lines.start}: {verdict}\n")
        print(pasted.code)


if __name__ == "__main__":
    main()
