"""A figure's marks as data for the page's player, which paints them itself."""

import json
from typing import Any

import numpy as np

from site_builder.drawing.figure import Figure
from site_builder.drawing.marks import Mark, Picture
from site_builder.drawing.timeline import Frame

PLACES = ("at", "start", "end", "clip", "box")
NO_SHADE = ord("F")  # A picture has a letter to a cell. Those around this one need no escaping.


def as_data(figure: Figure) -> dict[str, Any]:
    layout, drawing = figure.layout, figure.drawing
    return {
        "size": [layout.width, layout.height],
        "backdrop": [*map(plain, drawing.backdrop)],
        "points": [*map(plain, drawing.points)],
        "frames": [
            [[*map(plain, drawing.kept(step))], [*map(plain, drawing.shown(Frame(step)))]]
            for step in range(drawing.timeline.steps)
        ],
        "poster": drawing.still.step,
        "live": drawing.live,
    }


def plain(mark: Mark) -> dict[str, Any]:
    data: dict[str, Any] = {"is": type(mark).__name__.lower()}
    for name, value in mark._asdict().items():
        if name == "paths":
            data[name] = [*map(rounded, value)]
        elif name == "values" and isinstance(mark, Picture):
            data["rows"] = [bytes(row).decode() for row in (mark.shades + NO_SHADE).tolist()]
        elif name in PLACES:
            data |= {} if value is None else {name: rounded(value)}
        elif value or name == "text":
            data[name] = round(value, 3) if isinstance(value, float) else value
    return data


def rounded(places: Any) -> Any:
    return np.round(np.asarray(places, float), 1).tolist()


def as_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), default=lambda array: array.tolist()).encode()
