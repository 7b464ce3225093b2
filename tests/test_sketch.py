"""A drawing gets the score that the run's own answer would give it."""

import numpy as np
import pytest
from support import ROOT, figure_of, run

from site_builder.plot.marks import Text

DIGITS = ROOT / "content" / "data" / "digits.csv"


@pytest.mark.parametrize("classes", [("3", "8"), ("1", "4", "7")])
@pytest.mark.parametrize("options", [{}, {"standardize": True, "rule": "averaged", "eta": 0.5}])
def test_the_pages_weights_score_ink_as_the_run_does(classes, options):
    found = run(DIGITS, shape=(8, 8), classes=classes, passes=2, **options)
    drawing = figure_of("sketch", [found]).drawing
    scores = found.data.values / 16 @ drawing.live["weights"].T + drawing.live["biases"]
    assert scores.squeeze() == pytest.approx(found.answer.scores(found.vectors), abs=1e-6)
    first = np.flatnonzero(found.data.class_of == 0)[0]
    assert drawing.live["examples"][0] * 16 == pytest.approx(found.data.values[first])
    [verdict] = (m.text for m in drawing.backdrop if isinstance(m, Text) and m.name == "verdict")
    assert verdict == f"It says {classes[0]}"
