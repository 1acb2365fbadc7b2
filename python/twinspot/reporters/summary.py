"""`--summary`: the top files and folders, as tables on the console."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from twinspot.reporters.run import Run
from twinspot.terminal import Terminal
from twinspot.text import counted, printable

_FIGURES = {"TOKENS": "tokens", "LINES": "lines", "SIZE": "bytes", "CX": "complexity"}


def write(run: Run) -> None:
    run.out.lines(_lines(run, run.extras["summary"]))


def _lines(run: Run, summary: Mapping[str, Any]) -> Iterator[str]:
    amounts = f"{counted(summary['totalFiles'], 'file')}, {counted(summary['totalFolders'], 'folder')}"
    yield ""
    yield run.out.style(f"Summary (by {summary['by']}; {amounts} analyzed)", "bold")
    yield "Top files:"
    yield from _table(_FIGURES, summary["files"])
    yield "Top folders:"
    yield from _table({"FILES": "files"} | _FIGURES, summary["folders"])


def _table(columns: Mapping[str, str], entries: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    rows = [[*columns, "DUP%", "PATH"]]
    for entry in entries:
        share = 100 * entry["duplicatedLines"] / max(entry["lines"], 1)
        rows.append(
            [*(str(entry[key]) for key in columns.values()), f"{share:.1f}", printable(entry["path"])]
        )
    return Terminal.columns(rows)
