"""GitLab's code quality report."""

from twinspot import _core
from twinspot.reporters.run import Run


def write(run: Run) -> None:
    with run.create() as file:
        _core.write_codeclimate(run.engine, file, run.repository_root(), run.is_over_threshold())
