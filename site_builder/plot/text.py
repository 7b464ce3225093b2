"""Text that fits: shortened, wrapped, or flowed down a box with keys to the marks."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import accumulate, groupby

from site_builder.geometry.boundary import Point
from site_builder.plot.marks import LINE, STYLES, TEXT, Arrow, Box, Dots, Lines, Mark, Picture, Text
from site_builder.plot.typeface import atoms, text_width
from site_builder.theme import text_colour

LEGEND = 30  # The height of each row of a legend.


def fit(text: str, size: float, width: float, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width:
        return text
    cuts = [1, *accumulate(map(len, atoms(text)))]
    too_long = bisect_left(
        cuts, True, 1, key=lambda n: text_width(text[:n] + "…", size, bold) > width
    )
    return text[: cuts[too_long - 1]].rstrip() + "…"


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    used = 0.0
    for word in ("".join(run) for gap, run in groupby(atoms(text), str.isspace) if not gap):
        used += text_width(f" {word}", size, bold)
        if lines and used <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(fit(word, size, width, bold))
            used = text_width(word, size, bold)
    return lines


def paragraph(left: float, top: float, lines: Iterable[str], colour: str = "ink") -> list[Text]:
    return [Text((left, top + (k + 0.5) * LINE), line, colour) for k, line in enumerate(lines)]


def heading_over(box: Box, text: str) -> Text:
    """It takes 34 units above the box."""
    return Text((box.left, box.top - 19), fit(text, TEXT, box.width + 6, bold=True), bold=True)


def panel_heading(box: Box, text: str) -> Text:
    size = 24 if box.width > 450 else TEXT
    return Text(box.at(0, 0.02), fit(text, size, box.width, bold=True), size=size, bold=True)


def legend(rows: list[list[str]], left: float, lowest: float, right: float) -> list[Mark]:
    """The key to the classes, in the rows that `legend_rows` gives."""
    marks: list[Mark] = []
    styles = iter(STYLES)
    for row, names in enumerate(rows, 1 - len(rows)):
        x, y = min(left, right - row_width(names)), lowest + row * LEGEND
        for name, (colour, shape) in zip(names, styles, strict=False):
            marks.append(Dots([(x + 9, y)], colour, 8, shape))
            marks.append(Text((x + 25, y), name, text_colour(colour), bold=True))
            x += text_width(name, TEXT, bold=True) + 48
    return marks


def legend_rows(classes: list[str], width: float) -> list[list[str]]:
    rows: list[list[str]] = [[]]
    for name in classes:
        text = fit(name, TEXT, width / (2 if len(classes) < 5 else 3) - 40, bold=True)
        if row_width([*rows[-1], text]) > width:
            rows.append([])
        rows[-1].append(text)
    return rows


def row_width(names: list[str]) -> float:
    return sum(text_width(name, TEXT, bold=True) + 48 for name in names) - 23


Swatch = Callable[[Point], Mark]


def line_swatch(colour: str, width: float = 4, dashed: bool = False) -> Swatch:
    return lambda at: Lines([[(at[0] - 16, at[1]), (at[0] + 16, at[1])]], colour, width, 1, dashed)


def arrow_swatch(colour: str) -> Swatch:
    return lambda at: Arrow((at[0] - 16, at[1]), (at[0] + 16, at[1]), colour)


def dot_swatch(colour: str, shape: str = "circle", radius: float = 8) -> Swatch:
    return lambda at: Dots([at], colour, radius, shape)


class Column:
    """Flows text down a box. Whatever does not fit is left out, so put the most needed first."""

    def __init__(self, box: Box, tight: bool = False) -> None:
        self.box = box
        self.top = box.top
        self.marks: list[Mark] = []
        self.tight = tight or box.height < 420 or box.width < 340

    @property
    def rest(self) -> Box:
        return self.box._replace(top=self.top)

    def beside(self, other: Box) -> list[Mark]:
        """The marks, level with the middle of `other` if the column stands beside it."""
        spare = other.at(0, 0.48)[1] - (self.box.top + self.top) / 2
        shift = min(spare, self.box.bottom - self.top) if self.box.left > other.left else 0
        return [lowered(mark, max(0, shift)) for mark in self.marks]

    def heading(self, text: str, colour: str = "ink", name: str = "") -> None:
        self.write(text, colour, 24 if self.tight else 34, bold=True, name=name)

    def text(self, text: str, colour: str = "muted", name: str = "") -> None:
        self.write(text, colour, TEXT if self.tight else 23, name=name)

    def key(self, swatch: Swatch, text: str, name: str = "") -> None:
        size, top = TEXT if self.tight else 22, self.top
        if self.write(text, "ink", size, indent=46, name=name):
            self.marks.append(swatch((self.box.left + 16, top + size * 0.65)))

    def space(self) -> None:
        self.top += 4 if self.tight else 20

    def write(
        self,
        text: str,
        colour: str,
        size: float,
        bold: bool = False,
        indent: float = 0,
        name: str = "",
    ) -> bool:
        # A named line is one that the page's script rewrites, so it must stay one mark.
        width = self.box.width - indent
        lines = [fit(text, size, width, bold)] if name else wrap(text, size, width, bold)
        if self.top + len(lines) * size * 1.3 > self.box.bottom + 4:
            self.top = self.box.bottom
            return False
        for line in lines:
            at = self.box.left + indent, self.top + size * 0.65
            self.marks.append(Text(at, line, colour, size, bold=bold, name=name))
            self.top += size * 1.3
        self.top += 4 if self.tight else 10
        return True


def lowered(mark: Mark, by: float) -> Mark:
    match mark:
        case Text(at=(x, y)):
            return mark._replace(at=(x, y + by))
        case Arrow(start=(x, y), end=(end, _)):
            return mark._replace(start=(x, y + by), end=(end, y + by))
        case Picture():
            return mark._replace(box=mark.box.inset(top=by, bottom=-by))
        case Dots():
            return mark._replace(at=[(x, y + by) for x, y in mark.at])
        case _:
            return mark._replace(paths=[[(x, y + by) for x, y in path] for path in mark.paths])
