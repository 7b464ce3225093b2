"""Train Rosenblatt's perceptron, draw its run, and build an essay from it.

import only_when_wrong as oww

run = oww.train("penguins")
run.figure("animation").save("run.gif")
"""

from site_builder.api.figures import Figure
from site_builder.api.runs import Run, figure, replay, train
from site_builder.api.sites import build, pack
from site_builder.errors import UserError

__all__ = ["Figure", "Run", "UserError", "build", "figure", "pack", "replay", "train"]
