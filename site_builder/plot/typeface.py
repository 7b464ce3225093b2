"""Text as outlines. Figures measure with it and painters draw with it, so the two agree."""

import re
import unicodedata
import warnings
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.font_manager import FontProperties, findSystemFonts, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from site_builder import bundled
from site_builder.terminal import note
from site_builder.words.numbers import printable

EM = 100  # The size at which outlines are taken.
DIGIT = 64.8  # The width of Inter's tabular digits, which keep a counter still.
OVERHANG = 50  # An italic or an accent may reach this far past the ends of its line.
FALLBACKS = "DejaVuSans.ttf", "STIXGeneralItalic.ttf"  # These come with matplotlib.
# Before 3.11 it places letters one by one: unkerned, from the left, and with no choice of digits.
SHAPES_TEXT = matplotlib.__version_info__ >= (3, 11)
MATHS_FONT, MATHS_SIZE = "STIXGeneral.ttf", 1.2  # So enlarged, its letters are as tall as Inter's.
MATHS_REACH = 40 * EM  # No label is wider.
# Maths as matplotlib's users write it, but not prices, units or R's names: "$5-$6", "($)", "df$x".
FORMULA = r"(?:(?<![\w$])|(?=\$[\\^_]))\$(?![\s)\]/,.;:])[^$]{1,200}(?<![\s(\[/\\])\$(?![\d$])"


class Glyph(NamedTuple):
    name: str
    x: float
    y: float


OUTLINES: dict[str, Any] = {}  # Vertices and path codes, by a glyph's name.


def text_width(text: str, size: float, bold: bool = False) -> float:
    return shape(text, bold)[1] * size / EM


@cache
def glyph(name: str) -> Path:
    return Path(*OUTLINES[name])


@lru_cache(maxsize=256)
def outline_of(text: str, bold: bool) -> Path | None:
    if not (placed := shape(text, bold)[0]):
        return None
    outlines: list[Any] = [glyph(each.name) for each in placed]
    shifts = np.repeat([each[1:] for each in placed], [*map(len, outlines)], axis=0)
    vertices = np.concatenate([each.vertices for each in outlines]) + shifts
    return Path(vertices, np.concatenate([each.codes for each in outlines]))


def ink_of(text: str, bold: bool) -> tuple[float, float, float, float]:
    """Its left, lowest, right and highest places, or a little more."""
    placed, width = shape(text, bold)
    heights = [y + height for name, _, y in placed for height in heights_of(name)] or [0]
    return -OVERHANG, min(heights), width + OVERHANG, max(heights)


@cache
def heights_of(name: str) -> tuple[float, float]:
    heights = np.asarray(OUTLINES[name][0])[:, 1].tolist()
    return min(heights), max(heights)


@lru_cache(maxsize=512)
def shape(text: str, bold: bool) -> tuple[list[Glyph], float]:
    """The glyphs of a line and its width. Digits are set singly, so counters cost no layout."""
    glyphs: list[Glyph] = []
    width = 0.0
    for part, is_maths in parts(printable(text)):
        for piece in (
            [part] if is_maths or runs_backwards(part) else re.findall(r"[0-9]|[^0-9]+", part)
        ):
            shaped, advance = shape_formula(piece) if is_maths else shape_piece(piece, bold)
            glyphs += [Glyph(name, x + width, y) for name, x, y in shaped]
            width += advance
    return glyphs, width


def parts(text: str) -> list[tuple[str, bool]]:
    """Its formulas and what lies between them, each with whether it is set as maths."""
    found = [text] if "$" not in text or runs_backwards(text) else re.split(f"({FORMULA})", text)
    return [(part, n % 2 == 1 and bool(shape_formula(part)[0])) for n, part in enumerate(found)]


def runs_backwards(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def atoms(text: str) -> list[str]:
    """Its letters and whole formulas: what a line may be cut between."""
    return [atom for part, is_maths in parts(text) for atom in ([part] if is_maths else part)]


@lru_cache(maxsize=512)
def shape_formula(formula: str) -> tuple[list[Glyph], float]:
    """As one glyph, or none if it cannot be set."""
    font = FontProperties(size=EM, math_fontfamily="stix")
    if set(map(ord, formula)) <= letters_of(matplotlib_font(MATHS_FONT)):
        with suppress(ValueError, RecursionError):
            vertices, codes = text_to_path.get_text_path(font, formula, ismath=True)
            width = text_to_path.get_text_width_height_descent(formula, font, ismath=True)[0]
            if len(codes) > 1 and np.abs(vertices).max() < MATHS_REACH:
                OUTLINES[formula] = np.multiply(vertices, MATHS_SIZE), np.array(codes, np.uint8)
                return [Glyph(formula, 0, 0)], width * MATHS_SIZE
    return [], 0


@lru_cache(maxsize=2048)
def shape_piece(text: str, bold: bool) -> tuple[list[Glyph], float]:
    """A closing space shows the width. Left-to-right marks hold it at the right."""
    place = partial(text_to_path.get_glyphs_with_font, font_for(text, bold), glyph_map=OUTLINES)
    with warnings.catch_warnings(action="ignore"):  # `font_for` has named any missing letters.
        if SHAPES_TEXT:
            placed = place(f"\u200e{text}\u200e ", features=("tnum",) if text.isdigit() else None)[
                0
            ]
        else:
            placed = place(f"{text} ")[0]
    width = placed[-1][1]
    spare = DIGIT - width if not SHAPES_TEXT and re.fullmatch("[0-9]", text) else 0
    inked = (each for each in placed if len(OUTLINES[each[0]][0]) > 1)
    return [Glyph(name, x + spare / 2, y) for name, x, y, _ in inked], width + spare


def font_for(text: str, bold: bool) -> FT2Font:
    """Inter, backed by whichever fonts have the letters that it lacks."""
    inter = bundled.TEMPLATES / "fonts" / f"inter-{'semibold' if bold else 'regular'}.ttf"
    lacking = sorted(set(map(ord, text)) - letters_of(str(inter)))
    # matplotlib keeps the fonts open, apart for each process and thread, but others may size them.
    face = get_font([str(inter), *dict.fromkeys(filter(None, map(file_with, lacking)))])
    face.set_size(EM, 72)
    return face


@cache
def file_with(letter: int) -> str | None:
    for name in FALLBACKS:
        if letter in letters_of(file := matplotlib_font(name)):
            return file
    for file in installed_fonts():
        if letter in letters_of(file):
            return file
    note(
        f'No installed font has "{chr(letter)}", so figures show a box in its place. '
        "Install one, such as Noto Sans, then delete build/cache."
    )
    return None


def matplotlib_font(name: str) -> str:
    return f"{matplotlib.get_data_path()}/fonts/ttf/{name}"


@cache
def installed_fonts() -> list[str]:
    return sorted(findSystemFonts(), key=lambda file: ("Regular" not in file, file))


@cache
def letters_of(file: str) -> frozenset[int]:
    with suppress(OSError, RuntimeError):  # Not every installed font can be read,
        if (face := FT2Font(file)).scalable:  # or has outlines.
            return frozenset(face.get_charmap())
    return frozenset()
