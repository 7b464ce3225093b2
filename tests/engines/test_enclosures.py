"""Each engine has its own way with \\boxed and \\cancel."""

import numpy as np

ONLY_RULES = """const [enclosure, done] = arguments;
document.head.appendChild(document.createElement("style")).textContent =
  "menclose * { color: transparent }";
requestAnimationFrame(() => requestAnimationFrame(() => {
  const { left, top, right, bottom } = enclosure.getBoundingClientRect();
  done([left - 2, top - 2, right + 2, bottom + 2].map(Math.round));
}))"""


def test_a_box_and_a_strike_are_drawn_with_thin_rules(tab, on_disk):
    tab.open(on_disk + "formulas.html")
    for notation, rules in (("box", 2), ("updiagonalstrike", 1)):
        enclosure = tab.one(f"[notation={notation}]")
        left, top, right, bottom = tab.driver.execute_async_script(ONLY_RULES, enclosure)
        greys = tab.screenshot()[top:bottom, left:right, 1].astype(float)
        ink = np.clip((250 - greys) / 220, 0, 1)
        # In pixels, from the row through the middle, which crosses a strike at a slant.
        slant = 1 if notation == "box" else np.hypot(*ink.shape) / len(ink)
        assert 0.5 < ink[len(ink) // 2].sum() / rules / slant < 1.8, notation
