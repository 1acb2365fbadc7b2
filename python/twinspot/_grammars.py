"""Hands tree-sitter grammars to the engine, which asks for one only when it has to parse."""

import importlib.util
import os
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from tree_sitter_language_pack import SupportedLanguage

# The pack takes its C# grammar from a package of its own.
_PACKAGES = ("tree_sitter_language_pack", "tree_sitter_c_sharp")


def load(name: str) -> object:
    """The capsule that holds a grammar."""
    try:
        from tree_sitter_language_pack import get_binding
    except ModuleNotFoundError as error:
        raise ImportError(f"{error}; on Windows on Arm, use an x64 Python") from error

    return get_binding(cast("SupportedLanguage", name))


def version() -> str:
    """Identifies the installed grammars in cache keys.

    It lists the packages' metadata folders, whose names hold the version: importing the packages, or
    `importlib.metadata`, would take longer than a warm scan of a small project.
    """
    specs = (importlib.util.find_spec(package) for package in _PACKAGES)
    sites = {os.path.dirname(os.path.dirname(spec.origin)) for spec in specs if spec and spec.origin}
    folders = (name for site in sites for name in os.listdir(site))
    return " ".join(sorted(name for name in folders if name.startswith(_PACKAGES)))
