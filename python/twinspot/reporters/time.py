"""How long the scan took. The console reporters end with this line by themselves."""

from twinspot.reporters.run import CONSOLES, Run


def write(run: Run) -> None:
    if not set(CONSOLES) & set(run.reporters):
        run.write_time()
