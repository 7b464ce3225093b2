"""The figures there are. Each is the function of its own name in the module of that name."""

from typing import NamedTuple


class Kind(NamedTuple):
    about: str
    several: bool = False  # Takes more than one scenario.
    alive: bool = False  # The page's script can play it, or let the reader meddle.
    fps: float = 0  # How fast the player goes, unless the run's length decides.
    turns: bool = False  # Dragging across it scrubs.


KINDS = {
    "animation": Kind("the run, a frame to a correction", alive=True),
    "points": Kind("the points alone"),
    "trails": Kind("every line that the run tried"),
    "mistakes": Kind("mistakes per pass", several=True),
    "accuracy": Kind("accuracy on training and on fresh points", several=True),
    "correction": Kind("one correction, up close", alive=True),
    "ledger": Kind("w as the signed sum of the mistakes", alive=True, fps=4),
    "proof": Kind("the run between Novikoff's floor and ceiling", alive=True, fps=6),
    "room": Kind("corrections against the gap, and against the number of points"),
    "separators": Kind("where many shuffles end, and the widest line"),
    "hulls": Kind("the classes' hulls, and a point in both"),
    "lift": Kind("the points raised by a feature, and a flat cut", alive=True, fps=12, turns=True),
    "units": Kind("the run in the data's own units, and standardized"),
    "gate": Kind("a hand-wired threshold unit", alive=True),
    "layers": Kind("three hand-wired units that compute XOR", alive=True, fps=0.7),
}
STILLS = [name for name in KINDS if name != "animation"]
