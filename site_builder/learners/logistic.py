"""Rule "logistic": logistic regression, which descends the log loss.

Options: batch
"""

import numpy as np

from site_builder.data.points import Floats
from site_builder.learners.descent import Descent


class Logistic(Descent):
    pace = 6  # Its loss curves a quarter as much, and its weights have further to go.
    pen = "plum", 2.5

    def loss_of(self, leads: Floats) -> Floats:
        return np.logaddexp(0, -leads)

    def pull(self, leads: Floats) -> Floats:
        """1 / (1 + exp(y·z)), in a form that cannot overflow."""
        return np.exp(-np.logaddexp(0, leads))
