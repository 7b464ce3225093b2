"""A run on pictures: the one that it got wrong goes into the weights, which are pictures too."""

import numpy as np

from site_builder.drawing.axes import even_steps
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import TEXT, Area, Arrow, Box, Lines, Mark, Text
from site_builder.drawing.pictures import (
    COLOURS,
    FOOT,
    LINE,
    Pictures,
    Wall,
    name_over,
    names_of,
    outline,
    strong,
    told,
)
from site_builder.drawing.tally import Tally
from site_builder.drawing.text import fit
from site_builder.drawing.timeline import Frame, Timeline
from site_builder.learning.points import Floats
from site_builder.runs.run import Run
from site_builder.words.sentences import say

TEXT_COLOURS = "violet-text", "pink-text"


def picture_film(layout: Layout, run: Run, counts: list[int], timeline: Timeline) -> Drawing:
    """`counts` has the corrections made by each step. The last step is the verdict."""
    film = PictureFilm(layout, run, counts)
    return Drawing(
        told(run), film.backdrop, (), timeline, film.kept, film.shown, flat=True, counts=counts
    )


class PictureFilm:
    def __init__(self, layout: Layout, run: Run, counts: list[int]) -> None:
        self.run, self.counts, self.pictures = run, counts, Pictures(run)
        self.many = run.data.many
        # Beside one set of weights there is room for a rule's answer, but not beside ten.
        self.both = not self.many and run.options.rule in ("pocket", "averaged")
        band = layout.box._replace(top=layout.box.bottom - (150 if layout.roomy else 126))
        self.tally = Tally(layout, band, run)
        stage = layout.box._replace(bottom=band.top - (24 if layout.roomy else 10))
        self.lay_out(stage, side_by_side=stage.width > 1.5 * stage.height)
        self.backdrop = self.wall.backdrop + self.tally.backdrop

    def lay_out(self, stage: Box, side_by_side: bool) -> None:
        run, names = self.run, [say("pictures.now")] * self.both + names_of(self.run)
        full = max(strong(self.vectors(count)) for count in even_steps(run.corrections, 20))
        if not side_by_side:
            self.desk = stage._replace(bottom=stage.top + max(3.6 * LINE, 0.24 * stage.height))
            room = stage._replace(top=self.desk.bottom + 12)
            self.wall = Wall(room, run, names, full)
            [slot] = self.pictures.tiles(self.desk._replace(right=stage.at(0.36, 0)[0]), 1, 0)
            self.slot = slot.inset(left=stage.left - slot.left, right=slot.left - stage.left)
            self.words, self.arrow = self.desk._replace(left=self.slot.right + 20), None
            return
        wide, gap = stage.width * (0.36, 0.26, 0.23)[min(len(names), 3) - 1], stage.width * 0.11
        [slot] = self.pictures.tiles(stage._replace(right=stage.left + wide).inset(bottom=FOOT), 1)
        wide, room = max(slot.width, min(wide, 260)), stage.inset(left=wide + gap)
        wall = Wall(room, run, names, full).box
        gap = min(stage.width - wide - wall.width, 0.17 * stage.width)
        left = stage.left + (stage.width - wide - gap - wall.width) / 2
        shift = min(0, left + wide + gap - wall.left)
        self.wall = Wall(room.inset(left=shift, right=-shift), run, names, full)
        self.desk = stage._replace(left=left, right=left + wide)
        [self.slot] = self.pictures.tiles(self.desk.inset(bottom=FOOT), 1)
        self.words = self.desk._replace(top=self.slot.bottom + 4).inset(left=-8, right=-8)
        self.arrow = self.slot._replace(left=self.slot.right + 22, right=self.wall.box.left - 22)

    def vectors(self, count: int, last: bool = False) -> Floats:
        """A row to a picture on the wall."""
        states, answers = self.run.states, self.run.answers
        shown = [states, answers] if self.both else [answers if last else states]
        return np.vstack([each[count].both for each in shown])

    def kept(self, step: int) -> list[Mark]:
        if step == 0 or self.counts[step - 1] == self.counts[step]:
            return []
        return self.tally.bars(*self.counts[step - 1 : step + 1])

    def shown(self, frame: Frame) -> list[Mark]:
        step, end = frame.step, len(self.counts) - 1
        count, coming = self.counts[step], frame.part > 0 and step + 1 < end
        vectors = self.vectors(count, step == end)
        if coming:  # The next picture flies over first, and then sinks in.
            later = self.counts[step + 1]
            vectors = vectors + max(0, 2 * frame.part - 1) * (self.vectors(later) - vectors)
            marks = self.mistake(later) + self.flight(later, frame.part)
        else:
            marks = self.mistake(count) if 0 < step < end else self.samples()
        news = self.tally.verdict() if step == end else []
        return [*self.wall.weights(vectors), *marks, *self.tally.shown(count, step == end), *news]

    def samples(self) -> list[Mark]:
        """The first picture of each class, while there is no mistake to show."""
        marks: list[Mark] = []
        classes, firsts = np.unique(self.run.data.class_of, return_index=True)
        tiles = self.pictures.tiles(self.desk, len(firsts), above=LINE * (not self.many), gap=10)
        for which, point, tile in zip(classes, firsts, tiles, strict=True):
            marks.append(self.pictures.point(point, tile, "ink" if self.many else COLOURS[which]))
            if not self.many:
                marks.append(name_over(tile, self.run.data.classes[which], tile.width + 6))
        return [*marks, Lines([outline(tile) for tile in tiles], "faint", 1.2)]

    def targets(self, count: int) -> list[tuple[Box, bool]]:
        """The weights that this correction changes, and whether it adds to them."""
        own, tiles = self.run.data.class_of[self.run.corrected[count - 1]], self.wall.tiles
        if self.many:
            return [(tiles[own], True), (tiles[self.run.rivals[count - 1]], False)]
        return [(tiles[0], bool(own))]

    def mistake(self, count: int) -> list[Mark]:
        point, targets = self.run.corrected[count - 1], self.targets(count)
        adds = targets[0][1]
        marks: list[Mark] = [
            self.pictures.point(point, self.slot, "ink" if self.many else COLOURS[adds]),
            Lines([outline(self.slot)], "faint", 1.2),
        ]
        if self.many:
            for tile, gains in targets:
                marks.append(Lines([outline(tile, 2.5)], COLOURS[gains], 5))
                marks.append(
                    Text(
                        tile.at(0.1, 0.12),
                        "−+"[gains],
                        TEXT_COLOURS[gains],
                        34,
                        0.5,
                        True,
                        halo=True,
                    )
                )
        return marks + self.captions(count, adds)

    def captions(self, count: int, adds: bool) -> list[Mark]:
        run, point, box = self.run, int(self.run.corrected[count - 1]), self.words
        title = say(f"pictures.title.{'doubted' if run.options.rule == 'margin' else 'wrong'}")
        lines = [say("pictures.label", name=run.data.classes[run.data.class_of[point]])]
        lines.append(self.guess(count, point))
        deed = say(f"pictures.deed.{'moved' if self.many else 'added' if adds else 'subtracted'}")
        colour = "ink" if self.many else TEXT_COLOURS[adds]
        if not self.arrow:
            styles = ("ink", True), ("ink", False), ("muted", False), (colour, True)
            pitch = min(LINE, self.slot.height / 4)
            top = self.slot.at(0, 0.5)[1] - 1.5 * pitch
            return [
                Text((box.left, top + k * pitch), fit(text, TEXT, box.width, bold), tone, bold=bold)
                for k, (text, (tone, bold)) in enumerate(
                    zip([title, *lines, deed], styles, strict=True)
                )
            ]
        (x, y), middle = self.arrow.at(0.5, 0.5), self.slot.at(0.5, 0)[0]
        marks: list[Mark] = [
            name_over(self.slot, title, box.width),
            Arrow((self.arrow.left, y), (self.arrow.right, y), colour, 5),
        ]
        if not self.many:
            marks.append(Text((x, y - 44), "−+"[adds], colour, 72, 0.5, bold=True))
            marks.append(
                Text((x, y + 34), fit(deed, TEXT, self.arrow.width + 36), colour, align=0.5)
            )
        for k, (text, tone) in enumerate(zip(lines, ("ink", "muted"), strict=True)):
            at = middle, box.top + (k + 0.5) * (LINE - 3)
            marks.append(Text(at, fit(text, TEXT, box.width), tone, align=0.5))
        return marks

    def guess(self, count: int, point: int) -> str:
        """What the learner made of this point, just before it was corrected."""
        score = self.run.states.score(count - 1, point)
        scores = np.array(score if self.many else [-score, score])
        best, *others = np.flatnonzero(scores == scores.max())
        if others:
            return say("pictures.guess.tie")
        right = best == self.run.data.class_of[point]
        return say(
            f"pictures.guess.{'close' if right else 'wrong'}", name=self.run.data.classes[best]
        )

    def flight(self, count: int, part: float) -> list[Mark]:
        """The picture's ink as see-through squares, on its way to the weights."""
        cells = self.pictures.cells(self.run.corrected[count - 1])
        inked = np.argwhere(cells > 0.05)
        corners = np.array(Box(-0.5, -0.5, 0.5, 0.5).corners)
        sides = np.sqrt(cells[tuple(inked.T)])[:, None, None]
        squares = (inked[:, None, ::-1] + 0.5 + sides * corners) / cells.shape[::-1]
        way, opacity = min(1, 2 * part), 0.75 * min(1, 2 - 2 * part)
        marks: list[Mark] = []
        for tile, adds in self.targets(count):
            box = self.slot + way * way * (3 - 2 * way) * np.subtract(tile, self.slot)
            marks.append(Area([*box[:2] + squares * (box[2:] - box[:2])], COLOURS[adds], opacity))
        return marks
