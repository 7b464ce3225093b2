"""The film of a run on two columns: its boundary moves among the points."""

from collections.abc import Collection
from functools import lru_cache
from itertools import compress

import numpy as np

from site_builder.animation.arrows import Laying, Phases, phases
from site_builder.animation.panel import Commentary
from site_builder.learners.history import State, Weights, between
from site_builder.learners.perceptron import Perceptron
from site_builder.plot import boundaries
from site_builder.plot.layout import Layout
from site_builder.plot.marks import STYLES, TEXT, Dots, Lines, Mark
from site_builder.plot.parts import Parts
from site_builder.plot.plane import Plane, Window, labels_on, plane_in, view_for
from site_builder.plot.text import Column, wrap
from site_builder.plot.timeline import Frame
from site_builder.words.numbers import percent
from site_builder.words.sentences import say

MOST_TRAILS = 2000


class PlaneFilm:
    def __init__(
        self,
        layout: Layout,
        asked: Parts,
        counts: list[int],  # The corrections made by each step.
        parts: Collection[str],
        view: Window | None,
        smooth: bool,
    ) -> None:
        main, side = layout.plane_and_side()
        run = self.run = asked.run
        self.asked, self.counts, self.parts = asked, counts, parts
        # What `show` adds is said above the plane, in as many lines as it may ever take.
        told = (" ".join(asked.told(count)) for count in (0, counts[1], counts[-1]))
        lines = max(len(wrap(text, TEXT, 0.94 * main.width)) for text in told)
        self.caption = main._replace(bottom=main.top + 1.3 * TEXT * lines)
        main = main.inset(top=self.caption.height + 4 * bool(lines))
        if layout.on_page:  # There the points fill their panel.
            plane = plane_in(main, run, view, True, legend=True, spots=asked.spots)
        else:
            plane = Plane(main, run, view_for(run, view, spots=asked.spots))
        self.plane, self.points = plane, plane.dots()
        under = asked.under(plane)
        self.points += asked.over(plane, [*under, *self.points])
        if not plane.names:  # With no legend, each class is named beside its points.
            room_for_notice = self.notice("—" * 99)
            self.points += labels_on(plane, [*self.points, room_for_notice]).marks
        self.longest = float(np.hypot(*run.states.vectors.T[:2]).max()) or 1 if run.is_linear else 0
        # A line is drawn in three frames running: as itself, as the one before, and as a trail.
        self.state = lru_cache(maxsize=4)(run.states.__getitem__)
        self.paths = lru_cache(maxsize=4)(lambda count: plane.paths(self.state(count)))
        self.additions = lru_cache(maxsize=1)(self.additions_at)
        self.laying = None
        if smooth and "arrow" in parts and isinstance(run, Perceptron) and run.boundary == "line":
            self.laying = Laying(plane, run)
        self.smooth = smooth
        self.commentary = Commentary(layout, side, run, counts, parts, smooth)
        self.board, self.side = self.commentary.board, lru_cache(maxsize=2)(self.commentary.words)
        self.backdrop = plane.backdrop() + self.board.backdrop + under

    def kept(self, step: int) -> list[Mark]:
        if step == 0 or self.counts[step - 1] == self.counts[step]:
            return []
        before, count = self.counts[step - 1 : step + 1]
        marks = self.board.progress(before, count)
        # Odd, because the bias is odd and even by turns, and so an even stride would miss half.
        if "trails" in self.parts and step % (len(self.counts) // MOST_TRAILS | 1) == 0:
            opacity = max(0.12, min(0.6, 3.4 / len(self.counts) ** 0.5))
            marks.insert(0, Lines(self.paths(before), "trail", 1.3, opacity, clip=self.plane.box))
        return marks

    def shown(self, frame: Frame) -> list[Mark]:
        """A frame between two steps belongs to the later one, whose correction is under way."""
        step, last = frame.step + (frame.part > 0), len(self.counts) - 1
        now = phases(frame.part) if frame.part and step < last else Phases()
        return self.in_plane(step, now) + self.side(step, now.swung > 0.5)

    def in_plane(self, step: int, now: Phases) -> list[Mark]:
        run, plane, count = self.run, self.plane, self.counts[step]
        correcting, last = 0 < step < len(self.counts) - 1, step == len(self.counts) - 1
        moment = count - (1 - now.swung) * (count - self.counts[step - 1]) if correcting else count
        whole, rest = int(moment), moment % 1
        state = (
            between(self.state(whole), self.state(whole + 1), rest) if rest else self.state(whole)
        )
        paths = plane.paths(state) if rest else self.paths(whole)
        marks = boundaries.margin_band(plane, state) if run.band else []
        if "regions" in self.parts:
            marks += boundaries.tints(plane, run.answer if last else state)
        if correcting and moment > count - 1 and run.unit == "correction":
            marks.append(Lines(self.paths(count - 1), "line", 2.4, dashed=True, clip=plane.box))
        marks.append(Lines(paths, "line", 3.5, clip=plane.box, name="line"))
        if run.answers_apart:
            marks += self.answer_beside(whole, rest, state)
        if self.laying:
            marks += self.laying.marks(count, now) if correcting else self.laying.at_rest(count)
        elif "arrow" in self.parts and not self.smooth and isinstance(state, Weights):
            marks += plane.arrow(state, float(np.hypot(*state.vector.T[:2]).max()) / self.longest)
        if self.caption.height:
            marks += self.additions(whole)
        if not paths and not rest:
            marks += self.out_of_sight(state)
        if correcting and run.corrected is not None:
            marks += self.ring(int(run.corrected[count - 1]), now)
        return marks

    def additions_at(self, count: int) -> list[Mark]:
        caption = Column(self.caption)
        caption.write(" ".join(self.asked.told(count)), "ink", TEXT)
        return self.asked.at(self.plane, count) + caption.marks

    def out_of_sight(self, state: State) -> list[Mark]:
        """Says which side of the boundary the whole picture lies on."""
        return [*map(self.notice, compress(self.run.data.classes, self.plane.regions(state)))]

    def notice(self, name: str) -> Mark:
        return self.plane.notice(say("film.out_of_sight", name=name))

    def ring(self, point: int, now: Phases) -> list[Mark]:
        plane, at = self.plane, self.plane.places[point][None]
        if not plane.in_view[point]:
            return []
        marks: list[Mark] = [Dots(at, "ring", plane.radius + 7.5 + 34 * (1 - now.ringed), "ring")]
        if len(plane.drawn) < self.run.points:
            colour, outline = STYLES[plane.classes[point]]
            marks.append(Dots(at, colour, plane.radius + 2, outline))
        return marks

    def answer_beside(self, count: int, rest: float, walker: State) -> list[Mark]:
        """The pocket's line or the average, and how each of the two lines is doing."""
        run, plane = self.run, self.plane
        state = run.answers[count]
        if rest and run.answers_glide:
            state = between(state, run.answers[count + 1], rest)
        paths = plane.paths(state)
        ours, theirs = (percent(each.right(count).mean()) for each in (run.answers, run.states))
        name = say(f"film.answer.{run.options.rule}", share=ours)
        return [
            Lines(paths, "ink", 4.5, clip=plane.box, name="answer"),
            *boundaries.label_on(plane, paths, name, "ink", 0),
            *boundaries.label_on(
                plane, plane.paths(walker), say("film.answer.walk", share=theirs), "line-text", -1
            ),
        ]
