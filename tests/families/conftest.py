import pytest
import twinspot


@pytest.fixture
def function():
    """Makes a Python function of `3 * steps + 3` lines. Other seeds share no line with it."""

    def make(seed="a", steps=4, name=None):
        body = "".join(
            f"    if {seed}_rows[{n}].total > limit:\n"
            f"        {seed}_sum += {seed}_rows[{n}].net()\n"
            f"    limit -= {seed}{n}\n"
            for n in range(steps)
        )
        return f"def {name or seed}({seed}_rows, limit):\n    {seed}_sum = 0\n{body}    return {seed}_sum\n"

    return make


@pytest.fixture
def families(project):
    """Scans exactly these files, in a folder of their own, and returns the families."""
    folders = (project.root / f"scan{n}" for n in range(100))

    def scan(files, **options):
        folder = next(folders)
        project.write({f"{folder.name}/{name}": text for name, text in files.items()})
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            return twinspot.scan(["."], **options).families

    return scan
