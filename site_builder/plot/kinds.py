"""Kinds of figure: how one is declared, the options that they share, and how one is found."""

import math
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from site_builder import bundled, limits
from site_builder.errors import UserError, unknown
from site_builder.files import decoded, shown
from site_builder.options import OPTIONS
from site_builder.runs.sources import Snapshot
from site_builder.terminal import note
from site_builder.values import Moments, Option
from site_builder.words.catalogue import Catalogue, speaking

NEEDS = "run", "weights", "perceptron", "two columns", "two classes", "or pictures"
SHOWS = "points", "run"
FORMATS = "gif", "svg", "png"
CONTROLS = (
    *("none", "player", "turntable", "point", "dials", "arrow", "shadow", "pad", "exercise"),
    *("playground", "table"),
)
# No kind's option may take these names. The list never grows, so that a new run option breaks no
# author's kind: where the two share a name, it is the kind's.
TAKEN = (
    *("scenario", "name", "vary", "out", "output", "help", "size", "theme", "title", "language"),
    *("points", "count", "room", "features", "order", "seed", "eta", "start", "passes", "columns"),
    *("label", "classes", "standardize", "axes", "shape", "rule", "bias", "ties"),
)
PAGE, PHONE = 896, 336  # Their widths, in a page's pixels.


@dataclass(frozen=True)
class Kind:
    """As `@kind(...)`, it makes a kind of a function `(layout, run, **options) -> Drawing`."""

    about: str  # What it shows, in a few words.
    # "run" is the history of any learner; without it, nothing is learned unless the function asks.
    # "weights" and "perceptron" ask more of the learner, and "two columns" and "two classes" of the
    # points. "or pictures" also lets in any table with a `shape`.
    needs: Sequence[str] = ("run",)
    # The values of run options that it can show, such as {"start": ["zero"]}. Any other gives way
    # to the first of them, and the picture says so.
    only: Mapping[str, Sequence[object]] = field(default_factory=dict)
    # "points" if it draws every point, so that a site may offer them as a table; "run" if it gives
    # the run away. With both, the run opens in the playground.
    shows: Sequence[str] = ()
    several: bool = False  # The function gets a list of runs.
    options: Mapping[str, Option] = field(default_factory=dict)  # They reach it by name, if given.
    formats: Sequence[str] = ()  # What a site offers. "svg" and "png" go without saying.
    controls: str = "none"  # "player" plays its timeline. "turntable" also scrubs it by dragging.
    file_word: str | None = None  # Stands for it in the names of files, in place of its name.
    drawn_as: str | None = None  # Another kind, whose pictures it shares on a site.
    page: tuple[int, int] = PAGE, 364
    phone: tuple[int, int] = PHONE, 434
    beside: tuple[int, int] = 532, 476  # The text of a walk-through.
    draw: Any = None

    def __call__(self, draw: Callable[..., Any]) -> "Kind":
        check(self)
        formats = [name for name in FORMATS if name != "gif" or name in self.formats]
        page, phone, beside = map(page_size, self.sizes, self.sizes.values())
        return replace(self, draw=draw, formats=formats, page=page, phone=phone, beside=beside)

    @property
    def sizes(self) -> dict[str, tuple[int, int]]:
        return {"page": self.page, "phone": self.phone, "beside": self.beside}

    @property
    def moves(self) -> bool:
        """It is a film first of all: it plays without scripts, and starts by itself with them."""
        return "gif" in self.formats

    @property
    def alive(self) -> bool:
        """The page paints its marks itself."""
        return self.controls not in ("none", "playground", "table")

    def given(self, options: Mapping[str, object]) -> "Kind":
        """With these options. An exercise without its answers, or a strip, is only a picture."""
        if self.controls == "exercise" and options.get("answers") == "hidden":
            return replace(self, controls="none", shows=["points"])
        if not isinstance(at := options.get("at"), Moments):
            return self
        page, phone = strip_size(len(at), PAGE), strip_size(len(at), PHONE)
        return replace(self, controls="none", formats=["svg", "png"], page=page, phone=phone)


kind = Kind


def check(kind: Kind) -> None:
    for what, names, known in (
        ("need", kind.needs, NEEDS),
        ("format", kind.formats, FORMATS),
        ("control", str(kind.controls), CONTROLS),
        ("thing to show", kind.shows, SHOWS),
        ("run option", kind.only, OPTIONS),
    ):
        for name in [names] if isinstance(names, str) else names:
            if name not in known:
                raise UserError(unknown(what, name, known))
    for name in kind.options:
        if name in TAKEN or not (name.isidentifier() and name.islower()):
            raise UserError(f'options: "{name}" is taken, or is not a word in small letters.')


def page_size(name: str, size: object) -> tuple[int, int]:
    match size:
        case (int(width), int(height)) if 100 <= min(width, height) <= max(width, height) <= 2000:
            return width, height
    raise UserError(f"{name}: {size} will not do. Give (width, height), each from 100 to 2,000.")


def strip_columns(panels: int, width: int) -> int:
    """On a page, of this width in pixels. The rows are as even as they can be."""
    return math.ceil(panels / math.ceil(panels / (4 if width > 600 else 2)))


def strip_size(panels: int, width: int) -> tuple[int, int]:
    columns = strip_columns(panels, width)
    row = min(260, (width - 60) // columns) + (44 if width > 600 else 64)
    return width, 70 + row * math.ceil(panels / columns)


# The options that several kinds take.
Window = tuple[float, float, float, float]  # x0, x1, y0, y1, in the data's own units.
VIEW = {"view": Option("view", "What the plane shows, in the data's units.")}
ALSO = {"also": Option("boundaries", "One more boundary: its weights and bias, or a scenario.")}
AT = {"at": Option("integer", "A still shows the run at this correction.", 0, limits.CORRECTIONS)}
MOMENTS = {
    "at": AT["at"]._replace(kind="moments", help=f"{AT['at'].help} Several make a strip of panels.")
}


def check_moment(at: int | None, corrections: int) -> int:
    """The correction that a still shows: the last, unless `at` says otherwise."""
    if at is not None and at > corrections:
        raise UserError(f"at: the run makes only {corrections:,} corrections. Give at most that.")
    return corrections if at is None else at


BUNDLED = bundled.PACKAGE / "figures"
FILM = "animation"  # The kind that `animate` draws.


def kind_files(own: Path) -> dict[str, Path]:
    """By name. Nothing is run until it is asked for, as `own` may hold other scripts too."""
    files: dict[str, Path] = {}
    for folder in (BUNDLED, own):
        for path in sorted(folder.glob("[!_.]*.py")):
            files.setdefault(path.stem.lower(), path)
    return files


def kind_file(name: str, own: Path) -> Snapshot:
    files = kind_files(own)
    if (path := files.get(name.lower())) is None:
        raise UserError(unknown("figure", name, files))
    if (hidden := own / path.name).is_file() and not hidden.samefile(path):
        note(f"{shown(hidden)} is not used: a bundled kind has that name. Rename it to use it.")
    return Snapshot(path.absolute())


@lru_cache(maxsize=64)
def load_kind(file: Snapshot, words: Catalogue) -> Kind:
    module = ModuleType(f"figures.{file.path.stem}.{file.digest[:8]}")
    module.__file__ = str(file.path)
    sys.modules[module.__name__] = module  # A dataclass looks its module up.
    with speaking(words), blaming(file):
        exec(compile(decoded(file.data, file.path), file.path, "exec"), vars(module))
    kinds = [found for found in vars(module).values() if isinstance(found, Kind) and found.draw]
    if not kinds:
        raise UserError(
            f"{shown(file.path)}:1: this file makes no kind of figure. "
            'Put @kind("what it shows") above the function that draws it.'
        )
    return kinds[-1]  # Any before it were imported.


def is_own(file: Snapshot) -> bool:
    return file.path.parent != BUNDLED


@contextmanager
def blaming(file: Snapshot) -> Iterator[None]:
    """Turns whatever goes wrong in an author's file into a message with its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file.path)]
        cause = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == str(file.path):
            lines, cause = [error.lineno], error.msg
        if not is_own(file):
            raise
        line = lines[-1] if lines else next(numbered_lines(file, "@kind"), 1)
        raise UserError(f"{shown(file.path)}:{line}: {cause}") from error


def numbered_lines(file: Snapshot, *texts: str) -> Iterator[int]:
    """The lines that hold any of these texts."""
    lines = enumerate(decoded(file.data, file.path).split("\n"), 1)
    return (number for number, line in lines if any(text in line for text in texts))
