"""Rule "adaline": it descends the square of each score's distance from its label.

This is Widrow and Hoff's rule. A step adds η (y − z) x, so it learns by how wrong it is.

Options: batch
"""

import numpy as np

from site_builder.data.points import Floats
from site_builder.learners.descent import Descent


class Adaline(Descent):
    pen = "blue", 2.5

    def loss_of(self, leads: Floats) -> Floats:
        return (1 - leads) ** 2 / 2

    def pull(self, leads: Floats) -> Floats:
        return 1 - leads

    def runs_away(self, scores: Floats, far: float) -> bool:
        return bool(np.abs(scores).max() > far)
