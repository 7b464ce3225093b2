"""How a message spells an option: as a flag, a keyword in Python, or a key in a site's files."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple

from site_builder.options import OPTIONS
from site_builder.terminal import quoted
from site_builder.values import as_text


class Audience(NamedTuple):
    """Python's is the default, since a library has no one way in at which to say so."""

    spelling: Literal["flags", "keywords", "keys"] = "keywords"
    drawing: bool = True  # They want a picture, and so only two columns are of use to them.


PYTHON = Audience()
audience = ContextVar("audience", default=PYTHON)


@contextmanager
def advising(**changes: Any) -> Iterator[None]:
    """Says who gets the advice that is given inside."""
    token = audience.set(audience.get()._replace(**changes))
    try:
        yield
    finally:
        audience.reset(token)


def option(name: str) -> str:
    return f"--{dashed(name)}" if audience.get().spelling == "flags" else f"`{name}`"


def setting(**values: Any) -> str:
    """Some options with their values, ready to be typed."""
    spelling = audience.get().spelling
    spell, between = SPELLINGS[spelling]
    return between.join(spell(name, value) for name, value in values.items())


def dashed(name: str) -> str:
    return name.replace("_", "-")


def as_flag(name: str, value: Any) -> str:
    name = dashed(name)
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    text = as_text(value)
    if isinstance(value, int | float):
        return f"--{name} {text}"
    for_cmd = '"{}"'.format(text.replace('"', '\\"'))
    return f"--{name} {for_cmd if sys.platform == 'win32' else quoted(text)}"


def as_keyword(name: str, value: Any) -> str:
    return f"{name}={value if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)}"


def as_key(name: str, value: Any) -> str:
    """A run's options stand in scenarios.toml, and a kind's in the figure's block."""
    if name in OPTIONS:
        return f"{name} = {json.dumps(value, ensure_ascii=False)}"
    return f"{name}: {as_text(value)}"


SPELLINGS = {"flags": (as_flag, " "), "keywords": (as_keyword, ", "), "keys": (as_key, " and ")}
