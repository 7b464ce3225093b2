"""What `show` adds to a plane's points: their numbers, the wrong ones, supports and fresh ones."""

from collections.abc import Collection, Sequence

import numpy as np

from site_builder import limits
from site_builder.advice import option, setting
from site_builder.data.points import Indices, Points
from site_builder.data.randomness import HOLD_OUT, permutations
from site_builder.errors import UserError, listing
from site_builder.learners.history import Layers, State, Weights
from site_builder.learners.run import Run
from site_builder.plot import boundaries
from site_builder.plot.labels import Labels
from site_builder.plot.marks import Dots, Lines, Mark
from site_builder.plot.plane import Plane
from site_builder.plot.scatter import by_class
from site_builder.values import Option
from site_builder.words.numbers import percent
from site_builder.words.sentences import say

MOST_FRESH = 300  # That are drawn, or they would bury the rest. All of them count.
TOUCHING = 1e-6  # Of the margin: the search for the widest line is no more exact than this.
ON_POINTS = "wrong", "numbered", "support", "fresh"
PARTS = (
    *("numbers", "regions", "widest", "key", "bars", "trails", "arrow"),
    *ON_POINTS,
    *("units", "hidden"),
)


def part_options(*parts: str) -> dict[str, Option]:
    return {
        "show": Option("names", f"Parts to add: {', '.join(parts)}.", 1, len(PARTS), parts),
        "hide": Option("names", "Parts to leave out.", 1, len(PARTS), (*parts, "target")),
    }


class Parts:
    """`run` is the one to draw. With fresh points from a table, it has not seen those rows."""

    def __init__(
        self, run: Run, show: Collection[str], hide: Collection[str], usual: Collection[str] = ()
    ) -> None:
        if both := sorted({*show} & {*hide}):
            raise UserError(f"show and hide both name {listing(both)}. Keep one.")
        names = self.names = {*usual, *show} - {*hide}
        self.fresh = None
        self.run, self.spots = run, run.seen  # What the view must hold.
        if "fresh" in names:
            self.run, self.fresh = held_out(run)
            self.tested = self.run.tested_on(self.fresh)
            self.spots = np.vstack([self.run.seen, self.run.scale.apply(self.fresh.values)])
            shuffled = permutations(0, HOLD_OUT, len(self.fresh.labels))[0]
            self.sample = self.run.points + np.sort(shuffled[:MOST_FRESH])
        if "arrow" in names and not run.is_linear:
            raise UserError("show: the arrow is w, and this learner has no weights to draw.")
        if "numbered" in names and run.points > limits.NUMBERED:
            raise UserError(
                f"show: there is room to number {limits.NUMBERED} points, not {run.points:,}."
            )
        if names & {"units", "hidden"}:
            layers_of(self.run.answer)
        if "hidden" in names and run.options.hidden != 2:
            raise UserError(f"show: it takes two units to make a plane. Use {setting(hidden=2)}.")
        self.supports = supports(self.run) if "support" in names else None

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def under(self, plane: Plane) -> list[Mark]:
        """What lies beneath the points throughout."""
        marks: list[Mark] = []
        if self.fresh:
            rows = self.sample[plane.holds(self.spots[self.sample])]
            classes = self.tested.data.class_of[rows]
            for dots in by_class(plane.spots(self.spots[rows]), classes, 4.4, "fresh"):
                marks += [dots, dots._replace(colour="paper", radius=2.5)]
        if self.supports is not None:
            marks += band(plane, self.supports)
        elif "widest" in self:
            marks.append(boundaries.widest(plane, dashed=True))
        return marks

    def over(self, plane: Plane, avoided: Sequence[Mark]) -> list[Mark]:
        """What stands by the points throughout."""
        marks: list[Mark] = []
        if self.supports is not None:
            ringed = plane.places[np.intersect1d(self.supports, plane.drawn)]
            marks.append(Dots(ringed, "goal", plane.radius + 7.5, "ring", "support"))
        return marks + (numbers(plane, [*avoided, *marks]) if "numbered" in self else [])

    def at(self, plane: Plane, count: int) -> list[Mark]:
        """The points that the answer gets wrong after this many corrections."""
        marks: list[Mark] = []
        if self.fresh:
            spots = self.spots[self.sample[~self.tested.right(count)[self.sample]]]
            marks.append(Dots(plane.spots(spots[plane.holds(spots)]), "ring", 6, "cross", "missed"))
        if "wrong" in self:
            marks += edged(plane, plane.drawn[~self.run.answers.right(count)[plane.drawn]])
        return marks

    def told(self, count: int) -> list[str]:
        """Sentences, the chief finding first."""
        told = self.lasting()
        if self.fresh:
            training, fresh = self.accuracies(count)
            told.insert(0, say("plane.accuracies", training=training, fresh=fresh))
        if "wrong" in self:
            wrong = self.run.answers.wrong(count)
            told.append(say("plane.wrong", count=wrong) if wrong else say("plane.none_wrong"))
        return told

    def lasting(self) -> list[str]:
        """The sentences that hold at every moment."""
        told = []
        if self.fresh:
            count, drawn = len(self.fresh.labels), len(self.sample)
            which = "all" if drawn == count else "some"
            told.append(say(f"plane.fresh.{which}", count=count, drawn=drawn))
        if self.supports is not None:
            shape = "line" if self.run.options.features == "plain" else "curve"
            told.append(say(f"plane.support.{shape}", count=len(self.supports)))
        return told

    def accuracies(self, count: int) -> list[str]:
        """On the training points, and on the fresh ones."""
        return [
            percent(part.mean()) for part in np.split(self.tested.right(count), [self.run.points])
        ]


def layers_of(state: State) -> Layers:
    if not isinstance(state, Layers):
        raise UserError("show: only a network has hidden units, and this is another learner.")
    return state


def held_out(run: Run) -> tuple[Run, Points]:
    training, fresh = run.held_out
    if not len(fresh.labels):
        raise UserError(
            f"show: there are no fresh points. Give a table of them as {option('test')}."
        )
    return training.learned(), fresh


def supports(run: Run) -> Indices:
    """The points that are nearest to the widest line."""
    widest = boundaries.widest_of(run)
    return np.flatnonzero(run.examples @ widest.weights <= widest.margin * (1 + TOUCHING))


def band(plane: Plane, rows: Indices) -> list[Mark]:
    """The widest line in its empty band, and the strut from each of these points to it."""
    weights, margin = boundaries.widest_of(plane.run)
    marks = boundaries.margin_band(plane, Weights(weights / margin), "goal")
    if plane.run.options.features == "plain":
        seen = plane.run.seen[np.intersect1d(rows, plane.drawn)]
        feet = seen - np.outer(seen @ weights[:2] + weights[2], weights[:2])
        struts = np.stack([plane.spots(seen), plane.spots(feet)], axis=1)
        marks.append(Lines([*struts], "goal", 2.5, clip=plane.box, name="support"))
    return [*marks, boundaries.widest(plane, 3.5)]


def numbers(plane: Plane, avoided: Sequence[Mark]) -> list[Mark]:
    """Each point's place in the table, from 1."""
    # A number that stood between two points might be either's.
    around = Dots(plane.places[plane.drawn], "ink", plane.radius + 12)
    labels = Labels(plane.box.inset(2, 2, 2, 2), [*avoided, around])
    for row in plane.drawn.tolist():
        labels.add(plane.places[row], str(row + 1), "ink", "numbers", gap=plane.radius + 9)
    return labels.marks


def grown(plane: Plane, count: int) -> list[Mark]:
    """Where a learner keeps only counts, each mistake adds to its point's area."""
    if not (run := plane.run).keeps_counts:
        return []
    gain = min(1.2, 7 / run.counts_after(run.corrections).max())
    counts = run.counts_after(count)[plane.drawn]
    radii = np.ceil(plane.radius * np.sqrt(1 + gain * counts)) * (counts > 0)
    marks: list[Mark] = []
    for radius in np.unique(radii[radii > 0])[::-1].tolist():
        rows = plane.drawn[radii == radius]
        marks += by_class(plane.places[rows], plane.classes[rows], radius, "grown")
    return marks


def edged(plane: Plane, rows: Indices) -> list[Mark]:
    """Each in its own colour and shape, on a larger one in red."""
    dots = by_class(plane.places[rows], plane.classes[rows], plane.radius, "wrong")
    edges = (each._replace(colour="ring", radius=1.25 * plane.radius + 3) for each in dots)
    return [*edges, *dots]
