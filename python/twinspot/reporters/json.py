"""The JSON report, whose pairs the engine streams straight into the file."""

import json
from datetime import UTC, datetime

from twinspot.reporters.run import Run


def write(run: Run) -> None:
    overview = run.report._overview
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    sections = {
        "statistics": {"detectionDate": now, **overview["statistics"]},
        "skipped": overview["skipped"],
        "setAside": overview["setAside"],
        "setAsideClones": overview["setAsideClones"],
    }
    with run.create() as file:
        run.engine.write_json(file, json.dumps(sections | run.extras))
