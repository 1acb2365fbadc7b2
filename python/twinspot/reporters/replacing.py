"""Keeps a report from taking the place of a file that is not one, such as `package.json`."""

import mmap
import os
import re

from twinspot.errors import Error
from twinspot.project import Project
from twinspot.text import shown_path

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


def refuse_to_replace_other_files(project: Project) -> None:
    for reporter in project.options.reporters:
        for path in project.report_paths(reporter):
            if re.fullmatch(_OWN_NAME, os.path.basename(path)) or not os.path.exists(path):
                continue
            if not (os.path.isfile(path) and _is_report(path, _SIGNATURES[reporter])):
                causes = [
                    project.origins[name] for name in ("output", "report_name") if name in project.origins
                ]
                advice = f"change {' or '.join(causes)}" if causes else "pass --output DIR"
                raise Error(
                    f"the {reporter} report would replace {shown_path(path)}, which is not such a report; "
                    f"{advice}, or remove the file"
                )


def _is_report(path: str, signature: bytes) -> bool:
    """An empty file, as `mktemp` makes, has nothing to lose."""
    if not os.path.getsize(path):
        return True
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return bool(re.match(rb"(?:\xef\xbb\xbf)?\s*" + signature, content, re.DOTALL))
