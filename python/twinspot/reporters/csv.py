"""The table of formats, for spreadsheets."""

import csv
import io

from twinspot.report import unreadable
from twinspot.reporters.console_parts import COLUMNS
from twinspot.reporters.run import Run
from twinspot.text import printable


def write(run: Run) -> None:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(COLUMNS)
    if missed := unreadable(run.report):  # not last, where readers look for the total
        table.writerow(("Unreadable (the scan is incomplete):", len(missed), 0, 0, 0, 0, 0))
    for name, row in [*run.report.formats.items(), ("Total:", run.report.total)]:
        sizes = (row.sources, row.lines, row.tokens)
        table.writerow((_inert(name), *sizes, row.clones, row.duplicated_lines, row.duplicated_tokens))
    run.save(text.getvalue())


def _inert(name: str) -> str:
    """A config can name its own formats, and a spreadsheet runs a cell that looks like a formula."""
    name = printable(name)
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
