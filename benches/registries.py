"""Packages that hold source code, each fetched by its registry's usual client."""

import json
import shutil
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from benches.workspace import kept, run


class Package(Protocol):
    def unpack(self, downloads: Path, into: Path) -> None:
        """Put the source under `into`. `downloads` is an empty folder that is deleted afterwards."""


def _extract(archive: Path, into: Path) -> None:
    into.mkdir(exist_ok=True)
    if zipfile.is_zipfile(archive):
        shutil.unpack_archive(archive, into, "zip")
    else:
        run("tar", "--no-same-owner", "-xf", archive, "-C", into)


@dataclass(frozen=True)
class Wheel:
    name: str
    version: str

    def unpack(self, downloads: Path, into: Path) -> None:
        pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
        run(*pip, f"{self.name}=={self.version}", cwd=downloads)
        _extract(next(downloads.glob("*.whl")), into)


@dataclass(frozen=True)
class Npm:
    """`folder` keeps one folder of the package, such as its source without the compiled copies."""

    name: str
    version: str
    folder: str = ""

    def unpack(self, downloads: Path, into: Path) -> None:
        run("npm", "pack", "--silent", f"{self.name}@{self.version}", cwd=downloads)
        _extract(next(downloads.glob("*.tgz")), downloads)
        shutil.move(downloads / "package" / self.folder, into / Path(self.name).name)


@dataclass(frozen=True)
class GoModule:
    path: str
    version: str

    def unpack(self, downloads: Path, into: Path) -> None:
        module = f"{self.path}@{self.version}"
        _extract(
            Path(json.loads(run("go", "mod", "download", "-json", module, cwd=downloads))["Zip"]), downloads
        )
        shutil.copytree(downloads / module, into, dirs_exist_ok=True)


@dataclass(frozen=True)
class Debian:
    """A binary package of Debian 12. The archive keeps only the latest patch level, so none is pinned.

    `source` is a glob for the folder or archive inside it; `folders` keeps only those of its top folders.
    """

    name: str
    source: str
    folders: tuple[str, ...] = ()

    def unpack(self, downloads: Path, into: Path) -> None:
        run("apt-get", "download", self.name, cwd=downloads)
        run("dpkg-deb", "--extract", next(downloads.glob("*.deb")), downloads / "package")
        source = next((downloads / "package").glob(self.source))
        if source.is_file():
            _extract(source, downloads / "source")
            source = downloads / "source"
        for entry in source.iterdir():
            if not self.folders or entry.name in self.folders:
                entry.rename(into / entry.name)


@dataclass(frozen=True)
class DebianSource:
    """The upstream archive of a source package of Debian 12."""

    name: str

    def unpack(self, downloads: Path, into: Path) -> None:
        apt = _source_apt(kept(".apt", _list_debian_sources))
        run(*apt, "source", "--download-only", "--tar-only", "--only-source", self.name, cwd=downloads)
        _extract(max(downloads.glob("*.orig.tar.*"), key=lambda file: file.stat().st_size), into / self.name)


def _source_apt(state: Path) -> tuple[str, ...]:
    """apt-get with lists of its own, since few machines enable `deb-src` and doing so needs root."""
    settings = {
        "Etc::SourceList": state / "sources.list",
        "Etc::SourceParts": state / "empty",
        "State::Lists": state / "lists",
        "Cache": state,
    }
    return ("apt-get", *(f"-oDir::{key}={value}" for key, value in settings.items()))


def _list_debian_sources(state: Path) -> None:
    line = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    mirrors = run("apt-get", "indextargets", "--format", line, "Origin: Debian", "Created-By: Packages")
    (state / "sources.list").write_text(mirrors)
    (state / "empty").mkdir()
    (state / "lists" / "partial").mkdir(parents=True)
    run(*_source_apt(state), "update")
