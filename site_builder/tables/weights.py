"""A table of weights, with a row to each state."""

import re
from collections.abc import Sequence

from site_builder.data.points import Floats
from site_builder.tables.cells import read_numbers
from site_builder.tables.grid import read_grid
from site_builder.tables.reading import text_of

BIAS = r"b|bias|\(?intercept\)?|w[_ ]?0|theta[_ ]?0|θ0|w₀"
WEIGHT = r"(w|weight|theta|θ|coef)([_ ]?(\d+|[₀-₉]+|[xy]|\(.*\)))?"
COUNTER = r"#|[ikt]|(step|epoch|pass|iter|iteration|correction|update|look)s?"


def read_weights(data: bytes) -> tuple[Floats, tuple[str, ...]]:
    """With notes on how it was read."""
    text, notes = text_of(data)
    grid = read_grid(text)
    places = weight_columns(grid.names)
    names, columns = [grid.names[k] for k in places], [[*grid.columns[k]] for k in places]
    values = read_numbers(names, columns, grid.lines, grid.delimiter)
    return values, notes + grid.notes


def weight_columns(names: Sequence[str]) -> list[int]:
    """The weights and then the bias, wherever their headings put them; or else all but counters."""

    def named(pattern: str) -> list[int]:
        return [k for k, name in enumerate(names) if re.fullmatch(pattern, name.strip(), re.I)]

    # Beside a bias, w0 is the first weight.
    bias = sorted(named(BIAS), key=lambda k: k in named(WEIGHT))[:1]
    weights = named(WEIGHT) or [k for k in range(len(names)) if k not in named(COUNTER)]
    return [k for k in weights if k not in bias] + bias
