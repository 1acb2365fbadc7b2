"""The reporters that `--reporters` can name, and their files. Each is a module of `twinspot.reporters`."""

from collections.abc import Iterable

REPORTERS: dict[str, tuple[str, ...]] = {
    "ai": (),
    "badge": ("jscpd-badge.svg", "jscpd-lines-badge.svg"),
    "codeclimate": ("gl-code-quality-report.json",),
    "console": (),
    "console-full": (),
    "csv": ("{name}.csv",),
    "edn": ("{name}.edn",),
    "github": (),
    "html": ("{name}.html",),
    "json": ("{name}.json",),
    "markdown": ("{name}.md",),
    "openmetrics": ("jscpd-metrics.txt",),
    "pr-summary": ("pr-summary.md",),
    "sarif": ("{name}.sarif",),
    "silent": (),
    "threshold": (),
    "time": (),
    "xcode": (),
    "xml": ("{name}.xml",),
}
"""The files that each reporter writes, `{name}` being `--report-name`. One with none prints instead."""

ALIASES = {"full": "console-full", "consoleFull": "console-full", "gitlab": "codeclimate"}


def writes_files(reporters: Iterable[str]) -> bool:
    return any(REPORTERS[reporter] for reporter in reporters)


def file_names(report_name: str) -> list[str]:
    """Every file that any reporter can write."""
    return [file.format(name=report_name) for files in REPORTERS.values() for file in files]
