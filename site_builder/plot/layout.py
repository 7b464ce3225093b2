"""The surface that a figure is laid out on.

Figures measure in the units of a 1280×720 frame, whatever the size in pixels. A small frame has
fewer units, not smaller ones: text stays at 10 pixels or more, and the figure shows less. On a page
the scale is fixed, so that text is the size of the caption's.
"""

import math
from itertools import accumulate, pairwise

from site_builder.plot.marks import LINE, TEXT, Box, Mark, Text
from site_builder.plot.text import Column, fit, wrap

TITLE = 32
PAGE_SCALE = 0.7


class Layout:
    def __init__(
        self, size: tuple[int, int], title: str = "", on_page: bool = False, caveat: str = ""
    ) -> None:
        self.on_page = on_page
        width, height = self.size = size
        self.wide = width >= 1.2 * height
        by_area = math.sqrt(width * height) / (960 if self.wide else 680)
        self.scale = PAGE_SCALE if on_page else max(0.5, min(by_area, min(size) / 540))
        self.width, self.height = width / self.scale, height / self.scale
        self.roomy = not on_page and self.wide and self.width >= 1000 and self.height >= 600
        margin = 32 if self.roomy else 8 if on_page else 14
        self.box = Box(margin, margin * 0.75, self.width - margin, self.height - margin * 0.75)
        self.heading: list[Mark] = []
        for line in reversed(wrap(caveat, TEXT, self.box.width)):
            self.heading.append(Text((self.box.left, self.box.bottom - TEXT / 2), line, "muted"))
            self.box = self.box.inset(bottom=LINE)
        if title.strip():
            size_of_title = TITLE if self.roomy else 24
            first, *rest = wrap(title, size_of_title, self.box.width, bold=True)
            for line in filter(None, [first, " ".join(rest)]):
                text = fit(line, size_of_title, self.box.width, bold=True)
                at = self.box.left, self.box.top + size_of_title / 2 + 2
                self.heading.append(Text(at, text, size=size_of_title, bold=True))
                self.box = self.box.inset(top=size_of_title * 1.3)
            self.box = self.box.inset(top=10)

    def headline(self, heading: str, *notes: str, share: float = 1) -> Column:
        """Words across this share of the top. The picture gets the column's `rest`."""
        top = Box(*self.box[:2], *self.box.at(share, 0.42 if share == 1 else 1))
        column = Column(top, tight=True)
        column.write(heading, "ink", 30 if self.roomy else 22, bold=True)
        column.write(" ".join(notes), "muted", 23 if self.roomy else TEXT)
        column.box = self.box
        return column

    def panels(self, *shares: float, within: Box | None = None) -> list[Box]:
        """Side by side on a wide layout, stacked on any other."""
        box, gap = within or self.box, 44 if self.roomy else 20
        start, length = (box.left, box.width) if self.wide else (box.top, box.height)
        edges = [start + (length + gap) * s / sum(shares) for s in accumulate(shares, initial=0.0)]
        return [
            box._replace(left=a, right=b - gap)
            if self.wide
            else box._replace(top=a, bottom=b - gap)
            for a, b in pairwise(edges)
        ]

    def plane_and_side(self, width: float = 460, height: float = 240) -> list[Box]:
        """The side gets this width, or this height under the plane, if that can be spared."""
        box = self.box
        if not width:
            return [box.inset(bottom=height + 10), box._replace(top=box.bottom - height)]
        if self.wide:
            gap = 48 if box.width > 1000 else 20
            left = box.right - min(width, (0.5 if box.width > 1000 else 0.42) * box.width)
            spare = max(0, box.height - (left - gap - box.left)) / 2
            box = box.inset(top=spare, bottom=spare)
            return [box._replace(right=left - gap), box._replace(left=left)]
        share = min(0.69, (box.width + 50) / box.height)
        if self.on_page:
            share = min(share, max(0.5, 1 - height / box.height))
        return self.panels(share, 1 - share)
