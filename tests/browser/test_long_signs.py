"""Signs that stretch sideways, in Chromium."""

import io

import numpy as np
import pytest
from PIL import Image


@pytest.mark.parametrize("command", ["xrightarrow", "overrightarrow", "underbrace"])
def test_a_long_arrow_or_brace_is_drawn_to_its_ends(small, visit, command):
    small.build({"content/index.md": rf"$$\{command}{{\hspace{{24em}}}}$$"})
    page = visit((small.out / "index.html").as_uri())
    page.evaluate("document.fonts.ready")
    grey = Image.open(io.BytesIO(page.locator(".formula").screenshot())).convert("L")
    em = page.locator("math").evaluate("(math) => parseFloat(getComputedStyle(math).fontSize)")
    assert (np.asarray(grey) < 200).any(axis=0).sum() > 15 * em
