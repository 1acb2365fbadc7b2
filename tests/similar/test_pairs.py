"""Which functions are paired, and with which."""

import pytest
import twinspot

STATEMENTS = [
    "const V = parse(input.body, 1);",
    "if (V.size > limit(V.kind)) { reject(V.id, 2); }",
    "for (const part of V.parts) { store.put(part.key, part.value + 3); }",
    "audit.record({ who: V.user, when: clock.now() });",
    "return render(V.title, V.rows.length * 4);",
]


def function(local, statements=STATEMENTS, header="function NAME(input)"):
    """Without a run of fifty tokens in common with one that has another `local`."""
    body = "".join(f"  {statement}\n" for statement in statements).replace("V", local)
    return f"{header.replace('NAME', local + 'Handler')} {{\n{body}}}\n"


@pytest.fixture
def similar(project):
    def scan(files, paths=(".",), **options):
        project.write(files)
        clones = twinspot.scan(list(paths), **{"similarity": 0.8, "presets": False} | options).clones
        return [(c.first.name, c.second.name, c.similarity) for c in clones if c.method == "ast"]

    return scan


def test_local_names_literals_and_layout_do_not_count(similar):
    restyled = function("b").replace("2)", "'two',)").replace(";\n", " // so\n")
    assert similar({"a.js": function("a"), "b.js": restyled}, similarity=1) == [("a.js", "b.js", 1)]


def test_called_and_member_names_count(similar):
    for old, new in [("parse", "decode"), (".size", ".weight")]:
        [(_, _, score)] = similar({"a.js": function("a"), "b.js": function("b").replace(old, new)})
        assert 0.95 < score < 1


def test_a_recursive_call_and_a_called_parameter_are_local(similar):
    files = {
        f"{name}.js": function(
            name, ["VCallback(VHandler(input.next));", *STATEMENTS], f"function NAME({name}Callback)"
        )
        for name in "ab"
    }
    assert similar(files) == [("a.js", "b.js", 1)]


def test_moved_statements_cost_little(similar):
    files = {"a.js": function("a"), "b.js": function("b", STATEMENTS[::-1])}
    [(_, _, score)] = similar(files, similarity=0.9)
    assert score < 1


def test_each_copy_is_paired_with_its_best_earlier_match(similar):
    longer = [*STATEMENTS, "flush(V.queue);"]
    files = {
        "a.js": function("a"),
        "b.js": function("b", longer),
        "c.js": function("c"),
        "d.js": function("d", longer),
    }
    assert sorted(pair[:2] for pair in similar(files)) == [
        ("a.js", "b.js"),
        ("a.js", "c.js"),
        ("b.js", "d.js"),
    ]


def test_look_alikes_give_one_pair_each(similar):
    functions = (function(f"v{n}", [*STATEMENTS, f"load{n}(V);"]) for n in range(300))
    assert len(similar({"a.js": "".join(functions)})) == 299


def test_a_token_clone_is_not_repeated(similar):
    files = {"a.js": function("a"), "b.js": function("a").replace("aHandler", "other")}
    assert similar(files) == []
    assert similar(files, min_tokens=500) == [("a.js", "b.js", 1)]


def test_a_function_that_a_token_clone_covers_in_part_is_reported(similar):
    assert similar({"a.js": function("a"), "b.js": function("a", [*STATEMENTS[:4], "return V.title;"])})


def test_a_function_is_not_a_copy_of_the_one_around_it(similar):
    assert similar({"a.js": f"function outer() {{\n{function('a')}}}\n"}) == []


def test_functions_inside_a_copy_are_not_reported_again(similar):
    files = {f"{name}.js": f"function outer() {{\n{function(name)}}}\n" for name in "ab"}
    assert similar(files) == [("a.js", "b.js", 1)]


@pytest.mark.parametrize(
    "header", ["run('x', async (input) =>", "run(function (input)", "run({ key: (input) =>"]
)
def test_callbacks_are_functions(similar, header):
    end = "});" if "{" in header else ");"
    assert similar({f"{name}.js": function(name, header=header) + end for name in "ab"}) == [
        ("a.js", "b.js", 1)
    ]


def test_minimums_are_inclusive(project, similar):
    files = {"a.js": function("a"), "b.js": function("b")}
    assert similar(files, min_lines=7) and not similar(files, min_lines=8)
    nodes = project.report("--similarity")["duplicates"][0]["firstFile"]["nodes"]
    assert similar(files, min_nodes=nodes) and not similar(files, min_nodes=nodes + 1)


def test_ignored_regions_are_left_out(similar):
    def ignored(code):
        return f"// jscpd:ignore-start\n{code}\n// jscpd:ignore-end"

    assert similar({"a.js": function("a"), "b.js": ignored(function("b"))}) == []
    padded = function("b", [ignored("debug.dump(V.everything);"), *STATEMENTS])
    assert similar({"b.js": padded}) == [("a.js", "b.js", 1)]


def test_formats_meet_only_when_crossed_and_then_types_do_not_count(similar):
    typed = function("b", header="function NAME<T>(input: Request<T>): string").replace("b = ", "b: Body = ")
    files = {"a.js": function("a"), "b.ts": typed}
    assert similar(files) == []
    assert similar(files, cross_formats="js-ts") == [("a.js", "b.ts", 1)]


@pytest.mark.parametrize("min_tokens", [50, 500])
@pytest.mark.parametrize(
    ("name", "host"),
    [
        ("b.vue", "<template><p>hi</p></template>\n<script>\n{}</script>\n"),
        ("b.svelte", "<script>\n{}</script>\n<p>hi</p>\n"),
        ("b.html", "<body>\n<script>\n{}</script>\n</body>\n"),
        ("b.md", "# Use\n\n```js\n{}```\n"),
    ],
)
def test_embedded_code_is_compared(similar, name, host, min_tokens):
    files = {"a.js": function("a"), name: host.format(function("b"))}
    assert similar(files, min_tokens=min_tokens) == [("a.js", name, 1)]


def test_path_filters_apply_before_pairing(similar):
    files = {"old/a.js": function("a"), "old/b.js": function("b"), "new/c.js": function("c")}
    pairs = similar(files, paths=["new", "old"], skip_local=True)
    assert [pair[:2] for pair in pairs] == [("new/c.js", "old/a.js"), ("new/c.js", "old/b.js")]


def test_boilerplate_over_other_fields_is_no_copy(similar):
    def bean(name, fields):
        def lines(form):
            return "".join(f"    {form.replace('F', field)}\n" for field in fields)

        return (
            f"class {name} {{\n  {name}({', '.join(f'int {field}' for field in fields)}) {{\n"
            f"{lines('this.F = F;')}  }}\n"
            "  public boolean equals(Object o) {\n    if (this == o) return true;\n"
            f"    if (!(o instanceof {name})) return false;\n    {name} that = ({name}) o;\n"
            f"{lines('if (!Objects.equals(F, that.F)) return false;')}    return true;\n  }}\n"
            f"  void set{name}(int value) {{\n    this.{fields[0]} = value;\n    this.stale = true;\n"
            f"    this.{fields[1]} = 0;\n  }}\n}}\n"
        )

    files = {"A.java": bean("A", ["x", "y", "z", "w"]), "B.java": bean("B", ["id", "age", "rank", "zip"])}
    assert similar(files) == []


def test_depth_does_not_overflow_the_stack(similar):
    nest = ("[" * 100 + "\n") * 200 + "V" + ("]" * 100 + "\n") * 200
    files = {f"{name}.js": function(name, [f"return {nest};"]) for name in "ab"}
    assert similar(files, min_tokens=50_000) == [("a.js", "b.js", 1)]


def pair(extension, template, first, second):
    return {f"a.{extension}": template.format(*first), f"b.{extension}": template.format(*second)}


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(
            pair(
                "cs",
                "class {0} {{\n  {0}(string {1}, int {2})\n  {{\n"
                '    if ({1} == null) throw new ArgumentNullException("{1}");\n'
                "    m_{1} = {1};\n    m_{2} = {2};\n  }}\n}}\n",
                ("Part", "text", "start"),
                ("Item", "name", "id"),
            ),
            id="a guard and a few assignments",
        ),
        pytest.param(
            pair(
                "py",
                "def words():\n    return [\n" + "        ('{}', '{}'),\n" * 8 + "    ]\n",
                "abcdefghijklmnop",
                "aBcDeFgHiJkLmNoP",
            ),
            id="tables of other data",
        ),
        pytest.param(
            pair(
                "go",
                "func Outer() {{\n\t{}\n\tdefer func() {{\n\t\tif r := recover(); r != nil {{\n"
                "\t\t\tlog.Print(r)\n\t\t}}\n\t}}()\n}}\n",
                ["for _, job := range queue.Pending() { job.Start(clock.Now(), retries+1) }"],
                ["file.Seek(0, io.SeekStart); table[key] = decode(read(file), options...)"],
            ),
            id="a short callback",
        ),
        pytest.param(
            pair(
                "js",
                "function stop() {{\n" + "  if (this.{0} !== null) this.{0}.{1}();\n"
                "  if (this.{2} !== null) this.{2}.{3}();\n  this.{4}({5}.length - 1);\n}}\n",
                ("socket", "close", "timer", "cancel", "report", "errors"),
                ("mesh", "dispose", "light", "dim", "draw", "frames"),
            ),
            id="one outline with other names",
        ),
    ],
)
def test_an_idiom_is_no_copy(similar, files):
    assert similar(files) == []


def test_a_member_may_be_renamed_along_with_the_local_it_echoes(similar):
    files = {f"{name}.js": function(name, [*STATEMENTS, "this.V = V;"]) for name in "ab"}
    assert similar(files, similarity=1) == [("a.js", "b.js", 1)]


def test_the_body_of_a_test_macro_is_a_function(similar):
    template = (
        "TEST(Store, {0}) {{\n  auto {1} = open_store(path);\n  for (int i = 0; i < 9; i++) {1}.put(i);\n"
        "  {1}.flush();\n  ASSERT_EQ({1}.size(), 9);\n}}\n"
    )
    [found] = similar(pair("cc", template, ("Puts", "store"), ("Adds", "db")), similarity=0.95)
    assert found[:2] == ("a.cc", "b.cc")


def test_unrelated_functions_do_not_crowd_out_an_original(similar):
    def unique(number, local, extra=""):
        calls = [f"if (V.k{number}x{step} > 1) use{number}x{step}(V.part{step}, V);" for step in range(5)]
        return function(local, [*STATEMENTS[:2], *calls, extra])

    count = 1500
    files = {
        "a.js": "".join(unique(number, f"a{number}") for number in range(count)),
        "b.js": "".join(unique(number, f"b{number}", f"log{number}(V);") for number in range(count)),
    }
    pairs = [pair for pair in similar(files, similarity=0.97) if pair[:2] == ("a.js", "b.js")]
    assert len(pairs) == count
