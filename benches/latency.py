"""Time both servers through their protocols, on over 500,000 lines of Python, TypeScript and Go.

Drafts are 25 lines from the start of a function in the project. Edits add a line to the middle of one of
20 open files. FLAGS, after --, go to both servers.
"""

import random
import re
import shutil
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from benches import corpora
from benches.clients import LanguageClient, McpClient
from benches.markdown import print_machine, print_row, start_table
from benches.workspace import scratch

PARTS = ("django", "sanity", "hugo")
OPEN_FILES = 20
DRAFT_LINES = 25
DISK_CHANGES = 20
MIN_BYTES = 4000
_FUNCTION = re.compile(r"^(?:def|func|export function) ", re.MULTILINE)


def _timed(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def _print_times(what: str, seconds: Sequence[float]) -> None:
    ordered = sorted(seconds)
    figures = statistics.median(ordered), ordered[len(ordered) * 95 // 100], ordered[-1]
    print_row(what, len(ordered), *(f"{figure * 1000:,.1f} ms" for figure in figures))


def _edited(text: str, number: int) -> str:
    middle = text.index("\n", len(text) // 2)
    return f"{text[:middle]}\nedit{number} = change({number}){text[middle:]}"


def _unique_code(number: int) -> str:
    return "".join(f"value{number}x{line} = compute(seed{number}, {line}, scale)\n" for line in range(10))


def _draft(path: Path) -> str | None:
    text = path.read_text()
    starts = [found.start() for found in _FUNCTION.finditer(text)]
    return "\n".join(text[starts[len(starts) // 2] :].split("\n")[:DRAFT_LINES]) if starts else None


def _time_mcp(server: McpClient, project: Path, files: Sequence[Path]) -> None:
    def check(code: str, format: str) -> int:
        return int(server.call("check_duplication", code=code, format=format)["count"])

    check("x", "py")
    _print_times("MCP: handshake", [server.handshake_seconds])
    _print_times("MCP: first answer, from start", [time.perf_counter() - server.started])
    drafts = [(draft, path.suffix) for path in files if (draft := _draft(path))]
    _print_times("`check_duplication`", [_timed(partial(check, *draft)) for draft in drafts])
    of_file = partial(server.call, "get_file_clones")
    _print_times("`get_file_clones`", [_timed(partial(of_file, path=str(path))) for path in files])
    _print_times("`check_current_directory`", [_timed(partial(server.call, "check_current_directory"))])

    def write_and_see(path: Path, code: str) -> None:
        path.parent.mkdir(exist_ok=True)
        path.write_text(code)
        while not check(code, "py"):
            time.sleep(0.005)

    for first, (where, name) in enumerate({"a file": "changed.py", "a new folder": "new{}/a.py"}.items()):
        numbers = range(first * DISK_CHANGES, (first + 1) * DISK_CHANGES)
        changes = [partial(write_and_see, project / name.format(n), _unique_code(n)) for n in numbers]
        _print_times(f"MCP: {where} on disk is seen", list(map(_timed, changes)))


def _time_lsp(server: LanguageClient, project: Path, files: Sequence[Path], rounds: int) -> None:
    server.type(files[0], files[0].read_text())
    _print_times("LSP: handshake", [server.handshake_seconds])
    _print_times("LSP: first diagnostics, from start", [time.perf_counter() - server.started])
    texts = {path: path.read_text() for path in files}
    for path, text in texts.items():
        server.type(path, text)
    edits = [
        partial(server.type, path, _edited(text, n)) for n in range(rounds) for path, text in texts.items()
    ]
    _print_times("Diagnostics after an edit", list(map(_timed, edits)))

    buffer, partner = project / "buffer.py", project / "partner.py"

    def write_and_see(code: str) -> None:
        partner.write_text(code)
        while not server.next_diagnostics(buffer)["diagnostics"]:
            pass

    seconds = []
    for code in map(_unique_code, range(1000, 1000 + DISK_CHANGES)):
        server.type(buffer, code)
        seconds.append(_timed(partial(write_and_see, code)))
    _print_times("LSP: a file on disk is seen", seconds)


def _print_memory(
    what: str, server: McpClient | LanguageClient, edit: Callable[[int], object], edits: int
) -> None:
    sizes, cpu_before = [server.megabytes()], server.cpu_seconds()
    for number in range(1, edits + 1):
        edit(number)
        if number in (edits // 10, edits // 2, edits):
            sizes.append(server.megabytes())
    cpu = (server.cpu_seconds() - cpu_before) / edits
    print_row(what, *(f"{size:.0f} MB" for size in sizes), f"{cpu * 1000:.1f} ms")


@click.command(help=__doc__)
@click.option("--questions", default=300, type=click.IntRange(OPEN_FILES), help="How many of each are timed.")
@click.option("--edits", default=10_000, type=click.IntRange(10), help="How many memory is followed over.")
@click.argument("flags", nargs=-1)
def main(questions: int, edits: int, flags: tuple[str, ...]) -> None:
    print_machine()
    with scratch() as folder:
        project = Path(folder)
        for name in PARTS:
            shutil.copytree(corpora.fetch(name), project / name)
        sources = sorted(path for path in project.rglob("*") if path.suffix in (".py", ".ts", ".go"))
        sources = [path for path in sources if path.is_file() and path.stat().st_size >= MIN_BYTES]
        files = random.Random(0).sample(sources, min(questions, len(sources)))
        # The largest file is always among the open ones.
        opened = [*files[: OPEN_FILES - 1], max(sources, key=lambda path: path.stat().st_size)]
        texts = [path.read_text() for path in opened]

        start_table("Latency", "What", "Times", "Median", "95th percentile", "Slowest")
        with McpClient(project, list(flags)) as mcp:
            _time_mcp(mcp, project, files)
            with LanguageClient(project, list(flags)) as lsp:
                _time_lsp(lsp, project, opened, questions // OPEN_FILES)
                total = mcp.call("get_statistics")["statistics"]["total"]
                print(f"\nThe project has {total['lines']:,} lines in {total['sources']:,} files.")

                def type_(number: int) -> None:
                    lsp.type(opened[number % len(opened)], _edited(texts[number % len(opened)], number))

                def save(number: int) -> None:
                    path = opened[number % len(opened)]
                    path.write_text(_edited(texts[number % len(opened)], number))
                    mcp.call("get_file_clones", path=str(path))

                steps = (f"After {count:,}" for count in (edits // 10, edits // 2, edits))
                start_table("Memory over edits", "Server", "Before", *steps, "Processor time an edit")
                _print_memory("LSP, edits in buffers", lsp, type_, edits)
            _print_memory("MCP, edits on disk", mcp, save, edits)


if __name__ == "__main__":
    main()
