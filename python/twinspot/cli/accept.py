"""`twinspot accept`: writes into the config that some copies are meant to be there, and why."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import click

from twinspot import _core, accepting, check, gate, lookup
from twinspot.changes import EntryState, listed
from twinspot.cli import whole
from twinspot.cli.actions import SUBCOMMANDS
from twinspot.cli.parameters import ProjectCommand, load_project
from twinspot.config import edit
from twinspot.config import file as config_file
from twinspot.errors import Error, UsageError
from twinspot.files import is_within
from twinspot.project import Project
from twinspot.terminal import Terminal
from twinspot.text import printable, shown_path

Entry = dict[str, Any]

_OWN_OPTIONS = [
    click.Option(["--reason"], metavar="TEXT", help="Why the copies should stay apart."),
    click.Option(
        ["--base"], metavar="REF", help="The base of the check that printed the id, if you named one."
    ),
    click.Option(["--prune"], is_flag=True, help="Mend or remove the entries that are stale."),
]


def _main(**typed: Any) -> int:
    targets, reason = typed["paths"], typed["reason"]
    if bool(targets) == typed["prune"]:
        raise UsageError("give the ids that a report printed, or two or more folders, or only --prune")
    if reason is not None and not reason.strip():
        raise UsageError("--reason is empty; say why the copies should stay apart")
    if typed["no_config"]:
        raise UsageError("accept writes to the config; leave out --no-config")
    are_folders = len(targets) > 1 and all(map(os.path.isdir, targets))
    for id in [None] if typed["prune"] or are_folders else targets:
        # Each step starts from what the one before it wrote.
        config = _Config(load_project({**typed, "paths": ()}), reason)
        if typed["prune"]:
            lines = list(_prune(config))
        else:
            lines = [_accept_id(config, id, typed["base"]) if id else _accept_folders(config, targets)]
        config.save()
        Terminal(sys.stdout).lines(map(printable, lines))
    return 0


class _Config:
    """The project's entries, and the edits to them."""

    def __init__(self, project: Project, reason: str | None) -> None:
        self.directory = project.directory if project.config else whole.root_of(project)
        # Places are written from the folder that the new config will be in.
        self.project = (
            project if project.config else replace(project, working_directory=self.directory)
        ).whole()
        self.reason, self.entries = reason, project.options.accept
        default = os.path.join(self.directory, config_file.CANDIDATES[0])
        self.path = project.config.path if project.config else default
        self.name = shown_path(self.path)
        self._changes: dict[edit.Keys, object] = {}

    def put(self, at: int | None, entry: Entry) -> None:
        """Changes these keys of an entry, or adds one."""
        if at is not None:
            entry = entry | ({"reason": self.reason} if self.reason else {})
            known = self.entries[at].as_dict()
            for key, value in entry.items():
                if value != json.loads(json.dumps(known[key])):
                    self._changes["accept", at, key] = value
        elif not self.reason:
            raise UsageError('say why the copies should stay apart, with --reason "..."')
        else:
            named = {"id": entry["id"]} if "id" in entry else {}
            self._changes["accept", len(self.entries)] = named | {"reason": self.reason} | entry

    def remove(self, at: int) -> None:
        self._changes["accept", at] = edit.REMOVED

    def save(self) -> None:
        if self._changes:
            edit.update(self.path, self._changes)

    def from_root(self, path: str) -> str:
        return os.path.relpath(path, self.directory).replace(os.sep, "/")


def _accept_id(config: _Config, id: str, base: str | None) -> str:
    if not lookup.is_id(id):
        is_folder = os.path.isdir(id)
        raise UsageError(
            f"name all the folders that may repeat {id}, and no id beside them"
            if is_folder
            else f"{id} is neither a folder nor an id such as 3f9a2c71b0de"
        )
    known = [at for at, entry in enumerate(config.entries) if entry.id.lower().startswith(id.lower())]
    if len(known) == 1 and (mended := _mended(config.project, known[0], base)):
        config.put(known[0], mended)
        return f"Brought {config.entries[known[0]].id} up to date in {config.name}."
    proposal = _propose(config, id, base)
    if proposal is None:
        if len(known) == 1 and config.reason:
            config.put(known[0], {})
            return f"Changed the reason for {config.entries[known[0]].id} in {config.name}."
        raise lookup.unknown(id)
    if proposal["folders"]:
        return _accept_folders(config, [os.path.join(config.directory, name) for name in proposal["folders"]])
    at = next((at for at in known if config.entries[at].id.lower() == proposal["id"]), None)
    places = _joined(() if at is None else config.entries[at].places, proposal["places"])
    config.put(at, {"id": proposal["id"], **_for_places(places), "shape": proposal["shape"]})
    return f"Accepted {listed(places)} in {config.name}."


def _propose(config: _Config, id: str, base: str | None) -> Entry | None:
    """A scan and a check can give one id to copies of different extent, and the entry must hold for both."""
    found: Entry | None = None
    for nth, report in enumerate(lookup.reports(config.project, base, None)):
        for whole_id in lookup.ids_in(report, found["id"] if found else id):
            proposal: Entry = json.loads(_core.propose_acceptances(report._engine, whole_id))[0]
            found = proposal | {"places": _joined(found["places"] if found else (), proposal["places"])}
        if found and nth:
            break
    return found


def _mended(project: Project, at: int, base: str | None) -> Entry | None:
    """What an entry that is outgrown or has moved needs."""
    for states in _states(project, base):
        state = states[at]
        if places := state.get("needs") or state.get("moved"):
            return _for_places(places)
    return None


def _states(project: Project, base: str | None) -> Iterator[list[EntryState]]:
    report, verdict = gate.scan(project, gate.Comparison(), None)
    whole.require_complete(report, "the config")
    yield verdict["accepted"]
    with suppress(*(() if base else (Error,))):  # there may be no repository
        yield check.run(project, base=base)[1]["accepted"]


def _for_places(places: Sequence[str]) -> Entry:
    return {"copies": len(places), "places": list(places)}


def _joined(known: Sequence[str], more: Sequence[str]) -> list[str]:
    return list((Counter(known) | Counter(more)).elements())


def _accept_folders(config: _Config, paths: Sequence[str]) -> str:
    for path in paths:
        if not is_within(path, config.directory):
            raise Error(f"{path} is outside the project that {config.name} is for")
    folders = list(dict.fromkeys(map(config.from_root, paths)))
    at = next((at for at, entry in enumerate(config.entries) if set(entry.folders) & set(folders)), None)
    folders = list(dict.fromkeys([*(() if at is None else config.entries[at].folders), *folders]))
    inside = {folder: os.path.join(config.directory, folder) for folder in folders}
    for folder in folders:
        if outer := next((o for o in folders if o != folder and is_within(inside[folder], inside[o])), None):
            raise UsageError(f"{folder} lies in {outer}; name folders that stand beside each other")
    if len(folders) < 2:
        raise UsageError(f"name all the folders that may repeat {folders[0]}")
    config.put(at, {"folders": folders})
    return f"Accepted the copies between {listed(folders)} in {config.name}."


def _prune(config: _Config) -> Iterator[str]:
    if typed := whole.typed_scan_options(config.project):
        raise UsageError(f"--prune judges by the config alone; leave out {config.project.origins[typed[0]]}")
    whole.require_checked_out(config.project, "the config")
    states = accepting.second_look(next(_states(config.project, None)), config.project)
    stale = [
        (at, state, problem) for at, state in enumerate(states) if (problem := accepting.staleness(state))
    ]
    for at, state, problem in stale:
        if left := _what_is_left(state):
            config.put(at, left)
        else:
            config.remove(at)
        yield f"{problem}; {'mended' if left else 'removed'} it."
    if not stale:
        yield "No entry is stale."


def _what_is_left(state: EntryState) -> Entry | None:
    gone = state.get("gone", ())
    if "moved" in state:
        return _for_places(state["moved"])
    if "folders" in state:
        folders = [folder for folder in state["folders"] if folder not in gone]
        return {"folders": folders} if len(folders) > 1 else None
    if state.get("found", 0) < 2:
        return None
    if "places" in state:
        places = [place for place in state["places"] if place not in gone]
        return _for_places(places) if len(places) > 1 else None
    return {"copies": state["found"]}


command = ProjectCommand(
    "accept",
    SUBCOMMANDS["accept"] + " Give the id that a report printed, or folders that are meant to repeat each "
    "other, such as one for each database.",
    _main,
    _OWN_OPTIONS,
    arguments="ID... | DIR DIR...",
)
