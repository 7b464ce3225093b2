"""Freund and Schapire's average: the plain walk, and the mean of the weights after every look."""

from site_builder.data.points import Indices
from site_builder.geometry.exact import Whole
from site_builder.learners.exact_weights import Judge, Tally
from site_builder.learners.history import States


class Averages(States):
    """The mean after k corrections takes in every look until the next, or until the run ends."""

    def __init__(self, judge: Judge, tally: Tally, looks_before: Indices) -> None:
        """`looks_before` each correction, and then before the end."""
        super().__init__(judge, tally)
        self.looks = looks_before
        self.missed = Tally(
            tally.paper, tally.data, tally.corrected, tally.rivals, looks_before[:-1]
        )

    def exactly(self, corrections: int) -> tuple[Whole, int]:
        return self.through(corrections, max(1, int(self.looks[corrections])))

    def through(self, corrections: int, looks: int) -> tuple[Whole, int]:
        # A correction is in the weights at every look but those that came before it.
        return looks * self.tally.after(corrections) - self.missed.after(corrections), looks
