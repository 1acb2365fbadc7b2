"""The pairs as EDN, for Clojure tools."""

from twinspot import _core
from twinspot.reporters.run import Run


def write(run: Run) -> None:
    with run.create() as file:
        _core.write_edn(run.engine, file)
        if run.notice:
            file.write(f";; {run.notice}\n".encode())
