"""The film of a run on two columns: its boundary moves among the points."""

from functools import lru_cache

import numpy as np

from site_builder.animation.arrows import Phases, phases
from site_builder.animation.hidden_units import HiddenPlane, panels_of
from site_builder.animation.panel import Commentary, side_needed
from site_builder.animation.scene import DONE, Scene
from site_builder.plot.axes import even_steps
from site_builder.plot.kinds import Window
from site_builder.plot.layout import Layout
from site_builder.plot.marks import LINE, TEXT, Mark
from site_builder.plot.parts import Parts
from site_builder.plot.plane import labels_on, plane_in
from site_builder.plot.text import Column, wrap
from site_builder.plot.timeline import GOOD_LENGTH, Frame
from site_builder.plot.view import view_for, widened

MOST_TRAILS = 2000


class PlaneFilm:
    def __init__(
        self,
        layout: Layout,
        parts: Parts,
        counts: list[int],  # The corrections made by each step.
        view: Window | None,
        smooth: bool,
    ) -> None:
        run, self.parts, self.counts = parts.run, parts, counts
        spots = widened(run, parts.spots, counts)
        width, height = side_needed(layout, run, parts.names)
        trim = 0.0
        if width and not layout.on_page and (shape := view_for(run, view))[2] == shape[3]:
            # A frame costs its plane's area. So on equal scales the plane takes no width that the
            # points cannot use, and in a long film it is a little smaller.
            (across, up), box = np.ptp(spots, axis=0).tolist(), layout.box
            trim = 0.04 * box.height * (layout.wide and len(counts) > GOOD_LENGTH)
            width = max(
                width, box.width - (box.height - 2 * trim) * max(1, across / (up or 1)) - 64
            )
        main, side = layout.plane_and_side(width, height)
        main = main.inset(top=trim, bottom=trim)
        if panels := panels_of(layout) if "hidden" in parts else None:
            main, _, side = panels
        # What `show` adds is said above the plane, in as many lines as it may ever take.
        told = (" ".join(parts.told(count)) for count in (0, counts[1], counts[-1]))
        lines = max(len(wrap(text, TEXT, 0.94 * main.width)) for text in told)
        self.caption = main._replace(bottom=main.top + LINE * lines)
        main = main.inset(top=self.caption.height + 4 * bool(lines))
        plane = self.plane = plane_in(main, run, view, True, legend=True, spots=spots)
        if not width and not panels and layout.wide:
            side = side._replace(left=plane.box.left, right=plane.box.right)
        under, self.points = parts.under(plane), plane.dots()
        self.points += parts.over(plane, under + self.points)
        if not plane.names:  # With no legend, each class is named beside its points.
            moments = even_steps(run.corrections, 8) if run.is_linear else []
            tried = [plane.line(run.answers[count], width=1) for count in moments]
            self.points += labels_on(plane, [*self.points, *tried]).marks
        self.scene = Scene(plane, parts, self.points, smooth)
        self.additions = lru_cache(maxsize=1)(self.additions_at)
        self.commentary = Commentary(layout, side, run, counts, parts.names, smooth)
        self.board, self.side = self.commentary.board, lru_cache(maxsize=2)(self.commentary.words)
        self.backdrop = plane.backdrop() + self.board.backdrop + under
        self.hidden = HiddenPlane(panels, plane, parts) if panels else None
        self.backdrop += self.hidden.backdrop() if self.hidden else []

    def kept(self, step: int) -> list[Mark]:
        # Odd, because the bias is odd and even by turns, and so an even stride would miss half.
        stride, counts = len(self.counts) // MOST_TRAILS | 1, self.counts
        if (
            step
            and "trails" in self.parts
            and not step % stride
            and counts[step - 1] < counts[step]
        ):
            return [self.scene.trail(counts[step - 1], len(counts))]
        return []

    def shown(self, frame: Frame) -> list[Mark]:
        """A frame between two steps belongs to the later one, whose correction is under way."""
        step, last = frame.step + (frame.part > 0), len(self.counts) - 1
        now = phases(frame.part) if frame.part and step < last else DONE
        count, correcting = self.counts[step], 0 < step < last
        if self.parts.run.unit == "step":  # Small steps flow into one another.
            now = Phases(swung=frame.part or 1)
        moment = count - (1 - now.swung) * (count - self.counts[step - 1]) if correcting else count
        # Of many small steps, no one point is the cause.
        lone = self.parts.run.unit == "correction" or count == self.counts[step - 1] + 1
        marks = self.scene.marks(count, moment, correcting and lone, now, step == last)
        marks += self.hidden.marks(self.scene.state_at(moment)) if self.hidden else []
        if self.caption.height:
            marks += self.additions(int(moment))
        return marks + self.side(step, now.swung > 0.5)

    def additions_at(self, count: int) -> list[Mark]:
        caption = Column(self.caption)
        caption.write(" ".join(self.parts.told(count)), "ink", TEXT)
        return self.parts.at(self.plane, count) + caption.marks
