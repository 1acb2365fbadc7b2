"""One case for each factor of the ranking. The loser's files sort first, so that a tie fails."""

import pytest


def twice(name, code):
    return {name: code, f"zz{len(code)}/{name}": code}


def order(found):
    return [family.copies[0].name for family in found]


def test_larger_comes_first(families, function):
    files = twice("a.py", function("a", 4)) | twice("z.py", function("z", 5))
    assert order(families(files)) == ["z.py", "a.py"]


def test_more_copies_come_first(families, function):
    files = {f"a{n}.py": function("a", 5) for n in range(2)} | {
        f"z{n}.py": function("z", 4) for n in range(4)
    }
    assert order(families(files)) == ["z0.py", "a0.py"]


def test_logic_comes_before_longer_declarations(families, function):
    fields = "".join(f"    field{n} = Column(Text, name=NAME{n}, size=SIZE)\n" for n in range(30))
    assert order(families(twice("a.py", "class Row:\n" + fields) | twice("z.py", function("z")))) == [
        "z.py",
        "a.py",
    ]


@pytest.mark.parametrize(
    "name",
    ["tests/a.py", "a_test.py", "test_a.py", "a/App.Tests/a.py", "aTest.py", "examples/a.py", "docs/a.py"],
)
def test_production_code_comes_before_longer_tests_and_examples(families, function, name):
    assert order(families(twice(name, function("a", 20)) | twice("z.py", function("z")))) == ["z.py", name]


@pytest.mark.parametrize("name", ["latest.py", "contest/a.py", "inspect.py", "docker/a.py", "sample.py"])
def test_names_that_only_resemble_those_are_production_code(families, function, name):
    assert order(families(twice(name, function("a", 20)) | twice("0.py", function("z")))) == [name, "0.py"]


@pytest.mark.parametrize("module", ["mod tests", "pub mod tests", "pub(crate) mod test"])
def test_a_test_module_inside_a_rust_file_is_test_code(families, module):
    def code(seed, steps):
        return "".join(f"if {seed}[{n}] > limit {{ sum += {seed}.net({n}); }}\n" for n in range(steps))

    tests = "fn {0}() {{}}\n#[cfg(test)]\n" + module + " {{\nfn check() {{\n"
    files = {f"a{n}.rs": tests.format(f"own{n}") + code("a", 20) + "}\n}\n" for n in range(2)}
    assert order(families(files | twice("z.rs", code("z", 6)))) == ["z.rs", "a0.rs"]


def test_code_that_a_better_family_holds_counts_once(families, function):
    large = function("big", 30) + function("part", 5)
    files = (
        {f"a{n}.py": large for n in range(5)}
        | {"b.py": function("part", 5)}
        | twice("z.py", function("z", 7))
    )
    assert [len(family.copies) for family in families(files)] == [5, 2, 6]


def test_logic_comes_before_a_longer_run_of_delegating_methods(families, function):
    methods = "".join(
        f"    def get{n}(self, key):\n        return self.inner.get{n}(key)\n" for n in range(20)
    )
    assert order(families(twice("a.py", "class Proxy:\n" + methods) | twice("z.py", function("z")))) == [
        "z.py",
        "a.py",
    ]


def test_passing_errors_on_is_not_logic(families):
    checks = "".join(f"if err = step{n}(a); err != nil {{\nreturn err\n}}\n" for n in range(12))
    logic = "".join(f"if z{n} >= limit {{\nsum += z{n}\n}}\n" for n in range(7))
    assert order(families(twice("a.go", checks) | twice("z.go", logic))) == ["z.go", "a.go"]


def test_own_code_comes_before_code_taken_from_another_project(families, function):
    ours, theirs = "# Copyright 2024 The Shop Authors\n", "# Copyright (c) 2011-present Other Ltd\n"
    files = twice("a.py", theirs + function("a", 20)) | twice("z.py", ours + function("z"))
    assert order(families(files)) == ["a.py", "z.py"]
    assert order(families(files | {f"own{n}.py": f"{ours}x = {n}\n" for n in range(10)})) == ["z.py", "a.py"]


def test_a_function_and_its_async_twin_come_later(families, function):
    twins = {"a.py": function("a", 6), "b.py": "async " + function("a", 6)}
    assert order(families(twins | twice("z.py", function("z", 4)))) == ["z.py", "a.py"]


@pytest.mark.parametrize(
    ("holder", "first"), [("A Shop", "z.py"), ("Other", "a.py"), ("Free Software Foundation", "a.py")]
)
def test_without_notices_of_its_own_the_licence_names_the_owner(families, function, holder, first):
    files = twice("a.py", "# Copyright Other Ltd\n" + function("a", 20)) | twice("z.py", function("z"))
    files |= {"own.py": "x = 1\n", "LICENSE": f"Copyright (c) 2024 {holder}\n"}
    assert order(families(files))[0] == first


def test_logic_comes_before_any_amount_of_markup(families, function):
    rows = "".join(f"<dependency><id>lib{n}</id></dependency>\n" for n in range(500))
    assert order(families(twice("a.xml", rows) | twice("z.py", function("z", 6)))) == ["z.py", "a.xml"]
