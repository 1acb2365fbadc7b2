"""The JSON report, whose pairs the engine streams straight into the file."""

import json

from twinspot.reporters.run import Run


def write(run: Run) -> None:
    sections = {
        name: run.report.json_section(name)
        for name in ("statistics", "skipped", "setAside", "setAsideClones")
    }
    with run.create() as file:
        run.engine.write_json(
            file, json.dumps(sections | {"isComplete": run.report.is_complete} | run.extras)
        )
