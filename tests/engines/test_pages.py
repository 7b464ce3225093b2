"""The bundled site from end to end, and the figures that move."""

from functools import partial

import pytest
from matplotlib.colors import rgb_to_hsv, to_rgb
from selenium.webdriver import ActionChains, Keys

import only_when_wrong as oww
from site_builder.theme import THEMES

LIGHT = THEMES["light"]
BROKEN = """return [...document.images]
  .filter((image) => image.checkVisibility() && image.complete && !image.naturalWidth)
  .map((image) => image.currentSrc)"""
SHOWING = """return [...document.querySelectorAll(".slide")]
  .filter((slide) => slide.checkVisibility({ visibilityProperty: true }))"""
# Of the figures and playgrounds that are over two windows away, those that still hold pixels.
HOARDERS = """const canvases = ".alive .screen canvas, .playground canvas";
return [...document.querySelectorAll(canvases)].filter((canvas) => {
  const { top, bottom } = canvas.getBoundingClientRect();
  return canvas.width > 1 && (bottom < -2 * innerHeight || top > 3 * innerHeight);
}).length"""


def area_of(colours, name):
    """In any strength, since a picture's cells are that colour mixed with paper."""
    hue = rgb_to_hsv(to_rgb(LIGHT[name]))[0]
    found = [(*rgb_to_hsv(to_rgb(colour)), count) for colour, count in colours.items()]
    return sum(n for h, s, _, n in found if s > 0.2 and abs(h - hue) < 0.04)


def painted_figures(tab, within=""):
    return [f"#{each.get_attribute('id')}" for each in tab.all(f"{within} [data-film]")]


@pytest.mark.parametrize("page", ["index.html", "how-wrong.html"])
def test_the_essay_paints_each_figure_and_frees_those_left_behind(tab, published, page):
    tab.open(published + page)
    tab.run("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    figures = painted_figures(tab)
    assert len(figures) > 3
    for figure in figures:
        tab.painted(figure)
    assert tab.run(BROKEN) == []
    assert tab.run("return document.documentElement.scrollWidth <= innerWidth")
    tab.until(lambda: tab.run(HOARDERS) == 0)
    assert tab.all(f"{figures[0]} .screen canvas")[0].get_property("width") <= 1
    tab.painted(figures[0])


def test_the_deck_shows_each_slide(tab, published):
    tab.open(published + "slides.html")
    slides, painted = tab.all(".slide"), []

    def has_reached(slide):
        """A slide may take several presses, one for each of its steps."""
        if slide in tab.all(".slide.current"):
            return True
        return ActionChains(tab.driver).send_keys(Keys.ARROW_RIGHT).perform()

    for slide in slides:
        tab.until(partial(has_reached, slide))
        assert tab.run(SHOWING) == [slide]
        painted += [tab.painted(figure) for figure in painted_figures(tab, ".current")]
        assert tab.run(BROKEN) == []
    assert len(slides) > 10
    assert len(painted) > 2


def test_the_deck_survives_a_key_held_down(tab, published):
    """WebKit throws once the address has changed 100 times in a few seconds."""
    tab.open(published + "slides.html")
    tab.run("""for (let k = 0; k < 301; k++) document.body.dispatchEvent(
      new KeyboardEvent("keydown", { key: k % 2 ? "Home" : "End", bubbles: true }))""")
    tab.until("return location.hash === arguments[0]", f"#{len(tab.all('.slide'))}")


@pytest.mark.parametrize("page", ["index.html", "packed.html"])
def test_players_play_and_a_control_brings_another_run(tab, on_disk, page):
    tab.open(on_disk + page)
    for figure in ("#figure-1", "#figure-2"):  # Points in a plane, then pictures of digits.
        canvas = tab.painted(figure)
        slider = tab.all(f"{figure} [type=range]")[0]
        tab.until("return arguments[0].value >= 2", slider)
        slider.send_keys(Keys.HOME)
        tab.until("return arguments[0].value == 0", slider)
        first = tab.colours(canvas)
        slider.send_keys(Keys.END)
        tab.until(lambda canvas=canvas, first=first: tab.colours(canvas) != first)
        last = tab.colours(canvas)
        assert min(area_of(last, "pink"), area_of(last, "violet")) > 400

    canvas = tab.painted("#figure-3")
    first = tab.colours(canvas)
    tab.one("#figure-3 [data-vary] input").send_keys(Keys.HOME)  # The least room.
    tab.says("#figure-3 figcaption", f"It takes {oww.train('gap', seed=1, room=0.1).corrections}.")
    tab.until(lambda: tab.colours(canvas) != first)


def test_the_exercise_takes_a_typed_correction_and_keeps_its_place(tab, on_disk):
    tab.open(f"{on_disk}exercise.html")
    tab.painted(".figure")
    tab.one("[data-do=wrong]").click()
    for typed in ("0", "0", "1/2"):  # Enter goes on to the next field, and from the last it checks.
        tab.driver.switch_to.active_element.send_keys(typed, Keys.ENTER)
    tab.says(".reply", "not 1/2")
    tab.one("[aria-invalid=true]").send_keys(Keys.HOME, "-", Keys.ENTER)
    tab.says(".question", "Point 2")
    tab.open(f"{on_disk}exercise.html")
    tab.says(".question", "Point 2")
    assert [each.text for each in tab.all(".weights b")] == ["0", "0", "−0.5"]
