"""The run options: one vocabulary for scenarios.toml, flags, figure blocks and the page's URL."""

import csv
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeGuard

import click

from site_builder import limits
from site_builder.errors import UserError, unknown
from site_builder.theme import THEMES

INSEPARABLE_PASSES = 20
LANGUAGE_TAG = r"[A-Za-z]{2,3}(-\w+)*"


class RunOptions(NamedTuple):
    points: str
    count: int = 80  # type: ignore[assignment]  # It hides tuple.count, which nothing needs.
    room: float | None = None
    features: str = "plain"
    order: str = "shuffled"
    seed: int = 1
    eta: float = 1.0
    start: str | tuple[float, ...] = "zero"
    passes: int | None = None
    columns: tuple[str, ...] | None = None
    label: str | None = None
    classes: tuple[str, ...] | None = None
    standardize: bool = False
    shape: tuple[int, int] | None = None
    rule: str = "plain"
    bias: bool = True
    ties: str = "wrong"
    axes: tuple[str, ...] | None = None


class Generator(NamedTuple):
    room: float | None = None
    most_room: float = 0
    takes_count: bool = False


GENERATORS = {
    "gap": Generator(room=0.35, most_room=2, takes_count=True),
    "xor": Generator(room=0.9, most_room=2, takes_count=True),
    "rings": Generator(room=0.6, most_room=1, takes_count=True),
    "four": Generator(room=0.5, most_room=2),
    "and": Generator(),
    "or": Generator(),
    "parity": Generator(),
}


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
            "switch": "true or false",
            "choice": " or ".join(self.choices),
            "numbers": ", or ".join([*self.choices, "numbers, as in 0,0,-1"]),
            "integer": f"a whole number from {self.low:,} to the limit of {self.high:,}",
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


def size_of(width: int, height: int) -> tuple[int, int]:
    text = f"{width}x{height}"
    long, short = limits.SMALLEST_SIZE
    if max(width, height) > limits.SIDE:
        raise UserError(f"{text} is past the limit of {limits.SIDE} pixels a side.")
    if max(width, height) < long or min(width, height) < short:
        raise UserError(f"{text} is too small to read. Give at least {long}x{short}.")
    return width, height


OPTIONS = {
    "points": Option(
        "text", f"A table, a folder of pictures, or a generator: {', '.join(GENERATORS)}."
    ),
    "count": Option("integer", "How many points a generator makes.", 2, limits.POINTS),
    "room": Option("number", "The width of a generator's gap, on a plane from -2 to 2.", 0, 2),
    "features": Option(
        "choice",
        "What the perceptron sees: x and y alone, or with x*y, x^2+y^2, or x^2, x*y and y^2.",
        choices=("plain", "product", "radius", "quadratic"),
    ),
    "order": Option(
        "choice",
        "The order of the points in a pass. restart corrects the first wrong row each time, and "
        "mistakes any wrong one at random.",
        choices=("shuffled", "file", "restart", "mistakes"),
    ),
    "seed": Option("integer", "Fixes the points, the shuffles and a random start.", 0, 2**32 - 1),
    "eta": Option("number", "The learning rate.", limits.SMALLEST_VALUE, limits.LARGEST_VALUE),
    "start": Option(
        "numbers",
        "The first weights: zero, random, or the weights and then the bias, as 0,0,-1.",
        limits.SMALLEST_VALUE,
        limits.LARGEST_VALUE,
        ("zero", "random"),
    ),
    "passes": Option(
        "integer",
        f"Most passes. Unset: to the clean pass, or {INSEPARABLE_PASSES} where no line exists.",
        1,
        limits.CORRECTIONS,
    ),
    "columns": Option(
        "names", "A table's number columns, by name, or as p1..p64.", 2, limits.COLUMNS, ranges=True
    ),
    "label": Option("text", "A table's label column."),
    "classes": Option("names", "The label's values: two, violet then pink, or up to ten.", 2, 10),
    "standardize": Option("switch", "Centre each column and divide by its standard deviation."),
    "axes": Option("names", "What pictures call the two columns.", 2, 2),
    "shape": Option("shape", "Each row is a picture of this width and height."),
    "rule": Option(
        "choice",
        "pocket answers with the best weights met, and averaged with their mean. margin also "
        "corrects points that are right by 1 or less.",
        choices=("plain", "pocket", "averaged", "margin"),
    ),
    "bias": Option("switch", "With no bias, the line goes through the origin."),
    "ties": Option(
        "choice",
        "A score of zero is always wrong, or is a guess of this class.",
        choices=("wrong", "pink", "violet"),
    ),
}
USUAL_SIZE = 1280, 720
PICTURE_OPTIONS = {
    "size": Option("size", "Width and height, in pixels.  [default: 1280x720]"),
    "theme": Option("choice", "The colours.  [default: light]", choices=tuple(THEMES)),
    "title": Option("title", "A heading above the picture."),
    "language": Option("language", "Of its words and numbers.  [default: the site's, or en]"),
}
# These describe one source of points, and mean nothing for another.
CSV_OPTIONS = ("columns", "label", "classes", "shape")
SOURCE_OPTIONS = ("room", *CSV_OPTIONS)


def parse_option(name: str, value: object, vocabulary: Mapping[str, Option] = OPTIONS) -> Any:
    if name not in vocabulary:
        raise UserError(unknown("key", name, vocabulary))
    try:
        return vocabulary[name].parse(value)
    except UserError as error:
        raise UserError(f"{name}: {error}") from None


def override(options: RunOptions, changes: Mapping[str, Any]) -> RunOptions:
    """What described the old points, or the old columns, is dropped with them."""
    changed = {name for name, value in changes.items() if value != getattr(options, name)}
    stale = [*SOURCE_OPTIONS] if "points" in changed else []
    stale += ["axes"] if changed & {"points", "columns"} else []
    cleared: dict[str, Any] = dict.fromkeys(stale)
    return options._replace(**cleared | dict(changes))


def idle_options(options: RunOptions) -> list[str]:
    """The options that are set, but have no effect on these points."""
    generator = GENERATORS.get(options.points)
    idle = [*CSV_OPTIONS] if generator else []
    idle += [] if generator and generator.takes_count else ["count"]
    idle += [] if generator and generator.room else ["room"]
    idle += ["axes"] if options.shape else []
    plain = RunOptions(options.points)
    return [name for name in idle if getattr(options, name) != getattr(plain, name)]


def split_names(text: str) -> list[str]:
    """Names are one row of CSV, so that quotes can protect a comma."""
    return next(csv.reader([text.replace("\n", " ")], skipinitialspace=True), [])


def as_text(value: object) -> str:
    """A value as `Option.parse` reads it back."""
    if isinstance(value, tuple) and value and isinstance(value[0], int):
        return "x".join(map(str, value))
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
