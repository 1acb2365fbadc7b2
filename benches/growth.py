"""Measure each kind of clone, each reporter and the live index at a usual size and at ten times it.

Processor time is compared, since it depends least on what else the machine is doing. Start-up, measured on
a project of one file, is taken off both sides so that it cannot hide growth.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from benches import peers, synthetic
from benches.markdown import print_machine, print_row, start_table
from benches.measure import MEGABYTE, Measurement, RunFailed, measure, typical
from benches.workspace import scratch

FACTOR = 10
RUNS = 3
# Sorting and processor caches make linear work a little more than ten times dearer.
MAX_GROWTH = 15
# Smaller differences from start-up are noise.
MIN_SECONDS, MIN_BYTES = 0.04, 4 * MEGABYTE

AXES: dict[str, tuple[Callable[[Path, int], None], int, str]] = {
    "files": (synthetic.many_files, 1000, "files of 100 lines"),
    "size": (synthetic.one_file, 4000, "functions in one file"),
    "copies": (synthetic.many_copies, 3000, "copies of one function"),
}
_REPORTERS = (
    "console console-full json html sarif xml ai csv markdown badge codeclimate openmetrics edn xcode"
)
WORK = {
    "exact": "-r silent",
    "renamed": "-r silent --ignore-identifiers --ignore-literals",
    "gap": "-r silent --max-gap-lines 3",
    "similar": "-r silent --similarity=0.85",
    **{reporter: f"-r {reporter}" for reporter in _REPORTERS.split()},
    "index": "",
}
_INDEX_SESSION = """
import pathlib, twinspot
index = twinspot.Index(config=False, presets=False, gitignore=False, max_size="1000mb")
path = min(path for path in pathlib.Path().rglob("*") if path in index)
text = path.read_text()
for edit in range(1, 4):
    index.overlay(path, text + "\\n" * edit)
    index.check_file(path)
"""


def _scan(work: str, project: Path) -> Measurement:
    with scratch() as output:
        flags = [*WORK[work].split(), "--no-cache", "--no-gitignore", "--max-size", "1000mb", "-o", output]
        command = (
            [sys.executable, "-c", _INDEX_SESSION] if work == "index" else [*peers.twinspot(), *flags, "."]
        )
        runs = [measure(command, project, timeout=120) for _ in range(RUNS)]
    return typical(runs)


def _growth(start_up: float, usual: float, large: float, noise: float) -> str:
    if usual - start_up < noise and large - start_up < noise * MAX_GROWTH:
        return "too small to tell"
    growth = (large - start_up) / max(usual - start_up, noise)
    return f"{growth:.1f}x" if growth <= MAX_GROWTH else f"**{growth:.1f}x**"


def _print_growth(work: str, projects: list[Path]) -> None:
    try:
        runs = [_scan(work, project) for project in projects]
    except RunFailed as failure:
        print_row(work, f"**{failure}**", "", "", "", "")
        return
    start_up, usual, large = runs
    print_row(
        work,
        *(f"{run.cpu_seconds:.2f} s, {run.peak_bytes / MEGABYTE:,.0f} MB" for run in runs),
        _growth(start_up.cpu_seconds, usual.cpu_seconds, large.cpu_seconds, MIN_SECONDS),
        _growth(start_up.peak_bytes, usual.peak_bytes, large.peak_bytes, MIN_BYTES),
    )


@click.command(help=__doc__)
@click.option("--axis", "axes", multiple=True, type=click.Choice(list(AXES)), help="May be repeated.")
@click.option("--only", multiple=True, type=click.Choice(list(WORK)), help="May be repeated.")
@click.option("--scale", default=1.0, type=click.FloatRange(0.01), help="Multiplies every size.")
def main(axes: tuple[str, ...], only: tuple[str, ...], scale: float) -> None:
    print_machine()
    for axis in axes or AXES:
        write, usual_size, unit = AXES[axis]
        size = round(usual_size * scale)
        with scratch() as tiny, scratch() as usual, scratch() as large:
            synthetic.many_files(Path(tiny), 1)
            write(Path(usual), size)
            write(Path(large), size * FACTOR)
            sizes = f"{size:,}", f"{size * FACTOR:,}"
            start_table(unit.capitalize(), "Work", "Start-up", *sizes, "Time grows", "Memory grows")
            for work in only or WORK:
                _print_growth(work, [Path(tiny), Path(usual), Path(large)])


if __name__ == "__main__":
    main()
