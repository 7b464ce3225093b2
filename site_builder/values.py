"""The kinds of value that an option takes: read as people type them, and written back."""

import csv
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeGuard

import click

from site_builder import limits
from site_builder.errors import UserError, about, unknown

LANGUAGE_TAG = r"[A-Za-z]{2,3}(-\w+)*"


class Boundary(NamedTuple):
    name: str
    source: Any  # Numbers, a scenario's name, or whatever else has a boundary.


class Moments(tuple[int, ...]):
    """Several counts of corrections."""


class Option(NamedTuple):
    kind: str  # One of those that `expects` describes.
    help: str
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    ranges: bool = False  # Whether one name, such as p1..p64, may stand for many.

    @property
    def expects(self) -> str:
        span = f"{self.low} to {self.high}"
        return {
            "text": "some text",
            "title": "some text, or none",
            "size": "width and height, as in 1280x720",
            "shape": f"width and height, as in 8x8, with 2 to {limits.COLUMNS:,} pixels in all",
            "names": f"{'two' if self.high == 2 else span} different names, as A,B",
            "view": "x0,x1,y0,y1, the lower of each pair first, as in -2,2,0,10",
            "language": 'a language tag, such as "de" or "pt-BR"',
            "boundaries": "a name and its weights, as target=1,-2,0.5, or a scenario's name",
            "switch": "true or false",
            "choice": " or ".join(self.choices),
            "numbers": ", or ".join([*self.choices, "numbers, as in 0,0,-1"]),
            "integer": f"a whole number from {self.low:,} to the limit of {self.high:,}",
            "moments": f"a whole number up to {self.high:,}, or up to {limits.PANELS} different "
            "ones, as in 0,1,2,3",
            "number": f"a number from {self.low:g} to {self.high:g}",
        }[self.kind]

    def parse(self, value: object) -> Any:
        """Takes the value as typed in a flag, or as TOML gives it."""
        try:
            return self._convert(value)
        except (ValueError, click.BadParameter):
            raise UserError(f'"{value}" will not do. Give {self.expects}.') from None

    def _convert(self, value: object) -> object:
        text = str(value).strip()
        if self.kind == "names":
            cells = value if is_listed(value) else split_names(text)
            names = tuple(str(cell).strip() for cell in cells)
            if self.choices and (others := [name for name in names if name not in self.choices]):
                raise UserError(unknown("name", others[0], self.choices))
            least = 1 if self.ranges and ".." in "".join(names) else self.low
            if all(names) and least <= len(names) == len(set(names)) <= self.high:
                return names
        elif self.kind == "boundaries":
            if found := boundaries_in(value):
                return found
        elif self.kind == "switch":
            return click.BOOL.convert(text, None, None)
        elif self.kind == "choice":
            return click.Choice(self.choices, case_sensitive=False).convert(text, None, None)
        elif self.kind == "numbers":
            if text.lower() in self.choices:
                return text.lower()
            amounts = tuple(numbers_in(value))
            if amounts and all(self.low <= abs(each) <= self.high for each in amounts if each):
                return amounts
        elif self.kind == "moments":
            parts = value if is_listed(value) else text.strip("[](),").split(",")
            counts = Moments(int(str(part)) for part in parts)
            if 0 < len({*counts}) == len(counts) <= limits.PANELS and (
                self.low <= min(counts) <= max(counts) <= self.high
            ):
                return counts if len(counts) > 1 else counts[0]
        elif self.kind == "language":
            if re.fullmatch(LANGUAGE_TAG, text):
                return text
        elif self.kind == "view":
            x0, x1, y0, y1 = edges = numbers_in(value)
            apart = all(b - a > 1e-13 * max(abs(a), abs(b), 1e-17) for a, b in ((x0, x1), (y0, y1)))
            if apart and max(map(abs, edges)) <= limits.LARGEST_VALUE:
                return x0, x1, y0, y1
        elif self.kind in ("size", "shape"):
            width, height = (
                int(str(side)) for side in (value if is_listed(value) else re.split("[xX×]", text))
            )
            if self.kind == "size":
                return size_of(width, height)
            if width > 0 and 2 <= width * height <= limits.COLUMNS:
                return width, height
        elif self.kind in ("text", "title"):
            if (text or self.kind == "title") and not isinstance(value, list | dict):
                return text
        else:
            amount = (int if self.kind == "integer" else float)(text)
            if not math.isnan(amount) and self.low <= amount <= self.high:
                return amount
        raise ValueError(text)


def is_listed(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str | dict)


def numbers_in(value: object) -> list[float]:
    """From lists, however nested, or from text, with or without a textbook's brackets."""
    if is_listed(value):
        return [amount for part in value for amount in numbers_in(part)]
    text = re.sub(r"[][()]", " ", str(value)).replace("−", "-")
    return [float(part) + 0 for part in re.split("[,;]", text)]


def boundaries_in(value: object) -> tuple[Boundary, ...]:
    """From a dictionary, or from texts such as "target=1,-2,0.5; rival=gap"."""
    if isinstance(value, dict):
        return tuple(Boundary(str(name), source) for name, source in value.items())
    if is_listed(value):
        return tuple(
            e
            for part in value
            for e in ([part] if isinstance(part, Boundary) else boundaries_in(part))
        )
    if not isinstance(value, str):
        raise ValueError(value)
    found = []
    for part in re.split(r";(?=\s*[^\W\d]|[^;]*=)", value):
        name, _, source = (each.strip() for each in part.rpartition("="))
        is_name = re.fullmatch(r"[^\W\d][\w-]*|\d+[^\W\d][\w-]*", source)
        if not (name or is_name):
            raise ValueError(part)
        found.append(Boundary(name or source, source if is_name else (*numbers_in(source),)))
    return tuple(found)


def with_boundaries(options: Mapping[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    """The options, with the source of each boundary among them changed."""

    def changed(boundary: Boundary) -> Boundary:
        with about(f'also: "{boundary.name}"'):
            return boundary._replace(source=change(boundary.source))

    return {
        key: tuple(map(changed, value)) if are_boundaries(value) else value
        for key, value in options.items()
    }


def are_boundaries(value: object) -> TypeGuard[tuple[Boundary, ...]]:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Boundary)


def size_of(width: int, height: int) -> tuple[int, int]:
    text = f"{width}x{height}"
    long, short = limits.SMALLEST_SIZE
    if max(width, height) > limits.SIDE:
        raise UserError(f"{text} is past the limit of {limits.SIDE} pixels a side.")
    if max(width, height) < long or min(width, height) < short:
        raise UserError(f"{text} is too small to read. Give at least {long}x{short}.")
    return width, height


def split_names(text: str) -> list[str]:
    """Names are one row of CSV, so that quotes can protect a comma."""
    return next(csv.reader([text.replace("\n", " ")], skipinitialspace=True), [])


def as_text(value: object) -> str:
    """A value as `Option.parse` reads it back."""
    if are_boundaries(value):
        return "; ".join(f"{name}={as_text(source)}" for name, source in value)
    if isinstance(value, tuple) and value and isinstance(value[0], int):
        return ("," if isinstance(value, Moments) else "x").join(map(str, value))
    if isinstance(value, tuple) and value and isinstance(value[0], float):
        return ",".join(map(as_text, value))
    if isinstance(value, tuple):
        return ",".join(
            '"' + name.replace('"', '""') + '"' if {",", '"'} & set(name) else name
            for name in value
        )
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
