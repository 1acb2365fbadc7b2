"""A run replaces only reports, and leaves no litter."""

import json

import pytest
from twinspot.options.reporters import REPORTERS

MINE = {
    "json": ("package.json", '{"name": "shop"}'),
    "markdown": ("README.md", "# Shop\n"),
    "html": ("index.html", "<!doctype html><title>Shop</title>"),
    "xml": ("pom.xml", '<?xml version="1.0"?>\n<project/>'),
    "csv": ("prices.csv", "Format,Price\n"),
    "edn": ("deps.edn", "{:deps {}}"),
    "sarif": ("lint.sarif", '{"version": "2.1.0", "runs": []}'),
    "pr-summary": ("pr-summary.md", "What this branch does\n"),
    "codeclimate": ("gl-code-quality-report.json", '{"to do": 1}'),
}


@pytest.mark.parametrize("reporter", MINE)
def test_a_report_does_not_replace_another_file(project, block, reporter):
    name, text = MINE[reporter]
    config = {"output": ".", "reportName": name.partition(".")[0], "reporters": ["badge", reporter]}
    project.write({"a.js": block(), name: text, ".jscpd.json": json.dumps(config)})
    assert f"would replace {name}, which is not such a report" in project.run(code=1).stderr
    assert project.read(name) == text and not list(project.root.glob("*.svg"))


@pytest.mark.parametrize("copies", [1, 2])
def test_a_report_replaces_its_last_run_or_an_empty_file(project, block, copies):
    project.write({f"{n}.js": block() for n in range(copies)} | {"out/weekly.json": ""})
    for _ in range(2):
        done = project.run("-r", ",".join(REPORTERS), "-o", "out", "--report-name", "weekly")
        assert done.stdout.count("report saved") == sum(map(len, REPORTERS.values()))
