"""Text as outlines. Figures measure with it and painters draw with it, so the two agree."""

import re
import unicodedata
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.font_manager import findSystemFonts, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from site_builder import bundled
from site_builder.terminal import note
from site_builder.words.numbers import printable

EM = 100  # The size at which outlines are taken.
OVERHANG = 50  # An italic or an accent may reach this far past the ends of its line.
FALLBACKS = "DejaVuSans.ttf", "STIXGeneralItalic.ttf"  # These come with matplotlib.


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
    text = printable(text)
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    glyphs: list[Glyph] = []
    width = 0.0
    for piece in [text] if backwards else re.findall(r"[0-9]|[^0-9]+", text):
        shaped, advance = shape_piece(piece, bold)
        glyphs += [Glyph(name, x + width, y) for name, x, y in shaped]
        width += advance
    return glyphs, width


@lru_cache(maxsize=2048)
def shape_piece(text: str, bold: bool) -> tuple[list[Glyph], float]:
    face = font_for(text, bold)
    with warnings.catch_warnings(action="ignore"):  # `font_for` has named any missing letters.
        # Left-to-right marks hold the closing space at the right, where it shows the width.
        placed, _, _ = text_to_path.get_glyphs_with_font(
            face, f"\u200e{text}\u200e ", OUTLINES, features=("tnum",) if text.isdigit() else None
        )
    glyphs = [Glyph(name, x, y) for name, x, y, _ in placed if len(OUTLINES[name][0]) > 1]
    return glyphs, placed[-1][1]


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
        if letter in letters_of(file := f"{matplotlib.get_data_path()}/fonts/ttf/{name}"):
            return file
    for file in installed_fonts():
        if letter in letters_of(file):
            return file
    note(
        f'No installed font has "{chr(letter)}", so figures show a box in its place. '
        "Install one, such as Noto Sans, then delete build/cache."
    )
    return None


@cache
def installed_fonts() -> list[str]:
    return sorted(findSystemFonts(), key=lambda file: ("Regular" not in file, file))


@cache
def letters_of(file: str) -> frozenset[int]:
    with suppress(OSError, RuntimeError):  # Not every installed font can be read,
        if (face := FT2Font(file)).scalable:  # or has outlines.
            return frozenset(face.get_charmap())
    return frozenset()
