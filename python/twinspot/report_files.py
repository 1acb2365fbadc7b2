"""Tells reports from the other files of an output folder, which may be the project's own."""

import mmap
import os
import re
from collections.abc import Iterator
from contextlib import suppress

from twinspot.options.reporters import REPORTERS

# How a report begins, whether twinspot or jscpd wrote it.
_SIGNATURES = {
    "codeclimate": rb'\[\s*(\]|\{.*"check_name")',
    "csv": rb"Format,Files analyzed,",
    "edn": rb"\{:candidates\b",
    "html": rb"(?i:<!doctype html).*<title>(Duplicated code in |(?i:jscpd|Copy/Paste Detect))",
    "json": rb'\{\s*"(duplicates|statistics)"\s*:.*"detectionDate"',
    "markdown": rb"# Copy/paste detection report",
    "pr-summary": rb"### Duplicated code: ",
    "sarif": rb'\{.*"jscpd/duplicate-code"',
    "xml": rb"<\?xml[^>]*>\s*<pmd-cpd\b",
}
# Nothing else has these names, so even a damaged file under one is a report.
_OWN_NAME = r"jscpd-(report\.\w+|metrics\.txt|(lines-)?badge\.svg)"


def is_report(path: str, reporter: str) -> bool:
    """Whether a file that exists is this reporter's. An empty one, as `mktemp` makes, has nothing to lose."""
    if re.fullmatch(_OWN_NAME, os.path.basename(path)):
        return True
    if reporter not in _SIGNATURES or not os.path.isfile(path):
        return False
    if not os.path.getsize(path):
        return True
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return bool(re.match(rb"(?:\xef\xbb\xbf)?\s*" + _SIGNATURES[reporter], content, re.DOTALL))


def reports_in(folder: str) -> Iterator[str]:
    """What earlier runs wrote, under any `--report-name`."""
    entries: list[os.DirEntry[str]] = []
    with suppress(OSError):
        entries = list(os.scandir(folder))
    for entry in entries:
        with suppress(OSError):
            if entry.is_file(follow_symlinks=False):
                if any(is_report(entry.path, reporter) for reporter in _writers_of(entry.name)):
                    yield entry.path
            elif _is_jscpd_site(entry):
                yield from (os.path.join(at, name) for at, _, names in os.walk(entry) for name in names)


def _writers_of(name: str) -> list[str]:
    stem = os.path.splitext(name)[0]
    return [one for one, files in REPORTERS.items() if any(file.format(name=stem) == name for file in files)]


def _is_jscpd_site(entry: os.DirEntry[str]) -> bool:
    """jscpd 4 writes its HTML report as a folder, with scripts and styles."""
    return (
        entry.name == "html"
        and entry.is_dir(follow_symlinks=False)
        and os.path.isfile(os.path.join(entry, "jscpd-report.json"))
    )
