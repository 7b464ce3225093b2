"""All that a kind of figure of your own needs."""

from site_builder.errors import UserError
from site_builder.learners.history import State, Weights
from site_builder.learners.run import Run
from site_builder.learners.task import Task
from site_builder.plot.axes import Axis, Chart, linear
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Arrow, Box, Dots, Lines, Mark, Picture, Text
from site_builder.plot.plane import Plane
from site_builder.plot.text import Column
from site_builder.plot.timeline import Frame, Timeline
from site_builder.values import Option
from site_builder.words.numbers import number, percent

__all__ = [
    "Area",
    "Arrow",
    "Axis",
    "Box",
    "Chart",
    "Column",
    "Dots",
    "Drawing",
    "Frame",
    "Layout",
    "Lines",
    "Mark",
    "Option",
    "Picture",
    "Plane",
    "Run",
    "State",
    "Task",
    "Text",
    "Timeline",
    "UserError",
    "Weights",
    "kind",
    "linear",
    "number",
    "percent",
]
