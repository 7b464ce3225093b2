"""A run on pictures: the one that it got wrong goes into the weights, which are pictures too."""

from functools import lru_cache

import numpy as np

from site_builder.animation.panel import Scoreboard
from site_builder.data.points import Floats
from site_builder.learners.perceptron import Correction, Perceptron
from site_builder.plot import pictures
from site_builder.plot.axes import even_steps
from site_builder.plot.drawing import Drawing
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Area, Arrow, Box, Mark, Picture, Text, callout
from site_builder.plot.pictures import FOOT, NAME, ROW, Pictures, Tone, WeightPictures
from site_builder.plot.text import Column, fit
from site_builder.plot.timeline import Frame, Timeline, eased
from site_builder.runs.report import outcome
from site_builder.words.sentences import say

Line = tuple[str, str]  # Its words and its colour.


class MistakePanel:
    """A picture that it got wrong, and what comes of that. It is in its class's colour."""

    name_height = ROW  # Over each sample.

    def __init__(self, box: Box, run: Perceptron, arrow_to: float | None = None) -> None:
        """With an arrow to the weights on its right, the words stand round the picture."""
        self.box, self.run, self.names = box, run, run.class_names
        self.pictures, self.tones = Pictures(run), pictures.TONES[run.data.form]
        self.way: Box | None = None
        if arrow_to:
            [self.slot] = self.pictures.tiles(box.inset(bottom=FOOT), 1)
            self.way = self.slot._replace(left=self.slot.right + 22, right=arrow_to - 22)
        else:
            [slot] = self.pictures.tiles(box._replace(right=box.at(0.36, 0)[0]), 1, above=0)
            self.slot = slot.moved(box.left - slot.left)

    def picture(self, point: int, own: int, box: Box) -> list[Mark]:
        return [
            Picture(box, self.pictures.cells(point), self.tone(own).fill),
            pictures.framed([box]),
        ]

    def samples(self, room: Box) -> list[Mark]:
        """The first picture of each class, for when there is no mistake to show."""
        classes, firsts = np.unique(self.run.data.class_of, return_index=True)
        tiles, marks = self.pictures.tiles(room, len(firsts), self.name_height, gap=10), []
        for own, point, tile in zip(classes, firsts, tiles, strict=True):
            marks += self.picture(point, own, tile)
            if self.name_height:
                marks.append(pictures.name_over(tile, self.names[own], max(tile.width, NAME) + 6))
        return marks

    def mistake(self, count: int, tiles: list[Box]) -> list[Mark]:
        """`tiles` are those of the weights."""
        slot, case, fate = self.slot, self.run.correction(count), self.fate(count)
        title = say(f"pictures.title.{'wrong' if fate == 'wrong' else 'doubted'}")
        lines, marks = self.account(case, fate), self.picture(case.point, case.own, slot)
        if self.way:
            marks.append(pictures.name_over(slot, title, self.box.width + 24))
            for place, (text, tone) in enumerate(lines):
                at = slot.at(0.5, 0)[0], slot.bottom + 4 + (place + 0.5) * (ROW - 3)
                marks.append(Text(at, fit(text, TEXT, self.box.width + 24), tone, align=0.5))
            marks.append(
                Arrow(self.way.at(0, 0.5), self.way.at(1, 0.5), self.tone(case.own).text, 5)
            )
        else:
            lines, left = [(title, "ink"), *lines], slot.right + 20
            for place, (text, tone) in enumerate(lines):
                at = left, slot.at(0, 0.5)[1] + (place + 0.5 - len(lines) / 2) * (ROW - 3)
                text = fit(text, TEXT, self.box.right - left, not place)
                marks.append(Text(at, text, tone, bold=not place))
        return marks + self.signs(case, tiles)

    def told(self, count: int) -> str:
        case = self.run.correction(count)
        how = "wrong" if self.fate(count) == "wrong" else "doubted"
        key = f"pictures.told.{how}.{self.deed(case)}"
        return say(key, name=self.names[case.own], rival=self.rival(case))

    def fate(self, count: int) -> str:
        """How the picture fared just before this correction."""
        points = self.run.corrected[count - 1 : count]
        score = self.run.states.score(count - 1, int(points[0]))
        [lead] = self.run.data.leads(np.array([score]), points)
        return "wrong" if lead < 0 else "close" if lead else "tie"

    def tone(self, own: int) -> Tone:
        return self.tones[own]

    def rival(self, case: Correction) -> str:
        return self.names[1 - case.own]

    def deed(self, case: Correction) -> str:
        return "added" if case.own else "taken"

    def account(self, case: Correction, fate: str) -> list[Line]:
        """Its label, and what the learner made of it."""
        own = self.names[case.own]
        guess = say(f"pictures.guess.{fate}", name=own if fate == "close" else self.rival(case))
        deed = say(f"pictures.deed.{self.deed(case)}"), self.tones[case.own].text
        lines = [(say("pictures.label", name=own), "ink"), (guess, "muted")]
        return lines if self.way else [*lines, deed]

    def signs(self, case: Correction, tiles: list[Box]) -> list[Mark]:
        """Whether it is added or taken away."""
        if not self.way:
            return []
        (x, y), colour = self.way.at(0.5, 0.5), self.tones[case.own].text
        deed = fit(say(f"pictures.deed.{self.deed(case)}"), TEXT, self.way.width + 36)
        return [
            Text((x, y - 44), "−+"[case.own], colour, 72, 0.5, bold=True),
            Text((x, y + 34), deed, colour, align=0.5),
        ]


class ManyClassPanel(MistakePanel):
    """The picture is added to one set of weights and taken from another, which bear the signs."""

    name_height = 0

    def tone(self, own: int) -> Tone:
        return Tone("ink", "ink")

    def rival(self, case: Correction) -> str:
        return self.names[case.changes[-1][0]]

    def deed(self, case: Correction) -> str:
        return "moved"

    def account(self, case: Correction, fate: str) -> list[Line]:
        return [
            (say("pictures.own", name=self.names[case.own]), self.tones[1].text),
            (say(f"pictures.rival.{fate}", name=self.rival(case)), self.tones[0].text),
        ]

    def signs(self, case: Correction, tiles: list[Box]) -> list[Mark]:
        marks: list[Mark] = []
        for row, adds in case.changes:
            tile, colour = tiles[row], self.tones[adds].text
            sign = callout((tile.left + 14, tile.top + 15), "−+"[adds], colour, 34)
            marks += [pictures.framed([tile], colour, 4.5), sign]
        return marks


def picture_film(
    layout: Layout, run: Perceptron, counts: list[int], timeline: Timeline, poster: int, bars: bool
) -> Drawing:
    """`counts` has the corrections made by each step. The last step is the verdict."""
    film = PictureFilm(layout, run, counts, bars)
    return Drawing(
        pictures.told(run) if poster < 0 else film.told(poster),
        film.backdrop,
        timeline=timeline,
        shown=film.shown,
        poster=poster,
        flat=True,
        counts=counts,
        told=film.told,
        gained=lambda first, last: film.board.progress(counts[first], counts[last]),
    )


class PictureFilm:
    def __init__(self, layout: Layout, run: Perceptron, counts: list[int], bars: bool) -> None:
        self.run, self.counts = run, counts
        # A rule's answer stands beside one set of weights, but takes the place of ten.
        self.both = run.answers_apart and run.has_line
        self.vectors = lru_cache(maxsize=2)(self.vectors_after)
        # A wide page gives its little height to the pictures, and the counters one line.
        bars = bars and not (layout.on_page and layout.wide)
        height = (150 if layout.roomy else 126) - (0 if bars or not layout.wide else 60)
        band = layout.box._replace(top=layout.box.bottom - height)
        self.board = Scoreboard(layout, band, run, bars=bars)
        self.lay_out(layout.box._replace(bottom=band.top - (24 if layout.roomy else 10)))
        self.backdrop = self.weights.backdrop + self.board.backdrop

    def lay_out(self, stage: Box) -> None:
        run, names = self.run, [say("pictures.now")] * self.both + pictures.names_of(self.run)
        full = max(
            pictures.strong(self.vectors(count)) for count in even_steps(run.corrections, 20)
        )
        panel_in = ManyClassPanel if run.data.many else MistakePanel
        if stage.width < 1.5 * stage.height:
            panel = stage._replace(bottom=stage.top + max(3.6 * ROW, 0.24 * stage.height))
            self.panel = panel_in(panel, run)
            self.weights = WeightPictures(stage._replace(top=panel.bottom + 12), run, names, full)
            return
        # Each takes what it can use of its share. Then they close up, in the middle.
        share = 0.36 if len(names) == 1 else 0.23 if stage.width > 1150 else 0.28
        panel = stage._replace(right=stage.at(share, 0)[0])
        [slot] = Pictures(run).tiles(panel.inset(bottom=FOOT), 1)
        panel = panel._replace(right=min(panel.right, panel.left + max(slot.width, 280)))
        room = stage._replace(left=panel.right + 0.11 * stage.width)
        weights = WeightPictures(room, run, names, full).box
        spare = max(0, room.width - weights.width - 0.06 * stage.width) / 2
        self.weights = WeightPictures(
            room.moved(stage.right - spare - weights.right), run, names, full
        )
        self.panel = panel_in(panel.moved(spare), run, arrow_to=self.weights.tiles[0].left)

    def vectors_after(self, count: int, last: bool = False) -> Floats:
        """A row to a picture of weights."""
        states, answers = self.run.states, self.run.answers
        shown = [states, answers] if self.both else [answers if last else states]
        return np.vstack([each[count].both for each in shown])

    def told(self, step: int) -> str:
        """The step in words, for a speaker's notes."""
        run, count = self.run, self.counts[step]
        if step == len(self.counts) - 1:
            return f"{outcome(run)} {run.about_answer()}".strip()
        if not step:
            return say(f"pictures.told.{'start' if run.task.start.any() else 'blank'}")
        where = {"correction": count, "pass": int(run.pass_of[count - 1])}
        return f"{say('film.correction', **where)} {self.panel.told(count)}"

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
            marks = self.mistake(count) if step else self.panel.samples(self.panel.box)
        return [*self.weights.marks(vectors), *marks, *self.board.shown(count, False)]

    def ending(self, count: int) -> list[Mark]:
        marks, note = self.weights.marks(self.vectors(count, True)), Column(self.panel.box)
        if self.run.answers_apart and not self.both:
            note.text(say(f"pictures.answer.{self.run.options.rule}"), "ink")
        return marks + note.marks + self.panel.samples(note.rest)

    def mistake(self, count: int) -> list[Mark]:
        run, note = self.run, Column(self.board.news)
        if changes := ["standardized"] * run.options.standardize + ["scaled"] * (run.eta != 1):
            note.text(say(f"pictures.first.{'_'.join(changes)}", eta=run.eta))
        return self.panel.mistake(count, self.weights.tiles) + note.marks

    def flight(self, count: int, part: float) -> list[Mark]:
        """The picture's ink as see-through squares, on its way to the weights."""
        point, _, changes = self.run.correction(count)
        cells, slot = self.panel.pictures.cells(point), self.panel.slot
        inked = np.argwhere(cells > 0.05)
        sides = np.sqrt(cells[tuple(inked.T)])[:, None, None]
        corners = sides * Box(-0.5, -0.5, 0.5, 0.5).corners
        squares = (inked[:, None, ::-1] + 0.5 + corners) / cells.shape[::-1]
        way, opacity = min(1, 2 * part), 0.75 * min(1, 2 - 2 * part)
        marks: list[Mark] = []
        for row, adds in changes:
            box = slot + eased(way) * np.subtract(self.weights.tiles[row], slot)
            outlines = box[:2] + squares * (box[2:] - box[:2])
            marks.append(Area([*outlines], self.weights.tones[adds].fill, opacity))
        return marks
