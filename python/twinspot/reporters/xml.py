"""The pmd-cpd report, which Jenkins and other readers of PMD's copy-paste detector take."""

from twinspot import _core
from twinspot.reporters.run import Run


def write(run: Run) -> None:
    with run.create() as file:
        _core.write_xml(run.engine, file)
