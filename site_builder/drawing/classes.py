"""How each class looks: a colour of the theme, and a shape for those who cannot tell colours."""

import cmath

from site_builder.learning.boundary import Point

Style = tuple[str, str]
STYLES: list[Style] = [
    ("violet", "diamond"),
    ("pink", "circle"),
    ("teal", "triangle"),
    ("olive", "square"),
    ("blue", "cross"),
    ("brown", "wedge"),
    ("green", "star"),
    ("slate", "plus"),
    ("plum", "pennant"),
    ("navy", "spark"),
]


def around(*radii: float, corners: int, turn: float = 0) -> list[Point]:
    """Corners round a circle from the top, taking these radii by turns."""
    angles = (2 * cmath.pi * (step / corners + turn - 0.25) for step in range(corners + 1))
    spots = (cmath.rect(radii[step % len(radii)], angle) for step, angle in enumerate(angles))
    return [(round(spot.real, 3) + 0, round(spot.imag, 3) + 0) for spot in spots]


# Outlines for a radius of 1, y downwards, each about as heavy as the circle.
SHAPE_OUTLINES = {
    "diamond": around(1.22, corners=4),
    "triangle": around(1.4, corners=3),
    "square": around(1.25, corners=4, turn=1 / 8),
    "cross": around(1.3, 0.62, 1.3, corners=12, turn=1 / 6),
    "wedge": around(1.4, corners=3, turn=1 / 2),
    "star": around(1.5, 0.7, corners=10),
    "plus": around(1.3, 0.62, 1.3, corners=12, turn=1 / 24),
    "pennant": around(1.4, corners=3, turn=1 / 4),
    "spark": around(1.55, 0.62, corners=8),
}
