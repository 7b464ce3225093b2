"""Train Rosenblatt's perceptron, draw its run, and build an essay from it.

import only_when_wrong as oww

run = oww.train("penguins")
run.figure("animation").save("run.gif")
"""

from site_builder.errors import UserError
from site_builder.library.figure import Figure
from site_builder.library.packing import pack
from site_builder.library.run import Run, figure, train
from site_builder.library.site import build

__all__ = ["Figure", "Run", "UserError", "build", "figure", "pack", "train"]
