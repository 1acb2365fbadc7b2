"""The JSON report, which the engine streams straight into the file."""

import json

from twinspot.reporters.run import Run


def write(run: Run) -> None:
    with run.create() as file:
        run.engine.write_json(file.fileno(), json.dumps(run.extras))
