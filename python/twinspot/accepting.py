"""The config's entries that accept copies: hands them to the engine, and says which need mending."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from twinspot import _core
from twinspot.changes import EntryState
from twinspot.project import Project
from twinspot.text import command_line, counted

_MOST_WARNINGS = 3
# Looser than any detection that is likely to have found an entry's copies.
_LOOSE = {
    "ignore_identifiers": "blind",
    "ignore_literals": True,
    "min_tokens": 20,
    "min_lines": 2,
    "overrides": (),
    "skip_local": False,
    "kind": (),
}


def entries_json(project: Project) -> list[dict[str, Any]]:
    """The entries as the engine reads them, ready for `json.dumps`."""
    return [entry.as_dict() for entry in project.options.accept]


def warnings(states: Sequence[EntryState], project: Project, *, is_whole: bool) -> list[str]:
    """Only a scan of the whole project says that an entry is stale."""
    outgrown = [_outgrown(state, project) for state in states if is_outgrown(state)]
    stale = list(filter(None, map(staleness, second_look(states, project)))) if is_whole else []
    if len(stale) > _MOST_WARNINGS:
        stale = [f"{len(stale)} entries are stale"]
    prune = command_line("accept", "--prune")
    origin = project.origins.get("accept", "")
    return [f"{origin}: {problem}" for problem in (*outgrown, *(f"{what}; run {prune}" for what in stale))]


def is_outgrown(state: EntryState) -> bool:
    is_only_an_id = "places" not in state and "folders" not in state
    return "needs" in state or (is_only_an_id and state.get("found", 0) > state["copies"])


def _outgrown(state: EntryState, project: Project) -> str:
    name = name_of(state)
    if "folders" in state:
        known, *further = (state["folders"][0], *state["needs"][len(state["folders"]) :])
        typed = (os.path.relpath(os.path.join(project.directory, folder)) for folder in (known, *further))
        mend = command_line("accept", *(os.path.join(".", f) if f[0] == "-" else f for f in typed))
        return f"{further[0]} repeats {known} and is not among its folders; if that is meant, run {mend}"
    if added := Counter(state.get("needs", ())) - Counter(state.get("places", ())):
        first, *rest = added.elements()
        others = f" and {counted(len(rest), 'other place')}" if rest else ""
        problem = f"{name} is outgrown by a copy in {first}{others}"
    else:
        problem = f"{name} has {state['found']} copies and {state['copies']} are accepted, so it is reported"
    mend = f"run {command_line('accept', name)}" if "id" in state else "add that to its places"
    return f"{problem}; if that is meant, {mend}"


def staleness(state: EntryState) -> str | None:
    """How an entry accepts less than it says. `state` must have had its `second_look`."""
    name, found = name_of(state), state.get("found")
    if "moved" in state:
        now = next(iter(Counter(state["moved"]) - Counter(state["places"])))
        return f"{name} is stale: {state['gone'][0]} is now {now}"
    if is_outgrown(state):
        return None
    if "gone" in state:
        return f"{name} is stale: {state['gone'][0]} is gone"
    if "places" in state:
        return None if found else f"{name} is stale: its places are no longer alike"
    if "folders" in state or found is None or found >= state["copies"]:
        return None
    return f"{name} has only {found} copies now" if found else f"{name} matches no family"


def second_look(states: Sequence[EntryState], project: Project) -> list[EntryState]:
    """The states, with `gone` and `found` checked again where the scan missed an entry's copies.

    That scan may have left their files out, or have looked only for exact copies.
    """
    looked = [state.copy() for state in states]
    doubted = []
    for state in looked:
        if "folders" in state:
            is_there = (os.path.isdir(os.path.join(project.directory, name)) for name in state["folders"])
            if gone := [name for name, there in zip(state["folders"], is_there, strict=True) if not there]:
                state["gone"] = gone
        elif "places" in state and not {"moved", "needs"} & state.keys():
            doubted += [state] if "gone" in state or not state.get("found") else []
    for state, seen in zip(doubted, _among_their_files(doubted, project), strict=True):
        state["found"] = seen["found"]
        state.pop("gone", None)
        if "gone" in seen:
            state["gone"] = seen["gone"]
    return looked


def _among_their_files(states: Sequence[EntryState], project: Project) -> list[EntryState]:
    places = (place for state in states for place in state["places"])
    files = tuple(dict.fromkeys(file for place in places for file in _files_of(place, project)))
    if not files:
        return [state | {"found": 0, "gone": state["places"]} for state in states]
    options = project.options
    alone = project.with_options(
        **_LOOSE,
        path=files,
        accept=(),
        max_gap_lines=max(options.max_gap_lines, 3),
        similarity=min(options.similarity or 1, 0.7),
    )
    blank = {"id": "", "shape": "", "reason": "", "copies": 0, "folders": []}
    entries = [blank | {"places": state["places"]} for state in states]
    request = {"update_baseline": False, "changed_only": False, "from_head": False, "accept": entries}
    with project.engine_errors():
        _, verdict = _core.gated_scan(alone.request(), json.dumps(request), project.directory)
    seen: list[EntryState] = json.loads(verdict)["accepted"]
    return seen


def _files_of(place: str, project: Project) -> Iterator[str]:
    """Both a path and a name can have a `#` in them, so each reading is tried."""
    parts = place.split("#")
    paths = (os.path.join(project.directory, "#".join(parts[:end])) for end in range(1, len(parts) + 1))
    return filter(os.path.isfile, map(os.path.normpath, paths))


def name_of(state: EntryState) -> str:
    return state.get("id") or f"the entry for {(state.get('places') or state['folders'])[0]}"
