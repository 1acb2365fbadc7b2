"""A paste is found under any names and however short, in every language that has an outline."""

import pytest
import twinspot

TYPED = "int NAME(int ARG) { return ARG * 3 + 1; }"
SAMPLES = {
    "javascript jsx typescript tsx flow n4js actionscript awk haxe cfscript": (
        "function NAME(ARG) { return ARG * 3 + 1; }"
    ),
    "c c-header cpp cpp-header objectivec arduino glsl hlsl opencl": TYPED,
    "java groovy apex processing csharp vala d dart": TYPED,
    "python": "def NAME(ARG):\n    return ARG * 3 + 1",
    "go": "func NAME(ARG int) int { return ARG*3 + 1 }",
    "rust wgsl": "fn NAME(ARG: i32) -> i32 { return ARG * 3 + 1; }",
    "zig": "fn NAME(ARG: i32) i32 { return ARG * 3 + 1; }",
    "swift": "func NAME(ARG: Int) -> Int { return ARG * 3 + 1 }",
    "php": "function NAME($ARG) { return $ARG * 3 + 1; }",
    "solidity": "function NAME(uint ARG) pure returns (uint) { return ARG * 3 + 1; }",
    "perl": "sub NAME { my ($ARG) = @_; return $ARG * 3 + 1; }",
    "r": "NAME <- function(ARG) { ARG * 3 + 1 }",
    "powershell": "function NAME($ARG) { $ARG * 3 + 1 }",
    "bash": "NAME() { local ARG=$1; echo $(( ARG * 3 + 1 )); }",
    "kotlin": "fun NAME(ARG: Int) = ARG * 3 + 1",
    "scala": "def NAME(ARG: Int): Int = ARG * 3 + 1",
    "ruby crystal": "def NAME(ARG)\n  ARG * 3 + 1\nend",
    "elixir": "def NAME(ARG) do\n  ARG * 3 + 1\nend",
    "lua julia": "function NAME(ARG)\n  return ARG * 3 + 1\nend",
    "gdscript": "func NAME(ARG):\n\treturn ARG * 3 + 1",
    "nim": "proc NAME(ARG: int): int =\n  ARG * 3 + 1",
    "clojure": "(defn NAME [ARG] (+ (* ARG 3) 1))",
    "lisp": "(defun NAME (ARG) (+ (* ARG 3) 1))",
    "scheme racket": "(define (NAME ARG) (+ (* ARG 3) 1))",
}


@pytest.mark.parametrize(
    ("format", "sample"),
    [(format, sample) for formats, sample in SAMPLES.items() for format in formats.split()],
)
def test_a_renamed_paste_is_found_and_another_body_is_not(project, format, sample):
    def written(name, argument):
        return sample.replace("NAME", name).replace("ARG", argument) + "\n"

    project.write({"helper.code": ("<?php\n" if format == "php" else "") + written("collatz", "term")})
    index = twinspot.Index(formats_exts={format: ["code"]})
    for draft in (written("collatz", "term"), written("frob", "thing")):
        assert [(helper.name, helper.score >= 0.85) for helper in index.existing(draft, format)] == [
            ("collatz", True)
        ]
    assert index.existing(written("frob", "thing").replace("3", "7").replace("+", "-"), format) == []


@pytest.mark.parametrize(
    ("name", "original", "draft"),
    [
        ("a.js", "const apply = (fn, x) => fn(x);", "function go(cb, value) { return cb(value); }"),
        ("a.js", "class A { size(box) { return box.w * box.h; } }", "area(rect) { return rect.w * rect.h; }"),
        ("a.js", "function init(app) { app.use(cors()); }", "function setUp(server) { server.use(cors()); }"),
        (
            "a.py",
            "def walk(n):\n    return [walk(c) for c in n]",
            "def go(t):\n    return [go(x) for x in t]",
        ),
        ("a.py", "def tag(user):\n    return f'<{user.id}>'", "def show(p):\n    return f'<{p.id}>'"),
        ("a.py", "def home():\n    return '/srv/app'", "def base():\n    return '/srv/app'"),
        (
            "a.php",
            "<?php function a($x) { return '<?php ' . $x; }",
            "function b($y) { return '<?php ' . $y; }",
        ),
        ("a.py", "def nothing():\n    return None", "def nothing():\n    return None"),
    ],
)
def test_pastes_with_little_else_to_show(project, name, original, draft):
    project.write({name: original})
    assert twinspot.Index().existing(draft, name.split(".")[1])[0].score >= 0.85
