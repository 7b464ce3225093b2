"""Checks that a run's options make sense together, and on these points."""

import numpy as np

from site_builder.errors import UserError
from site_builder.learning.features import FEATURES
from site_builder.learning.generators import snap
from site_builder.learning.points import Floats, Points
from site_builder.learning.randomness import START, uniform
from site_builder.options import RunOptions
from site_builder.words.numbers import counted


def check_options(options: RunOptions, data: Points) -> None:
    if len(data.columns) > 2 and options.features != "plain":
        raise UserError(f'features: "{options.features}" needs exactly two columns. Use "plain".')
    if options.ties != "wrong" and data.many:
        raise UserError(
            f'ties: "{options.ties}" is for two classes. With {len(data.classes)}, a point is '
            'right only if its own class scores strictly highest. Use "wrong".'
        )
    if options.ties != "wrong" and options.rule == "margin":
        raise UserError(
            f'ties: "{options.ties}" cannot hold with the margin rule, which corrects every score '
            'from -1 to 1, zero included. Use "wrong".'
        )


def start_of(options: RunOptions, data: Points) -> Floats:
    """The first weights, with the bias last. With many classes, a row to each."""
    width = data.values.shape[1] + len(FEATURES[options.features])
    rows = len(data.classes) if data.many else 1
    start = np.zeros((rows, width + 1))
    if options.start == "random":
        start = snap(uniform(options.seed, START, start.size)).reshape(start.shape)
        start[:, -1] = start[:, -1] if options.bias else 0
    elif not isinstance(options.start, str):
        given = np.array(options.start, float)
        if given.size != start.size and (options.bias or given.size != rows * width):
            parts = counted(width, "weight") + (", then the bias" if options.bias else "")
            raise UserError(
                f"start: give {rows * (width + options.bias):,} numbers, not {given.size:,}: "
                f"{f'for each of the {rows} classes in turn, ' if data.many else ''}{parts}."
            )
        start[:, : given.size // rows] = given.reshape(rows, -1)
        if not options.bias and start[:, -1].any():
            raise UserError(
                "start: it gives a bias, but this run has none. Give the weights alone."
            )
    return start if data.many else start[0]
