"""Seeded JavaScript projects that grow along one axis, holding every kind of clone at every size."""

import random
from collections.abc import Iterator
from pathlib import Path

_STATEMENTS = (
    "  total = {call}(total, input.{field}, {number});",
    "  if (input.{field} > {number}) total += {call}(input);",
    "  for (const item of input.{field}) total -= {call}(item, '{field}');",
    "  while (total < {number}) total = input.{call}(total) * {number};",
    "  total = input.{field} ? {call}([total, {number}]) : total;",
    "  try {{ {call}({{ {field}: total }}); }} catch {{ total = {number}; }}",
)
_OPERATORS = ("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>")
_STATEMENTS_PER_FUNCTION = 10
_FUNCTIONS_PER_FILE = 8


def _function(seed: int) -> list[str]:
    rng = random.Random(seed)

    def statement() -> str:
        # Operators survive renaming, so they keep unrelated functions apart when names are ignored.
        terms = "".join(f" {rng.choice(_OPERATORS)} {rng.randrange(99)}" for _ in range(rng.randint(4, 7)))
        number = f"(total{terms})"
        call, field = f"step{rng.randrange(5000)}", f"field{rng.randrange(5000)}"
        return rng.choice(_STATEMENTS).format(call=call, field=field, number=number)

    body = [statement() for _ in range(_STATEMENTS_PER_FUNCTION)]
    return [f"function task{seed}(input, total) {{", *body, "  return total;", "}"]


def _copy(original: int, number: int) -> str:
    """In turn an exact copy, a renamed one and one with a line inserted."""
    lines = _function(original)
    if number % 3 == 2:
        lines.insert(len(lines) // 2, f"  log{number}(input);")
    text = "\n".join(lines) + "\n"
    return text.replace("total", f"sum{number}") if number % 3 == 1 else text


def _mixed_functions(start: int, count: int) -> Iterator[str]:
    """Distinct functions, but every fifth copies one that comes earlier."""
    for number in range(start, start + count):
        if number % 5 == 4:
            yield _copy(number // 10 * 5, number)
        else:
            yield "\n".join(_function(number)) + "\n"


def _write(path: Path, functions: Iterator[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("w") as file:
        file.writelines(functions)


def many_files(folder: Path, files: int) -> None:
    for number in range(files):
        functions = _mixed_functions(number * _FUNCTIONS_PER_FILE, _FUNCTIONS_PER_FILE)
        _write(folder / f"part{number // 50}" / f"module{number}.js", functions)


def one_file(folder: Path, functions: int) -> None:
    _write(folder / "module.js", _mixed_functions(0, functions))


def many_copies(folder: Path, copies: int) -> None:
    for number in range(copies):
        _write(folder / f"part{number // 50}" / f"module{number}.js", iter([_copy(0, number)]))
