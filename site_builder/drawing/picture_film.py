"""A run on pictures: the one that it got wrong goes into the weights, which are pictures too."""

from functools import lru_cache

import numpy as np

from site_builder.drawing.axes import even_steps
from site_builder.drawing.column import Column
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Area, Box, Mark, Text
from site_builder.drawing.picture_desk import Desk
from site_builder.drawing.pictures import FOOT, LINE, Pictures, Wall, framed, names_of, strong, told
from site_builder.drawing.scoreboard import Scoreboard
from site_builder.drawing.timeline import Frame, Timeline, eased
from site_builder.learning.points import Floats
from site_builder.runs.report import answer, outcome
from site_builder.runs.run import Run
from site_builder.words.sentences import say


def picture_film(
    layout: Layout, run: Run, counts: list[int], timeline: Timeline, poster: int, bars: bool
) -> Drawing:
    """`counts` has the corrections made by each step. The last step is the verdict."""
    film = PictureFilm(layout, run, counts, bars)
    layers = film.backdrop, (), timeline, film.kept, film.shown, poster
    alt = told(run) if poster < 0 else film.told(poster)
    return Drawing(alt, *layers, flat=True, counts=counts, told=film.told)


class PictureFilm:
    def __init__(self, layout: Layout, run: Run, counts: list[int], bars: bool) -> None:
        self.run, self.counts = run, counts
        # A rule's answer stands beside one set of weights, but takes the place of ten.
        self.both = run.answers_apart and not run.data.many
        self.vectors = lru_cache(maxsize=2)(self.vectors_after)
        # A wide page gives its little height to the pictures, and the counters one line.
        bars = bars and not (layout.on_page and layout.wide)
        height = (150 if layout.roomy else 126) - (0 if bars or not layout.wide else 60)
        band = layout.box._replace(top=layout.box.bottom - height)
        self.board = Scoreboard(layout, band, run, bars=bars)
        self.lay_out(layout.box._replace(bottom=band.top - (24 if layout.roomy else 10)))
        self.backdrop = self.wall.backdrop + self.board.backdrop

    def lay_out(self, stage: Box) -> None:
        run, names = self.run, [say("pictures.now")] * self.both + names_of(self.run)
        full = max(strong(self.vectors(count)) for count in even_steps(run.corrections, 20))
        if stage.width < 1.5 * stage.height:
            desk = stage._replace(bottom=stage.top + max(3.6 * LINE, 0.24 * stage.height))
            self.desk = Desk(desk, run)
            self.wall = Wall(stage._replace(top=desk.bottom + 12), run, names, full)
            return
        # Each takes what it can use of its share. Then they close up, in the middle.
        share = 0.36 if len(names) == 1 else 0.23 if stage.width > 1150 else 0.28
        desk = stage._replace(right=stage.at(share, 0)[0])
        [slot] = Pictures(run).tiles(desk.inset(bottom=FOOT), 1)
        desk = desk._replace(right=min(desk.right, desk.left + max(slot.width, 280)))
        room = stage._replace(left=desk.right + 0.11 * stage.width)
        wall = Wall(room, run, names, full).box
        spare = max(0, room.width - wall.width - 0.06 * stage.width) / 2
        self.wall = Wall(room.moved(stage.right - spare - wall.right), run, names, full)
        self.desk = Desk(desk.moved(spare), run, arrow_to=self.wall.tiles[0].left)

    def vectors_after(self, count: int, last: bool = False) -> Floats:
        """A row to a picture on the wall."""
        states, answers = self.run.states, self.run.answers
        shown = [states, answers] if self.both else [answers if last else states]
        return np.vstack([each[count].both for each in shown])

    def told(self, step: int) -> str:
        """The step in words, for a speaker's notes."""
        run, count = self.run, self.counts[step]
        if step == len(self.counts) - 1:
            return f"{outcome(run)} {answer(run)}".strip()
        if not step:
            return say(f"pictures.told.{'start' if run.start.any() else 'blank'}")
        where = {"correction": count, "pass": int(run.pass_of[count - 1])}
        return f"{say('film.correction', **where)} {self.desk.told(count)}"

    def kept(self, step: int) -> list[Mark]:
        if step == 0 or self.counts[step - 1] == self.counts[step]:
            return []
        return self.board.bars(*self.counts[step - 1 : step + 1])

    def shown(self, frame: Frame) -> list[Mark]:
        step, end = frame.step, len(self.counts) - 1
        count = self.counts[step]
        if step == end:
            return [*self.ending(count), *self.board.shown(count, True), *self.board.verdict()]
        vectors = self.vectors(count)
        if frame.part and (later := self.counts[step + 1]) > count:
            # The next picture flies over first, and then sinks in.
            vectors = vectors + max(0, 2 * frame.part - 1) * (self.vectors(later) - vectors)
            marks = self.flight(later, frame.part) + self.mistake(later)
        else:
            marks = self.mistake(count) if step else self.desk.samples(self.desk.box)
        return [*self.wall.weights(vectors), *marks, *self.board.shown(count, False)]

    def ending(self, count: int) -> list[Mark]:
        marks, note = self.wall.weights(self.vectors(count, True)), Column(self.desk.box)
        if self.run.answers_apart and not self.both:
            note.text(say(f"pictures.answer.{self.run.options.rule}"), "ink")
        return marks + note.marks + self.desk.samples(note.rest)

    def targets(self, count: int) -> list[tuple[Box, int]]:
        """The weights that this correction changes, with 1 if it adds to them."""
        own, tiles = self.run.data.class_of[self.run.corrected[count - 1]], self.wall.tiles
        if self.run.data.many:
            return [(tiles[own], 1), (tiles[self.run.rivals[count - 1]], 0)]
        return [(tiles[0], own)]

    def mistake(self, count: int) -> list[Mark]:
        run, marks, note = self.run, self.desk.mistake(count), Column(self.board.news)
        for tile, adds in self.targets(count) if run.data.many else ():
            colour, corner = self.wall.tones[adds].text, (tile.left + 14, tile.top + 15)
            sign = Text(corner, "−+"[adds], colour, 34, 0.5, bold=True, halo=True)
            marks += [framed([tile], colour, 4.5), sign]
        if changes := ["standardized"] * run.options.standardize + ["scaled"] * (run.eta != 1):
            note.text(say(f"pictures.first.{'_'.join(changes)}", eta=run.eta))
        return marks + note.marks

    def flight(self, count: int, part: float) -> list[Mark]:
        """The picture's ink as see-through squares, on its way to the weights."""
        cells, slot = self.desk.pictures.cells(self.run.corrected[count - 1]), self.desk.slot
        inked = np.argwhere(cells > 0.05)
        sides = np.sqrt(cells[tuple(inked.T)])[:, None, None]
        corners = sides * Box(-0.5, -0.5, 0.5, 0.5).corners
        squares = (inked[:, None, ::-1] + 0.5 + corners) / cells.shape[::-1]
        way, opacity = min(1, 2 * part), 0.75 * min(1, 2 - 2 * part)
        marks: list[Mark] = []
        for tile, adds in self.targets(count):
            box = slot + eased(way) * np.subtract(tile, slot)
            outlines = box[:2] + squares * (box[2:] - box[:2])
            marks.append(Area([*outlines], self.wall.tones[adds].fill, opacity))
        return marks
