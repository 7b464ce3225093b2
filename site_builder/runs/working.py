"""A perceptron's working, as a student would write it: each look's score and each correction."""

import math

import numpy as np

from site_builder.data.points import Floats
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.runs.steps import Look
from site_builder.words.numbers import bracketed, equals, mark, spelling
from site_builder.words.sentences import class_name, say

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def weight_names(run: Run) -> list[str]:
    places = (str(k).translate(SUBSCRIPTS) for k in range(1, run.vectors.shape[1]))
    names = [say("exercise.weight", place=place) for place in places]
    return names + [say("exercise.bias")] * run.options.bias


def size_of(run: Run) -> float:
    """Of its numbers, which sets how many decimals a long one is given."""
    return float(np.abs(run.vectors).max()) * min(1, run.eta) or 1


def leeway(run: Run, weights: Floats) -> float:
    """How far an answer may be off. Nobody rounds a short number; a long one, anybody may."""
    digit = 10.0 ** -max(2, 2 - math.floor(math.log10(size_of(run))))
    tenths = weights / digit * 10
    return digit * (1e-4 if np.allclose(tenths, tenths.round(), 0, 1e-4) else 2)


def conventions(run: Perceptron) -> str:
    """All that books differ on but the order and the start. Nothing is learned for it."""
    options, inputs = run.options, [*run.column_names, *run.added]
    tie = say("exercise.convention.band" if run.band else "exercise.convention.tie")
    if options.ties != "wrong":
        tie = say(
            "exercise.convention.guess", name=class_name(run.class_names[options.ties == "pink"])
        )
    seen = say("exercise.convention.inputs", inputs=mark("separator").join(inputs))
    return f"{seen} {tie}" if options.features != "plain" else tie


def rule_of(run: Perceptron) -> str:
    step = "one" if run.eta == 1 else "scaled"
    form = f"{step}_step{'' if run.options.bias else '_unbiased'}"
    return say(f"exercise.rule.{form}", eta=spelling([run.eta])(run.eta))


class Working:
    """Of two classes. It learns nothing until it is asked about a look."""

    def __init__(self, run: Perceptron) -> None:
        self.run, self.names, self.spelled = run, weight_names(run), spelling([size_of(run)])

    def term(self, value: float) -> str:
        return f"({self.spelled(value)})" if value < 0 else self.spelled(value)

    def weights(self, corrections: int) -> list[float]:
        return list(self.run.states[corrections].both[: len(self.names)].tolist())

    def inputs(self, point: int) -> list[float]:
        return list(self.run.vector_of(point)[:-1].tolist())

    def label(self, point: int) -> str:
        return "+1" if self.run.data.labels[point] > 0 else "−1"

    def about(self, point: int) -> str:
        return say(
            "exercise.point",
            point=point + 1,
            name=class_name(self.run.class_names[self.run.data.class_of[point]]),
            at=bracketed(self.inputs(point), self.spelled),
            label=self.label(point),
        )

    def score(self, look: Look) -> str:
        """The sum, without its result."""
        weights, inputs = self.weights(look.before), self.inputs(look.point)
        terms = [f"{self.term(w)} × {self.term(x)}" for w, x in zip(weights, inputs, strict=False)]
        return " + ".join([*terms, *map(self.term, weights[len(inputs) :])])

    def verdict(self, look: Look) -> str:
        run = self.run
        score = run.states.score(look.before, look.point)
        reading, pink = "sign", score > 0
        if run.band and abs(score) <= run.band:
            reading = "band"
        elif not score:
            reading = "neither" if run.options.ties == "wrong" else "tie"
            pink = run.options.ties == "pink"
        return say(
            f"exercise.look.{'mistake' if look.corrected else 'no_mistake'}.{reading}",
            point=look.point + 1,
            score=self.spelled(score),
            guess=class_name(run.class_names[pink]),
            name=class_name(run.class_names[run.data.class_of[look.point]]),
        )

    def correction(self, look: Look) -> list[str]:
        """A sum to each weight."""
        run, after = self.run, self.weights(look.corrections)
        step = self.label(look.point)[0] + f" {self.spelled(run.eta)} ×" * (run.eta != 1)
        parts = self.names, self.weights(look.before), [*self.inputs(look.point), 1], after
        return [
            f"{name} = {self.spelled(old)} {step} {self.term(x)} {equals(new)} {self.spelled(new)}"
            for name, old, x, new in zip(*parts, strict=False)
        ]
