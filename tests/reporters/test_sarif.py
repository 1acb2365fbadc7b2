import json
import os
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

import pytest
import xxhash


@pytest.fixture
def sarif(render):
    def read(*arguments, **options):
        log = json.loads(render("sarif", *arguments, **options))
        assert log["version"] == "2.1.0"
        [run] = log["runs"]
        rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
        for result in run["results"]:
            assert result["ruleId"] in rules
            for place in places(result):
                artifact = place["artifactLocation"]
                assert run["artifacts"][artifact["index"]]["location"] == artifact
        return run

    return read


def places(result):
    return [place["physicalLocation"] for place in result["locations"] + result["relatedLocations"]]


def uris(result):
    return [place["artifactLocation"]["uri"] for place in places(result)]


def test_a_result_has_both_places_and_jscpds_hash(pair, sarif, block):
    run = sarif()
    [result] = run["results"]
    assert run["originalUriBaseIds"] == {"%SRCROOT%": {"uri": pair.root.as_uri() + "/"}}
    assert (result["ruleId"], result["level"]) == ("jscpd/duplicate-code", "warning")
    assert result["message"]["text"] == "Duplicated code block (100 tokens), duplicated at [src/b.js:3](0)"
    assert uris(result) == ["src/a.js", "src/b.js"]
    assert places(result)[1]["region"] == {"startLine": 3, "startColumn": 1, "endLine": 12, "endColumn": 23}
    digest = xxhash.xxh3_64_hexdigest("\0".join([block().rstrip()] * 2).encode())
    assert result["partialFingerprints"] == {"jscpdCloneHash/v1": digest}
    family = pair.report()["families"][0]["id"]
    assert result["properties"] == {"clone_hash": digest, "token_count": 100, "family": family}


def test_the_fingerprint_survives_moves_and_line_ends(pair, sarif, block):
    before = sarif()["results"][0]["partialFingerprints"]
    (pair.root / "src/b.js").unlink()
    pair.write({"moved.js": "\ufeffgo()\r\n" + block().replace("\n", "\r\n")})
    assert sarif()["results"][0]["partialFingerprints"] == before


def test_columns_count_utf16_units(project, sarif, block):
    project.write({"a.js": f"/*é😀*/{block().rstrip()}", "b.js": block()})
    run = sarif()
    assert run["columnKind"] == "utf16CodeUnits"
    assert places(run["results"][0])[0]["region"]["startColumn"] == 8


def test_a_notebook_has_lines_but_no_columns(project, sarif):
    source = [f"value{n} = load(table, {n}, 'key')\n" for n in range(8)]
    notebook = {"cells": [{"cell_type": "code", "source": source}], "metadata": {}, "nbformat": 4}
    project.write({"a.ipynb": json.dumps(notebook, indent=1), "b.py": "".join(source)})
    assert places(sarif()["results"][0])[0]["region"] == {"startLine": 6, "endLine": 13}


def test_uris_resolve_from_the_repository_root_wherever_the_scan_starts(pair, sarif):
    pair.commit()
    for arguments, cwd in ((["."], "src"), (["src/a.js", "src/b.js"], "."), (["project/src"], "..")):
        run = sarif(*arguments, cwd=cwd)
        assert uris(run["results"][0]) == ["src/a.js", "src/b.js"]
        assert run["originalUriBaseIds"]["%SRCROOT%"]["uri"] == pair.root.as_uri() + "/"


def test_absolute_names_and_files_outside_the_root_are_file_uris(pair, sarif, block):
    run = sarif("--absolute")
    assert "originalUriBaseIds" not in run
    assert uris(run["results"][0]) == [(pair.root / "src" / name).as_uri() for name in ("a.js", "b.js")]
    pair.write({"../outside.js": block()})
    outside = pair.root.parent / "outside.js"
    assert sorted(uris(sarif("src/a.js", outside)["results"][0])) == [outside.as_uri(), "src/a.js"]


def test_awkward_names_are_encoded_and_stay_text(hostile, sarif):
    run = sarif()
    found = [artifact["location"]["uri"] for artifact in run["artifacts"]]
    assert all(re.fullmatch(r"([\w.~-]|%[0-9A-F]{2})+", uri, re.ASCII) for uri in found)
    assert sorted(map(unquote, found)) == hostile[0]
    messages = [result["message"]["text"] for result in run["results"]]
    assert all(message.isprintable() for message in messages)
    assert any(message.endswith(r"[a b#%41\[id\]{{0}}&'é😀.js:1](0)") for message in messages)


@pytest.mark.skipif(not Path("/proc").exists(), reason="only Linux allows such names")
def test_a_name_that_is_not_utf8_resolves(project, sarif, block):
    project.write({"a.js": block(), os.fsdecode(b"caf\xe9.js"): block()})
    assert unquote_to_bytes(uris(sarif()["results"][0])[1]) == b"caf\xe9.js"


def test_each_kind_has_its_rule(every_kind, sarif):
    results = {uris(result)[0]: result for result in sarif(*every_kind)["results"]}
    assert {name: result["ruleId"] for name, result in results.items()} == {
        "exact1.js": "jscpd/duplicate-code",
        "renamed1.js": "jscpd/renamed-code",
        "gap1.js": "jscpd/similar-code",
        "ast1.py": "jscpd/similar-function",
    }
    function = results["ast1.py"]["properties"]
    assert function["similarity_method"] == "ast" and 0.8 <= function["similarity"] < 1
    assert function["nodes"][0] < function["nodes"][1]


@pytest.mark.parametrize(
    ("flag", "code", "level"),
    [
        ("--sarif-error-tokens=100", 0, "error"),
        ("--sarif-error-tokens=101", 0, "warning"),
        ("--threshold=1", 1, "error"),
        ("--threshold=99", 0, "warning"),
    ],
)
def test_levels(pair, sarif, flag, code, level):
    assert sarif(flag, code=code)["results"][0]["level"] == level


def test_results_are_best_first_and_cut_to_githubs_limit_without_losing_a_family(project, block):
    crowd = "".join(f"{block('a', 6)}only{n}\n" for n in range(260))
    project.write({f"crowd{n}.js": crowd.replace("only", f"only{n}_") for n in range(100)})
    project.write({"a1.js": block("z", 5), "a2.js": block("z", 5)})
    done = project.run("-r", "sarif", "-o", project.output, "--no-presets")
    [run] = json.loads((project.output / "jscpd-report.sarif").read_bytes())["runs"]
    assert len(run["results"]) == 25_000
    assert uris(run["results"][-1]) == ["a1.js", "a2.js"]
    [note] = run["invocations"][0]["toolExecutionNotifications"]
    assert "25,000 of 25,999" in note["message"]["text"] and "25,000 of 25,999" in done.stderr


def test_no_clones(project, sarif, block):
    project.write({"a.js": block()})
    run = sarif()
    assert run["results"] == run["artifacts"] == run["invocations"][0]["toolExecutionNotifications"] == []
