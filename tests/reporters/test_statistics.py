"""The reports that give only figures, each read back by a parser of its format."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from prometheus_client.openmetrics.parser import text_string_to_metric_families
from twinspot.options.reporters import REPORTERS, file_names

AWKWARD_FORMAT = '=cmd|"a,b"\\<b>[x](y)*z*'
COLUMNS = "Format,Files analyzed,Total lines,Total tokens,Clones found,Duplicated lines,Duplicated tokens"


@pytest.fixture
def own_format(project, block):
    config = json.dumps({"formatsExts": {AWKWARD_FORMAT: ["odd"]}})
    project.write({".jscpd.json": config, "a.odd": block(), "b.odd": block()})


def markdown_rows(text):
    page = ElementTree.fromstring(f"<body>{MarkdownIt().enable('table').render(text)}</body>")
    return [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]


def metrics(render):
    return list(text_string_to_metric_families(render("openmetrics", file="jscpd-metrics.txt")))


def test_csv(pair, render):
    rows = [COLUMNS, "javascript,2,22,200,1,10,100", "Total:,2,22,200,1,10,100"]
    assert list(csv.reader(io.StringIO(render("csv")))) == [row.split(",") for row in rows]


def test_markdown(pair, render):
    text = render("markdown", file="jscpd-report.md")
    assert text.startswith("# Copy/paste detection report\n\n> Duplications detection: Found 1 exact clones")
    figures = ["2", "22", "200", "1", "10 (45.45%)", "100 (50.00%)"]
    assert markdown_rows(text) == [COLUMNS.split(","), ["javascript", *figures], ["Total:", *figures]]


def test_markdown_counts_the_kinds(every_kind, render):
    text = render("markdown", *every_kind, file="jscpd-report.md")
    assert text.endswith("By kind: 1 exact, 1 renamed, 2 similar.\n")


def test_openmetrics(pair, render):
    families = metrics(render)
    assert {family.type for family in families} == {"gauge"}
    assert [family.unit for family in families] == [""] * 8 + ["percent", "percent", "seconds"]
    *figures, duration = families
    assert (duration.name, len(duration.samples)) == ("jscpd_detection_duration_seconds", 1)
    for nth, labels in enumerate([{}, {"format": "javascript"}]):
        assert all(family.samples[nth].labels == labels for family in figures)
        assert {family.name.removeprefix("jscpd_"): family.samples[nth].value for family in figures} == {
            "source_files": 2,
            "lines_analyzed": 22,
            "tokens_analyzed": 200,
            "clones_found": 1,
            "duplicated_lines": 10,
            "duplicated_tokens": 100,
            "new_clones": 0,
            "new_duplicated_lines": 0,
            "duplicated_lines_percent": pytest.approx(1000 / 22),
            "duplicated_tokens_percent": 50,
        }


def test_the_name_of_a_format_stays_text(own_format, render):
    assert list(csv.reader(io.StringIO(render("csv"))))[1][0] == f"'{AWKWARD_FORMAT}"
    assert markdown_rows(render("markdown", file="jscpd-report.md"))[1][0] == AWKWARD_FORMAT
    assert metrics(render)[0].samples[1].labels == {"format": AWKWARD_FORMAT}


@pytest.mark.parametrize(
    ("unique_lines", "label", "color"),
    [(80, "10.0%", "#27ae60"), (79, "10.1%", "#f39c12"), (30, "20.0%", "#f39c12"), (29, "20.4%", "#e74c3c")],
)
def test_badges(project, render, block, unique_lines, label, color):
    def read(text):
        svg = ElementTree.fromstring(text)
        return [node.text for node in svg.findall(".//{*}text")], svg.findall(".//{*}rect")[-1].get("fill")

    project.write({"a.js": block(), "b.js": block(), "c.js": block("c", unique_lines)})
    assert read(render("badge", file="jscpd-badge.svg")) == (["duplication", label], color)
    assert read((project.output / "jscpd-lines-badge.svg").read_text()) == (["dup lines", "10"], "#3498db")


@pytest.mark.parametrize("files", [0, 2])
def test_every_reporter_writes_the_files_of_its_row_and_a_second_scan_ignores_them(project, block, files):
    project.write({f"{n}.js": block() for n in range(files)})
    done = project.run("-r", ",".join(REPORTERS), "--report-name", "copies")
    assert sorted(path.name for path in (project.root / "report").iterdir()) == sorted(file_names("copies"))
    assert "CodeClimate report saved to report/gl-code-quality-report.json" in done.stdout
    assert f" in {files} (" in project.run("-r", "silent", "--report-name", "copies").stdout
