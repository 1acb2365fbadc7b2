"""The reports that list pairs, each read back by a parser of its format."""

import json
from xml.etree import ElementTree

import edn_format
import xxhash
from edn_format import Keyword

GITLAB = "gl-code-quality-report.json"


def plain(value):
    """EDN as Python's own types, with keywords as `:name`."""
    if isinstance(value, edn_format.ImmutableDict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, edn_format.ImmutableList):
        return [plain(item) for item in value]
    return f":{value.name}" if isinstance(value, Keyword) else value


def test_xml(pair, render, block):
    root = ElementTree.fromstring(render("xml"))
    [duplication] = root
    assert (root.tag, duplication.attrib) == ("pmd-cpd", {"lines": "10", "tokens": "100", "kind": "exact"})
    assert [child.tag for child in duplication] == ["file", "file", "codefragment"]
    second = {"path": "src/b.js", "line": "3", "endline": "12", "column": "1", "endcolumn": "23"}
    assert duplication[1].attrib == second
    assert [fragment.text for fragment in root.iter("codefragment")] == [block().rstrip()] * 3


def test_xml_spells_out_only_what_it_cannot_hold(hostile, render):
    def spelled(text):
        return text.translate({0x01: r"\x01", 0x1B: r"\x1b", 0xFFFF: r"\uffff"})

    names, text = hostile
    root = ElementTree.fromstring(render("xml"))
    assert {file.get("path") for file in root.iter("file")} == set(map(spelled, names))
    assert {fragment.text for fragment in root.iter("codefragment")} == {spelled(text).rstrip()}


def test_codeclimate_has_an_issue_at_each_end_with_paths_from_the_repository_root(pair, render, block):
    pair.commit()
    first, second = json.loads(render("codeclimate", file=GITLAB, cwd="src"))
    digest = xxhash.xxh3_64_hexdigest("\0".join([block().rstrip()] * 2).encode())
    assert first == {
        "type": "issue",
        "check_name": "jscpd/duplicate-code",
        "categories": ["Duplication"],
        "severity": "minor",
        "description": "Duplicated code block (100 tokens), duplicated at src/b.js:3",
        "fingerprint": xxhash.xxh3_64_hexdigest("\0".join([digest, "src/a.js"]).encode()),
        "location": {"path": "src/a.js", "lines": {"begin": 1, "end": 10}},
        "other_locations": [{"path": "src/b.js", "lines": {"begin": 3, "end": 12}}],
    }
    assert [second["location"], *second["other_locations"]] == [*first["other_locations"], first["location"]]


def test_codeclimate_fingerprints_survive_lines_added_above(project, render, block):
    def fingerprints(head):
        project.write({"a.js": head + block() + "x = 1\n" + block(), "b.js": head + head + block()})
        return [issue["fingerprint"] for issue in json.loads(render("codeclimate", file=GITLAB))]

    before = fingerprints("")
    assert len(set(before)) == 4 and fingerprints("// note\n\n") == before


def test_codeclimate_fingerprints_are_unique_and_a_failed_threshold_is_major(hostile, render):
    names, _ = hostile
    issues = json.loads(render("codeclimate", "--threshold=1", file=GITLAB, code=1))
    assert len({issue["fingerprint"] for issue in issues}) == len(issues) == 2 * (len(names) - 1)
    assert {issue["location"]["path"] for issue in issues} == set(names)
    assert all(issue["severity"] == "major" and issue["description"].isprintable() for issue in issues)


def test_edn_keeps_functions_apart_from_token_clones(every_kind, render):
    report = plain(edn_format.loads(render("edn", *every_kind)))
    [function] = report[":candidates"]
    assert set(function) == {":score", ":language", ":left", ":right", ":left-nodes", ":right-nodes"}
    assert function[":right"] == {":file": "ast2.py", ":start-line": 1, ":end-line": 9}
    exact, gap, renamed = report[":clones"]
    assert exact == {
        ":kind": ":exact",
        ":format": "javascript",
        ":left": {":file": "exact1.js", ":start-line": 1, ":end-line": 10},
        ":right": {":file": "exact2.js", ":start-line": 1, ":end-line": 10},
        ":tokens": 100,
    }
    assert (gap[":kind"], gap[":method"], renamed[":kind"]) == (":similar", ":gap", ":renamed")
    assert 0.9 < gap[":score"] < 1


def test_edn_keeps_awkward_names(hostile, render):
    clones = plain(edn_format.loads(render("edn")))[":clones"]
    assert {clone[side][":file"] for clone in clones for side in (":left", ":right")} == set(hostile[0])


def test_xcode(pair):
    assert pair.run("-r", "xcode").stdout.splitlines() == [
        "src/a.js:1:0: warning: Found 10 lines (1-10) duplicated on file src/b.js (3-12)",
        "Found 1 clones.",
    ]


def test_xcode_gives_one_harmless_line_for_each_pair(hostile, project):
    lines = project.run("-r", "xcode").stdout.splitlines()
    assert len(lines) == len(hostile[0]) and all(line.isprintable() for line in lines)


def test_xml_and_xcode_give_the_kind(every_kind, project, render):
    kinds = [pair.get("kind") for pair in ElementTree.fromstring(render("xml", *every_kind))]
    assert kinds == ["similar", "exact", "similar", "renamed"]
    lines = project.run("-r", "xcode", *every_kind).stdout.splitlines()[:-1]
    assert [line.rpartition(")")[2] for line in lines] == [" [similar]", "", " [similar]", " [renamed]"]


def test_no_clones(project, render, block):
    project.write({"a.js": block()})
    assert len(ElementTree.fromstring(render("xml"))) == 0
    assert json.loads(render("codeclimate", file=GITLAB)) == []
    assert plain(edn_format.loads(render("edn"))) == {":candidates": [], ":clones": []}


def test_reports_do_not_depend_on_threads_or_on_each_other(project, render, block):
    """There are more pairs than the engine renders in one batch."""
    project.write(
        {f"{side}.js": "".join(f"{block(f'v{n}_', 5)}{side}\n" for n in range(1100)) for side in "ab"}
    )
    alone = {reporter: render(reporter, "--workers=1") for reporter in ("xml", "sarif")}
    assert len(ElementTree.fromstring(alone["xml"])) == 1100
    assert len(json.loads(alone["sarif"])["runs"][0]["results"]) == 1100
    project.run("-r", "xml,sarif,html,json", "-o", project.output, "--workers=4")
    assert {name: (project.output / f"jscpd-report.{name}").read_text() for name in alone} == alone
