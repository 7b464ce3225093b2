"""All that a kind of figure of your own needs."""

from site_builder.drawing.axes import Axis, Chart, linear
from site_builder.drawing.column import Column
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Area, Arrow, Box, Dots, Lines, Mark, Picture, Text
from site_builder.drawing.plane import Plane
from site_builder.drawing.timeline import Frame, Timeline
from site_builder.errors import UserError
from site_builder.learning.states import State
from site_builder.runs.run import Run
from site_builder.runs.task import Task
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
    "kind",
    "linear",
    "number",
    "percent",
]
