"""The catalogue: whole sentences with named blanks, under keys such as "figures.points.heading".

A key starts with the name of its file in the language's folder. A sentence that depends on a
count has the forms `one` and `other`. Any sentence may name a colour, as {pink} or {Pink}.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).parent
BLANK = re.compile(r"\{(\w+)\}")


class Catalogue(NamedTuple):
    """Says only which words to use, so that it is cheap to compare and to send to a worker."""

    language: str = "en"

    def section(self, name: str) -> Mapping[str, str]:
        """The sentences of one file, by their whole keys."""
        return sentences(self, name)


ENGLISH = Catalogue()
_spoken = ContextVar("catalogue", default=ENGLISH)


@contextmanager
def speaking(catalogue: Catalogue) -> Iterator[None]:
    """Sets the words of pages and figures. Outside, as on the terminal, they are English."""
    token = _spoken.set(catalogue)
    try:
        yield
    finally:
        _spoken.reset(token)


def spoken() -> Catalogue:
    return _spoken.get()


@cache
def sentences(catalogue: Catalogue, section: str) -> dict[str, str]:
    found = bundled_sentences("en", section)
    if section == "common":
        return found
    names = {name: sentences(catalogue, "common")[f"common.{name}"] for name in ("pink", "violet")}
    names |= {name.title(): word[:1].upper() + word[1:] for name, word in names.items()}
    return {key: BLANK.sub(lambda m: names.get(m[1], m[0]), text) for key, text in found.items()}


def bundled_sentences(language: str, section: str) -> dict[str, str]:
    table = tomllib.loads((FOLDER / language / f"{section}.toml").read_text("utf-8"))
    return dict(flattened(table, section))


def flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        key = f"{prefix}.{name}"
        yield from flattened(value, key) if isinstance(value, dict) else [(key, value)]
