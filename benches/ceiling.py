"""Find where one machine ends: over 100 million lines of real source in one scan, and `--similarity` on
the JDK and on Linux. The corpora need about 11 GB of disk.
"""

import csv
from pathlib import Path

import click

from benches import corpora, peers
from benches.markdown import print_machine, print_row, start_table
from benches.measure import MEGABYTE, RunFailed, measure
from benches.workspace import WORK, scratch

_SIMILAR = ("--similarity=0.85", "--no-cache")
SCANS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "exact": (("linux", "chromium", "gcc", "llvm", "jdk"), ()),
    "similar-jdk": (("jdk",), _SIMILAR),
    "similar-linux": (("linux",), _SIMILAR),
}


def _print_scan(scan: str) -> None:
    names, flags = SCANS[scan]
    folders = [corpora.fetch(name).name for name in names]
    with scratch() as output:
        command = [*peers.twinspot(), *flags, "--no-gitignore", "-r", "csv", "-o", output, *folders]
        try:
            result = measure(command, WORK)
        except RunFailed as failure:
            print_row(scan, ", ".join(names), "", "", "", f"**{failure}**", "")
            return
        *_, total = csv.DictReader(Path(output, "jscpd-report.csv").read_text().splitlines())
    files, lines, clones = (int(total[key]) for key in ("Files analyzed", "Total lines", "Clones found"))
    per_million_lines = f"{result.peak_bytes / MEGABYTE / (lines / 1e6):.0f} MB"
    print_row(scan, ", ".join(names), f"{files:,}", f"{lines:,}", f"{clones:,}", result, per_million_lines)


@click.command(help=__doc__)
@click.option("--only", multiple=True, type=click.Choice(list(SCANS)), help="May be repeated.")
def main(only: tuple[str, ...]) -> None:
    print_machine()
    start_table("Ceiling", "Scan", "Corpora", "Files", "Lines", "Clones", "Run", "Per million lines")
    for scan in only or SCANS:
        _print_scan(scan)


if __name__ == "__main__":
    main()
