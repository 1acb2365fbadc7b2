"""Random harmless edits are never new, and a paste among them is the one new clone.

`TWINSPOT_SEEDS=2000 pytest tests/gate/test_random_changes.py` tries more projects.
"""

import copy
import os
import random
from dataclasses import dataclass, field

import pytest
from twinspot import gate
from twinspot.project import Project

SEEDS = range(int(os.environ.get("TWINSPOT_SEEDS", "40")))
WORDS = [
    "order",
    "item",
    "total",
    "price",
    "user",
    "queue",
    "cache",
    "limit",
    "state",
    "batch",
    "token",
    "key",
]
# `[[ ]]` is a list that a style may wrap, and `<< >>` are parentheses that it may leave out.
STATEMENTS = [
    "const {a} = {b}.{m}([[{c}, {n}]]);",
    "if ({a} > {n}) {b} = <<{c} + {a}>>;",
    "{a}.{m}([['{s}', {b}, {c}]]);",
    "for (const {a} of {b}.{m}) {c} += {a}.{k};",
    "{a}.{k} = {{[[{m}: {b}, label: '{s}']]}};",
    "{a} = {b}.{m}(<<{c}>> => {c}.{k} * {n});",
    "while (!{a}.{m}({n})) {b}.{k}--;",
    "if ({a}.{k} === '{s}') throw new Error([['{s} {n}']]);",
    "{a} = {b} ? {c}.{m}[{n}] : null;",
]


@dataclass
class Function:
    name: str
    statements: list[str]


@dataclass
class File:
    functions: list[Function] = field(default_factory=list)
    style: int = 0


class Model:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.files = {self.file_name(): File() for _ in range(6)}
        for number in range(10):
            statements = [self.statement() for _ in range(self.random.randint(8, 16))]
            for _ in range(self.random.choice([1, 1, 2, 2, 3])):
                self.insert(Function(f"task{number}", list(statements)))
        if seed % 2:
            for file in self.files.values():
                file.style = self.random.getrandbits(8)

    def file_name(self):
        return f"{self.random.choice('ab')}/{self.random.getrandbits(32):08x}.js"

    def statement(self):
        a, b, c, m, k, s = self.random.sample(WORDS, 6)
        fields = {"a": f"${a}", "b": f"${b}", "c": f"${c}", "m": m, "k": k, "s": s}
        return self.random.choice(STATEMENTS).format(n=self.random.randrange(1000), **fields)

    def insert(self, function):
        functions = self.random.choice(list(self.files.values())).functions
        functions.insert(self.random.randint(0, len(functions)), function)

    def pick(self):
        return self.random.choice([(file, each) for file in self.files.values() for each in file.functions])

    def copies(self):
        name = self.pick()[1].name
        return [each for file in self.files.values() for each in file.functions if each.name == name]

    def take(self):
        file, function = self.pick()
        file.functions = [each for each in file.functions if each is not function]
        return function

    def move(self):
        self.insert(self.take())

    def rename_file(self):
        self.files[self.file_name()] = self.files.pop(self.random.choice(list(self.files)))

    def reformat_one(self):
        self.pick()[0].style = self.random.getrandbits(8)

    def reformat_all(self):
        style = self.random.getrandbits(8)
        for file in self.files.values():
            file.style = style

    def edit_all_alike(self):
        at, replaced, statement = self.random.randrange(7), self.random.randrange(2), self.statement()
        for function in self.copies():
            function.statements[at : at + replaced] = [statement]

    def rename_variable(self):
        word = self.random.choice(WORDS)
        for function in self.copies():
            function.statements = [line.replace(f"${word}", f"${word}Value") for line in function.statements]

    def shrink(self):
        at = self.random.randrange(7)
        for function in self.copies():
            del function.statements[at : at + 1]

    def fix_one(self):
        self.pick()[1].statements[self.random.randrange(5)] = self.statement()

    def add_unique_code(self):
        self.insert(Function(f"fresh{self.random.getrandbits(16)}", [self.statement() for _ in range(9)]))

    def edit(self):
        edits = [self.move, self.rename_file, self.reformat_one, self.reformat_all, self.edit_all_alike]
        edits += [self.rename_variable, self.shrink, self.fix_one, self.add_unique_code]
        for edit in self.random.sample(edits, self.random.randint(1, 4)):
            edit()

    def paste(self):
        """Returns the name of the file that gets the copy, which has the style of the original's."""
        file, function = self.pick()
        alike = [name for name, other in self.files.items() if other.style == file.style]
        name = self.random.choice([*alike, self.file_name()])
        functions = self.files.setdefault(name, File(style=file.style)).functions
        functions.insert(self.random.randint(0, len(functions)), copy.deepcopy(function))
        return name

    def save(self, project):
        for path in project.root.glob("*/*.js"):
            path.unlink()
        project.write({name: render(file) for name, file in self.files.items()})


def render(file):
    tabs, double, bare, wraps, trails, parenthesises, comments, crlf = (file.style >> n & 1 for n in range(8))
    indent, lines = "\t" if tabs else "  ", []
    for function in file.functions:
        lines.append(f"export function {function.name}(input) {{")
        for number, statement in enumerate(function.statements):
            lines += [f"{indent}// step {number}"] if comments and number % 3 == 1 else []
            lines.append(indent + (statement.removesuffix(";") if bare else statement))
        lines += ["}", ""]
    text = "\n".join(lines)
    for old, new in {
        "'": '"' if double else "'",
        "[[": "\n" if wraps else "",
        "]]": ("," if trails else "") + ("\n" if wraps else ""),
        "<<": "(" if parenthesises else "",
        ">>": ")" if parenthesises else "",
        "\n": "\r\n" if crlf else "\n",
    }.items():
        text = text.replace(old, new)
    return text


def load():
    return Project.load({"presets": False, "format": ["javascript"]})


def added_copies(comparison):
    changes = gate.scan(load(), comparison, None)[1]["changes"]
    return [finding["copy"]["name"] for finding in changes["new"]]


@pytest.mark.parametrize("seed", SEEDS)
def test_only_a_paste_is_new(project, seed):
    model, baseline = Model(seed), str(project.root / "baseline.json")
    model.save(project)
    update = gate.scan(load(), gate.Comparison(baseline, True), None)[1]["update"]
    project.write({"baseline.json": update["text"]}).commit()
    comparisons = gate.Comparison(baseline_from_ref="HEAD"), gate.Comparison(baseline)

    pasted = copy.deepcopy(model)
    name = pasted.paste()
    pasted.save(project)
    assert [added_copies(comparison) for comparison in comparisons] == [[name], [name]]

    model.edit()
    model.save(project)
    assert [added_copies(comparison) for comparison in comparisons] == [[], []]

    # After a move, either copy can pass for the added one.
    model.paste()
    model.save(project)
    assert all(added_copies(comparison) for comparison in comparisons)


@pytest.mark.parametrize("seed", SEEDS)
def test_reformatting_one_file_is_no_drift(project, seed):
    model = Model(seed)
    model.save(project)
    project.commit()
    model.reformat_one()
    model.save(project)
    assert gate.scan(load(), gate.Comparison(baseline_from_ref="HEAD"), None)[1]["changes"]["drift"] == []
