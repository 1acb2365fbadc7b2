"""Holds a report against the project's thresholds: the top-level one and those of `overrides`."""

import json
from typing import NamedTuple

from twinspot import _core
from twinspot.options import Options, Override
from twinspot.report import Report, Statistics


class Level(NamedTuple):
    """How much of one part of the project is duplicated, and how much may be."""

    threshold: float | None
    statistics: Statistics
    override: int | None
    """A position in `overrides`, or None for the top-level threshold."""
    place: str
    """Words to append to a message: ` in tests/**`, or nothing for the whole project."""

    @property
    def exceeded(self) -> bool:
        return self.threshold is not None and self.statistics.percentage > self.threshold

    def failure(self) -> str:
        percentage, threshold = self.statistics.percentage, self.threshold or 0.0
        # As many decimals as it takes to tell the two figures apart.
        decimals = next((n for n in range(1, 16) if round(percentage, n) > threshold), 16)
        return (
            f"twinspot found too many duplicates ({percentage:.{decimals}f}%) "
            f"over threshold ({threshold}%){self.place}"
        )


def levels(options: Options, report: Report) -> list[Level]:
    """The top-level threshold comes first. It covers the files that have no threshold of their own."""
    own = [(index, rule) for index, rule in enumerate(options.overrides) if rule.threshold is not None]
    if not own:
        return [Level(options.threshold, report.total, None, "")]
    rows = _core.override_statistics(report._engine, [index for index, _ in own])
    *parts, rest = map(Statistics._from_json, json.loads(rows))
    return [
        Level(options.threshold, rest, None, " outside the overrides"),
        *(Level(rule.threshold, row, n, _place(rule)) for (n, rule), row in zip(own, parts, strict=True)),
    ]


def _place(rule: Override) -> str:
    return "".join(f" in {', '.join(names)}" for names in (rule.formats, rule.paths) if names)
