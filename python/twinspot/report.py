"""The result of a scan. The clones stay in the engine until they are asked for."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from twinspot import _core
from twinspot.errors import Error, checked_count, with_flags

if TYPE_CHECKING:
    from twinspot.clones import Clone
    from twinspot.families import Family
    from twinspot.locations import Matches

_JSON_SECTIONS = ("statistics", "duplicates", "skipped", "setAside", "setAsideClones")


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
        for skipped in self._overview["skipped"]:
            skipped["detail"] = with_flags(skipped["detail"])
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

    @cached_property
    def files_with_clones(self) -> Sequence[str]:
        return _core.files_with_clones(self._engine)

    def matches(self, limit: int, *, functions: bool | None = None) -> "Matches":
        """The `limit` largest clones, without reading a file.

        `functions` keeps only the similar functions if it is True, and only the other clones if it is False.
        """
        from twinspot.locations import Match, Matches

        answer = json.loads(_core.largest_pairs(self._engine, checked_count("limit", limit, 0), functions))
        return Matches(tuple(map(Match._from_json, answer["pairs"])), answer["kinds"])

    def top_families(self, limit: int, *, detailed: int = 10) -> "Sequence[Family]":
        """The first `limit` of `families`. Only `detailed` copies of each get their `function` and `text`."""
        from twinspot.families import load_families

        limit, detailed = checked_count("limit", limit, 0), checked_count("detailed", detailed)
        return load_families(self._engine, limit, named_copies=detailed, excerpts=True)

    def family(
        self, id: str | None = None, *, name: str | None = None, line: int | None = None, detailed: int = 10
    ) -> "Family | None":
        """The best family that has this id, or a copy in the file `name` and on its `line`.

        `name` is spelled as in reports. Only the first `detailed` copies get their `function` and `text`.
        """
        from twinspot.families import Family

        if line is not None and name is None:
            raise Error("line needs name")
        line = None if line is None else checked_count("line", line)
        found = _core.find_family(self._engine, id, name, line, checked_count("detailed", detailed))
        return None if found is None else Family._from_json(json.loads(found))

    def json_section(self, name: str) -> Any:
        """`statistics`, `duplicates`, `skipped`, `setAside` or `setAsideClones`, as in the JSON report."""
        if name not in _JSON_SECTIONS:
            raise Error(f'unknown section "{name}"; the sections are {", ".join(_JSON_SECTIONS)}')
        if name == "duplicates":
            return json.loads(self._engine.duplicates(True))
        section = json.loads(json.dumps(self._overview[name]))  # the caller's own copy
        if name != "statistics":
            return section
        from datetime import UTC, datetime

        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return {"detectionDate": now, **section}

    def _clones(self, *, excerpts: bool) -> "list[Clone]":
        from twinspot.clones import Clone

        return [Clone._from_json(pair) for pair in json.loads(self._engine.duplicates(excerpts))]

    def __repr__(self) -> str:
        total = self.total
        return f"<Report: {total.clones} clones, {total.percentage:.2f}% of {total.lines} lines>"
