"""Where the weighted sum is zero: a line, or with added features a conic.

All of it works in a view's own units, where the picture runs from −1 to 1 each way.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from site_builder.data.points import FEATURES

Point = tuple[float, float]
REACH = 1.5  # Covers the picture's corners however it is turned.
STEPS = 16
# Closer together at the ends, where a conic turns fastest.
EASED = [t * t * (3 - 2 * t) for t in (step / STEPS for step in range(STEPS + 1))]


class View(NamedTuple):
    x: float  # The centre,
    y: float
    half_width: float  # and how far the picture reaches from it.
    half_height: float


class Conic(NamedTuple):
    """The weighted sum, as a coefficient for each term."""

    xx: float
    xy: float
    yy: float
    x: float
    y: float
    one: float


def view_of(low: Point, high: Point, square: bool, with_origin: bool) -> View:
    """A picture that holds these corners, and the origin too unless that would dwarf them.

    A young line passes close to the origin, so without it most of a run happens out of sight.
    """
    spans = list(zip(low, high, strict=True))
    wider = [(min(a, 0), max(b, 0)) for a, b in spans]
    if with_origin and all(
        4 * (b - a) >= d - c for (a, b), (c, d) in zip(spans, wider, strict=True)
    ):
        spans = wider
    x, y = ((a + b) / 2 for a, b in spans)
    width, height = (0.56 * (b - a) or abs(a) or 1 for a, b in spans)
    side = 1.4 * max(width, height)
    return View(x, y, side, side) if square else View(x, y, width, height)


def conic_of(weights: Sequence[float], features: str, view: View) -> Conic:
    xx = xy = yy = 0.0
    for weight, (a, b, c) in zip(weights[2:-1], FEATURES[features].values(), strict=True):
        xx, xy, yy = xx + a * weight, xy + b * weight, yy + c * weight
    whole = Conic(xx, xy, yy, weights[0], weights[1], weights[-1])
    x, y, width, height = view
    slope_x, slope_y = gradient(whole, x, y)
    return Conic(
        xx * width * width,
        xy * width * height,
        yy * height * height,
        slope_x * width,
        slope_y * height,
        (xx * x + xy * y + whole.x) * x + (yy * y + whole.y) * y + whole.one,
    )


def gradient(conic: Conic, x: float, y: float) -> Point:
    """Points to the pink side."""
    return 2 * conic.xx * x + conic.xy * y + conic.x, conic.xy * x + 2 * conic.yy * y + conic.y


def boundary(conic: Conic) -> list[list[Point]]:
    """Pieces of the boundary, as polylines. A curve's may run a little out of the picture."""
    bend = abs(conic.xx) + abs(conic.xy) + abs(conic.yy)
    return straight(conic) if bend <= 1e-7 * (abs(conic.x) + abs(conic.y)) else curved(conic)


def straight(conic: Conic) -> list[list[Point]]:
    a, b, c = conic.x, conic.y, conic.one
    if abs(c) >= abs(a) + abs(b):
        return []
    flat = abs(b) >= abs(a)
    if not flat:
        a, b = b, a
    ends = sorted([(-c - b) / a, (-c + b) / a]) if a else [-1, 1]
    along = max(-1, ends[0]), min(1, ends[1])
    return [[(t, (-c - a * t) / b) if flat else ((-c - a * t) / b, t) for t in along]]


def curved(conic: Conic) -> list[list[Point]]:
    """Turns to the conic's own axes u and v, where v = middle ± √q(u) for a quadratic q."""
    cos, sin = main_axis(conic)
    uu = conic.xx * sin * sin - conic.xy * sin * cos + conic.yy * cos * cos
    vv = conic.xx + conic.yy - uu
    middle = -(conic.x * cos + conic.y * sin) / (2 * vv)
    a, b, c = -uu / vv, (conic.x * sin - conic.y * cos) / vv, middle * middle - conic.one / vv
    # Cut wherever a branch begins, turns sharply or leaves the picture.
    cuts = [-b / (2 * a)] if a else []
    for level in (0, REACH - middle, REACH + middle):
        cuts += roots(a, b, c - level * level)
    pieces = []
    for start, end in pairwise(sorted([-REACH, REACH, *(u for u in cuts if abs(u) < REACH)])):
        halfway = (start + end) / 2
        inside = (a * halfway + b) * halfway + c
        for sign in (1, -1):
            if end > start and inside >= 0 and abs(middle + sign * math.sqrt(inside)) < REACH:
                piece = []
                for t in EASED:
                    u = start + t * (end - start)
                    q = (a * u + b) * u + c
                    v = middle + sign * math.sqrt(q) if q > 0 else middle
                    piece.append((v * cos - u * sin, v * sin + u * cos))
                pieces.append(piece)
    return pieces


def main_axis(conic: Conic) -> Point:
    """The direction in which the sum bends most."""
    half, cross = (conic.xx - conic.yy) / 2, conic.xy / 2
    size = max(abs(half), abs(cross))
    if not size:
        return 1, 0
    if conic.xx + conic.yy < 0:
        size = -size
    half, cross = half / size, cross / size
    root = math.sqrt(half * half + cross * cross)
    x, y = (half + root, cross) if half > 0 else (cross, root - half)
    length = math.sqrt(x * x + y * y)
    return x / length, y / length


def roots(a: float, b: float, c: float) -> list[float]:
    discriminant = b * b - 4 * a * c
    if discriminant < 0:
        return []
    q = -(b + (-1 if b < 0 else 1) * math.sqrt(discriminant)) / 2
    return ([q / a] if a else []) + ([c / q] if q else [])


def foot(pieces: list[list[Point]]) -> Point | None:
    """Where the arrow stands: the boundary's nearest spot to the middle of the picture."""
    spots = [spot for piece in pieces for spot in piece]
    if len(spots) == 2:
        (x, y), (dx, dy) = spots[0], (spots[1][0] - spots[0][0], spots[1][1] - spots[0][1])
        t = min(0.9, max(0.1, -(x * dx + y * dy) / (dx * dx + dy * dy or 1)))
        return x + t * dx, y + t * dy
    visible = [(x, y) for x, y in spots if -1 < x < 1 and -1 < y < 1]
    return min(visible, key=lambda spot: spot[0] * spot[0] + spot[1] * spot[1], default=None)
