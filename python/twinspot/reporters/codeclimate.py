"""GitLab's code quality report."""

import io
import json
import os
from hashlib import sha256

from twinspot import _core
from twinspot.report import Skipped, unreadable
from twinspot.reporters.run import Run


def write(run: Run) -> None:
    root, missed = run.repository_root(), unreadable(run.report)
    with run.create() as file:
        clones = io.BytesIO()
        _core.write_codeclimate(
            run.engine,
            clones if missed else file,
            root,
            run.is_over_threshold(),
            copies_only=bool(run.judgement),
        )
        if missed:
            issues = [*(_unread(run, path, root) for path in missed), *json.loads(clones.getvalue())]
            file.write(json.dumps(issues).encode() + b"\n")


def _unread(run: Run, skipped: Skipped, root: str | None) -> dict[str, object]:
    """The format is a list of issues and nothing else, so what was not read is one of them."""
    path = os.path.join(run.project.working_directory, skipped.name)
    path = (os.path.relpath(path, root) if root else path).replace(os.sep, "/")
    return {
        "type": "issue",
        "check_name": "twinspot/unreadable",
        "categories": ["Duplication"],
        "description": f"The scan is incomplete: this could not be read ({skipped.detail})",
        "fingerprint": sha256(os.fsencode(path)).hexdigest()[:16],
        "location": {"path": path, "lines": {"begin": 1, "end": 1}},
        "severity": "info",
    }
