"""The Rust engine. Settings go in as JSON, and results come out as JSON."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, final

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

# Selection

def presets() -> str: ...
def explain(request: Request, path: Path | str) -> str: ...
