"""Rule "averaged": it answers with the mean of its weights.

This is Freund and Schapire's average: the plain walk, and the mean after every look.
"""

from site_builder.data.points import Indices
from site_builder.geometry.exact import Whole
from site_builder.learners.exact_weights import Corrections, ExactHistory
from site_builder.learners.history import Weights
from site_builder.learners.perceptron import Perceptron
from site_builder.words.sentences import say


class AveragedPerceptron(Perceptron):
    answers: "Averages"
    answers_apart = True
    pen = "ink", 5.5  # The widest, so that it shows where another lies on it.

    def answers_from(self, states: ExactHistory) -> ExactHistory:
        return Averages(states, self.looks_before)

    def answer_at(self, corrections: int, looks: int) -> Weights:
        return self.answers.state_of(*self.answers.through(corrections, looks))

    def answer_between(self, corrections: int, part: float) -> Weights:
        return self.answers[corrections].towards(self.answers[corrections + 1], part)

    def verdict(self) -> str:
        if self.converged and self.wrong:
            return say("runs.verdict.average_wrong", count=self.wrong)
        return super().verdict()

    def about_answer(self) -> str:
        counts = {"right": self.points - self.wrong, "last": int(self.states.right(-1).sum())}
        return say("runs.answer.averaged", points=self.points, **counts)


class Averages(ExactHistory):
    """The mean after k corrections takes in every look until the next, or until the run ends."""

    def __init__(self, states: ExactHistory, looks_before: Indices) -> None:
        """`looks_before` each correction, and then before the end."""
        super().__init__(states.test, sums := states.sums)
        self.looks = looks_before
        self.missed = Corrections(sums.arithmetic, sums.corrected, sums.rivals, looks_before[:-1])

    def exactly(self, corrections: int) -> tuple[Whole, int]:
        return self.through(corrections, max(1, int(self.looks[corrections])))

    def through(self, corrections: int, looks: int) -> tuple[Whole, int]:
        # A correction is in the weights at every look but those that came before it.
        return looks * self.sums.after(corrections) - self.missed.after(corrections), looks
