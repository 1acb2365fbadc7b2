"""What the default run costs over a silent one, and how many model tokens the ai report takes."""

import json
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import click

from benches import corpora, peers
from benches.markdown import print_machine, print_row, start_table
from benches.measure import measure, typical
from benches.workspace import run, scratch

MAX_CONSOLE_COST = 0.2
TOKENIZER = "openai-community/gpt2"
_WITHOUT_NOISE_PRESETS = ["--no-preset", "imports,license-headers,literal-tables"]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--runs", default=11)
@click.argument("names", nargs=-1)
def cost(runs: int, names: tuple[str, ...]) -> None:
    """Processor time of the console report and of the presets that act inside files."""
    print_machine()
    start_table("CPU time", "Corpus", "`-r silent`", "Console", "Silent, without presets inside files")
    variants = [["-r", "silent"], [], ["-r", "silent", *_WITHOUT_NOISE_PRESETS]]
    commands = [[*peers.twinspot_with_presets(), "--no-gitignore", *flags] for flags in variants]
    worst = 0.0
    for name in names or ("transformers", "go"):
        # In turns, so that a busy moment slows all of them.
        rounds = [[measure(command, corpora.fetch(name)) for command in commands] for _ in range(runs)]
        silent, *others = (typical(times).cpu_seconds for times in zip(*rounds, strict=True))
        print_row(name, f"{silent:.2f} s", *(f"{time:.2f} s ({time / silent - 1:+.0%})" for time in others))
        worst = max(worst, others[0] / silent - 1)
    if worst > MAX_CONSOLE_COST:
        raise click.ClickException(f"the console costs over {MAX_CONSOLE_COST:.0%} more")


@main.command()
@click.argument("names", nargs=-1)
def tokens(names: tuple[str, ...]) -> None:
    """The ai report beside the same pairs in jscpd's layout, and beside jscpd's own report."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_pretrained(TOKENIZER).compile()
    start_table(f"Tokens of {TOKENIZER}", "Corpus", "twinspot", "Its pairs in jscpd's layout", "jscpd")
    all_fewer = True
    for name in names or ("django", "hugo", "tldraw", "rust", "php", "ruby", "csharp"):
        ours, our_pairs = _ai_report(peers.twinspot(), corpora.fetch(name))
        theirs, their_pairs = _ai_report(peers.jscpd(), corpora.fetch(name))
        # Not all: only in the ai report does jscpd add an embedded block's format to its file's name.
        if 2 * len(set(their_pairs) & set(theirs)) < len(set(theirs)):
            raise click.ClickException(f"jscpd's layout is not the one that is assumed, on {name}")
        count, *others = (len(tokenizer.encode("\n".join(lines)).ids) for lines in (ours, our_pairs, theirs))
        print_row(name, f"{count:,}", *(f"{other:,} ({other / count:.2f}x)" for other in others))
        all_fewer &= count < others[0]
    if not all_fewer:
        raise click.ClickException("jscpd's layout takes fewer tokens")


def _ai_report(tool: list[str], folder: Path) -> tuple[list[str], list[str]]:
    """The findings in a tool's ai report, and its pairs as jscpd would list them there."""
    with scratch() as output:
        text = run(*tool, "--no-gitignore", "--no-colors", "-r", "ai,json", "-o", output, ".", cwd=folder)
        report = json.loads(Path(output, "jscpd-report.json").read_bytes())
    findings = text[text.index("Clones") : text.index("\n---\n")].splitlines()
    return findings, ["Clones:"] + [
        " ".join(_as_jscpd(pair["firstFile"], pair["secondFile"])) for pair in report["duplicates"]
    ]


def _as_jscpd(first: dict[str, object], second: dict[str, object]) -> Iterator[str]:
    paths = [str(side["name"]).split("/") for side in (first, second)]
    levels = zip(paths[0][:-1], paths[1][:-1], strict=False)
    shared = [name for name, _ in takewhile(lambda level: level[0] == level[1], levels)]
    spans = ["{start}-{end}".format_map(side) for side in (first, second)]
    if paths[0] == paths[1]:
        yield f"{first['name']} {spans[0]} ~ {spans[1]}"
        return
    if shared:
        yield "/".join(shared) + "/"
    yield " ~ ".join(
        f"{'/'.join(path[len(shared) :])}:{span}" for path, span in zip(paths, spans, strict=True)
    )


if __name__ == "__main__":
    main()
