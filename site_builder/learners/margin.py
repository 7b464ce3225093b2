"""Rule "margin": it also corrects points that are right by 1 or less.

So η matters even from zero: a smaller step asks for more room.
"""

from site_builder.geometry.margin import ENDLESS, trim
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.task import Task
from site_builder.words.sentences import say


class MarginPerceptron(Perceptron):
    band = 1
    pen = "violet", 1.5

    def __init__(self, task: Task, within_limits: bool = False) -> None:
        super().__init__(task, within_limits)
        self.insist("corrects every score from −1 to 1, zero included", ties=["wrong"])

    @property
    def bound(self) -> float | None:
        _, margin, bound, _ = self.geometry
        if margin is None or bound is None:
            return None
        return trim(min(bound + 2 / self.eta / margin / margin, ENDLESS))

    def verdict(self) -> str:
        return say("runs.verdict.clear") if self.converged else super().verdict()
