"""The run options: one vocabulary for scenarios.toml, flags, figure blocks and the page's URL."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from site_builder import bundled, limits
from site_builder.errors import UserError, about, unknown
from site_builder.theme import THEMES
from site_builder.values import Option

INSEPARABLE_PASSES = 20


class Rule(NamedTuple):
    module: str
    about: str
    options: list[str]  # Those that only some rules take.


def rules() -> dict[str, Rule]:
    """A learner's file names its rule on its first line, and any options of its own on a line that
    starts with "Options:". Importing them all would be slow."""
    found = {}
    for path in sorted((bundled.PACKAGE / "learners").glob("*.py")):
        text = path.read_text("utf-8")
        if line := re.match(r'"""Rule "(\w+)": (.*?\.)', text):
            own = re.findall(r"\w+", " ".join(re.findall("(?m)^Options:(.*)", text)))
            found[line[1]] = Rule(f"site_builder.learners.{path.stem}", line[2], own)
    return {"plain": found["plain"]} | found


RULES = rules()


class RunOptions(NamedTuple):
    points: str
    count: int = 80  # type: ignore[assignment]  # It hides tuple.count, which nothing needs.
    room: float | None = None
    features: str = "plain"
    order: str = "shuffled"
    seed: int = 1
    eta: float | None = None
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
    sheet: str | None = None
    history: str | None = None
    batch: str = "one"
    kernel: str = "gaussian"
    sigma: float | None = None
    hidden: int = 8
    all_passes: bool = False
    updates: int | None = None
    test: str | None = None
    repeat: int = 100


class Generator(NamedTuple):
    room: float | None = None
    most_room: float = 0
    takes_count: bool = False
    reach: float = 2  # Its plane goes this far each way from the origin.
    live: bool = True  # Whether the page's script can make these points too.


GENERATORS = {
    "gap": Generator(room=0.35, most_room=2, takes_count=True),
    "xor": Generator(room=0.9, most_room=2, takes_count=True),
    "rings": Generator(room=0.6, most_room=1, takes_count=True),
    "spiral": Generator(room=0.45, most_room=0.6, takes_count=True, live=False),
    "target": Generator(takes_count=True, reach=1),
    "four": Generator(room=0.5, most_room=2),
    "and": Generator(),
    "or": Generator(),
    "parity": Generator(),
}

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
        "The order of the points in a pass. cycle is shuffled once. restart corrects the first "
        "wrong row each time, and mistakes any wrong one at random.",
        choices=("shuffled", "cycle", "file", "restart", "mistakes"),
    ),
    "seed": Option("integer", "Fixes the points, the shuffles and a random start.", 0, 2**32 - 1),
    "eta": Option(
        "number",
        "The learning rate. Unset: 1, or for a rule that descends, one that suits the points.",
        limits.SMALLEST_VALUE,
        limits.LARGEST_VALUE,
    ),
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
    "all_passes": Option("switch", "Go on to the last of the passes, even after a clean one."),
    "updates": Option("integer", "Stop after this many corrections.", 1, limits.CORRECTIONS),
    "repeat": Option(
        "integer",
        "Make this many runs, on the seeds from seed up. The default is a spread's.",
        1,
        limits.REPEATS,
    ),
    "test": Option("text", "A second table, whose rows are the fresh points."),
    "sheet": Option("text", "A workbook's sheet, by name. Unset: the first with a table."),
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
        " ".join(f"{name}: {rule.about}" for name, rule in RULES.items()),
        choices=(*RULES,),
    ),
    "history": Option(
        "text", "A table of weights, a row to a state. It is shown in place of a run."
    ),
    "batch": Option(
        "choice", "How many points a step of descent takes in.", choices=("one", "all")
    ),
    "kernel": Option(
        "choice",
        "How the kernel rule compares two points.",
        choices=("linear", "quadratic", "gaussian"),
    ),
    "sigma": Option(
        "number",
        "The Gaussian kernel's width. Unset: from each column's spread.",
        limits.SMALLEST_VALUE,
        limits.LARGEST_VALUE,
    ),
    "hidden": Option("integer", "The network's hidden units.", 1, 32),
    "bias": Option("switch", "With no bias, the line goes through the origin."),
    "ties": Option(
        "choice",
        "A score of zero is always wrong, or is a guess of this class.",
        choices=("wrong", "pink", "violet"),
    ),
}
USUAL_SIZE = 1280, 720
NOTATION = {
    "notation": Option(
        "choice",
        "textbook writes x1, x2, x and y, and the classes as +1 and -1.  [default: the site's]",
        choices=("essay", "textbook"),
    )
}
PICTURE_OPTIONS = {
    **NOTATION,
    "size": Option("size", "Width and height, in pixels.  [default: 1280x720]"),
    "theme": Option("choice", "The colours.  [default: light]", choices=tuple(THEMES)),
    "title": Option("title", "A heading above the picture."),
    "language": Option("language", "Of its words and numbers.  [default: the site's, or en]"),
}
RULE_OPTIONS = (*dict.fromkeys(name for rule in RULES.values() for name in rule.options),)
# These describe one source of points, and mean nothing for another.
CSV_OPTIONS = ("sheet", "columns", "label", "classes", "shape")
SOURCE_OPTIONS = ("room", "test", *CSV_OPTIONS)
FILE_OPTIONS = "points", "history", "test"  # These may be paths.


def parse_option(name: str, value: object, vocabulary: Mapping[str, Option] = OPTIONS) -> Any:
    if name not in vocabulary:
        raise UserError(unknown("key", name, vocabulary))
    with about(name):
        return vocabulary[name].parse(value)


def in_effect(options: RunOptions) -> RunOptions:
    """With what an unset option comes to. A rule that descends finds its η from the points."""
    room = GENERATORS.get(options.points, Generator()).room
    eta = None if "batch" in RULES[options.rule].options else 1.0
    return options._replace(
        room=room if options.room is None else options.room, eta=options.eta or eta
    )


def override(options: RunOptions, changes: Mapping[str, Any]) -> RunOptions:
    """What described the old points, or the old columns, is dropped with them."""
    changed = {name for name, value in changes.items() if value != getattr(options, name)}
    stale = [*SOURCE_OPTIONS] if "points" in changed else []
    stale += ["axes"] if changed & {"points", "columns"} else []
    cleared: dict[str, Any] = dict.fromkeys(stale)
    return options._replace(**cleared | dict(changes))
