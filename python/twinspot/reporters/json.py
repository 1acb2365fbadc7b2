"""The JSON report, whose pairs the engine streams straight into the file."""

import json

from twinspot.reporters.run import Run


def write(run: Run) -> None:
    overview = run.report._overview
    sections = {
        "statistics": run.report._dated_statistics(),
        "skipped": overview["skipped"],
        "setAside": overview["setAside"],
        "setAsideClones": overview["setAsideClones"],
    }
    with run.create() as file:
        run.engine.write_json(file, json.dumps(sections | run.extras))
