"""Projects that every reporter is tried on."""

import os

import pytest

# Special to some report format, or to a terminal.
HOSTILE_TEXT = "</script><!--<script>alert(1)</script> ]]> & \" ' \x01\x1b[31m \uffff \u202e é😀"
HOSTILE_NAMES = ["=1+1.js", "a b#%41[id]{0}&'é😀.js", "x]]&y.js"]
if os.name != "nt":
    HOSTILE_NAMES += ['<img src=x onerror=alert(1)>"|\\.js', "c:\x01\x1b[31m\n\t.js"]

FUNCTION = """\
def {name}(orders, {rate}):
    total = 0
    for order in orders:
        if order.cancelled:
            continue
        price = order.quantity * order.unit_price
        {extra}
        total += price + price * {rate}
    return round(total, 2)
"""


@pytest.fixture
def render(project):
    """Runs one reporter and returns the text of a file that it wrote."""

    def run(reporter, *arguments, file=None, **options):
        project.run(*arguments, "-r", reporter, "-o", project.output, **options)
        return (project.output / (file or f"jscpd-report.{reporter}")).read_bytes().decode()

    return run


@pytest.fixture
def pair(project, block):
    """One clone of ten lines and 100 tokens, from line 1 of `src/a.js` and line 3 of `src/b.js`."""
    return project.write({"src/a.js": block(), "src/b.js": "\n\n" + block()})


@pytest.fixture
def hostile(project, block):
    """Copies of one text under awkward names. Returns the names, sorted, and the text."""
    text = f"{block('a', 5)}// {HOSTILE_TEXT}\n{block('b', 5)}"
    project.write(dict.fromkeys(HOSTILE_NAMES, text))
    return sorted(HOSTILE_NAMES), text


@pytest.fixture
def every_kind(project, block):
    """One clone of each kind, in files named for it. Returns the flags that find them."""
    calls = "".join(f"emit{n}({', '.join('1' * (n + 3))});\n" for n in range(12))
    loop = "".join(f"while (NAME < {n}) {{ NAME += step[{n}]; }}\n" for n in range(6))
    project.write(
        {
            "exact1.js": block(),
            "exact2.js": block(),
            "renamed1.js": loop.replace("NAME", "width"),
            "renamed2.js": loop.replace("NAME", "height"),
            "gap1.js": calls,
            "gap2.js": calls.replace("emit6", "throw -error;\nemit6"),
            "ast1.py": FUNCTION.format(name="bill", rate="tax", extra=""),
            "ast2.py": FUNCTION.format(name="quote", rate="fee", extra="price -= 1"),
        }
    )
    return ["--ignore-identifiers", "--max-gap-lines=1", "--similarity=0.8", "--no-presets"]


@pytest.fixture
def pasted(pair, block):
    """Beside the old clone, a copy of `z.js` that is not committed. Returns the flags that call it new."""
    pair.write({"z.js": block("z", 6)}).commit()
    pair.write({"added.js": block("z", 6)})
    return ["--baseline-from-ref", "HEAD"]
