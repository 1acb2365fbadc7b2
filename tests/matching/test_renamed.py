import pytest
import twinspot

AREA = "«def area(w, h): return w * h + w»"


def test_consistent_renaming_matches(check_clones):
    check_clones(
        kind="renamed", min_tokens=14, files={"a.py": AREA, "b.py": "«def size(x, y): return x * y + x»"}
    )


@pytest.mark.parametrize("body", ["x * y + y", "x * x + x", "x * y + z"])
def test_only_blind_renaming_matches_names_that_do_not_map_one_to_one(check_clones, body):
    files = {"a.py": AREA, "b.py": f"«def size(x, y): return {body}»"}
    check_clones(kind="renamed", min_tokens=14, ignore_identifiers="blind", files=files)
    check_clones(
        kind="renamed", min_tokens=14, files={name: text.strip("«»") for name, text in files.items()}
    )


def test_keywords_are_those_of_the_language(check_clones):
    go = "«func last(items []int) int {{ {0} := len(items); return items[{0}-1] }}»"
    check_clones(kind="renamed", min_tokens=24, files={"a.go": go.format("end"), "b.go": go.format("stop")})
    ruby = "def last(items) items.size; {0} items end"
    check_clones(
        kind="renamed", min_tokens=12, files={"a.rb": ruby.format("return"), "b.rb": ruby.format("puts")}
    )


def test_literals_match_only_when_ignored(check_clones):
    files = {"a.js": "«send('red', 1, queue);»", "b.js": '«send("blue", 0x2f, queue);»'}
    check_clones(kind="renamed", min_tokens=9, ignore_literals=True, files=files)
    check_clones(kind="renamed", min_tokens=9, files={name: text.strip("«»") for name, text in files.items()})


@pytest.mark.parametrize(
    ("extension", "template"),
    [
        ("java", "class A {{ {} void run(int n) {{ go(n); }} }}"),
        ("kt", "class A {{ {} fun run(n: Int) {{ go(n) }} }}"),
        ("py", "class A:\n  {}\n  def run(self, n): return go(n)"),
        ("ts", "class A {{ {} run(n: number) {{ go(n); }} }}"),
    ],
)
def test_annotations_are_skipped_and_make_a_clone_renamed(project, extension, template):
    texts = [template.format(mark) for mark in ('@web.Route("/a", f(1))', "@Test", "@Test")]
    project.write({f"{name}.{extension}": text for name, text in zip("abc", texts, strict=True)})
    clones = twinspot.scan(min_tokens=15, min_lines=1, ignore_annotations=True).clones
    assert [(clone.second.name[0], clone.kind) for clone in clones] == [("b", "renamed"), ("c", "exact")]


def test_a_matrix_product_is_no_annotation(project):
    project.write({"a.py": "x = f(a @ b, c@d)", "b.py": "x = f(a @ e, c@g)"})
    assert not twinspot.scan(min_tokens=8, min_lines=1, ignore_annotations=True).clones


def test_a_verbatim_copy_is_paired_with_its_verbatim_original(project, block):
    project.write({"a.js": block("a"), "b.js": block("b"), "c.js": block("b")})
    clones = twinspot.scan(ignore_identifiers=True).clones
    assert [(c.first.name, c.second.name, c.kind) for c in clones] == [
        ("a.js", "b.js", "renamed"),
        ("b.js", "c.js", "exact"),
    ]
    assert twinspot.scan(ignore_identifiers=True, kind="exact").total.duplicated_lines == 10
