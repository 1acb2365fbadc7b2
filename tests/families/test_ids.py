"""A family keeps its id for as long as its code stays the same."""

import pytest

BODY = "".join(
    f"  if (rows[{n}].total > limit) {{\n    sum += net(rows[{n}], limit);\n  }}\n" for n in range(4)
)
TAX = f"function tax(rows, limit) {{\n  let sum = 0;\n{BODY}  return sum;\n}}\n"
PLAIN = {"a.js": TAX, "b.js": TAX}


def between(seed):
    return f"function {seed}() {{\n  run({seed});\n}}\n{TAX}function after_{seed}() {{}}\n"


def test_ids_are_the_same_in_every_release(families):
    assert families(PLAIN)[0].id == "139f3ed54906"


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"z/y.js": TAX, "x.js": TAX}, id="files renamed"),
        pytest.param({"a.js": between("a"), "b.js": between("b")}, id="moved between other functions"),
        pytest.param(PLAIN | {"0.js": TAX, "c.js": between("c")}, id="copied again"),
        pytest.param({"a.js": TAX.replace("\n", " // why\r\n\r\n"), "b.js": TAX}, id="comments and CRLF"),
        pytest.param(
            dict.fromkeys(PLAIN, TAX.replace(";", "").replace("limit)\n", "limit,)\n")), id="reformatted"
        ),
        pytest.param(dict.fromkeys(PLAIN, 'import { net } from "./net";\n' + TAX), id="an import added"),
    ],
)
def test_an_id_survives(families, files):
    assert [family.id for family in families(files)] == [families(PLAIN)[0].id]


def test_an_id_survives_moves_in_a_language_without_braces(families, function):
    moved = {f"{n}.py": f"def {n}():\n    run({n}, 1)\n\n{function('tax')}\ndef z{n}(): ...\n" for n in "ab"}
    assert families(moved)[0].id == families(dict.fromkeys(moved, function("tax")))[0].id


def test_an_id_survives_renaming_when_the_scan_ignores_names(families):
    renamed = {"a.js": TAX.replace("sum", "all"), "b.js": TAX.replace("rows", "items")}
    assert families(renamed, ignore_identifiers=True)[0].id == families(PLAIN, ignore_identifiers=True)[0].id


def test_other_code_has_another_id(families):
    assert families(dict.fromkeys(PLAIN, TAX.replace("+=", "-=")))[0].id != families(PLAIN)[0].id


def test_families_of_the_same_code_in_two_formats_have_two_ids(families):
    assert len({family.id for family in families(PLAIN | {"a.ts": TAX, "b.ts": TAX})}) == 2


def test_threads_change_neither_ids_nor_order(families, function):
    files = {f"{n}.py": function(f"f{n % 7}", 4 + n % 3) + function(f"g{n % 5}") for n in range(40)}
    assert families(files, workers=1) == families(files, workers=4)
