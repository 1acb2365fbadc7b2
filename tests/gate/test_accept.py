import json

import pytest
import twinspot


@pytest.fixture
def accepted(pair):
    [family] = pair.report()["families"]
    pair.write({".jscpd.json": json.dumps({"accept": [{"id": family["id"], "reason": "Two deployments."}]})})
    return family["id"]


def test_an_accepted_family_counts_for_nothing(pair, accepted):
    report = pair.report("--threshold", "0", "--exit-code")
    assert report["duplicates"] == [] and twinspot.scan().total.percentage == 0
    assert report["accepted"] == [{"id": accepted, "reason": "Two deployments.", "copies": 2, "found": 2}]


def test_the_id_of_a_new_clone_accepts_it(pair, function, against):
    flags = (*against(), "--fail-on-new-clones")
    pair.write({"a.js": function("unique")})
    family = pair.report(*flags, code=1)["families"][0]
    pair.write({"pyproject.toml": f'[[tool.twinspot.accept]]\nid = "{family["id"]}"\nreason = "Meant."\n'})
    assert "warning" not in pair.run(*flags).stderr


def test_a_further_copy_fails(pair, function, accepted, against, new_copies):
    flags = against()
    pair.write({"a.js": function("total")})
    assert new_copies(*flags) == [("a.js", "b.js")]
    assert f"{accepted} has 3 copies and 2 are accepted" in pair.run("--threshold", "0", code=1).stderr


def test_an_entry_that_no_longer_matches_is_pointed_out(pair, accepted):
    assert "warning" not in pair.run("u.js").stderr
    (pair.root / "c.js").unlink()
    assert f"warning: accept in .jscpd.json: {accepted} matches no family" in pair.run().stderr


@pytest.mark.parametrize(
    ("entry", "problem"),
    [({"id": "0123456789ab"}, "needs a reason"), ({"id": "x", "reason": "r"}, "needs an id")],
)
def test_an_entry_needs_an_id_and_a_reason(project, entry, problem):
    assert problem in project.write({".jscpd.json": json.dumps({"accept": [entry]})}).run(code=1).stderr


def test_accepting_a_family_does_not_bend_the_history(pair):
    [family] = pair.report()["families"]
    pair.write({".jscpd.json": json.dumps({"accept": [{"id": family["id"], "reason": "meant"}]})}).commit()
    points = pair.report("--history")["history"]["points"]
    assert [point["clones"] for point in points] == [1, 1, 1]
