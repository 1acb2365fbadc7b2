import pytest
import twinspot


def found(**options):
    clones = twinspot.scan(**options).clones
    return [
        (c.first.start, c.first.end, c.second.name, c.second.start, c.second.end, c.method) for c in clones
    ]


def test_an_inserted_line_joins_two_clones_with_a_score(project, block):
    head, tail = block("a", 7), block("b", 7)
    project.write({"a.js": head + tail, "b.js": head + "x++;\n" + tail})
    assert len(found()) == 2
    (clone,) = twinspot.scan(max_gap_lines=1).clones
    assert (clone.kind, clone.method, clone.tokens, clone.similarity) == ("similar", "gap", 140, 0.979)
    assert (clone.first.end, clone.second.end) == (14, 15)


@pytest.mark.parametrize("lines", [1, 2, 3])
@pytest.mark.parametrize("edit", ["inserted", "inserted alike", "removed", "changed"])
def test_the_gap_may_be_as_long_as_the_option_and_no_longer(project, block, edit, lines):
    head, tail = block("a", 4), block("b", 4)
    extra = block("x", lines) if edit == "inserted alike" else "x += 1\n" * lines
    first = {"removed": extra, "changed": "y -= 2\n" * lines}.get(edit, "")
    second = "" if edit == "removed" else extra
    project.write({"a.js": head + first + tail, "b.js": head + second + tail})
    whole = (1, 8 + first.count("\n"), "b.js", 1, 8 + second.count("\n"), "gap")
    assert found(max_gap_lines=lines) == [whole]
    assert found(max_gap_lines=lines - 1) == []


def test_three_short_parts_make_one_clone(project, block):
    parts = [block(name, 2) for name in "abc"]
    project.write({"a.js": "".join(parts), "b.js": "x++\n".join(parts)})
    assert found(max_gap_lines=1) == [(1, 6, "b.js", 1, 8, "gap")]


def test_parts_that_are_too_short_together_are_no_clone(project, block):
    parts = [block(name, 2) for name in "ab"]
    project.write(
        {
            "a.js": "y--\n".join(parts) + "p = 1 + 2 + 3 + 4 + 5\n",
            "b.js": "x++\n".join(parts) + "q(1, 2, 3, 4, 5)\n",
        }
    )
    assert found(max_gap_lines=1) == []


def test_each_of_several_copies_is_joined(project, block):
    head, tail = block("a", 6), block("b", 6)
    project.write({f"{name}.js": f"{head}{name}++\n{tail}" for name in "bcd"} | {"a.js": head + tail})
    assert found(max_gap_lines=1) == [(1, 12, f"{name}.js", 1, 13, "gap") for name in "bcd"]


def test_an_unedited_copy_stays_exact(project, block):
    project.write({"a.js": block(), "b.js": block()})
    assert found(max_gap_lines=3) == [(1, 10, "b.js", 1, 10, None)]


def test_copies_in_one_file_do_not_overlap(project, block):
    project.write({"a.js": "".join(f"{block('a', 4)}x{n}++\n{block('b', 4)}" for n in range(40))})
    clones = twinspot.scan(max_gap_lines=2).clones
    assert clones and all(clone.first.end <= clone.second.start for clone in clones)
