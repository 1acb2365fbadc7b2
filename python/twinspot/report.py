"""The result of a scan. The clones stay in the engine until they are asked for."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from twinspot import _core

if TYPE_CHECKING:
    from twinspot.clones import Clone
    from twinspot.families import Family


@dataclass(frozen=True)
class Statistics:
    """The figures of the whole scan or of a part. The first copy of a block does not count as duplicated."""

    sources: int
    lines: int
    tokens: int
    clones: int
    duplicated_lines: int
    duplicated_tokens: int
    percentage: float
    percentage_tokens: float
    new_clones: int
    new_duplicated_lines: int

    @classmethod
    def _from_json(cls, row: Mapping[str, Any]) -> Self:
        return cls(
            sources=row["sources"],
            lines=row["lines"],
            tokens=row["tokens"],
            clones=row["clones"],
            duplicated_lines=row["duplicatedLines"],
            duplicated_tokens=row["duplicatedTokens"],
            percentage=row["percentage"],
            percentage_tokens=row["percentageTokens"],
            new_clones=row["newClones"],
            new_duplicated_lines=row["newDuplicatedLines"],
        )


@dataclass(frozen=True)
class Skipped:
    """A file that was wanted but could not be scanned."""

    name: str
    reason: str
    detail: str


@dataclass(frozen=True)
class SetAside:
    """A file or a whole folder that a preset left out."""

    name: str
    folder: bool
    preset: str
    reason: str


class Report:
    """What `twinspot.scan` found."""

    warnings: Sequence[str]

    def __init__(self, engine: _core.Report, warnings: Sequence[str] = ()) -> None:
        self._engine = engine
        self._overview: dict[str, Any] = json.loads(engine.overview())
        self.warnings = (*warnings, *self._overview["warnings"])

    @cached_property
    def total(self) -> Statistics:
        return Statistics._from_json(self._overview["statistics"]["total"])

    @cached_property
    def formats(self) -> Mapping[str, Statistics]:
        rows = self._overview["statistics"]["formats"]
        return {name: Statistics._from_json(rows[name]) for name in sorted(rows)}

    @cached_property
    def kinds(self) -> Mapping[str, int]:
        """How many clones there are of each kind that was found."""
        return {kind: count for kind, count in self._overview["kinds"].items() if count}

    @cached_property
    def clones(self) -> "Sequence[Clone]":
        """Every pair, ordered by file and line."""
        return self._clones(excerpts=True)

    @cached_property
    def families(self) -> "Sequence[Family]":
        """Each duplication once, with all its copies. The most worth fixing comes first."""
        from twinspot.families import load_families

        return load_families(self._engine, excerpts=True)

    @cached_property
    def skipped(self) -> Sequence[Skipped]:
        return [Skipped(row["name"], row["reason"], row["detail"]) for row in self._overview["skipped"]]

    @cached_property
    def set_aside(self) -> Sequence[SetAside]:
        rows = self._overview["setAside"]
        return [SetAside(row["name"], row["folder"], row["preset"], row["reason"]) for row in rows]

    @cached_property
    def set_aside_clones(self) -> Mapping[str, int]:
        """How many clones each preset that acts inside files removed. It is 0 if one only shortened some."""
        return {row["preset"]: row["removed"] for row in self._overview["setAsideClones"]}

    def _dated_statistics(self) -> dict[str, Any]:
        """The `statistics` of the JSON report."""
        from datetime import UTC, datetime

        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return {"detectionDate": now, **self._overview["statistics"]}

    def _clones(self, *, excerpts: bool) -> "list[Clone]":
        from twinspot.clones import Clone

        return [Clone._from_json(pair) for pair in json.loads(self._engine.duplicates(excerpts))]

    def __repr__(self) -> str:
        total = self.total
        return f"<Report: {total.clones} clones, {total.percentage:.2f}% of {total.lines} lines>"
