"""Notebooks, from the file to the report."""

import json

import pytest
import twinspot

CODE = "".join(f"total{n} = load(rows, {n}) + 1\n" for n in range(10))


def notebook(*sources, indent=1):
    cells = [{"cell_type": "markdown", "source": CODE.splitlines(keepends=True)}]
    for source in sources:
        outputs = [{"output_type": "stream", "text": ["printed\n"] * 50}]
        cells.append({"cell_type": "code", "outputs": outputs, "source": source.splitlines(keepends=True)})
    return json.dumps({"cells": cells, "nbformat": 4}, indent=indent)


def test_a_copy_is_located_by_cell_and_by_line_of_the_file(project):
    project.write({"a.py": CODE, "b.ipynb": notebook("import os", "%time run()\n" + CODE)})
    (clone,) = project.report(".")["duplicates"]
    side = clone["secondFile"]
    assert (side["name"], side["cell"], side["cellStart"], side["cellEnd"]) == ("b.ipynb", 3, 2, 11)
    lines = project.read("b.ipynb").splitlines()
    assert "total0 =" in lines[side["start"] - 1] and "total9 =" in lines[side["end"] - 1]
    assert "cell" not in clone["firstFile"]
    assert "cell 3, lines 2-11" in project.run(".").stdout


@pytest.mark.parametrize(
    "saved",
    [
        notebook(CODE, CODE).encode(),
        notebook(CODE, CODE, indent=None).encode(),
        notebook(CODE, CODE).replace("\n", "\r\n").encode("utf-8-sig"),
        notebook(CODE, CODE).encode("utf-16"),
    ],
    ids=["plain", "one line", "BOM and CRLF", "UTF-16"],
)
def test_only_code_counts_however_the_file_is_saved(project, saved):
    project.write({"a.IPYNB": saved})
    report = twinspot.scan(["."])
    (clone,) = report.clones
    assert (clone.first.cell, clone.second.cell, clone.second.text) == (2, 3, CODE.rstrip())
    assert (report.total.lines, report.total.duplicated_lines) == (20, 10)


def test_a_clone_does_not_cross_cells(project):
    project.write({"a.py": CODE, "b.ipynb": notebook(*CODE.splitlines())})
    assert not twinspot.scan(["."]).clones


def test_a_broken_notebook_is_skipped_with_the_cause(project):
    project.write({"a.py": CODE, "b.ipynb": notebook(CODE)[:-20]})
    (skipped,) = twinspot.scan(["."]).skipped
    assert (skipped.name, skipped.reason) == ("b.ipynb", "malformed")
    assert "not a notebook" in skipped.detail
