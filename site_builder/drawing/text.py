"""Text that fits: shortened or wrapped."""

from bisect import bisect_left

from site_builder.drawing.marks import TEXT, Box, Text
from site_builder.drawing.typeface import text_width


def fit(text: str, size: float, width: float, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width:
        return text
    too_long = bisect_left(
        range(len(text)), True, key=lambda n: text_width(text[:n] + "…", size, bold) > width
    )
    return text[: max(1, too_long - 1)].rstrip() + "…"


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    used = 0.0
    for word in text.split():
        used += text_width(f" {word}", size, bold)
        if lines and used <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(fit(word, size, width, bold))
            used = text_width(word, size, bold)
    return lines


def panel_heading(box: Box, text: str) -> Text:
    size = 24 if box.width > 450 else TEXT
    return Text(box.at(0, 0.02), fit(text, size, box.width, bold=True), size=size, bold=True)
