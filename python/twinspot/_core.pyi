"""The Rust engine. Settings go in as JSON, and results come out as JSON."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, final

from _typeshed import StrPath

__version__: str

class Error(Exception):
    """Its arguments are the option at fault, or None, and a message."""

def formats() -> list[str]: ...

# Scanning

@final
class Request:
    def __new__(
        cls,
        settings: str,
        working_directory: Path | str,
        project_directory: Path | str,
        paths: Sequence[Path | str],
        own_files: Sequence[Path | str],
        cache_directory: Path | str | None,
    ) -> Request: ...

@final
class Report:
    def overview(self) -> str: ...
    def duplicates(self, excerpts: bool) -> str: ...
    def write_json(self, out: IO[bytes], sections: str) -> None: ...
    def stale_files(self) -> list[str]: ...

def scan(request: Request, progress: Callable[[str, int, int], None] | None = None) -> Report: ...

# Figures by file and by override

def summary(report: Report, by: str, top: int) -> str: ...
def override_statistics(report: Report, positions: Sequence[int]) -> str: ...

# Families

def families(
    report: Report,
    limit: int | None = None,
    min_copies: int = 2,
    *,
    named_copies: int | None = None,
    excerpts: bool = False,
) -> str: ...
def count_families(report: Report, min_copies: int = 2) -> tuple[int, int]:
    """How many families there are, and how many of them are new."""

# Selection

def presets() -> str: ...
def explain(request: Request, path: Path | str) -> str: ...

# The live index. `detection` is the JSON of the options that a question can change.

@final
class Index:
    def __new__(cls, request: Request, progress: Callable[[str, int, int], None] | None = None) -> Index: ...
    def file_count(self) -> int: ...
    def name_of(self, path: StrPath) -> str | None: ...
    def format_name(self, alias: str) -> str: ...
    def refresh(self) -> bool: ...
    def update(self, paths: Sequence[StrPath]) -> bool: ...
    def overlay(self, path: StrPath, text: bytes | None) -> bool: ...
    def project_report(self, detection: str) -> Report: ...
    def file_report(self, path: StrPath, detection: str) -> Report | None: ...
    def snippet_report(self, code: str, format: str, detection: str) -> Report: ...
