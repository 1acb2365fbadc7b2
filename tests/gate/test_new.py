"""What is new, against a ref and against a file alike."""

import pytest


def test_the_added_copy_is_blamed_wherever_it_sorts(pair, function, against, new_copies):
    flags = against()
    pair.write({"a.js": function("total"), "z.js": function("total"), "k.js": function("unique")})
    assert [added for added, _ in new_copies(*flags)] == ["a.js", "k.js", "z.js"]


def test_a_copy_pasted_above_its_original_is_the_one_blamed(pair, function, against):
    pair.write({"c.js": function("spacer") + function("total")})
    flags = against()
    pair.write({"c.js": function("total") + function("spacer") + function("total")})
    [finding] = pair.report(*flags)["changes"]["new"]
    assert finding["copy"] == {"name": "c.js", "start": 1, "end": 12}


def test_code_copied_beside_an_old_clone_is_new(pair, function, against, new_copies):
    flags = against()
    pair.write({name: function("total") + function("beside") for name in ("b.js", "c.js")})
    assert new_copies(*flags) == [("c.js", "b.js")]


def test_removing_one_copy_does_not_pay_for_a_copy_of_other_code(pair, block, against, new_copies):
    pair.write({"d.js": block("x"), "e.js": block("x"), "f.js": block("y")})
    flags = against()
    pair.write({"e.js": block("y")})
    assert new_copies(*flags) == [("e.js", "f.js")]


def test_renaming_throughout_all_copies_adds_none(pair, function, against, new_copies):
    flags = against()
    pair.write({name: function("total").replace("total", "amount") for name in ("b.js", "c.js")})
    assert new_copies(*flags) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("setup(x)\nrow, {}= load(x)\n", "setup(x)\n(row, {}) = load(x)\n"),
        ("text = ('a' 'b'\n'c')\nrow = [{}0]\n", "text = 'abc'\nrow = [{}0,]\n"),
        ("row = [{}0]\n", "row = [first.item, {}0]\n"),
    ],
    ids=["parenthesised targets", "joined strings", "a further item"],
)
def test_a_small_change_does_not_make_a_long_statement_new(project, against, before, after):
    items = "".join(f"item{n}{'.part' * (n * n % 7 % 3)},\n" for n in range(40))
    project.write(dict.fromkeys(("a.py", "b.py"), before.format(items)))
    flags = against("--no-presets")
    project.write(dict.fromkeys(("a.py", "b.py"), after.format(items)))
    assert [clone["isNew"] for clone in project.report(*flags)["duplicates"]] == [False]


@pytest.mark.parametrize(
    "restyle",
    [lambda code: code.replace("'", '"'), lambda code: code.replace("\n", " ")],
    ids=["other quotes", "too few lines"],
)
def test_a_clone_that_a_formatter_brings_to_light_is_not_new(project, function, against, restyle):
    project.write({"a.js": function("total"), "b.js": restyle(function("total"))})
    assert not project.report()["duplicates"]
    flags = against()
    project.write({"b.js": function("total")})
    assert [clone["isNew"] for clone in project.report(*flags)["duplicates"]] == [False]


@pytest.mark.parametrize(
    ("flag", "vary"),
    [
        ("--ignore-identifiers", lambda code, n: code.replace("items", f"rows{n}")),
        ("--ignore-literals", lambda code, n: code.replace("'total'", f"'v{n}'")),
        ("--max-gap-lines=2", lambda code, n: code.replace("  const total4", f"  log{n}();\n  const total4")),
        (
            "--similarity=0.8",
            lambda code, n: code.replace("items", f"rows{n}").replace("rate }", f"x{n}() }}"),
        ),
    ],
)
def test_every_kind_of_clone_is_judged(project, function, against, new_copies, flag, vary):
    code = function("total")
    project.write({"b.js": code, "c.js": vary(code, 1)})
    flags = against(flag)
    (project.root / "c.js").unlink()
    project.write({"d.js": "// moved\n" + vary(code, 1).replace("  ", "\t")})
    assert project.report(*flags)["duplicates"] and new_copies(*flags) == []
    project.write({"a.js": vary(code, 2)})
    assert [added for added, _ in new_copies(*flags)] == ["a.js"]


def test_the_gate_counts_new_clones_and_hides_no_old_one(pair, function, against):
    flags = against()
    pair.run(*flags, "--fail-on-new-clones")
    pair.run(*flags, "--exit-code", "7", code=7)
    pair.write({"a.js": function("total")})
    failed = pair.run(*flags, "--fail-on-new-clones", code=1)
    assert "ERROR: twinspot found 1 new clones not in the baseline (allowed: 0)" in failed.stderr
    assert "a.js:1 repeats b.js:1" in failed.stdout
    pair.run(*flags, "--fail-on-new-clones", "1")


def test_a_baseline_changes_no_figure_and_no_id(pair, function, against):
    flags = against()
    pair.write({"a.js": function("unique").replace("\n", "\n\n")})
    plain, judged = pair.report("--ignore", "baseline.json"), pair.report(*flags)
    assert plain["statistics"]["total"]["percentage"] == judged["statistics"]["total"]["percentage"]
    assert {family["id"] for family in plain["families"]} == {family["id"] for family in judged["families"]}


@pytest.mark.parametrize(
    ("flags", "code", "message"),
    [
        ("--fail-on-new-clones", 1, "--fail-on-new-clones needs --baseline FILE"),
        ("--update-baseline", 1, "--update-baseline needs --baseline FILE"),
        ("--baseline x --fail-on-drift", 1, "--fail-on-drift needs a commit"),
        ("--baseline x --baseline-from-ref HEAD", 2, "cannot be used together"),
        ("--baseline x --update-baseline --changed-only", 2, "needs the whole project"),
        ("--changed main", 1, "write --changed=main"),
        ("--changed=a --changed-only=b", 2, "different refs"),
        ("--against-project", 2, "needs the files"),
        ("--against-project missing.js", 1, "path does not exist: missing.js"),
    ],
)
def test_flags_that_cannot_work_are_refused(project, flags, code, message):
    assert message in project.run(*flags.split(), code=code).stderr


def test_a_flag_for_a_ref_beats_the_config_s_file(pair, new_copies):
    pair.write({".jscpd.json": '{"baseline": "missing.json"}'})
    assert new_copies("--baseline-from-ref", "HEAD") == []


def test_moving_short_repeats_next_to_each_other_adds_no_copy(project, block, function, against, new_copies):
    first, second = "function p() {\n" + block("p", 3) + "}\n", "function q() {\n" + block("q", 3) + "}\n"
    project.write({"a.js": first + second, "b.js": first + function("between") + second})
    flags = against()
    project.write({"b.js": first + second + function("between")})
    assert len(project.report(*flags)["duplicates"]) == 1
    assert new_copies(*flags) == []


@pytest.mark.parametrize("ending", ["!", " as Map<Key, Row>", " as const"])
def test_semicolons_after_types_change_nothing(project, against, new_copies, ending):
    lines = [f"const row{n} = load({'a.' * (n * n % 5)}b){ending}" for n in range(12)]
    project.write(dict.fromkeys(("a.ts", "b.ts"), "\n".join(lines)))
    flags = against()
    project.write(dict.fromkeys(("a.ts", "b.ts"), ";\n".join(lines)))
    assert new_copies(*flags) == []
