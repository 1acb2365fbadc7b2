"""Families of clones that were joined across edits."""

from itertools import permutations

import pytest
import twinspot
from twinspot.text import whole_percent


def function(tag, lines=14):
    steps = (f"    total = {tag}{n}.get(total + {n}, '{tag}{n}'{', a' * (n % 3)})\n" for n in range(lines))
    return f"def {tag}(a, total):\n{''.join(steps)}"


@pytest.mark.parametrize(("first", "second", "third"), list(permutations("abc")))
def test_a_copy_in_a_repeated_folder_is_in_its_own_family_too(project, first, second, third):
    code = function("pay")
    project.write(
        {
            f"{first}/x.py": code.replace("pay5.get", "print"),
            f"{first}/y.py": function("ship"),
            f"{second}/x.py": code,
            f"{second}/y.py": function("ship"),
            f"{third}/z.py": code.replace("pay9.", "other."),
        }
    )
    families = twinspot.scan(["."], max_gap_lines=3).families
    wanted = {f"{first}/x.py", f"{second}/x.py", f"{third}/z.py"}
    assert wanted in [{copy.name for copy in family.copies} for family in families]


@pytest.mark.parametrize(("neighbour", "scope"), [("", "function"), (function("next", 1), "block")])
def test_a_copy_that_reaches_into_a_neighbour_is_no_function(project, neighbour, scope):
    shared = function("pay") + neighbour
    tails = {"a": f"    return {list(range(20))}", "b": f"    raise Late({'b + ' * 20}b)"}
    project.write({f"{name}.py": shared + tail for name, tail in tails.items()})
    assert [family.scope for family in twinspot.scan(["."], max_gap_lines=3).families] == [scope]


def test_a_share_has_one_figure():
    assert [whole_percent(share) for share in (0.57, 0.58, 0.829, 0.999)] == ["57%", "58%", "82%", "99%"]
