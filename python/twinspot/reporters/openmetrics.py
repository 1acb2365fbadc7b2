"""The statistics as OpenMetrics gauges, for GitLab's metrics reports and for Prometheus."""

from collections.abc import Iterator

from twinspot.report import unreadable
from twinspot.reporters.run import Run
from twinspot.text import printable

# The name after `jscpd_`, the field of `Statistics`, and the help text.
_GAUGES = (
    ("source_files", "sources", "Files that were scanned."),
    ("lines_analyzed", "lines", "Lines that were scanned."),
    ("tokens_analyzed", "tokens", "Tokens that were scanned."),
    ("clones_found", "clones", "Pairs of a copy and the code that it repeats."),
    ("duplicated_lines", "duplicated_lines", "Lines that repeat other code."),
    ("duplicated_tokens", "duplicated_tokens", "Tokens that repeat other code."),
    ("new_clones", "new_clones", "Clones that the baseline does not have."),
    ("new_duplicated_lines", "new_duplicated_lines", "Duplicated lines in new clones."),
    ("duplicated_lines_percent", "percentage", "The share of lines that are duplicated."),
    ("duplicated_tokens_percent", "percentage_tokens", "The share of tokens that are duplicated."),
)


def write(run: Run) -> None:
    run.save("".join(f"{line}\n" for line in _lines(run)))


def _lines(run: Run) -> Iterator[str]:
    rows = [("", run.report.total), *((_label(name), row) for name, row in run.report.formats.items())]
    for name, field, description in _GAUGES:
        yield from _gauge(name, description, [(label, getattr(row, field)) for label, row in rows])
    yield from _gauge("detection_duration_seconds", "How long the scan took.", [("", run.seconds)])
    if missed := unreadable(run.report):
        yield from _gauge(
            "unreadable_paths", "The scan is incomplete by this many paths.", [("", len(missed))]
        )
    yield "# EOF"


def _gauge(name: str, description: str, samples: list[tuple[str, float]]) -> Iterator[str]:
    yield f"# HELP jscpd_{name} {description}"
    yield f"# TYPE jscpd_{name} gauge"
    if (unit := name.rpartition("_")[2]) in ("percent", "seconds"):
        yield f"# UNIT jscpd_{name} {unit}"
    yield from (f"jscpd_{name}{label} {value}" for label, value in samples)


def _label(format_name: str) -> str:
    escaped = printable(format_name).replace("\\", "\\\\").replace('"', '\\"')
    return f'{{format="{escaped}"}}'
