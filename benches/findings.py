"""Save what twinspot reports on the corpora, and compare two saves: a refactoring must change no finding.

`save` runs the twinspot of its own interpreter, so another build's Python saves that build's findings.
"""

import hashlib
import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
import twinspot

from benches import corpora
from benches.retrieval.cases import load_cases
from benches.workspace import note, run, scratch

# What a save holds when no corpus is named. Parsing is slow, so only the small ones get `similarity`.
SMALL = ("php", "ruby", "csharp", "rust", "redis", "tldraw", "hugo", "django")
LARGE = ("sympy", "web", "go", "java", "rocksdb")

Record = dict[str, Any]
Findings = dict[str, dict[str, Record]]
"""For each kind of finding, such as `pairs`, its records by a key that says where or what each one is."""


def scan(folder: Path, *flags: str | Path) -> None:
    run(sys.executable, "-m", "twinspot", "--no-config", "--no-gitignore", *flags, ".", cwd=folder)


def json_report(folder: Path, *flags: str) -> Any:
    with scratch() as output:
        scan(folder, "-r", "json", "-o", output, *flags)
        return json.loads(Path(output, "jscpd-report.json").read_bytes())


def clones(*flags: str, corpus: str) -> Findings:
    report = json_report(corpora.fetch(corpus), *flags)
    statistics = report["statistics"]
    return {
        "pairs": dict(map(_pair, report["duplicates"])),
        "families": dict(map(_family, report["families"])),
        "statistics": {"total": statistics["total"], **statistics["formats"]},
        "files set aside": {row.pop("name"): row for row in report["setAside"]},
        "clones set aside": {row.pop("preset"): row for row in report["setAsideClones"]},
        "skipped files": {row.pop("name"): row for row in report["skipped"]},
    }


def _pair(pair: Record) -> tuple[str, Record]:
    sides = pair["firstFile"], pair["secondFile"]
    key = " ".join(f"{_lines(side)}@{side['startLoc']['column']}" for side in sides)
    record = {field: pair.get(field) for field in ("format", "kind", "method", "similarity", "tokens")}
    return key, {**record, "names": [side.get("function") for side in sides]}


def _family(family: Record) -> tuple[str, Record]:
    """The key holds the id and the copies. `match_keys` follows a family when one of them changes."""
    copies = family.pop("copies")
    places = [_lines(copy) for copy in copies]
    key = f"{family['id']} {' '.join(places)}"
    return key, {**family, "copies": places, "names": [copy["function"] for copy in copies]}


def _lines(copy: Record) -> str:
    return f"{copy['name']}:{copy['start']}-{copy['end']}"


def summary(*, corpus: str) -> Findings:
    rows = json_report(corpora.fetch(corpus), "--summary", "--summary-top", "1000000")["summary"]
    return {kind: {row.pop("path"): row for row in rows[kind]} for kind in ("files", "folders")}


def baseline(*, corpus: str) -> Findings:
    with scratch() as output:
        file = Path(output, "baseline.json")
        scan(corpora.fetch(corpus), "--silent", "--baseline", file, "--update-baseline")
        text = file.read_bytes()
    return {
        "files": {name: {"passages": passages} for name, passages in json.loads(text)["files"].items()},
        "text": {file.name: {"digest": hashlib.sha256(text).hexdigest()[:12]}},
    }


def helpers(*, corpus: str) -> Findings:
    """The test cases are left out: whoever reads the differences could tune on them."""
    cases = [case for split in ("tune", "extra") for case in load_cases(split) if case.project == corpus]
    if not cases:
        return {}
    index = twinspot.Index(corpora.fetch(corpus), config=False, gitignore=False)
    return {
        "existing": {case.id: _answers(index.existing(case.draft, case.language)) for case in cases},
        "find": {case.id: _answers(index.find(case.description, case.language)) for case in cases},
    }


def _answers(answers: Sequence[twinspot.Helper]) -> Record:
    fields = ("container", "signature", "start_line", "end_line", "score", "import_line", "draft_name")
    return {
        "answers": [f"{helper.file}:{helper.name}" for helper in answers],
        **{field: [getattr(helper, field) for helper in answers] for field in fields},
    }


MODES: Mapping[str, Callable[..., Findings]] = {
    "exact": clones,
    "renamed": partial(clones, "--ignore-identifiers", "--ignore-literals"),
    "gaps": partial(clones, "--max-gap-lines=2"),
    "similarity": partial(clones, "--similarity=0.85", "--no-cache"),
    "summary": summary,
    "baseline": baseline,
    "helpers": helpers,
}


def match_keys(old: Mapping[str, Record], new: Mapping[str, Record]) -> dict[str, str]:
    """For each old record that lives on, its new key. A family lives on if its id or its copies do."""
    matched = {key: key for key in old if key in new}
    for field in ("id", "copies"):
        taken = set(matched.values())
        free = {str(row[field]): key for key, row in new.items() if key not in taken and field in row}
        for key, row in old.items():
            if key not in matched and field in row and str(row[field]) in free:
                matched[key] = free.pop(str(row[field]))
    return matched


def differences(
    old: Mapping[str, Record], new: Mapping[str, Record], *, ranked: bool
) -> dict[str, list[str]]:
    """A line for each difference, under the name of its sort."""
    found: dict[str, list[str]] = defaultdict(list)
    matched = match_keys(old, new)
    old_keys = {new_key: old_key for old_key, new_key in matched.items()}
    found["lost"] = [key for key in old if key not in matched]
    found["gained"] = [key for key in new if key not in old_keys]
    for old_key in filter(matched.__contains__, old):
        before, after = old[old_key], new[matched[old_key]]
        for field in before | after:
            if before.get(field) != after.get(field):
                change = _change(before.get(field), after.get(field))
                found[f"changed {field}"].append(f"{old_key:.100}: {change}")
    if ranked:
        # Ranks count only the families of both saves, so that one lost family does not move all the others.
        ranks = {old_keys[key]: rank for rank, key in enumerate(filter(old_keys.__contains__, new), 1)}
        for rank, key in enumerate(filter(matched.__contains__, old), 1):
            if ranks[key] != rank:
                found["changed rank"].append(f"{key:.100}: {rank} -> {ranks[key]}")
    return {sort: lines for sort, lines in found.items() if lines}


def _change(before: object, after: object) -> str:
    """Of two lists, only the items that the other lacks, unless just their order changed."""
    if isinstance(before, list) and isinstance(after, list):
        lost = [item for item in before if item not in after]
        gained = [item for item in after if item not in before]
        if lost or gained:
            before, after = lost, gained
    return f"{before!s:.100} -> {after!s:.100}"


def saved_files(folder: Path, names: Sequence[str], modes: Sequence[str]) -> Iterator[Path]:
    for file in sorted(folder.glob("*/*.json")):
        if file.parent.name in (names or corpora.CORPORA) and file.stem in (modes or MODES):
            yield file.relative_to(folder)


@click.group(help=__doc__)
def main() -> None:
    pass


corpora_argument = click.argument(
    "names", metavar="[CORPUS]...", nargs=-1, type=click.Choice(corpora.CORPORA)
)
mode_option = click.option(
    "-m", "--mode", "modes", multiple=True, type=click.Choice(MODES), help="Repeatable."
)
saved_folder = click.Path(exists=True, file_okay=False, path_type=Path)


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@corpora_argument
@mode_option
def save(folder: Path, names: Sequence[str], modes: Sequence[str]) -> None:
    """Write FOLDER/CORPUS/MODE.json. Large corpora get `similarity` only if --mode names it."""
    for name in names or (*SMALL, *LARGE):
        (folder / name).mkdir(parents=True, exist_ok=True)
        for mode in modes or [mode for mode in MODES if mode != "similarity" or name in SMALL]:
            note(f"{name} {mode}")
            (folder / name / f"{mode}.json").write_text(json.dumps(MODES[mode](corpus=name)), "utf-8")


@main.command()
@click.argument("old", type=saved_folder)
@click.argument("new", type=saved_folder)
@corpora_argument
@mode_option
@click.option("--examples", default=3, show_default=True, help="How many to show of each sort of difference.")
def compare(old: Path, new: Path, names: Sequence[str], modes: Sequence[str], examples: int) -> None:
    """Print how the findings in NEW differ from those in OLD, and exit with 1 if any do."""
    files = list(saved_files(new, names, modes))
    if not files:
        raise click.UsageError(f"{new} holds no such findings")
    if missing := [str(old / file) for file in files if not (old / file).exists()]:
        raise click.UsageError(f"save these first: {', '.join(missing)}")
    changed = set()
    for file in files:
        before, after = (json.loads((folder / file).read_bytes()) for folder in (old, new))
        for kind in before | after:
            found = differences(before.get(kind, {}), after.get(kind, {}), ranked=kind == "families")
            for sort, lines in found.items():
                changed.add(file)
                print(
                    f"{file.parent} {file.stem}, {kind}: {len(lines)} {sort}, of {len(before.get(kind, ()))}"
                )
                for line in lines[:examples]:
                    print(f"    {line:.310}")
    unchecked = len(set(saved_files(old, names, modes)) - set(files))
    print(f"{len(changed)} of {len(files)} runs differ; {unchecked} more are only in {old}")
    if changed:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
