"""The line that brings a helper into the file being written."""

import pytest
import twinspot

JS = "function twice(n) { return n * 2; }"
PY = "def twice(n):\n    return n * 2\n"
GO = "package calc\nfunc Twice(n int) int { return n * 2 }\n"
JAVA = "package a.b;\npublic class Calc {\n  public static int twice(int n) { return n * 2; }\n}\n"
LUA = "local M = {}\nfunction M.twice(n)\n  return n * 2\nend\nreturn M\n"


def import_line(project, name, text, target, others):
    project.write({name: text, **others})
    helpers = twinspot.Index(presets=False).find("twice", target=target)
    return next(helper for helper in helpers if helper.name.lower() == "twice").import_line


@pytest.mark.parametrize(
    ("name", "text", "target", "expected"),
    [
        ("src/m.ts", f"export {JS}", None, 'import { twice } from "./src/m";'),
        ("src/m.ts", f"export {JS}", "src/a/b.ts", 'import { twice } from "../m";'),
        ("src/m/index.ts", f"export {JS}", "src/b.ts", 'import { twice } from "./m";'),
        ("m.ts", f'import a from "./a.js";\nexport {JS}', "b.ts", 'import { twice } from "./m.js";'),
        ("m.mts", f"export {JS}", "b.mts", 'import { twice } from "./m.mjs";'),
        ("m.js", f"export {JS}", "b.js", 'import { twice } from "./m.js";'),
        ("m.js", f'import a from "./a";\nexport {JS}', "b.js", 'import { twice } from "./m";'),
        ("m.ts", f"export default {JS}", "b.ts", 'import twice from "./m";'),
        ("m.ts", f"{JS}\nexport default twice;", "b.ts", 'import twice from "./m";'),
        ("twice.ts", "export default (n) => n * 2;", "b.ts", 'import twice from "./twice";'),
        ("m.ts", f"{JS}\nexport {{ twice as double }};", "b.ts", 'import { double } from "./m";'),
        ("m.ts", "export class C { static twice(n) { return n * 2; } }", "b.ts", 'import { C } from "./m";'),
        ("m.ts", "export const o = { twice(n) { return n * 2; } };", "b.ts", 'import { o } from "./m";'),
        ("m.js", f"{JS}\nmodule.exports = {{ twice }};", "b.js", 'const { twice } = require("./m");'),
        ("m.js", f"{JS}\nmodule.exports = twice;", "b.js", 'const twice = require("./m");'),
        ("m.cjs", "exports.twice = (n) => n * 2;", "b.js", 'const { twice } = require("./m.cjs");'),
        ("m.js", "exports.twice = (n) => n * 2;", "b.mjs", 'import { twice } from "./m.js";'),
        ("m.ts", JS, "b.ts", None),
        ("m.ts", f"export {JS}", "m.ts", None),
        ("m.ts", f"export function outer() {{ {JS} }}", "b.ts", None),
        ("m.vue", f"<script>\nexport {JS}\n</script>", "b.ts", None),
    ],
)
def test_scripts(project, name, text, target, expected):
    assert import_line(project, name, text, target, {}) == expected


@pytest.mark.parametrize(
    ("name", "others", "module"),
    [
        ("calc.py", [], "calc"),
        ("app/calc.py", [], "app.calc"),
        ("app/util/calc.py", ["app/__init__.py", "app/util/__init__.py"], "app.util.calc"),
        ("app/util/calc.py", ["app/__init__.py"], "app.util.calc"),
        ("app/__init__.py", [], "app"),
        ("src/app/calc.py", ["src/app/__init__.py"], "app.calc"),
        ("src/app/calc.py", [], "app.calc"),
        ("src/acme/app/calc.py", ["src/acme/app/__init__.py"], "acme.app.calc"),
        ("src/calc.py", ["src/__init__.py"], "src.calc"),
        ("backend/app/calc.py", ["backend/pyproject.toml"], "app.calc"),
        ("my-scripts/calc.py", [], None),
    ],
)
def test_python(project, name, others, module):
    expected = module and f"from {module} import twice"
    assert import_line(project, name, PY, None, dict.fromkeys(others, "")) == expected


@pytest.mark.parametrize(
    ("name", "text", "target", "expected"),
    [
        ("m.py", "class C:\n    def twice(self, n):\n        return n * 2\n", None, "from m import C"),
        ("calc/m.go", GO, "cmd/b.go", 'import "example.test/shop/calc"'),
        ("calc/m.go", GO, "calc/b.go", None),
        ("a/internal/calc/m.go", GO, "b/b.go", None),
        ("src/calc/mod.rs", "pub fn twice(n: u8) -> u8 { n * 2 }", None, "use crate::calc::twice;"),
        ("a/b/Calc.java", JAVA, "c/B.java", "import a.b.Calc;"),
        ("lib/calc.rb", "def twice(n)\n  n * 2\nend\n", "b.rb", 'require_relative "lib/calc"'),
        ("lib/util/calc.dart", "int twice(int n) => n * 2;", "lib/b.dart", "import 'util/calc.dart';"),
        ("lua/shop/calc.lua", LUA, "lua/b.lua", 'local calc = require("shop.calc")'),
        ("shop/calc/init.lua", LUA, "b.lua", 'local calc = require("shop.calc")'),
        ("calc.lua", "local function twice(n)\n  return n * 2\nend\n", "b.lua", None),
    ],
)
def test_methods_and_other_languages(project, name, text, target, expected):
    assert import_line(project, name, text, target, {"go.mod": "module example.test/shop\n"}) == expected


@pytest.mark.parametrize("styled", ["b.ts", "other.ts"])
def test_the_extension_follows_the_target_or_the_project(project, styled):
    others = {styled: 'import a from "./a.js";\n'}
    assert import_line(project, "m.ts", f"export {JS}", "b.ts", others) == 'import { twice } from "./m.js";'


@pytest.mark.parametrize(
    ("entry", "target", "source"),
    [
        ('export * from "./m";', "app/b.ts", "@shop/calc"),
        ('export { twice } from "./m";', "app/b.ts", "@shop/calc"),
        ('export * from "./other";', "app/b.ts", "../calc/src/m"),
        ('export * from "./m";', "calc/src/b.ts", "./m"),
    ],
)
def test_another_package_of_a_workspace_is_imported_by_name(project, entry, target, source):
    others = {
        "calc/package.json": '{"name": "@shop/calc"}',
        "calc/src/index.ts": entry,
        "app/package.json": "{}",
    }
    line = import_line(project, "calc/src/m.ts", f"export {JS}", target, others)
    assert line == f'import {{ twice }} from "{source}";'


@pytest.mark.parametrize(
    ("name", "helper", "draft"),
    [
        (
            "lib/text.dart",
            "String slugify(String title) => title.trim().toLowerCase().replaceAll(RegExp('[^a-z]+'), '-');",
            "String toSlug(String s) { return s.toLowerCase().trim().replaceAll(RegExp('[^a-z]+'), '-'); }",
        ),
        (
            "lua/text.lua",
            'function M.slugify(title)\n  return (title:lower():gsub("[^%w]+", "-"))\nend\n',
            'local function to_slug(s)\n  local low = s:lower()\n  return low:gsub("[^%w]+", "-")\nend\n',
        ),
    ],
)
def test_a_rewrite_gets_the_helper_and_its_import(project, name, helper, draft):
    project.write({name: helper})
    [found] = twinspot.Index().existing(draft, name.rpartition(".")[2])
    assert found.name == "slugify"
    assert "text" in found.import_line
