import pytest

FROM_HEAD = ("--baseline-from-ref", "HEAD")


def test_an_edit_of_one_copy_warns_and_fails_on_request(pair, function):
    pair.write({"d.js": function("total")}).commit()
    pair.write({"c.js": "\n" + function("total").replace("4, 'total'", "40, 'total'")})
    warning = "warning: c.js:7: changed 1 of 3 copies; the others are at b.js:1-12, d.js:1-12"
    assert warning in pair.run(*FROM_HEAD, "--fail-on-new-clones").stderr
    assert (
        "ERROR: twinspot found drift in 1 family" in pair.run("--changed", "--fail-on-drift", code=1).stderr
    )


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("(items, rate)", "(items, rate, more)", 1),
        ("  const total3", "  if (!rate) return null;\n  const total3", 5),
        ("total8, rate }", "total8, rate, items }", 11),
    ],
)
def test_an_edit_anywhere_in_the_copy_is_drift(pair, function, old, new, line):
    pair.write({"b.js": function("total").replace(old, new)})
    [drift] = pair.report(*FROM_HEAD)["changes"]["drift"]
    assert [(copy["name"], copy["line"]) for copy in drift["changed"]] == [("b.js", line)]
    assert [copy["name"] for copy in drift["others"]] == ["c.js"]


def test_what_leaves_the_copies_alike_is_no_drift(project, function):
    first, second = function("first"), function("second")
    project.write({"b.js": first + second, "c.js": first + second}).commit()
    edited = first.replace("4, ", "40, ") + second
    for b, c in [
        ("// moved\n" + (first + second).replace("'", '"').replace(";", ""), first + second),
        (second + first, first + second),
        (first + function("between") + second, first + second),
        ("x = 1\n" + first + second + "[1].map(f)\n", first + second),
        (second, first + second),
        ("", first + second),
        (edited, edited),
    ]:
        assert project.write({"b.js": b, "c.js": c}).report(*FROM_HEAD)["changes"]["drift"] == [], b


def test_catching_up_with_an_earlier_fix_is_no_drift(project, function):
    code = function("first") + function("second")
    fixed = code.replace("8, 'first'", "80, 'first'")
    project.write({"b.js": code, "c.js": fixed}).commit()
    assert project.write({"b.js": fixed}).report(*FROM_HEAD)["changes"]["drift"] == []


def test_drift_inside_a_copied_folder(project, function):
    project.write(
        {f"{top}/{name}.js": function(name) for top in "ab" for name in ("one", "two", "three", "four")}
    )
    project.commit()
    project.write({"a/two.js": function("two").replace("4, ", "40, ")})
    assert (
        "a/two.js:6: changed 1 of 2 copies; the other is at b/two.js:1-12" in project.run("--changed").stderr
    )


def test_a_last_statement_that_grows_is_drift(project, block):
    code = block().replace("const ", "").replace(";", "") + "result = a9.rows"
    project.write({"a.py": code + "\n", "b.py": code + "\n"}).commit()
    [drift] = project.write({"a.py": code + "[1:]\n"}).report(*FROM_HEAD)["changes"]["drift"]
    assert [(copy["name"], copy["line"]) for copy in drift["changed"]] == [("a.py", 11)]


@pytest.mark.parametrize("extra", ["  log(x);\n", "  audit.note(items, rate, 'a longer line', 4);\n"])
@pytest.mark.parametrize("step", [1, 5, 8])
def test_a_rename_is_drift_only_if_it_misses_the_copy_with_an_extra_line(project, function, extra, step):
    code, old = function("total"), f"totalPart{step}"
    longer = code.replace(f"  const total{step}", f"{extra}  const total{step}") + f"x = {old}(1);\n"
    project.write({"a.js": code, "b.js": code, "c.js": longer}).commit()
    project.write({name: project.read(name).replace(old, "fetch") for name in ("a.js", "b.js", "c.js")})
    assert project.report(*FROM_HEAD)["changes"]["drift"] == []
    project.write({"c.js": longer.replace(f"x = {old}", "x = fetch")})
    [drift] = project.report(*FROM_HEAD)["changes"]["drift"]
    assert [copy["name"] for copy in drift["others"]] == ["c.js"]
