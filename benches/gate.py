"""The new-clone gate on real code: what it costs, and whether it blames the right change."""

import json
import random
import re
import shutil
import sys
from pathlib import Path

import click

from benches import corpora, peers
from benches.markdown import print_machine, print_row, start_table
from benches.replay.runs import run_once
from benches.speed import Command, Comparison, print_comparisons, take_turns
from benches.workspace import commit_all, kept, note, repository_of, run, scratch

_MOST_SCANS = 2.5
_EDITED_FILES = 20
_PRETTIER = "3.10.3"
_FUNCTIONS = {
    ".py": re.compile(r"^def \w+\(.*\n(?:(?:[ \t)].*)?\n)+", re.MULTILINE),
    ".js": re.compile(r"^function \w+\(.*\n(?:(?:[ \t)].*)?\n)+}\n", re.MULTILINE),
    ".ts": re.compile(r"^export function \w+\(.*\n(?:(?:[ \t)].*)?\n)+}\n", re.MULTILINE),
}
_FORMATTED = {"sympy": ".py", "django": ".py", "web": ".js", "tldraw": ".ts"}


def _formatter(suffix: str, *, everything: bool = False) -> list[str | Path]:
    """Settings far from any corpus's own, so that most lines change."""
    if suffix == ".py":
        style = ("--line-length", "70", "--config", "format.quote-style='single'")
        return [Path(sys.executable).with_name("ruff"), "format", "--isolated", "--no-cache", *style]

    def install(folder: Path) -> None:
        run("npm", "install", "--prefix", folder, "--no-audit", "--no-fund", f"prettier@{_PRETTIER}")

    prettier = kept(f"peers/prettier-{_PRETTIER}", install) / "node_modules/.bin/prettier"
    sources = (
        ("three/src/**/*.js", "three/examples/jsm/[c-k]*/*.js") if suffix == ".js" else ("**/*.{ts,tsx}",)
    )
    flags = ("--no-config", "--print-width=70", "--log-level=error", "--write")
    return [prettier, *flags, *(["."] if everything else sources)]


def _changes(folder: Path, *flags: str) -> dict[str, list[dict[str, dict[str, object]]]]:
    with scratch() as output:
        run(*peers.twinspot_with_presets(), *flags, "-r", "json", "-o", output, cwd=folder)
        return dict(json.loads(Path(output, "jscpd-report.json").read_bytes())["changes"])


def _functions(folder: Path, suffix: str) -> list[str]:
    """Top-level functions that are surely large enough to be clones."""
    paths = sorted((folder / "three/src" if suffix == ".js" else folder).rglob(f"*{suffix}"))
    found = (text for path in paths for text in _FUNCTIONS[suffix].findall(path.read_text(errors="replace")))
    code = (
        re.sub(r"(?s)(\"\"\"|''').*?\1|/\*.*?\*/|(#|//)[^\n]*", "", text) for text in found if "#" not in text
    )
    return [text for text in code if len(re.findall(r"[=(]", text)) >= 20 and text.count("\n") > 10]


@click.group(help=__doc__, context_settings={"show_default": True})
def main() -> None:
    pass


@main.command(help="Time `--baseline-from-ref` beside a plain scan, after a change of a few files.")
@click.option("--corpus", "names", multiple=True, default=["django", "transformers", "go"])
@click.option("--runs", default=5, type=click.IntRange(1), help="The median counts.")
def speed(names: tuple[str, ...], runs: int) -> None:
    plain = Command("plain scan", peers.twinspot, "-r silent .")
    ours = Command("`--baseline-from-ref`", peers.twinspot, f"--baseline-from-ref HEAD {plain.arguments}")
    print_machine()
    for name in names:
        with repository_of(corpora.fetch(name)) as folder:
            run("git", "gc", cwd=folder)  # packed, as a clone is
            sources = sorted(
                path for path in folder.rglob("*") if path.suffix in (".py", ".go", ".js", ".java")
            )
            for path in random.Random(0).sample([path for path in sources if path.is_file()], _EDITED_FILES):
                path.write_bytes(path.read_bytes() + b"\nedited\n")
            results = take_turns([ours, plain], folder, runs, peer_runs=0, timeout=900)
        print_comparisons(name, [Comparison("gate", name, ours, plain, speed=1 / _MOST_SCANS)], results)


@main.command(help="Run a formatter over a corpus, then paste functions into it one at a time.")
@click.option(
    "--corpus", "names", multiple=True, default=list(_FORMATTED), type=click.Choice(list(_FORMATTED))
)
@click.option("--pastes", default=10, type=click.IntRange(0))
def formatter(names: tuple[str, ...], pastes: int) -> None:
    columns = ("Files reformatted", "Against", "New", "Drifted", "Pastes that were the one new clone")
    start_table("After a formatter", "Corpus", *columns)
    for name in names:
        suffix = _FORMATTED[name]
        with repository_of(corpora.fetch(name)) as folder:
            run(*peers.twinspot_with_presets(), "--baseline=baseline.json", "--update-baseline", cwd=folder)
            note(f"{name}: the baseline has {(folder / 'baseline.json').stat().st_size:,} bytes")
            commit_all(folder)
            run(*_formatter(suffix), cwd=folder)
            reformatted = run("git", "diff", "--name-only", cwd=folder).count("\n")
            print_row(name, reformatted, "`check --base HEAD`", _check(folder), "", "")
            functions = random.Random(0).sample(_functions(folder, suffix), pastes)
            for flag in ("--baseline-from-ref=HEAD", "--baseline=baseline.json"):
                changes = _changes(folder, flag)
                drifted = "" if changes["drift"] is None else len(changes["drift"])
                right = sum(
                    _is_blamed(folder, flag, f"{'az'[n % 2]}{suffix}", code)
                    for n, code in enumerate(functions)
                )
                print_row(
                    name, reformatted, f"`{flag}`", len(changes["new"]), drifted, f"{right} of {pastes}"
                )


@main.command(help="Copy some files of a corpus, and run a formatter over one copy: any drift is false.")
@click.option(
    "--corpus", "names", multiple=True, default=list(_FORMATTED), type=click.Choice(list(_FORMATTED))
)
@click.option("--files", default=400, type=click.IntRange(1))
def one_copy(names: tuple[str, ...], files: int) -> None:
    start_table("After a formatter has run over one of two copies", "Corpus", "Files reformatted", "Drifted")
    for name in names:
        suffix = _FORMATTED[name]
        with scratch() as folder:
            formatted = Path(folder, "formatted")
            for number, path in enumerate(_sample(name, suffix, files)):
                for copy in (formatted, Path(folder, "untouched")):
                    copy.mkdir(parents=True, exist_ok=True)
                    shutil.copy(path, copy / f"file{number}{path.suffix}")
            run("git", "init", folder)
            commit_all(Path(folder))
            run(*_formatter(suffix, everything=True), cwd=formatted)
            drift = _changes(Path(folder), "--changed", "--no-presets")["drift"]
            print_row(name, run("git", "diff", "--name-only", cwd=Path(folder)).count("\n"), len(drift))


def _sample(corpus: str, suffix: str, files: int) -> list[Path]:
    folder = corpora.fetch(corpus) / ("three/src" if suffix == ".js" else "")
    paths = sorted(path for path in folder.rglob(f"*{suffix}*") if path.suffix in (suffix, f"{suffix}x"))
    return random.Random(0).sample(paths, min(files, len(paths)))


def _check(folder: Path) -> str:
    """What `check` makes of the work tree. `benches.pastes` measures which pastes it stops."""
    with scratch() as cache:
        result = run_once([*peers.twinspot_with_presets(), "check", "--base", "HEAD"], folder, Path(cache))
    if result["outcome"] == "error":
        raise SystemExit(f"twinspot check ended with an error:\n{result['output']}")
    new = result["changes"]["new"]
    return f"{len(new)}, of which {sum(finding['blocking'] for finding in new)} block: {result['outcome']}"


def _is_blamed(folder: Path, flag: str, name: str, code: str) -> bool:
    (folder / name).write_text(code)
    blamed = [finding["copy"]["name"] for finding in _changes(folder, flag)["new"]]
    (folder / name).unlink()
    if blamed != [name]:
        note(f"{flag}: pasting {code.partition('(')[0]} made {blamed[:5]} new")
    return blamed == [name]


if __name__ == "__main__":
    main()
