"""Compare the engine's token outline with the functions that tree-sitter finds in real projects.

A function is found if the outline has it with the same name, the same last line, and a first line between its
decorators and its signature. queries.toml says what a function is. CLONES is the folder that holds a clone of
each repository of projects.py, under the repository's name.
"""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click
from twinspot import _core

from benches.markdown import print_row, start_table
from benches.outline import reference
from benches.outline.projects import LANGUAGES, Project
from benches.outline.reference import SORTS, Function
from benches.workspace import kept, note

MIN_FOUND = 0.995

Definition = dict[str, Any]


def read(file: Path) -> str:
    return file.read_bytes().decode("utf-8-sig", errors="replace")


def parsed_files(
    language: str, project: Project, folder: Path
) -> Iterator[tuple[Path, list[Function], bool]]:
    """Each file, its functions, and whether it has a syntax error. Parsing is slow, so the result is kept."""
    files = sorted(file for file in folder.rglob("*") if file.suffix in LANGUAGES[language].formats)
    files = [file for file in files if file.is_file()]
    inputs = (
        [version(package) for package in ("tree-sitter-language-pack", "tree-sitter-c-sharp")],
        reference.query_text(language),
        Path(reference.__file__).read_text("utf-8"),
        [(str(file), file.stat().st_mtime_ns) for file in files],
    )
    key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:12]

    def fill(cache: Path) -> None:
        parsed = [reference.functions(read(file), language) for file in files]
        (cache / "functions.json").write_text(json.dumps(parsed, default=asdict), "utf-8")

    cached = kept(f"outline/{language}-{project.name}-{key}", fill) / "functions.json"
    for file, (functions, has_error) in zip(files, json.loads(cached.read_bytes()), strict=True):
        yield file, [Function(**fields) for fields in functions], has_error


def plain(name: str) -> str:
    """Quotes, a variable's sigil and the space in `operator ==` are no part of a name."""
    return re.sub(r"""[\s"'`]""", "", name).lstrip("$@")


def match(
    functions: Sequence[Function], outline: Sequence[Definition]
) -> tuple[list[Function], list[Definition]]:
    """What is left of each side once the functions that were found are taken from both."""
    by_end = defaultdict(list)
    for definition in outline:
        by_end[definition["last_line"]].append(definition)
    missed = []
    for function in functions:
        candidates = by_end[function.last_line]
        same = [found for found in candidates if has_name(found, function) and has_start(found, function)]
        if same:
            candidates.remove(same[0])
        else:
            missed.append(function)
    return missed, [definition for candidates in by_end.values() for definition in candidates]


def has_name(definition: Definition, function: Function) -> bool:
    return plain(definition["name"]) in map(plain, function.names)


def has_start(definition: Definition, function: Function) -> bool:
    return bool(function.first_line <= definition["first_line"] <= function.signature_line)


def describe(definition: Definition) -> str:
    return f"{definition['name'] or 'a literal'} at {definition['first_line']}-{definition['last_line']}"


def nearest(function: Function, unmatched: Sequence[Definition]) -> str:
    for found in unmatched:
        if has_start(found, function) or (
            has_name(found, function) and found["last_line"] == function.last_line
        ):
            return describe(found)
    return "nothing"


def compare(language: str, project: Project, clones: Path, show: Sequence[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for file, functions, has_error in parsed_files(language, project, project.locate(clones)):
        definitions = json.loads(_core.definitions(read(file), LANGUAGES[language].formats[file.suffix]))
        outline = [definition for definition in definitions if definition["kind"] not in ("type", "module")]
        valid = [function for function in functions if not function.has_error]
        missed, unmatched = match(valid, outline)
        # Around a syntax error, tree-sitter is no judge of what else is a function.
        extra = [] if has_error else [found for found in unmatched if found["name"]]
        counts.update(all=len(valid), errors=len(functions) - len(valid), extra=len(extra))
        counts.update(function.sort for function in missed)
        for function in missed if "misses" in show else ():
            place = f"{file}:{function.first_line}-{function.last_line}"
            instead = nearest(function, unmatched)
            note(f"{place}: {function.sort} {function.names[0]}; the outline has {instead}")
        for found in extra if "extras" in show else ():
            note(f"{file}: only the outline has {describe(found)}")
    return counts


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("languages", metavar="[LANGUAGE]...", nargs=-1, type=click.Choice(LANGUAGES))
@click.option(
    "--show",
    multiple=True,
    type=click.Choice(["misses", "extras"]),
    help="List what only tree-sitter has, or what only the outline has. Repeatable.",
)
def main(clones: Path, languages: Sequence[str], show: Sequence[str]) -> None:
    start_table(
        "The outline against tree-sitter",
        *("language", "project", "functions", "found"),
        *("missed functions", "missed accessors", "missed bound literals"),
        *("left out for syntax errors", "only in the outline"),
    )
    short = []
    for language in languages or LANGUAGES:
        for project in LANGUAGES[language].projects:
            counts = compare(language, project, clones, show)
            share = 1 - sum(counts[sort] for sort in SORTS) / counts["all"]
            details = (f"{counts[column]:,}" for column in (*SORTS, "errors", "extra"))
            print_row(language, project.name, f"{counts['all']:,}", f"{share:.2%}", *details)
            if share < MIN_FOUND:
                short.append(f"{language} in {project.name}")
    if short:
        raise SystemExit(f"under the target of {MIN_FOUND:.1%}: {', '.join(short)}")


if __name__ == "__main__":
    main()
