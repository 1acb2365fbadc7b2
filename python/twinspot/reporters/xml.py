"""The pmd-cpd report, which Jenkins and other readers of PMD's copy-paste detector take."""

from twinspot import _core
from twinspot.reporters.run import Run

# The format has no element for this, and not every file name can stand in a comment.
_INCOMPLETE = b"<!-- The scan is incomplete: some files or folders could not be read. -->\n"


def write(run: Run) -> None:
    with run.create() as file:
        _core.write_xml(run.engine, file)
        if run.notice:
            file.write(_INCOMPLETE)
