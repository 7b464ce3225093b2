"""Controls, links and walk-throughs, on a small site of their own."""

import io
import re
import shutil

import numpy as np
import pytest
from gestures import (
    COUNT_FRAMES,
    PHONE,
    at_rest,
    frame_of,
    is_idle,
    play_until,
    settle,
    swipe,
    violations,
)
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader
from support import command, write

import only_when_wrong as oww

FILLER = "Words that take up room. " * 60 + "\n\n"
ESSAY = f"""
Try [a thin gap](#fig-squeeze?room=0.1), or look at [the violet points](#fig-squeeze?light=violet).

/// figure | trails
    scenario: gap
    name: squeeze
    vary: room = 1, 0.5, 0.35, 0.1
    vary: order = shuffled, file

It takes {{{{ this.corrections }}}} corrections. [Narrow the gap.]{{.live}} [On paper.]{{.still}}
///

{FILLER * 2}
Look at [its line](#fig-run?light=line).

/// figure | animation
    scenario: gap
    name: run
    vary: seed = 1, 2

Go to [the third](#?at=3).
///

{FILLER}
/// figure | correction
    scenario: gap

See [its old line](#?light=line).
///

{FILLER}
## Walk

//// walkthrough
/// figure | points
    scenario: gap

The points, or [only them](#?light=violet).
///

Start with nothing.

Add [the pink ones](#?add=pink).

Then add [the violet ones](#?add=violet).
////

{FILLER * 4}
/// figure | playground
    scenario: gap
    name: live
///

??? question "Why?"
    [See it run](#fig-run?seed=2&play), or [try XOR](#fig-live?scenario=xor&play).
    There is [a page of figures](figures.html) too, and [another table](#fig-table?room=0.1).

/// figure | steps
    scenario: gap
    name: table
    by: pass
    vary: room = 0.35, 0.1
///
"""
PINK, VIOLET = (0xEC, 0x5C, 0x9F), (0x4C, 0x1D, 0x95)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorable")
    files = {"site.toml": 'title = "Explore"', "scenarios.toml": '[gap]\npoints = "gap"\n'}
    write(folder / "content", files | {"index.md": ESSAY})
    command("build", folder)
    return folder / "build" / "site"


@pytest.fixture
def reading(visit, site):
    return lambda **options: visit((site / "index.html").as_uri(), **options)


def takes(**options):
    return f"It takes {oww.train('gap', seed=1, **options).corrections} corrections."


def centred(locator):
    locator.evaluate("(part) => part.scrollIntoView({ block: 'center' })")
    return locator


def alive(page, number):
    centred(page.locator(f"#figure-{number} .screen"))
    expect(figure := page.locator(f"#figure-{number}")).to_contain_class("alive")
    return figure


def shows(figure, colour, wanted=True):
    """Waits until the picture has that colour, or has not."""
    figure.page.wait_for_function(
        """([canvas, [r, g, b], wanted]) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const at = (red, k) => !(k % 4) && red === r && data[k + 1] === g && data[k + 2] === b;
          return data[3] > 0 && data.some(at) === wanted;
        }""",
        arg=[figure.locator("canvas").element_handle(), colour, wanted],
    )


def picture(figure):
    return figure.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")


def middle(locator, across=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


def test_a_control_fetches_its_run_and_the_caption_follows(reading):
    page = reading(reduced_motion="reduce")
    figure = alive(page, 1)
    first = picture(figure)
    assert sum("squeeze" in url for url in page.requested) == 1
    figure.get_by_label("Room").press("Home")
    expect(figure.locator("figcaption")).to_contain_text(takes(room=0.1))
    expect(figure.get_by_label("Room")).to_have_attribute("aria-valuetext", "0.1")
    figure.get_by_label("Shuffled").press("ArrowRight")
    expect(figure.locator("figcaption")).to_contain_text(takes(room=0.1, order="file"))
    assert picture(figure) != first
    assert sum("squeeze" in url for url in page.requested) == 3
    figure.get_by_role("button", name="Reset").click()
    expect(figure.locator("figcaption")).to_contain_text(takes())
    expect(figure.get_by_role("button", name="Reset")).to_be_hidden()
    assert picture(figure) == first


def test_a_run_that_cannot_be_fetched_changes_nothing(browser, site, tmp_path):
    shutil.copytree(
        site, tmp_path / "site", ignore=shutil.ignore_patterns("squeeze.*-*", "run*.js")
    )
    page = browser.new_page()
    page.goto((tmp_path / "site" / "index.html").as_uri())
    figure = alive(page, 1)
    figure.get_by_label("Room").press("Home")
    expect(figure).to_contain_text("could not be fetched")
    expect(figure.get_by_label("Room")).to_have_value("1")
    expect(figure.locator("figcaption")).to_contain_text(takes())
    expect(centred(page.locator("#figure-2")).locator(".still img")).to_be_visible()
    page.close()


def test_a_link_sets_a_value_and_leaves_the_page_where_it_is(reading):
    page = reading()
    history = page.evaluate("history.length")
    page.get_by_role("link", name="a thin gap").click()
    expect(page.locator("#figure-1 figcaption")).to_contain_text(takes(room=0.1))
    assert page.evaluate("[scrollY, location.hash, history.length]") == [0, "", history]


@pytest.mark.parametrize("how", ["hover", "focus"])
def test_a_term_lights_its_marks_for_the_moment(reading, how):
    page = reading()
    figure, term = page.locator("#figure-1"), page.get_by_role("link", name="the violet points")
    expect(term).to_have_css("color", f"rgb{VIOLET}")
    shows(figure, PINK)
    getattr(term, how)()
    shows(figure, PINK, False)
    shows(figure, VIOLET)
    getattr(page.get_by_role("link", name="a thin gap"), how)()
    shows(figure, PINK)


def test_a_second_tap_on_a_term_puts_its_light_out(reading):
    page = reading(**PHONE)
    for is_dimmed in (True, False):
        page.get_by_role("link", name="the violet points").tap()
        shows(page.locator("#figure-1"), PINK, not is_dimmed)


def test_working_a_figure_lifts_its_veil(reading):
    page = reading(reduced_motion="reduce", **PHONE)
    for number, link, work in (
        (1, "the violet points", lambda figure: figure.locator(".choice").last.tap()),
        (2, "its line", lambda figure: figure.get_by_role("button", name="Previous frame").tap()),
        (3, "its old line", lambda figure: figure.locator("canvas").press("ArrowUp")),
    ):
        page.get_by_role("link", name=link).tap()
        shows(figure := page.locator(f"#figure-{number}"), PINK, False)
        work(figure)
        shows(figure, PINK)


@pytest.mark.parametrize("size", [(360, 740), (1366, 650)])
def test_a_link_shows_its_figure_s_controls_and_reset_and_back_undoes_the_scroll(reading, size):
    page = reading(reduced_motion="reduce", width=size[0], height=size[1])
    link, figure = page.get_by_role("link", name="its line"), page.locator("#figure-2")
    moved = []
    for share in (0.02, 0.3, 0.6, 0.93):
        top = link.evaluate(
            "(a, top) => (scrollBy(0, a.getBoundingClientRect().top - top), scrollY)",
            share * size[1],
        )
        link.click()
        for part in ("canvas", ".undo", ".choices"):
            expect(figure.locator(part)).to_be_visible()
            expect(figure.locator(part)).to_be_in_viewport(ratio=0.99)
        moved.append(page.evaluate("scrollY") != top)
        if moved[-1]:
            page.evaluate("history.back()")
            page.wait_for_function(f"scrollY === {top}")
        figure.get_by_role("button", name="Reset").click()
    assert moved[-1]


def test_a_player_and_a_walkthrough_offer_reset_while_any_of_the_picture_shows(reading):
    page = reading(reduced_motion="reduce")
    figure = alive(page, 2)
    poster = frame_of(figure)
    figure.get_by_role("slider").fill("1")
    figure.locator("canvas").evaluate("(it) => scrollBy(0, it.getBoundingClientRect().top + 150)")
    expect(reset := figure.get_by_role("button", name="Reset")).to_be_in_viewport(ratio=0.99)
    reset.click()
    expect(figure.get_by_role("slider")).to_have_value(str(poster))

    figure = page.locator("#figure-4")
    page.get_by_role("link", name="the pink ones").focus()
    page.get_by_role("link", name="only them").click()
    figure.get_by_role("button", name="Reset").click()
    expect(figure).not_to_contain_class("touched")
    shows(figure, PINK)
    shows(figure, VIOLET, False)


def test_links_go_to_a_correction_and_run(reading):
    page = reading(reduced_motion="reduce")
    page.get_by_text("Why?").click()
    page.get_by_role("link", name="See it run").click()
    figure = page.locator("#figure-2")
    expect(figure.locator("canvas")).to_be_in_viewport(ratio=0.9)
    expect(figure.get_by_role("button", name="Pause")).to_be_visible()
    play_until(figure, 2)
    expect(figure.get_by_text("Open in the playground")).to_have_attribute(
        "href", re.compile("seed=2")
    )
    expect(figure.get_by_text("Download GIF")).to_be_hidden()
    page.get_by_role("link", name="the third").click()
    expect(figure.get_by_role("button", name="Play")).to_be_visible()
    assert frame_of(figure) == 3


def test_back_returns_to_a_link_whose_figure_was_far_away(reading):
    page = reading(reduced_motion="reduce")
    page.get_by_text("Why?").click()
    (link := page.get_by_role("link", name="See it run")).click()
    expect(link).not_to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()


def test_back_from_another_page_finds_an_answer_still_open(reading):
    page = reading(reduced_motion="reduce")
    page.get_by_text("Why?").click()
    page.get_by_role("link", name="a page of figures").click()
    page.wait_for_url("**/figures.html")
    page.go_back()
    expect(page.get_by_role("link", name="a page of figures")).to_be_in_viewport()


def test_a_table_follows_its_control_and_a_link(reading):
    page = reading()
    rows = page.locator(".figure-steps tbody tr")
    first, second = (oww.train("gap", seed=1, room=room).passes for room in (0.35, 0.1))
    assert first != second
    before = rows.count()
    page.get_by_text("Why?").click()
    page.get_by_role("link", name="another table").click()
    expect(rows).to_have_count(before + second - first)
    page.locator(".figure-steps").get_by_role("button", name="Reset").click()
    expect(rows).to_have_count(before)
    page.locator(".figure-steps .choice").first.click()
    expect(rows).to_have_count(before + second - first)


def test_a_link_starts_a_playground(reading):
    page = reading(reduced_motion="reduce")
    page.get_by_text("Why?").click()
    page.get_by_role("link", name="try XOR").click()
    expect(page.locator("[name=corrections]")).to_have_text(re.compile(r"\d\d"))
    expect(page.locator("[name=points]")).to_have_value(re.compile("xor"))


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "phone"])
def test_a_walkthrough_follows_the_scroll_both_ways(reading, options):
    page = reading(**options)
    figure, stops = page.locator("#figure-4"), page.locator("[data-stop]")
    for stop in (0, 1, 2, 1, 0):
        top = stops.nth(stop).evaluate(
            """(stop, share) => {
              scrollBy(0, stop.getBoundingClientRect().top - share * innerHeight);
              return scrollY;
            }""",
            0.7 if options else 0.5,
        )
        expect(stops.nth(stop)).to_contain_class("reached")
        expect(figure).to_contain_class("alive")
        shows(figure, PINK, stop >= 1)
        shows(figure, VIOLET, stop >= 2)
        expect(figure.locator("canvas")).to_be_in_viewport(ratio=0.99 if stop else 0.5)
        assert page.evaluate("scrollY") == top


@pytest.mark.parametrize("size", [(1366, 650), (740, 360)])
def test_in_a_low_window_a_walkthrough_s_last_stage_is_whole_and_legible(reading, size):
    page = reading(width=size[0], height=size[1])
    last = page.locator("[data-stop]").last
    last.evaluate("(stop) => scrollBy(0, stop.getBoundingClientRect().top - 0.3 * innerHeight)")
    expect(last).to_contain_class("reached")
    expect(canvas := page.locator("#figure-4 canvas")).to_be_in_viewport(ratio=0.99)
    assert canvas.bounding_box()["height"] >= 300


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "phone"])
def test_a_walkthrough_by_keyboard(reading, options):
    page = reading(**options)
    figure = alive(page, 4)
    page.get_by_role("link", name="only them").focus()
    for key, violet in (("Tab", False), ("Tab", True), ("Shift+Tab", False)):
        page.keyboard.press(key)
        settle(page)
        shows(figure, PINK)
        shows(figure, VIOLET, violet)
        assert page.evaluate("""() => {
          const { x, y, height } = document.activeElement.getClientRects()[0];
          return document.elementFromPoint(x + 4, y + height / 2) === document.activeElement;
        }""")


def test_a_swipe_past_a_slider_scrolls_but_a_tap_or_a_drag_sets_it(reading):
    page = reading(**PHONE)
    slider = alive(page, 1).get_by_label("Room")
    x, y = middle(centred(slider), 0.98)
    top = page.evaluate("scrollY")
    swipe(page, (x, y), (x + 5, y - 200))
    assert page.evaluate("scrollY") > top + 100
    assert slider.input_value() == "1"
    assert sum("squeeze" in url for url in page.requested) == 1
    at_rest(page)
    spot = middle(centred(slider), 0.98)
    at_rest(page)
    page.touchscreen.tap(*spot)
    expect(page.locator("#figure-1 figcaption")).to_contain_text(takes(room=1))
    swipe(page, middle(slider, 0.98), middle(slider, 0.02))
    expect(page.locator("#figure-1 figcaption")).to_contain_text(takes(room=0.1))


def test_a_swipe_past_the_correction_leaves_it_and_a_drag_can_be_undone(reading):
    page = reading(reduced_motion="reduce", **PHONE)
    figure = alive(page, 3)
    first, top = picture(figure), page.evaluate("scrollY")
    x, y = middle(figure.locator("canvas"), 0.8)
    swipe(page, (x, y - 30), (x + 4, y - 130))
    assert page.evaluate("scrollY") > top + 50
    assert picture(figure) == first
    page.wait_for_timeout(1000)
    x, y = middle(centred(figure.locator("canvas")), 0.8)
    swipe(page, (x, y - 60), (x - 90, y - 70))
    assert picture(figure) != first
    page.wait_for_timeout(1000)  # A tap straight after a swipe only stops it.
    figure.get_by_role("button", name="Reset").tap()
    expect(figure).not_to_contain_class("touched")
    assert picture(figure) == first


def test_the_button_says_pause_only_while_the_picture_moves(reading):
    page = reading(before=COUNT_FRAMES)
    figure = page.locator("#figure-2")
    figure.locator(".controls").first.evaluate("(bar) => bar.scrollIntoView()")
    expect(figure).to_contain_class("alive")
    assert is_idle(page)
    figure.get_by_role("button", name="Play").click()
    play_until(figure, 2)
    expect(figure.locator("canvas")).not_to_be_in_viewport(ratio=0.1)


@pytest.mark.parametrize(("motion", "swings"), [("no-preference", True), ("reduce", False)])
def test_the_line_swings_between_frames(reading, motion, swings):
    figure = alive(reading(reduced_motion=motion), 2)
    figure.get_by_role("slider").fill("3")
    ends = picture(figure)
    figure.get_by_role("slider").fill("2")
    seen = figure.evaluate("""async (figure) => {
      figure.querySelector("[data-do=forward]").click();
      const pictures = [];
      for (let k = 0; k < 60; k++) {
        await new Promise(requestAnimationFrame);
        pictures.push(figure.querySelector("canvas").toDataURL());
      }
      return [...new Set(pictures)];
    }""")
    assert (len(seen) > 3) == swings
    assert (seen[-1], frame_of(figure)) == (ends, 3)


@pytest.mark.parametrize("part", ["#figure-1 .screen", ".playground"])
def test_canvases_far_from_view_give_their_memory_back(reading, part):
    page = reading(reduced_motion="reduce")
    canvases = page.locator(f"{part} canvas")
    seen = []
    for _ in range(2):
        centred(page.locator(part))
        expect(canvases.last).to_have_attribute("width", re.compile(r"\d{3}"))
        page.evaluate("document.fonts.ready")
        settle(page)
        seen.append(canvases.evaluate_all("(all) => all.map((each) => each.toDataURL())"))
        alive(page, 3)
        for canvas in canvases.all():
            expect(canvas).to_have_attribute("width", "1")
    assert seen[0] == seen[1]


def test_a_far_canvas_stays_empty_though_the_rest_of_its_playground_is_in_use(reading):
    page = reading(reduced_motion="reduce", width=360, height=200)
    centred(page.locator(".plane"))
    page.get_by_role("button", name="Next correction").click()
    centred(page.locator(".chart"))
    layers = page.locator(".plane canvas")
    expect(layers.last).to_have_attribute("width", "1")
    page.keyboard.press("n")
    settle(page)
    assert layers.evaluate_all("(all) => all.map((each) => each.width)") == [1, 1, 1, 1]


def test_a_link_that_one_run_lacks_keeps_its_room(reading):
    figure = alive(reading(reduced_motion="reduce"), 2)
    before = figure.get_by_role("slider").bounding_box()["width"]
    figure.locator(".choice").last.click()
    expect(figure.get_by_text("Download GIF")).to_be_hidden()
    assert figure.get_by_role("slider").bounding_box()["width"] == before


def test_a_narrowed_window_gets_the_phones_layout(reading):
    page = reading()
    alive(page, 1)
    with page.expect_request(re.compile("squeeze-tall")):
        page.set_viewport_size({"width": 400, "height": 800})


def test_without_scripts_nothing_asks_for_a_control(reading):
    page = reading(java_script_enabled=False)
    text = page.locator("article").inner_text()
    assert f"{takes()} On paper." in text
    assert not re.search("Narrow the gap|Reset|Shuffled", text)
    page.get_by_role("link", name="a thin gap").click()
    expect(page.locator("#figure-1 .still img")).to_be_in_viewport()


@pytest.mark.parametrize("scripts", [True, False])
def test_on_paper_the_answers_are_open_and_the_controls_gone(reading, scripts):
    pages = PdfReader(io.BytesIO(reading(java_script_enabled=scripts).pdf())).pages
    text = " ".join(" ".join(each.extract_text() for each in pages).split())
    assert "another table" in text
    assert "Next correction" not in text


def test_on_paper_the_figures_are_light_and_match_their_captions(reading, tmp_path):
    page = reading(color_scheme="dark")
    page.get_by_role("link", name="a thin gap").click()
    expect(page.locator("#figure-1 figcaption")).to_contain_text(takes(room=0.1))
    expect(page.get_by_text("On paper.")).to_be_hidden()
    pages = PdfReader(io.BytesIO(page.pdf())).pages
    text = " ".join(" ".join(each.extract_text() for each in pages).split())
    assert f"{takes()} On paper." in text
    assert "Narrow the gap" not in text
    expect(page.locator("#figure-1 figcaption")).to_contain_text(takes(room=0.1))
    assert page.evaluate(
        "[...document.querySelectorAll('.paper')].every((image) => image.naturalWidth)"
    )
    page.emulate_media(media="print")
    printed = Image.open(io.BytesIO(page.locator("#figure-1 .screen").screenshot()))
    assert 200 < np.asarray(printed.convert("L")).mean() < 250


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", **PHONE}], ids=["wide", "phone"])
def test_accessible(reading, options):
    page = reading(reduced_motion="reduce", **options)
    for number in range(1, 5):
        alive(page, number)
    page.get_by_role("link", name="a thin gap").click()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
