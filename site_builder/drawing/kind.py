"""A kind of figure: one object, in one file of that name. Importing this costs nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from site_builder.errors import UserError, unknown
from site_builder.options import OPTIONS, PICTURE_OPTIONS
from site_builder.values import Option

if TYPE_CHECKING:
    from site_builder.drawing.drawing import Drawing

NEEDS = "run", "two columns", "two classes", "or pictures"
FORMATS = "gif", "svg", "png"
CONTROLS = "none", "player", "turntable", "point", "dials", "arrow", "pad", "playground", "table"
# Every figure has these already, so no kind's option may take their names.
TAKEN = "scenario", "name", "vary", "out", "output", "help", *OPTIONS, *PICTURE_OPTIONS


class PageSizes(NamedTuple):
    """In a page's pixels."""

    page: tuple[int, int] = 896, 364
    phone: tuple[int, int] = 336, 434
    beside: tuple[int, int] = 532, 476  # The text of a walk-through.


USUAL = PageSizes()


class KindInfo(NamedTuple):
    """All that a page needs to know of a kind."""

    about: str
    needs: tuple[str, ...]
    several: bool
    options: Mapping[str, Option]
    formats: tuple[str, ...]
    controls: str
    file_word: str | None
    drawn_as: str | None = None  # Another kind, whose pictures it shares on a site.
    sizes: PageSizes = USUAL
    only: Mapping[str, Sequence[object]] = {}

    @property
    def moves(self) -> bool:
        """It is a film first of all: it plays without scripts, and starts by itself with them."""
        return "gif" in self.formats

    @property
    def alive(self) -> bool:
        """The page paints its marks itself."""
        return self.controls not in ("none", "playground", "table")


class Kind(NamedTuple):
    info: KindInfo
    draw: Callable[..., "Drawing"]


def kind(
    about: str,
    *,
    needs: Sequence[str] = ("run",),
    only: Mapping[str, Sequence[object]] | None = None,
    several: bool = False,
    options: Mapping[str, Option] | None = None,
    formats: Sequence[str] = (),
    controls: str = "none",
    file_word: str | None = None,
    page: tuple[int, int] = USUAL.page,
    phone: tuple[int, int] = USUAL.phone,
    beside: tuple[int, int] = USUAL.beside,
) -> Callable[[Callable[..., "Drawing"]], Kind]:
    """Makes a kind of a function `(layout, run, **options)` that returns a `Drawing`.

    about: what it shows, in a few words.
    needs: any of "run", "two columns" and "two classes". Without "run" nothing is learned, and the
        function gets a `Task`: the points and their geometry. "or pictures" also lets in any
        table with a `shape`.
    only: the values of run options that it can show, such as {"start": ["zero"]}. Any other gives
        way to the first of them, and the picture says so.
    several: the function gets a list of runs.
    options: its own keys, flags and keywords. Those that are given reach the function by name.
    formats: what the site offers besides "svg" and "png"; that is, "gif".
    controls: "player" plays its timeline in the page. "turntable" also scrubs it by dragging.
    file_word: stands for it in the names of files, in place of its name.
    page, phone, beside: its width and height in an essay, on a phone, and in a walk-through.
    """
    given = ("need", needs, NEEDS), ("format", formats, FORMATS), ("control", [controls], CONTROLS)
    for what, names, known in given:
        for name in [names] if isinstance(names, str) else names:
            if name not in known:
                raise UserError(unknown(what, name, known))
    for name in (only or {}).keys() - OPTIONS.keys():
        raise UserError(f"only: {unknown('run option', name, OPTIONS)}")
    for name in options or {}:
        if name in TAKEN or not (name.isidentifier() and name.islower()):
            raise UserError(f'options: "{name}" is taken, or is not a word in small letters.')
    offered = tuple(name for name in FORMATS if name != "gif" or name in formats)
    wanted = tuple(name for name in NEEDS if name in needs)
    sizes = PageSizes(*map(page_size, PageSizes._fields, (page, phone, beside)))
    info = KindInfo(
        about,
        wanted,
        several,
        options or {},
        offered,
        controls,
        file_word,
        sizes=sizes,
        only=only or {},
    )
    return lambda draw: Kind(info, draw)


def page_size(name: str, size: object) -> tuple[int, int]:
    match size:
        case (int(width), int(height)) if 100 <= min(width, height) <= max(width, height) <= 2000:
            return width, height
    raise UserError(f"{name}: {size} will not do. Give (width, height), each from 100 to 2,000.")
