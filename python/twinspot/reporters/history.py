"""`--history`: the trend of duplication over earlier commits, on the console."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from twinspot.reporters.run import Run
from twinspot.terminal import Terminal
from twinspot.text import counted, printable

Point = Mapping[str, Any]

_COUNTS = {"FILES": "sources", "LINES": "lines", "CLONES": "clones", "DUP LINES": "duplicatedLines"}
_CHART_ROWS = 8
_CHART_COLUMNS = 96
_LONGEST_SUBJECT = 48


def write(run: Run) -> None:
    history = run.extras["history"]
    run.out.lines(_lines(run, history["range"], history["points"]))


def _lines(run: Run, range_name: str, points: Sequence[Point]) -> Iterator[str]:
    out, first, now = run.out, points[0], points[-1]["percentage"]
    title = f"History ({printable(range_name)}: {counted(len(points) - 1, 'commit')} + working tree)"
    yield from ("", out.style(title, "bold"))
    if {"console", "console-full"} & set(run.reporters):
        yield from _chart(out, [point["percentage"] for point in points])
    yield from _table(out, points)
    yield f"Trend: {now - first['percentage']:+z.2f} points since {first['short']} ({first['date']})"
    if (threshold := run.options.threshold) is not None:
        side = "above" if now > threshold else "below"
        yield f"The working tree is {abs(threshold - now):.2f} points {side} the threshold of {threshold}%."


def _chart(out: Terminal, levels: Sequence[float]) -> Iterator[str]:
    """Bars from the lowest level to the highest, since a project moves by fractions of its level."""
    low, high = min(levels), max(levels)
    yield f"  duplicated lines, % of all lines: min {low:.2f}%  max {high:.2f}%  now {levels[-1]:.2f}%"
    if f"{low:.2f}" == f"{high:.2f}":
        yield ""
        return
    blocks, (tick, side, corner, dash) = (" ▁▂▃▄▅▆▇█", "┤│└─") if out.unicode else (" ___====#", "+|+-")
    count = min(len(levels), _CHART_COLUMNS)
    shown = [step * (len(levels) - 1) // (count - 1) for step in range(count)]
    width = min(_CHART_COLUMNS // count, 3)
    eighths = [1 + round((levels[index] - low) / (high - low) * (8 * _CHART_ROWS - 1)) for index in shown]
    for row in reversed(range(_CHART_ROWS)):
        label = {0: low, _CHART_ROWS - 1: high}.get(row)
        axis = f"{'':9} {side}" if label is None else f"{label:8.2f}% {tick}"
        bars = (blocks[min(max(height - 8 * row, 0), 8)] * max(width - 1, 1) for height in eighths)
        yield f"{axis} {out.style(''.join(bar.ljust(width) for bar in bars).rstrip(), 'cyan')}"
    yield f"{'':9} {corner}{dash * count * width}"
    stride = len(str(len(levels))) // width + 1
    yield f"{'':11} " + "".join(str(index + 1).ljust(stride * width) for index in shown[::stride]).rstrip()
    yield ""


def _table(out: Terminal, points: Sequence[Point]) -> Iterator[str]:
    rows = [["#", "COMMIT", "DATE", *_COUNTS, "DUP%", "CHANGE", "SUBJECT"]]
    changes = ["", *(_change(before, after) for before, after in pairwise(points))]
    for number, (point, change) in enumerate(zip(points, changes, strict=True), 1):
        subject = point["subject"]
        if len(subject) > _LONGEST_SUBJECT:
            subject = subject[: _LONGEST_SUBJECT - 3] + "..."
        counts = [str(point[key]) for key in _COUNTS.values()]
        level = f"{point['percentage']:.2f}%"
        rows.append([str(number), point["short"], point["date"], *counts, level, change, printable(subject)])
    return out.columns(rows)


def _change(before: Point, after: Point) -> str:
    change = round(after["percentage"] - before["percentage"], 2)
    return f"{change:+.2f}" if change else "="
