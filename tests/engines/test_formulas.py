"""Maths is judged by its ink: a browser may lay out a sign that it then does not draw."""

from typing import NamedTuple

import numpy as np

# Signs are black and the rest of the maths blue, so that a screenshot tells them apart.
TWO_INKS = """document.head.appendChild(document.createElement("style")).textContent = `
  * { color: transparent !important; border-color: transparent !important;
      background: none !important }
  figure { display: none !important }
  html { background: white !important }
  math * { color: blue !important }
  math mo { color: black !important }`;
document.querySelectorAll("details").forEach((each) => (each.open = true));
window.unseen = [...document.querySelectorAll("mo")].filter(
  (sign) => !/^[\\u2061-\\u2064]$/.test(sign.textContent) && sign.checkVisibility())"""
# Scrolls to the next sign, and describes all that are then in the window.
NEXT_IN_VIEW = """const [done] = arguments, { unseen } = window;
const box = (part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  return [left, top, right, bottom].map((side) => Math.round(side * devicePixelRatio));
};
scrollBy({ top: unseen[0].closest("math").getBoundingClientRect().top - 50, behavior: "instant" });
const seen = unseen.filter((sign, place) => {
  const { top, bottom } = sign.closest("math").getBoundingClientRect();
  return !place || (top > 10 && bottom < innerHeight - 10);
});
window.unseen = unseen.filter((sign) => !seen.includes(sign));
const describe = (sign) => ({
  text: sign.textContent, formula: sign.closest("math").textContent, box: box(sign),
  beside: [...sign.parentNode.children].filter((part) => part.localName !== "mo").map(box),
  em: devicePixelRatio * parseFloat(getComputedStyle(sign.parentNode).fontSize),
  least: parseFloat(sign.getAttribute("minsize") ?? 0),
  stays: sign.getAttribute("stretchy") === "false",
  displayed: !!sign.closest("math[display=block]") && !sign.closest("mfrac"),
});
requestAnimationFrame(() => requestAnimationFrame(() => done(seen.map(describe))))"""
# What spills out of a table's cell, and so over its neighbour.
SPILLS = """return [...document.querySelectorAll("mtd:not(.tag) > *")].filter((part) => {
  const [inner, cell] = [part, part.parentNode].map((each) => each.getBoundingClientRect());
  return inner.width && Math.max(cell.left - inner.left, inner.right - cell.right) > 2;
}).map((part) => part.outerHTML)"""
BRACKETS, LARGE, SPANNING = set("()[]{}|‖⟨⟩⌊⌋⌈⌉"), set("∑∏∫∬∮⋃⋂"), set("⏞⏟")


class Sign(NamedTuple):
    """Its lengths are in ems."""

    text: str
    formula: str
    height: float
    width: float
    tallest_beside: float
    widest_beside: float
    least: float
    stays: bool
    displayed: bool


def extent(ink, box):
    left, top, right, bottom = box
    # An accent's ink lies a little outside its box.
    places = ink[top - 3 : bottom + 3, left - 1 : right + 1].nonzero()
    return np.array([np.ptp(each) + 1 if each.size else 0 for each in places])


def measured(found, black, any_ink):
    beside = np.max([(0, 0), *(extent(any_ink, box) for box in found["beside"])], axis=0)
    lengths = np.round(np.hstack([extent(black, found["box"]), beside]) / found["em"], 2)
    flags = (found[key] for key in ("least", "stays", "displayed"))
    return Sign(found["text"], found["formula"], *lengths.tolist(), *flags)


def signs_on(tab, address):
    tab.open(address)
    tab.run(TWO_INKS)
    tab.until("return document.fonts.status === 'loaded'")
    signs = []
    count = tab.run("return window.unseen.length")
    while len(signs) < count:
        in_view = tab.driver.execute_async_script(NEXT_IN_VIEW)
        dark = tab.screenshot() < 200
        signs += [measured(each, dark[..., 2], dark[..., 0]) for each in in_view]
    return signs


def test_every_sign_is_drawn_and_as_large_as_it_should_be(tab, on_disk):
    signs = signs_on(tab, on_disk + "formulas.html")
    assert [sign for sign in signs if not sign.height] == []

    brackets = [sign for sign in signs if sign.text in BRACKETS and not sign.stays]
    tall = [sign for sign in brackets if sign.tallest_beside > 1.5 and not sign.least]
    assert {sign.text for sign in tall} == BRACKETS
    assert [sign for sign in tall if sign.height < 0.8 * sign.tallest_beside] == []
    sized = [sign for sign in brackets if sign.least]
    assert len(sized) == 8
    assert [sign for sign in sized if abs(sign.height / sign.least - 1) > 0.25] == []

    large = [sign for sign in signs if sign.text in LARGE and sign.displayed]
    assert {sign.text for sign in large} == LARGE
    assert [sign for sign in large if sign.height < 1.2] == []
    assert [sign for sign in signs if sign.text in "⊙⊗" and sign.height > 1] == []

    spanning = [sign for sign in signs if sign.text in SPANNING]
    assert {sign.text for sign in spanning} == SPANNING
    assert [sign for sign in spanning if sign.width < 0.9 * sign.widest_beside] == []
    assert tab.run(SPILLS) == []


def test_the_essays_signs_are_drawn(tab, published):
    """Most of its formulas are set in the small font."""
    signs = signs_on(tab, published + "index.html")
    assert len(signs) > 20
    assert [sign for sign in signs if not sign.height] == []


def test_a_fraction_in_a_line_of_text_is_small(tab, on_disk):
    tab.open(on_disk + "formulas.html")
    top = tab.one("math:not([display=block]) mfrac > *")
    sizes = [each.value_of_css_property("font-size") for each in (top, tab.one("p > math"))]
    assert float(sizes[0].removesuffix("px")) < 0.8 * float(sizes[1].removesuffix("px"))
