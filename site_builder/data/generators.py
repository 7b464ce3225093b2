"""Made-up points on a plane from −2 to 2.

A point's place depends only on the seed, its number and the room. So more points keep the
earlier ones, and less room slides the same groups together.
"""

from collections.abc import Callable

import numpy as np

from site_builder.data.points import Floats, Points
from site_builder.data.randomness import FIRST, LAYOUT, SECOND, uniform
from site_builder.errors import UserError
from site_builder.options import GENERATORS, RunOptions

GRID = 2**14
Made = tuple[Floats, Floats, Floats]  # x, y and label


def generated(options: RunOptions) -> Points:
    generator = GENERATORS[options.points]
    room = generator.room if options.room is None else options.room
    if generator.room and room and room > generator.most_room:
        raise UserError(
            f'room: {room:g} is too wide for "{options.points}". '
            f"Give at most {generator.most_room:g}."
        )
    return generate(options.points, options.count, room or 0, options.seed)


def generate(name: str, count: int, room: float, seed: int) -> Points:
    if name == "target":
        return target(count, seed)
    x, y, labels = MAKERS[name](count, room, seed)
    values = np.column_stack([x, y])
    return Points(values if name == "four" else snap(values), labels)


def snap(values: Floats) -> Floats:
    return np.floor(values * GRID + 0.5) / GRID


def disc(count: int, seed: int) -> tuple[Floats, Floats]:
    """Points in the unit disc: a square with its corners drawn in, which needs no sine."""
    a, b = uniform(seed, FIRST, count), uniform(seed, SECOND, count)
    return a * np.sqrt(1 - b * b / 2), b * np.sqrt(1 - a * a / 2)


def alternating(count: int, period: int = 1) -> Floats:
    return np.where(np.arange(count) // period % 2, 1.0, -1.0)


def gap(count: int, room: float, seed: int) -> Made:
    labels = alternating(count)
    along, depth = disc(count, seed)
    # Two points of each class sit on the gap's edge, so the gap is exactly `room` wide.
    along[:4], depth[:4] = np.array([-0.9, -0.6, 0.6, 0.9])[:count], 0
    tilt, side, offset = uniform(seed, LAYOUT, 3)
    slope = (1 + 0.5 * tilt) * (1 if side < 0 else -1)
    size = min(1, 1.4 - 0.4 * room)  # Past a room of 1 the groups shrink, to stay on the plane.
    across = 0.35 * offset + labels * (room / 2 + 1.05 * size * np.abs(depth))
    along = 1.7 * size * along
    length = np.sqrt(1 + slope * slope)
    return (slope * across - along) / length, (across + slope * along) / length, labels


def xor(count: int, room: float, seed: int) -> Made:
    labels, side = alternating(count), alternating(count, 2)
    x, y = disc(count, seed)
    radius = min(0.55, 1 - room / 4)
    centre = room / 2 + radius
    return side * centre + radius * x, -side * labels * centre + radius * y, labels


def rings(count: int, room: float, seed: int) -> Made:
    labels = alternating(count)
    x, y = disc(count, seed)
    length = np.sqrt(x * x + y * y)
    stretch = np.where(labels > 0, 0.65, (0.65 + room) / length + 0.35)
    return x * stretch, y * stretch, labels


def spiral(count: int, room: float, seed: int) -> Made:
    """Two arms, each of a turn and a quarter. Golden-ratio steps fill them evenly at any count."""
    labels, pitch = alternating(count), 0.65
    share = (np.arange(count) // 2 * (5**0.5 - 1) / 2 + uniform(seed, LAYOUT, 1)) % 1
    turned = np.pi * np.sqrt(0.1 + 7.7 * share)  # The outer turns are longer, and get more.
    radius = pitch * turned / np.pi + (pitch - room) / 2 * uniform(seed, FIRST, count)
    return labels * radius * np.cos(turned), labels * radius * np.sin(turned), labels


def target(count: int, seed: int) -> Points:
    """Spread evenly from −1 to 1, and labelled by the line through two more such points.

    On the grid every score is exact. All the points may fall on one side."""
    x1, y1, x2, y2 = snap(uniform(seed, LAYOUT, 4)).tolist()
    a, b, bias = y2 - y1, x1 - x2, x2 * y1 - x1 * y2
    x, y = (snap(uniform(seed, stream, count)) for stream in (FIRST, SECOND))
    labels = np.where(a * x + b * y + bias > 0, 1.0, -1.0)
    return Points(np.column_stack([x, y]), labels, target=(a, b, bias))


def four(count: int, room: float, seed: int) -> Made:
    """A worst case: halving its room really does quadruple the corrections."""
    labels = np.array([1.0, 1, -1, -1])
    return np.array([1, -1, 0.5, -0.5]), labels * room / 2, labels


def gate(*labels: float) -> Callable[[int, float, int], Made]:
    return lambda *_: (np.array([0.0, 0, 1, 1]), np.array([0.0, 1, 0, 1]), np.array(labels, float))


MAKERS: dict[str, Callable[[int, float, int], Made]] = {
    "gap": gap,
    "xor": xor,
    "rings": rings,
    "spiral": spiral,
    "four": four,
    "and": gate(-1, -1, -1, 1),
    "or": gate(-1, 1, 1, 1),
    "parity": gate(-1, 1, 1, -1),
}
