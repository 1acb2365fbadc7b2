"""List what presets set aside in real repositories, by kind, to be read for hand-written source."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from benches import peers
from benches.markdown import print_row, start_table
from benches.workspace import run, scratch

# By the commit that a clone must have checked out.
REPOSITORIES = {
    "4872083c044491b6d5c96ae134a75464f96d6831": "excalidraw/excalidraw",
    "c0ea3aefbee7a3429ee2f824b06dc4a9dbe0b7e1": "umami-software/umami",
    "29b5ec251059034b79e0120e2ff0c3e35d7bd9f8": "healthchecks/healthchecks",
    "57268d762e1c2c95b7a8e64ee8deb259cddd8cc0": "lobsters/lobsters",
    "6f1c54d018f7d55301eb4c31055b04769f5924d7": "BookStackApp/BookStack",
    "106cdd09e1557222303f3ed1376e1dadf0638621": "miniflux/v2",
    "d6abd6d3e562ae0f017888f5d62042316a49a2d6": "android/nowinandroid",
    "5624ad564d1602a927879df32a79b94522eb6101": "dotnet/eShop",
    "dee4f9b235f21e17149c504155ba1f9fb468bb01": "hexpm/hexpm",
    "61ef3b1d767a808f9f698d67fa9fa7129b32a6e2": "felangel/bloc",
    "7595cbcf59809f9977c5f6378500de2ad73b7ddb": "Alamofire/Alamofire",
    "6179e7af87413396d5853a1c3722c8b5749336c8": "libuv/libuv",
    "3fce3b5bb0236da2df6d99672afb8a719642eca7": "BurntSushi/ripgrep",
    "7f2dce5162074c0a0ebc597b89b6cd25e5fe0536": "typelevel/cats",
    "7d324792b7943e4aa16ad007212e6acc6f9fe335": "nvim-telescope/telescope.nvim",
    "d77dcdf853868c5d5fe125c895c9b71f0eff5c68": "outline/outline",
    "c3ed1407ca698b0905de99da87b67415e6a62dbd": "jellyfin/jellyfin",
    "af0416be50770a97760f7070684bc667b759a15c": "localsend/localsend",
    "edf4db28affcc4741c79850a3d95bc3f177b5ff9": "spring-projects/spring-petclinic",
}


class Kind(NamedTuple):
    preset: str
    reason: str


def set_aside(clone: Path) -> Iterator[tuple[Kind, Path]]:
    """Every file that is set aside, by itself or with its folder. The clone's own config is not read."""
    with scratch() as output:
        config = Path(output, "config.json")
        config.write_text("{}")
        run(*peers.twinspot_with_presets(), ".", "-c", config, "-r", "json", "-o", output, cwd=clone)
        report = json.loads(Path(output, "jscpd-report.json").read_bytes())
    for entry in report["setAside"]:
        # The rest of a reason names a neighbour, which differs from file to file.
        kind = Kind(entry["preset"], re.split(" and |(?<=translation) of ", entry["reason"])[0])
        path = clone / entry["name"]
        files = sorted(file for file in path.rglob("*") if file.is_file()) if entry["folder"] else [path]
        yield from ((kind, file.relative_to(clone)) for file in files)


@click.command(help=__doc__, epilog="\b\n" + "\n".join(f"{name} {at}" for at, name in REPOSITORIES.items()))
@click.argument("clones", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--examples", default=2, show_default=True, help="Paths to show for each kind.")
def main(clones: tuple[Path, ...], examples: int) -> None:
    for clone in clones:
        commit = run("git", "rev-parse", "HEAD", cwd=clone).strip()
        kinds: dict[Kind, list[Path]] = defaultdict(list)
        for kind, file in set_aside(clone):
            kinds[kind].append(file)
        name = REPOSITORIES.get(commit, f"{clone.name} (not one of the listed commits)")
        start_table(f"{name} at {commit[:7]}", "Preset", "Reason", "Files", "Extensions", "Examples")
        for kind, files in sorted(kinds.items()):
            extensions = Counter(file.suffix or "none" for file in files).most_common()
            counts = ", ".join(f"{extension} {count}" for extension, count in extensions)
            print_row(*kind, len(files), counts, ", ".join(file.as_posix() for file in files[:examples]))


if __name__ == "__main__":
    main()
