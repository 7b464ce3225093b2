"""Train Rosenblatt's perceptron, draw its run, and build an essay from it.

import only_when_wrong as oww

run = oww.train("penguins")
run.figure("animation").save("run.gif")
"""

from site_builder.api.figures import Figure
from site_builder.api.runs import Repeats, Run, figure, repeat, replay, train
from site_builder.api.sites import build, pack
from site_builder.errors import UserError

__all__ = [
    "Figure",
    "Repeats",
    "Run",
    "UserError",
    "build",
    "figure",
    "pack",
    "repeat",
    "replay",
    "train",
]
