"""Where a film shows the picture that was got wrong, and says what becomes of it."""

import numpy as np

from site_builder.drawing.marks import TEXT, Arrow, Box, Mark, Picture, Text
from site_builder.drawing.pictures import FOOT, LINE, NAME, Pictures, framed, name_over, tones_of
from site_builder.drawing.text import fit
from site_builder.runs.run import Run
from site_builder.words.sentences import say


class Desk:
    def __init__(self, box: Box, run: Run, arrow_to: float | None = None) -> None:
        """With an arrow to the weights on its right, the words stand round the picture."""
        self.box, self.run, self.arrow_to = box, run, arrow_to
        self.pictures, self.tones = Pictures(run), tones_of(run)
        if arrow_to:
            [self.slot] = self.pictures.tiles(box.inset(bottom=FOOT), 1)
        else:
            [slot] = self.pictures.tiles(box._replace(right=box.at(0.36, 0)[0]), 1, above=0)
            self.slot = slot.moved(box.left - slot.left)

    def picture(self, point: int, box: Box) -> list[Mark]:
        data = self.run.data
        colour = "ink" if data.many else self.tones[data.class_of[point]].fill
        return [Picture(box, self.pictures.cells(point), colour), framed([box])]

    def samples(self, room: Box) -> list[Mark]:
        """The first picture of each class, for when there is no mistake to show."""
        data, marks = self.run.data, list[Mark]()
        classes, firsts = np.unique(data.class_of, return_index=True)
        tiles = self.pictures.tiles(room, len(firsts), above=LINE * (not data.many), gap=10)
        for which, point, tile in zip(classes, firsts, tiles, strict=True):
            marks += self.picture(point, tile)
            if not data.many:
                marks.append(name_over(tile, data.classes[which], max(tile.width, NAME) + 6))
        return marks

    def mistake(self, count: int) -> list[Mark]:
        run, slot = self.run, self.slot
        point = int(run.corrected[count - 1])
        (title, lines), marks = self.account(count), self.picture(point, slot)
        adds = int(run.data.class_of[point] > 0)
        deed, colour = say(f"pictures.deed.{'added' if adds else 'taken'}"), self.tones[adds].text
        if not self.arrow_to:
            lines = [(title, "ink"), *lines] + [(deed, colour)] * (not run.data.many)
            left, width = slot.right + 20, self.box.right - slot.right - 20
            for place, (text, tone) in enumerate(lines):
                at = left, slot.at(0, 0.5)[1] + (place + 0.5 - len(lines) / 2) * (LINE - 3)
                marks.append(Text(at, fit(text, TEXT, width, not place), tone, bold=not place))
            return marks
        marks.append(name_over(slot, title, self.box.width + 24))
        for place, (text, tone) in enumerate(lines):
            at = slot.at(0.5, 0)[0], slot.bottom + 4 + (place + 0.5) * (LINE - 3)
            marks.append(Text(at, fit(text, TEXT, self.box.width + 24), tone, align=0.5))
        way = slot._replace(left=slot.right + 22, right=self.arrow_to - 22)
        marks.append(Arrow(way.at(0, 0.5), way.at(1, 0.5), "ink" if run.data.many else colour, 5))
        if not run.data.many:
            x, y = way.at(0.5, 0.5)
            marks.append(Text((x, y - 44), "+" if adds else "−", colour, 72, 0.5, bold=True))
            marks.append(Text((x, y + 34), fit(deed, TEXT, way.width + 36), colour, align=0.5))
        return marks

    def account(self, count: int) -> tuple[str, list[tuple[str, str]]]:
        """A title, then lines with their colours: its label, and what the learner made of it."""
        fate, own, rival = self.case(count)
        title = say(f"pictures.title.{'wrong' if fate == 'wrong' else 'doubted'}")
        if self.run.data.many:
            lines = say("pictures.own", name=own), say(f"pictures.rival.{fate}", name=rival)
            return title, [(lines[0], self.tones[1].text), (lines[1], self.tones[0].text)]
        guess = say(f"pictures.guess.{fate}", name=own if fate == "close" else rival)
        return title, [(say("pictures.label", name=own), "ink"), (guess, "muted")]

    def told(self, count: int) -> str:
        (fate, own, rival), data = self.case(count), self.run.data
        deed = "moved" if data.many else "added" if own == data.classes[1] else "taken"
        key = f"pictures.told.{'wrong' if fate == 'wrong' else 'doubted'}.{deed}"
        return say(key, name=own, rival=rival)

    def case(self, count: int) -> tuple[str, str, str]:
        """How the picture fared just before this correction, its class, and the best other one."""
        run, data, point = self.run, self.run.data, int(self.run.corrected[count - 1])
        own, score = data.class_of[point], run.states.score(count - 1, point)
        rival = run.rivals[count - 1] if data.many else 1 - own
        scores = score if data.many else [0, score]
        lead = scores[own] - scores[rival]
        fate = "wrong" if lead < 0 else "close" if lead else "tie"
        return fate, data.classes[own], data.classes[rival]
