import json

import pytest


@pytest.fixture
def function():
    """Makes a JavaScript function of twelve lines. Those of different names differ in shape too."""

    def make(name):
        lines = [f"export function {name}(items, rate) {{"]
        for n in range(9):
            sign = "+-*/%"[(sum(name.encode()) // (n + 1) + n * len(name)) % 5]
            lines.append(f"  const {name}{n} = items.{name}Part{n}(rate {sign} {n}, '{name}');")
        return "\n".join([*lines, f"  return {{ {name}0, {name}8, rate }};", "}", ""])

    return make


@pytest.fixture
def pair(project, function):
    """A commit in which b.js and c.js are copies, and u.js is unique."""
    project.write({"b.js": function("total"), "c.js": function("total"), "u.js": function("unique")}).commit()
    return project


@pytest.fixture
def new_copies(project):
    """Runs the command, and returns each new clone as the names of its added copy and its original."""

    def run(*arguments, **options):
        report = project.report(*arguments, **options)
        new = [clone for clone in report["duplicates"] if clone["isNew"]]
        assert report["statistics"]["total"]["newClones"] == len(new) == len(report["changes"]["new"]), (
            json.dumps(report["changes"])
        )
        return sorted((clone["secondFile"]["name"], clone["firstFile"]["name"]) for clone in new)

    return run


@pytest.fixture(params=["ref", "file"])
def against(request, project):
    """Takes today's state as the baseline, and returns the flags that compare with it."""

    def fix(*flags):
        if request.param == "file":
            project.run("--baseline", "baseline.json", "--update-baseline", *flags)
        project.commit()
        source = (
            ("--baseline", "baseline.json") if request.param == "file" else ("--baseline-from-ref", "HEAD")
        )
        return (*source, *flags)

    return fix
