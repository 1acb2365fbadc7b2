"""Renaming changes what an editor's rename changes, and nothing else. `§` marks each use of one variable."""

import random

import pytest
import twinspot

OPTIONS = {"min_tokens": 5, "min_lines": 1, "presets": False}


@pytest.fixture
def is_copy(project):
    """Whether two texts are one clone from their first line to their last."""

    def compare(extension, first, second, renaming=True, **options):
        head = "<?php\n" * (extension == "php")
        files = {f"a.{extension}": first, f"b.{extension}": second}
        project.write({name: f"{head}1\n{text}\n2\n" for name, text in files.items()})
        clones = twinspot.scan(list(files), ignore_identifiers=renaming, **OPTIONS | options).clones
        spans = [(clone.first.start, clone.second.end) for clone in clones]
        return (1, head.count("\n") + second.count("\n") + 3) in spans

    return compare


# In each, `¤` is a use inside a string.
INTERPOLATIONS = [
    ("py", 'show(§, rest, f"{¤} of {rest}")'),
    ("py", "show(§, rest, F'''{{x}} {¤.size!r:>{¤}} {rest['k']}''')"),
    ("py", "show(§, rest, rf'\\{len(¤)}', f\"{f'{¤}'}\")"),
    ("kt", 'show(§, rest, "$¤ of ${rest.size + ¤}")'),
    ("kt", 'show(§, rest, """\n${if (rest) "$¤" else ""}""")'),
    ("cs", 'Show(§, rest, $"{¤,4:N2} of {rest}", $@"\\{¤}");'),
    ("cs", 'Show(§, rest, $$"""{ {{¤}} }""", $"""{¤}""");'),
    ("swift", 'show(§, rest, "\\(¤.count) of \\(max(rest, 1))", #"\\#(¤)"#)'),
    ("rb", 'show(§, rest, "#{¤} of #{rest.size}", /#{¤}/, %Q(#{¤}))'),
    ("rb", "show(§, rest, <<~TEXT)\n  #{¤} left\nTEXT"),
    ("php", 'show($§, $rest, "$¤ of {$rest->size} $¤->size {$¤[0]}");'),
    ("php", "show($§, $rest, <<<TEXT\n  $¤ left\n  TEXT);"),
    ("rs", 'show(§, rest); write!(out, "{¤:>4} of {rest:?} {{x}}");'),
    ("dart", "show(§, rest, '$¤ of ${rest.length - ¤}');"),
    ("scala", 'show(§, rest, s"$¤ of ${rest.size}", f"""${¤}%d""")'),
    ("groovy", 'show(§, rest, "$¤.size of ${rest}")'),
    ("sh", '§=1; rest=2; echo "$¤ of ${rest:-0} ${¤%.txt} $(wc "$¤")"'),
    ("pl", 'show($§, $rest, "$¤ of $rest", qq{$¤});'),
    ("ps1", 'Show $§ $rest "$¤ of $($¤.Count) $rest"'),
    ("ex", 'show(§, rest, "#{¤} of #{rest}")'),
    ("jl", 'show(§, rest, "$¤ of $(rest + ¤)")'),
    ("js", "show(§, rest, `${¤} of ${rest}`);"),
]


@pytest.mark.parametrize(("extension", "code"), INTERPOLATIONS)
def test_renaming_reaches_into_strings(is_copy, extension, code):
    def spell(outside, inside):
        return code.replace("§", outside).replace("¤", inside)

    original = spell("total", "total")
    assert is_copy(extension, original, spell("sum", "sum"))
    for wrong in ("total", "rest"):
        assert not is_copy(extension, original, spell("sum", wrong))
    assert is_copy(extension, original, spell("sum", "rest"), "blind")


@pytest.mark.parametrize(
    ("extension", "string"),
    [
        ("py", '"{§}"'),
        ("py", 'f"{{§}}"'),
        ("py", 'f"§ {rest}"'),
        ("py", 'f"{rest:§}"'),
        ("py", "f\"{rest['§']}\""),
        ("kt", '"\\$§"'),
        ("cs", '"{§}"'),
        ("swift", '"\\\\(§)"'),
        ("rb", "'#{§}'"),
        ("php", "'$§'"),
        ("rs", '"/users/{§}"'),
        ("dart", "r'$§'"),
        ("scala", '"$§"'),
        ("sh", "'$§'"),
    ],
)
def test_the_text_of_a_string_is_not_renamed(is_copy, extension, string):
    def spell(outside, inside):
        return f"show({outside}, rest, {string.replace('§', inside)})"

    assert is_copy(extension, spell("total", "total"), spell("sum", "total"))
    assert not is_copy(extension, spell("total", "total"), spell("sum", "sum"), "blind")


def test_an_ignored_string_is_ignored_with_its_names(is_copy):
    assert is_copy("py", 'show(a, f"{a}")', 'show(b, "none")', ignore_literals=True)


@pytest.mark.parametrize(
    ("extension", "code"),
    [
        ("py", "§ = row.size + rest\nsend(§)"),
        ("py", "def pack(rest, §=1):\n    return Box(rest, size=§, text=f'{rest.size} {§}')"),
        ("js", "const § = row?.size;\nsend({ rest, size: §, more: rest ? § : 0 });"),
        ("ts", "function pack(§: Size, rest: Size) { return { size: §, rest }; }"),
        ("tsx", 'const § = rest;\nshow(<Box id="a" size={§} rest={rest} />);'),
        ("c", "int § = row->size + rest;\nsend((struct box){ .size = § });"),
        ("cs", "if (rest) { § = 1; }\nSend(new Box { size = §, }, size: §);"),
        ("go", "§ := row.size + rest\nsend(Box{size: §})"),
        ("rs", "let § = Box::size(rest);\nsend(Box { size: § });"),
        ("kt", "fun pack(§: Int = 1) = Box(rest, size = §)"),
        ("swift", "func pack<T>(§: T, rest: T) { send(size: §, rest: rest) }"),
        ("dart", "var § = rest;\nsend(size: §);"),
        ("rb", "def pack(rest, §: 1)\n  render size: §, at: rest[:size]\nend"),
        ("lua", "local § = rest\nsend({ size = § })"),
    ],
)
def test_members_and_labels_are_other_names_than_variables(is_copy, extension, code):
    original = code.replace("§", "size")
    assert is_copy(extension, original, code.replace("§", "count"))
    assert not is_copy(extension, original, code.replace("§", "count", 1).replace("§", "rest"))
    assert not is_copy(extension, original, code.replace("§", "count", 1).replace("§", "size"))


def test_members_and_labels_still_rename_one_to_one(is_copy):
    assert is_copy("py", "f(a.x, b.x, k=1) + f(k=2)", "f(a.y, b.y, j=1) + f(j=2)")
    assert not is_copy("py", "f(a.x, b.x)", "f(a.y, b.z)")
    assert not is_copy("py", "f(k=1) + f(k=2)", "f(j=1) + f(i=2)")


def test_a_shorthand_property_is_its_variable(is_copy):
    assert is_copy("js", "let a = b; send({ a });", "let c = b; send({ c });")
    assert not is_copy("js", "let a = b; send({ a });", "let c = b; send({ b });")


TYPED = """function pick(§: number, all: Map<string, number>, rest: string[]): number | string {
  const found: number = § > 1 ? rest[§] : §;
  all.set(rest as any, § - 1, (n: string) => §);
  return found ? { id: §, all: [§] } : §;
}"""


@pytest.mark.parametrize(
    ("extension", "words", "code"),
    [
        ("ts", "number string any namespace of async type", TYPED),
        ("ts", "number unknown declare", "for (const § of rows) { send(row.§, §); }"),
        (
            "cs",
            "record get set init when where value",
            "int Size { get; private set; }\nint F(Row §) { foreach (var r in §) Add(§.Id, §); return §; }",
        ),
        ("cs", "record partial", "foreach (var § in rows) { if (§ == null) Add(§[0]); }"),
        ("kt", "open operator by", 'open class A { fun f(§: Int) {\nval n = §\nif (§ > n) g("$§", §) } }'),
        ("swift", "open required some", "guard let § = rows.first else { return }\nsend(§, §.id)"),
        ("dart", "part set library", "final § = rows.first;\nsend(§, §.id);"),
        ("java", "yield", "double § = rate * 2;\nreturn § / 3;"),
        ("c", "include", "#include <a.h>\nint f(int §) { return § && g(§); }"),
    ],
)
def test_a_word_that_is_reserved_only_in_places_is_a_name_in_others(is_copy, extension, words, code):
    for word in words.split():
        for renaming in (True, "blind"):
            assert is_copy(extension, code.replace("§", "item"), code.replace("§", word), renaming), word


@pytest.mark.parametrize(
    ("extension", "code", "words"),
    [
        ("ts", "let a: § = load();", "number string"),
        ("ts", "let a = new Map<Key, §, Row>();", "number Size"),
        ("ts", "type A = { a: §, b: [§, §] };", "number string"),
        ("cs", "int Size { §; }", "get set"),
        ("cs", "public § Row(int Id);", "record Make"),
        ("kt", "§ class Row(val id: Int)", "open sealed"),
    ],
)
def test_such_a_word_is_not_renamed_where_it_is_a_keyword(is_copy, extension, code, words):
    assert not is_copy(extension, *(code.replace("§", word) for word in words.split()), "blind")


def test_pooled_formats_agree_on_names(project):
    code = "for (const number of rows) { send({ id: number }, number.size); }"
    project.write({"a.js": code, "b.ts": code})
    options = {"cross_formats": [["javascript", "typescript"]], "min_tokens": 22}
    assert twinspot.scan(["."], ignore_identifiers=True, **OPTIONS | options).total.clones == 1


def test_the_index_can_switch_renaming_on(project):
    code = 'def f(§, row):\n    return send(f"{§} of {row.size}", size=§)\n'
    project.write({"a.py": code.replace("§", "size"), "b.py": code.replace("§", "count")})
    options = OPTIONS | {"min_tokens": 17}
    index = twinspot.Index(project.root, **options)
    assert index.report().total.clones == 0
    assert twinspot.scan(["."], ignore_identifiers=True, **options).total.clones == 1
    assert index.report(ignore_identifiers=True).total.clones == 1
    assert index.check_file("b.py", ignore_identifiers=True).total.clones == 1


def test_random_strings_match_exactly_when_their_names_map_one_to_one(project):
    """With so many files of one shape, every gram is a frequent one."""
    draw = random.Random(3)
    uses = [[draw.choice("abc") for _ in range(6)] for _ in range(200)]
    code = '1 + {}(f"{{{}}}{{{}}}", {}, f"{{{}}}", {})'
    project.write({f"{n:03}.py": code.format(*names) for n, names in enumerate(uses)})
    patterns = [[names.index(name) for name in names] for names in uses]
    clones = twinspot.scan(["."], ignore_identifiers=True, **OPTIONS | {"min_tokens": 12}).clones
    pairs = [(int(clone.first.name[:3]), int(clone.second.name[:3])) for clone in clones]
    assert all(patterns[first] == patterns[second] for first, second in pairs)
    assert {second for _, second in pairs} == {n for n, it in enumerate(patterns) if it in patterns[:n]}


def test_similarity_takes_a_soft_keyword_for_a_name(project):
    code = "function f(§, n) {\n" + "  if (§ > n) § = § * § + § - §;\n" * 5 + "  return §;\n}\n"
    project.write({"a.ts": code.replace("§", "item"), "b.ts": code.replace("§", "number")})
    assert [clone.similarity for clone in twinspot.scan(["."], similarity=0.95).clones] == [1]


def test_a_baseline_records_copies_that_are_renamed_inside_strings(project):
    code = "def f(§, row):\n" + "".join(f'    send((§, row), {n}, f"{{§}} of {n}")\n' for n in range(8))
    project.write({"a.py": code.replace("§", "size"), "b.py": code.replace("§", "count")})
    gate = ("--ignore-identifiers", "--baseline", "baseline.json", "--fail-on-new-clones")
    project.run(*gate, "--update-baseline")
    project.run(*gate)
    project.write({"c.py": code.replace("§", "total")}).run(*gate, code=1)
