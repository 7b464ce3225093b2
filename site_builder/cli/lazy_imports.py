"""Puts off loading the modules that our libraries import, but that a command seldom touches."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader

SELDOM_USED = {
    *("soupsieve", "charset_normalizer"),  # Beautiful Soup's selectors, and its guesses: 0.05 s.
    *("matplotlib.patches", "matplotlib.text", "matplotlib.widgets", "fontTools.agl"),  # 0.07 s.
}


class LazyFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in SELDOM_USED else None
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
        return spec


def put_off_imports() -> None:
    """For the command alone. A library should leave its caller's imports as they are."""
    sys.meta_path.insert(0, LazyFinder())
