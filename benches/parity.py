"""Compare the JavaScript lines that twinspot and jscpd mark as duplicated; their tokens agree there."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from benches import corpora, peers
from benches.markdown import print_row, start_table
from benches.workspace import run, scratch

MIN_SHARED = 0.95
MAX_TOTAL = 1.3


class Line(NamedTuple):
    file: str
    number: int


def marked_lines(tool: list[str], folder: Path) -> dict[Line, str]:
    """Every line on either side of a reported pair, with the first pair that holds it."""
    with scratch() as output:
        run(*tool, "--no-gitignore", "-f", "javascript", "-r", "json", "-o", output, ".", cwd=folder)
        report = json.loads(Path(output, "jscpd-report.json").read_bytes())
    marked: dict[Line, str] = {}
    for pair in report["duplicates"]:
        sides = pair["firstFile"], pair["secondFile"]
        places = " ~ ".join("{name}:{start}-{end}".format_map(side) for side in sides)
        description = f"{places}, {pair['tokens']} tokens"
        for side in sides:
            for number in range(side["start"], side["end"] + 1):
                marked.setdefault(Line(side["name"], number), description)
    return marked


def stretches(lines: set[Line]) -> Iterator[list[Line]]:
    """Runs of consecutive lines in one file."""
    ranked = enumerate(sorted(lines))
    for _, stretch in itertools.groupby(ranked, lambda item: (item[1].file, item[1].number - item[0])):
        yield [line for _, line in stretch]


def _print_differences(tool: str, marked: dict[Line, str], other: dict[Line, str], count: int) -> None:
    start_table(f"Marked only by {tool}, longest first", "Place", "Lines", "Its pair")
    for stretch in sorted(stretches(marked.keys() - other.keys()), key=len, reverse=True)[:count]:
        first, last = stretch[0], stretch[-1]
        print_row(f"{first.file}:{first.number}-{last.number}", len(stretch), marked[first])


@click.command(help=__doc__)
@click.option("--folder", type=click.Path(exists=True, path_type=Path), help="Instead of the web corpus.")
@click.option("--differences", default=0, metavar="N", help="List the N longest differences each way.")
def main(folder: Path | None, differences: int) -> None:
    folder = folder or corpora.fetch("web")
    ours, theirs = marked_lines(peers.twinspot(), folder), marked_lines(peers.jscpd(), folder)
    if not theirs:
        raise click.ClickException(f"jscpd finds no duplicated JavaScript in {folder}")
    shared, total = len(ours.keys() & theirs.keys()) / len(theirs), len(ours) / len(theirs)
    start_table(f"JavaScript lines marked in {folder.name}", "", "Measured", "Target")
    print_row("By jscpd", f"{len(theirs):,}", "")
    print_row("By twinspot", f"{len(ours):,} ({total:.2f}x)", f"at most {MAX_TOTAL}x")
    print_row("jscpd's that twinspot marks too", f"{shared:.1%}", f"at least {MIN_SHARED:.0%}")
    if differences:
        _print_differences("jscpd", theirs, ours, differences)
        _print_differences("twinspot", ours, theirs, differences)
    if shared < MIN_SHARED or total > MAX_TOTAL:
        raise click.ClickException("a target was missed")


if __name__ == "__main__":
    main()
