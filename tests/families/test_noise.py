"""The presets that act inside files."""

import pytest
import twinspot

IMPORTS = {
    "py": "from app.part{0} import thing{0}, other{0}\n",
    "pyi": "from . import (\n    thing{0},\n    other{0},\n)\n",
    "js": 'import {{ thing{0} }} from "./part{0}";\n',
    "cjs": 'const thing{0} = require("./part{0}");\n',
    "ts": 'export type {{\n  Thing{0},\n}} from "./part{0}";\n',
    "java": "import com.app.part.Thing{0};\n",
    "kt": "import com.app.part.Thing{0}\n",
    "cs": "using App.Core.Part{0};\n",
    "go": 'import (\n\tthing{0} "app/part{0}"\n\t"app/other{0}"\n)\n',
    "rs": '#[cfg(feature = "x{0}")]\nuse crate::part{0}::{{Thing, Other}};\n',
    "c": '#include <app/part{0}.h>\n#include "own{0}.h"\n',
    "php": "use App\\Core\\Part{0}\\Thing;\n",
    "rb": 'require "app/part{0}"\nrequire_relative "a{0}"\nautoload :A{0}, "a{0}"\n',
}
LICENCE = [
    "Copyright 2031 The Widget Authors. All rights reserved.",
    *(f"Permission number {n} is given to whoever keeps this licence with the work." for n in range(60)),
]
TABLES = {
    "a.py": "UNITS = {{\n{}}}\n".format("".join(f'    "unit{n}": ({n}, -{n}.5, None),\n' for n in range(9))),
    "a.go": "var units = []Unit{{\n{}}}\n".format(
        "".join(f'\t{{Name: "u{n}", Size: {n}}},\n' for n in range(9))
    ),
    "a.c": "static const int SIZES[] = {{\n{}}};\n".format(
        "".join(f"  {n}, 0x1{n}, 2{n}, 3{n},\n" for n in range(9))
    ),
}


def imports(extension="py"):
    return "<?php\n" * (extension == "php") + "".join(map(IMPORTS[extension].format, range(12)))


def places(report):
    return [
        (side.name, side.start, side.end) for clone in report.clones for side in (clone.first, clone.second)
    ]


def require_set_aside(preset, **options):
    report = twinspot.scan(["."], **options)
    assert (report.total.clones, report.total.duplicated_lines) == (0, 0)
    assert report.set_aside_clones == {preset: 1}
    for switch in ({"no_preset": [preset]}, {"presets": False}):
        report = twinspot.scan(["."], **options | switch)
        assert (report.total.clones, report.set_aside_clones) == (1, {})
    assert twinspot.scan(["."], presets=False, preset=[preset], **options).total.clones == 0


@pytest.mark.parametrize("extension", IMPORTS)
def test_a_run_of_imports_is_no_finding(project, extension):
    project.write({f"{name}.{extension}": imports(extension) for name in "ab"})
    require_set_aside("imports")


def test_imports_in_a_component_s_script_are_no_finding(project):
    project.write(
        {f"{n}.vue": f"<template>{n}</template>\n<script>\n{imports('js')}</script>\n" for n in "ab"}
    )
    require_set_aside("imports")


def test_imports_are_cut_off_the_code_that_follows(project, function):
    project.write({name: imports() + function() for name in ("a.py", "b.py")})
    report = twinspot.scan(["."])
    assert places(report) == [("a.py", 13, 27), ("b.py", 13, 27)]
    assert report.total.duplicated_lines == 15
    assert report.families[0].scope == "file"
    assert project.report()["setAsideClones"] == [{"preset": "imports", "removed": 0, "shortened": 1}]
    assert "Set aside parts of clones (imports);" in project.run().stdout


def test_imports_do_not_lift_a_small_block_over_the_minimum(project, function):
    project.write({name: imports() + function(steps=1) for name in ("a.py", "b.py")})
    require_set_aside("imports")


def test_an_import_inside_a_function_is_part_of_it(project, function):
    code = function().replace(":\n", ":\n    import math\n", 1)
    project.write({"a.py": code, "b.py": code})
    assert places(twinspot.scan(["."])) == [("a.py", 1, 16), ("b.py", 1, 16)]


def test_a_using_statement_is_no_import(project):
    code = "".join(f"using (var file{n} = Open({n})) {{ file{n}.Flush(); }}\n" for n in range(6))
    assert project.write({"a.cs": code, "b.cs": code}) and twinspot.scan(["."]).total.clones == 1


def test_a_copy_that_differs_only_in_imports_is_exact(project, function):
    project.write({"a.py": imports() + function(), "b.py": imports().replace("other", "more") + function()})
    assert twinspot.scan(["."], ignore_identifiers=True, kind=["exact"]).kinds == {"exact": 1}


def test_imports_are_cut_off_a_clone_with_gaps(project, function):
    edited = function(steps=8).replace("    limit -= a3\n", "    limit -= a3\n    log(limit)\n")
    project.write({"a.py": imports() + function(steps=8), "b.py": imports() + edited})
    assert places(twinspot.scan(["."], max_gap_lines=2)) == [("a.py", 13, 39), ("b.py", 13, 40)]


def test_a_licence_in_comments_is_no_finding_in_strict_mode(project):
    header = "".join(f"# {line}\n" for line in LICENCE)
    project.write({"a.py": header + "a = 1\n", "b.py": header + "b = 2\n"})
    require_set_aside("license-headers", mode="strict")


def test_other_opening_comments_are_findings_in_strict_mode(project):
    header = "".join(f"# Step {n} of the recipe.\n" for n in range(60))
    project.write({"a.py": header + "a = 1\n", "b.py": header + "b = 2\n"})
    assert twinspot.scan(["."], mode="strict").total.clones == 1


def test_a_licence_above_prose_is_no_finding_but_the_prose_is(project):
    header = "\n".join(LICENCE[:8]) + "\n\n"
    project.write({"a.md": header + "One thing.\n", "b.md": header + "Another matter.\n"})
    require_set_aside("license-headers")
    prose = "".join(f"Turn screw {n} until the lid of box {n} is level with its rim.\n" for n in range(6))
    project.write({"a.md": header + prose, "b.md": header + prose})
    assert places(twinspot.scan(["."])) == [("a.md", 10, 15), ("b.md", 10, 15)]


@pytest.mark.parametrize("name", TABLES)
def test_a_table_of_literals_is_no_finding(project, name):
    project.write({name: TABLES[name], "b" + name: TABLES[name]})
    require_set_aside("literal-tables")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("calls.py", "".join(f'configure("key{n}", {n}, True)\nstart("key{n}")\n' for n in range(6))),
        ("rules.py", "RULES = [\n" + "".join(f"    ({n}, lambda x: x > {n}),\n" for n in range(9)) + "]\n"),
        ("data.json", "[\n" + "".join(f'{{"name": "u{n}", "size": {n}}},\n' for n in range(9)) + "0]\n"),
    ],
)
def test_statements_expressions_and_data_files_are_no_tables(project, name, code):
    project.write({name: code, "b" + name: code})
    assert twinspot.scan(["."]).total.clones == 1


def test_a_large_table_does_not_hide_the_code_beside_it(project, function):
    code = "SIZES = [\n" + "".join(f"    {n}, 1, 2, 3,\n" for n in range(300)) + "]\n" + function()
    project.write({"a.py": code, "b.py": code})
    assert twinspot.scan(["."]).total.clones == 1


def test_the_console_and_the_json_report_say_what_went(project):
    files = {"a.py": imports(), "b.py": imports(), "c.c": TABLES["a.c"], "d.c": TABLES["a.c"], "x.po": "a"}
    assert (
        "Set aside 1 file (translations) and 2 clones (imports, literal-tables); --no-preset NAME"
        in project.write(files).run().stdout
    )
    assert project.report()["setAsideClones"] == [
        {"preset": "imports", "removed": 1, "shortened": 0},
        {"preset": "literal-tables", "removed": 1, "shortened": 0},
    ]


def test_the_live_index_agrees_with_a_scan(project, function):
    project.write({name: imports() + function() for name in ("a.py", "b.py")})
    project.write(dict.fromkeys(("c.c", "d.c"), TABLES["a.c"]))
    index = twinspot.Index(project.root)
    assert places(index.report()) == places(twinspot.scan(["."]))
    assert places(index.check_file("b.py")) == [("a.py", 13, 27), ("b.py", 13, 27)]
    assert places(index.check_file("d.c")) == places(index.check_snippet(imports(), "python")) == []
    assert places(twinspot.Index(project.root, presets=False).check_file("d.c")) != []


def test_the_test_of_a_migration_is_scanned(project):
    project.write({"db/migrate/2031_add.rb": "up", "spec/migrations/2031_add_spec.rb": "it"})
    assert [entry.name for entry in twinspot.scan(["."]).set_aside] == ["db/migrate/2031_add.rb"]
