"""What the editor is shown, as plain data."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from twinspot import Region

Encoding = Literal["utf-8", "utf-16", "utf-32"]
"""What a column counts, as agreed with the client."""


class Findings(NamedTuple):
    """The duplicated regions of one file."""

    uri: str
    version: int | None
    regions: Sequence[Region]
    uris: dict[str, str]
    """The URI of each copy's file, by its name."""
    warning_tokens: int
