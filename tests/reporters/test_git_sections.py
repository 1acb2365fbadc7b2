"""What baselines and `--blame` add to the reports."""

import json


def test_a_new_clone_is_an_error_at_the_added_copy(pasted, project, render):
    new, old = json.loads(render("sarif", *pasted))["runs"][0]["results"]
    assert (new["level"], old["level"]) == ("error", "warning")
    assert new["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "added.js"
    issues = json.loads(render("codeclimate", *pasted, file="gl-code-quality-report.json"))
    assert {issue["location"]["path"] for issue in issues if issue["severity"] == "major"} == {
        "added.js",
        "z.js",
    }
    [warning] = [line for line in project.run("-r", "xcode", *pasted).stdout.splitlines() if "[NEW]" in line]
    assert warning.startswith("added.js:1:0: ")


def test_sarif_has_blame(pair, render):
    commit = pair.commit()
    [result] = json.loads(render("sarif", "--blame"))["runs"][0]["results"]
    time = int(pair.git("log", "--format=%at"))
    assert result["properties"]["blame"] == {"author": "Test", "sha": commit, "timestamp": time}
