"""Random harmless edits never fail `check`, in projects where a paste does.

`TWINSPOT_SEEDS=2000 pytest tests/check/test_harmless.py` tries more projects.
"""

import copy

import pytest
from gate.test_random_changes import SEEDS, Model

CHECK = ("check", "--base", "HEAD")


def blocked(report):
    return {finding["copy"]["name"] for finding in report["changes"]["new"] if finding["blocking"]}


@pytest.mark.parametrize("seed", SEEDS)
def test_only_a_paste_fails(project, seed):
    model = Model(seed)
    model.save(project)
    project.commit()

    edited = copy.deepcopy(model)
    edited.edit()
    edited.save(project)
    assert blocked(project.report(*CHECK, code=0)) == set()

    name = model.paste()
    model.save(project)
    assert blocked(project.report(*CHECK, code=1)) == {name}
