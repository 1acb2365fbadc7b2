"""An edit of parentheses, indentation or a string is drift if it changes the meaning, and not otherwise."""

import pytest
from twinspot import gate
from twinspot.project import Project

STEPS = "".join(f"    step{n} = weigh(parcel, {n}) + step{n}.rate;\n" for n in range(5))
FRAMES = {
    "js": f"function run(a, b, c) {{\n{STEPS}    @\n{STEPS.replace('step', 'last')}}}\n",
    "py": f"def run(a, b, c):\n{STEPS}    @\n{STEPS.replace('step', 'last')}".replace(";", ""),
}
FRAMES |= dict.fromkeys(["ts", "jsx"], FRAMES["js"])
for extension, opener in {"c": "void", "go": "func", "rs": "fn", "java": "void"}.items():
    FRAMES[extension] = FRAMES["js"].replace("function", opener)

LOOP = "for row in a:\n        b += row\n"
MEANINGFUL = [
    ("js", "x = a + b * c;", "x = (a + b) * c;"),
    ("js", "x = a - b - c;", "x = a - (b - c);"),
    ("js", "x = a / b * c;", "x = a / ((b * c));"),
    ("js", "x = (a + b) * c + 1;", "x = (a + b * c) + 1;"),
    ("js", "if (a || b && c) go();", "if ((a || b) && c) go();"),
    ("js", "if (!a && b) go();", "if (!(a && b)) go();"),
    ("js", "x = a + b ? 1 : 2;", "x = a + (b ? 1 : 2);"),
    ("js", "x = await a.rows;", "x = (await a).rows;"),
    ("js", "x = a || b.length;", "x = (a || b).length;"),
    ("js", "x = round(a) * b;", "x = round(a * b);"),
    ("js", "x = max(min(a, b), c);", "x = max(min(a, b, c));"),
    ("js", "x = a.join(', ');", "x = a.join(',');"),
    ("js", "x = `${a} of ${b}`;", "x = `${a}of ${b}`;"),
    ("js", r"x = a.split(/\d/);", "x = a.split(/d/);"),
    ("c", "if (a & b == 0) go();", "if ((a & b) == 0) go();"),
    ("c", "x = *a++;", "x = (*a)++;"),
    ("c", "while (a = next() != 0) go();", "while ((a = next()) != 0) go();"),
    ("go", "x = a + b << c;", "x = (a + b) << c;"),
    ("rs", "x = a + b as f64;", "x = (a + b) as f64;"),
    ("java", 'x = "n: " + a + 1;', 'x = "n: " + (a + 1);'),
    ("py", "x = not a or b", "x = not (a or b)"),
    ("py", "x = -a ** 2", "x = (-a) ** 2"),
    ("py", "x = a + b if c else 0", "x = a + (b if c else 0)"),
    ("py", "x = a & b == c", "x = a & (b == c)"),
    ("py", "x = a.is_open or b", "x = a.is_open() or b"),
    ("py", "x = ['a' 'b', c]", "x = ['a', 'b', c]"),
    ("py", "x = '{a} left'", "x = f'{a} left'"),
    ("py", "x = f'{a} left'", "x = f'{a}  left'"),
    ("py", f"{LOOP}    save(b, c)", f"{LOOP}        save(b, c)"),
    ("py", f"{LOOP}    return b", f"{LOOP}        return b"),
]
HARMLESS = [
    ("js", "x = a && b || c;", "x = (a && b) || c;"),
    ("js", "x = a % b * c;", "x = (a % b) * c;"),
    ("js", "x = a && b && c;", "x = a && (b && c);"),
    ("js", "x = a ** b ** c;", "x = a ** (b ** c);"),
    ("js", "x = a ? b ? 1 : 2 : 3;", "x = a ? (b ? 1 : 2) : 3;"),
    ("js", "x = await a || b;", "x = (await a) || b;"),
    ("js", "x = a => b = a;", "x = (a) => (b = a);"),
    ("js", "x = new io.Cart;", "x = new io.Cart();"),
    ("js", "x = (a.load)();", "x = a.load();"),
    ("js", "if (a || b) (c).go();", "if (a || b) c.go();"),
    ("js", "x = (a + b) * c;", "x =\n      ((a + b)) *\n      c;"),
    ("js", r"x = 'it\'s here';", 'x = "it\'s here";'),
    ("js", "x = css`top:${a} ;left:0`;", "x = css`\n  top: ${a};\n  left: 0\n`;"),
    ("jsx", "x = a && <b id='x'>one two</b>;", 'x = a && (\n<b id="x">\none\ntwo\n</b>\n);'),
    (
        "ts",
        "x = (new Map<A, B>()).size + (new Set<A>()).size;",
        "x = new Map<A, B>().size + new Set<A>().size;",
    ),
    ("ts", "x = load<A>(a || b);", "x = load<A>(\n  a || b,\n);"),
    ("py", "x = a * \\\n  (b + c)", "x = a * (\n        b + c\n    )"),
    ("py", "x = 'a ' \\\n  'b'", "x = (\n        'a '\n        'b'\n    )"),
    ("ts", "let x: Set<(A | B)>;", "let x: Set<A | B>;"),
    ("java", 'x = """\n  a b\n  """;', 'x = """\n      a b\n      """;'),
    ("py", "x = a & b == c", "x = (a & b) == c"),
    ("py", "for x in (a or b): go(x)", "for x in a or b:\n        go(x)"),
    ("py", "if (x := a + b): go(x); go(b)", "if x := a + b:\n        go(x)\n        go(b)"),
    ("py", "x = a if b else c\n    if x: go()", "x = (\n        a if b else c\n    )\n    if x: go()"),
    ("py", "x = a + \\\n  b", "x = (\n        a\n        + b\n    )"),
    ("py", "x = ('a '\n  'b')", 'x = "a b"'),
    ("py", "x = F'{a+b} left'", 'x = f"{a + b} left"'),
    ("py", "class A(): pass", "class A:\n        pass"),
    ("py", f"{LOOP}    save(b)", "for row in a:\n      b += row\n    save(b)"),
]


@pytest.fixture
def drifted_lines(project):
    """Commits two copies, rewrites the first, and returns the lines at which it has drifted."""

    def run(extension, before, after, twin=None):
        project.write({f"a.{extension}": before, f"b.{extension}": twin or before}).commit()
        project.write({f"a.{extension}": after})
        _, verdict = gate.scan(Project.load({"presets": False}), gate.Comparison(changed="HEAD"), None)
        assert verdict["changes"]["percentageBefore"] > 40
        return [copy["line"] for drift in verdict["changes"]["drift"] for copy in drift["changed"]]

    return run


@pytest.mark.parametrize(("extension", "one", "other"), MEANINGFUL + HARMLESS)
def test_an_edit_in_either_direction(drifted_lines, extension, one, other):
    expected = [7 + one.count("\n")] if (extension, one, other) in MEANINGFUL else []
    texts = [FRAMES[extension].replace("@", code) for code in (one, other)]
    assert drifted_lines(extension, *texts) == drifted_lines(extension, *reversed(texts)) == expected


def test_the_last_statement_of_a_copy_enters_a_loop(drifted_lines):
    code = FRAMES["py"].replace("@", "pass") + f"    {LOOP}    return b\n"
    assert drifted_lines("py", code, code.replace("return", "    return")) == [15]


def test_indenting_a_whole_copy_is_no_drift(drifted_lines):
    code = FRAMES["py"].replace("@", LOOP)
    assert (
        drifted_lines("py", code, "class Scale:\n" + "".join(f"\t{line}\n" for line in code.split("\n")))
        == []
    )


def test_indenting_a_statement_as_the_other_copy_has_it_is_no_drift(drifted_lines):
    outside, inside = (FRAMES["py"].replace("@", f"{LOOP}{margin}save(b, c)") for margin in ("    ", " " * 8))
    assert drifted_lines("py", outside, inside, twin=inside) == []
