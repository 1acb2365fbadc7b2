"""Which copies make a family, and what it says of them."""

import pytest


def places(family):
    return [(copy.name, copy.start, copy.end) for copy in family.copies]


def among_others(function, seed, code):
    """`code` from line 16, between functions that no other file has."""
    return function(f"{seed}_before") + code + f"{seed}_flag = 1\n" + function(f"{seed}_after")


def test_all_copies_of_a_function_are_one_family(families, function):
    (family,) = families({f"{name}.py": among_others(function, name, function("tax")) for name in "abc"})
    assert places(family) == [("a.py", 16, 30), ("b.py", 16, 30), ("c.py", 16, 30)]
    assert (family.kind, family.scope, family.lines, family.saved_lines) == ("exact", "function", 15, 30)
    assert {(copy.function, copy.text) for copy in family.copies} == {("tax", function("tax").rstrip())}


def test_parts_that_an_edit_splits_fold_into_one_family(families, function):
    code = function("tax", steps=8)
    edited = code.replace("limit -= tax3", "limit = floor(limit)")
    (family,) = families(
        {"a.py": among_others(function, "a", code), "b.py": among_others(function, "b", edited)}
    )
    assert places(family) == [("a.py", 16, 42), ("b.py", 16, 42)]
    assert 0.9 < family.similarity < 1


def test_a_copy_that_lacks_its_end_joins_the_family(families, function):
    code = function("tax", steps=8)
    shorter = "".join(code.splitlines(keepends=True)[:-4])
    (family,) = families({"a.py": code, "b.py": code, "c.py": shorter})
    assert places(family) == [("a.py", 1, 27), ("b.py", 1, 27), ("c.py", 1, 23)]


def test_unrelated_blocks_in_the_same_files_stay_apart(families, function):
    files = {f"{name}.py": function("tax") + function(name, steps=12) + function("fee") for name in "ab"}
    assert sorted(family.copies[0].function for family in families(files)) == ["fee", "tax"]


def test_a_block_is_also_found_inside_a_larger_clone(families, function):
    whole = function("fee", steps=12) + function("tax")
    larger, smaller = families({"a.py": whole, "b.py": whole, "c.py": function("tax")})
    assert (larger.scope, places(larger)) == ("file", [("a.py", 1, 54), ("b.py", 1, 54)])
    assert larger.definitions == ("fee", "tax")
    assert places(smaller) == [("a.py", 40, 54), ("b.py", 40, 54), ("c.py", 1, 15)]


def test_copied_folders_are_one_family(families, function):
    parts = {"tax.py": function("tax"), "fee.py": function("fee"), "deep/tip.py": function("tip")}
    (family,) = families(
        {f"{top}/{name}": code for top in ("eu", "uk", "us") for name, code in parts.items()}
    )
    assert (family.scope, family.files, family.lines, family.saved_lines) == ("folder", 3, 45, 90)
    assert [copy.folder for copy in family.copies] == ["eu", "uk", "us"]


def test_folders_that_share_a_little_are_not_copies(families, function):
    files = {f"{top}/{name}.py": function(name) for top in ("eu", "us") for name in ("tax", "fee")}
    found = families(files | {"us/rest.py": function("rest", steps=30)})
    assert [family.scope for family in found] == ["file", "file"]


def test_the_kind_is_the_loosest_among_the_copies(families, function):
    files = {"a.py": function("tax"), "b.py": function("tax"), "c.py": function("fee")}
    (family,) = families(files, ignore_identifiers=True)
    assert (family.kind, len(family.copies)) == ("renamed", 3)


@pytest.mark.parametrize(
    ("extension", "opening", "closing", "name"),
    [
        ("js", "class {0} {{\n  run{0}(rows) {{", "}\n}", "A.runA"),
        ("ts", "export const run{0} = (rows: {0}[]) => {{", "};", "runA"),
        ("go", "func (s *{0}) Run{0}(rows []{0}) {{", "}", "A.RunA"),
        ("java", "class {0} {{\n  void run{0}({0} rows) {{", "}\n}", "A.runA"),
        ("rs", "impl {0} {{\n  fn run{0}(rows: {0}) {{", "}\n}", "A.runA"),
    ],
)
def test_each_copy_names_what_encloses_it(families, extension, opening, closing, name):
    body = "".join(f"    total = total + rows.get({n}).net;\n" for n in range(8))
    own = (
        "    {0}.prepare(1, 2, 3, 4, 5, 6, 7, 8, 9);\n    {0}.open({0}, {0}, {0}, {0}, {0}, {0}, {0}, {0});\n"
    )
    files = {f"{n}.{extension}": f"{opening.format(n)}\n{own.format(n)}{body}{closing}\n" for n in "AB"}
    (family,) = families(files)
    assert [copy.function.replace("::", ".") for copy in family.copies] == [name, name.replace("A", "B")]
    assert family.scope == "block"


def test_thousands_of_copies_are_one_family(families, function):
    (family,) = families(
        {f"{n}.py": "".join(f"{function()}x{n}_{m} = y{n}_{m}\n" for m in range(300)) for n in range(10)}
    )
    assert (len(family.copies), family.saved_lines) == (3000, 2999 * 15)


def test_the_json_report_has_the_families_best_first(project, function):
    project.write({"a.py": function("tax"), "b.py": function("tax")})
    project.write({"c.py": function("fee", steps=8), "d.py": function("fee", steps=8)})
    first, second = project.report()["families"]
    assert first.pop("score") > second["score"] and first.pop("id") != second["id"]
    assert first == {
        "kind": "exact",
        "format": "python",
        "scope": "file",
        "lines": 27,
        "tokens": 197,
        "savedLines": 27,
        "isNew": False,
        "definitions": ["fee"],
        "copies": [
            {"name": f"{n}.py", "start": 1, "end": 27, "function": "fee", "isNew": False} for n in "cd"
        ],
    }


def test_a_copy_leaves_out_what_only_brushes_its_neighbours(families, function):
    around = "{0} = [\n    {0},\n]\n{1}@cached\ndef {0}_next(): ...\n"
    (family,) = families({f"{name}.py": around.format(name, function("tax")) for name in "ab"})
    assert places(family) == [("a.py", 4, 18), ("b.py", 4, 18)]
