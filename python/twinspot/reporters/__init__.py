"""Each reporter is the module of its name here, with a function `write(run: Run) -> None`.

A reporter formats a finished run and starts no scan. It is imported only when it is asked for.
"""

from importlib import import_module

from twinspot.options.reporters import REPORTERS
from twinspot.reporters.run import CONSOLES, Run

# Each reads from the files all that those after it need, so in this order no file is read twice.
_THOROUGH = {"html": -2, "json": -1}
# The sections of `Run.extras` that a module of the same name prints below the console report.
_SECTIONS = ("summary", "history")
# These speak of a whole project's totals, which a check does not measure.
_OF_A_CHECK = {"console": "check_console", "console-full": "check_console", "silent": "check_console"}


def write_reports(run: Run) -> None:
    """Files come first, so that a reader who closes standard output cannot cost one."""
    for reporter in sorted(run.reporters, key=lambda name: (not REPORTERS[name], _THOROUGH.get(name, 0))):
        run.reporter = reporter
        _write(_OF_A_CHECK.get(reporter, reporter) if run.judgement else reporter, run)
    if any(name in (*CONSOLES, "ai") for name in run.reporters):
        for section in _SECTIONS:
            if section in run.extras:
                _write(section, run)
    run.out.lines(run.out.style(line, "green") for line in run.saved)
    if any(name in CONSOLES for name in run.reporters) and not run.judgement:
        run.write_time()


def _write(name: str, run: Run) -> None:
    with run.project.engine_errors():
        import_module(f"twinspot.reporters.{name.replace('-', '_')}").write(run)
