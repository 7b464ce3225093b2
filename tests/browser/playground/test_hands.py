"""Fingers, keys, and what stays in step with what."""

import pytest
from gestures import PHONE, settle, swipe, touch_while_scrolling
from playing import THREE, at, bring, message, press, read, rows
from playwright.sync_api import expect

WATCH_CANVAS = """{
  const { arc, fillText } = CanvasRenderingContext2D.prototype;
  window.texts = [];
  Object.assign(CanvasRenderingContext2D.prototype, {
    arc(...given) {
      if (this.canvas.matches(".plane :last-child")) window.ring = given.slice(0, 2);
      arc.apply(this, given);
    },
    fillText(text, ...given) {
      texts.push([text, this.measureText(text).width]);
      fillText.call(this, text, ...given);
    },
  });
}"""


@pytest.mark.parametrize(("across", "rest"), [(-1, 0), (0, 0), (-1, 400)])
def test_a_swipe_that_starts_on_a_point_scrolls(play, across, rest):
    page = play(THREE, **PHONE)
    swipe(page, at(page, -1, -1), at(page, across, 1.8), rest)
    page.wait_for_function("scrollY > 0")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_touch_that_stops_the_page_changes_nothing(play):
    page = play(THREE, **PHONE)
    for start, end in [((0, 1), (0, 1)), ((1, 1), (-1, 1))]:
        touch_while_scrolling(page, at(page, *start), at(page, *end))
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    expect(page.locator(".hint")).to_contain_text("Tap", use_inner_text=True)
    expect(page.locator(".hint")).not_to_contain_text("Click", use_inner_text=True)


def test_a_result_appears_by_its_button(play):
    page = play(**PHONE)
    page.get_by_text("Your data").tap()
    page.get_by_label("Or paste rows").fill("no table")
    for name in ("Use these rows", "Copy command"):
        button = page.get_by_role("button", name=name)
        button.tap()
        expect(message(page)).to_be_in_viewport(ratio=0.9)
        expect(button).to_be_in_viewport()
    page.get_by_label("Or paste rows").fill("1,2,a\n2,3,b")
    press(page, "Use these rows")
    expect(message(page)).to_contain_text("Read 2 points")
    expect(message(page)).to_be_in_viewport()
    expect(page.locator(".plane")).to_be_in_viewport(ratio=0.9)


def test_a_paste_and_undo_work_in_a_menu(play):
    page = play()
    menu = page.locator("[name=points]")
    menu.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("s")  # Letters are the menu's.
    assert (menu.input_value(), read(page, "corrections")) == ("xor", ["0"])
    bring(page, "1,2,a\n2,3,b")
    expect(menu).to_have_value(".own")
    page.keyboard.press("Control+z")
    expect(menu).to_have_value("xor")
    expect(menu).to_be_focused()


def test_the_keyboard_tells_points_on_one_spot_apart(play):
    page = play("data=3;0,0,v;0,0,p;1,1,v")
    page.locator(".plane").focus()
    said = []
    for _ in range(3):
        page.keyboard.press("]")
        said.append(message(page).text_content())
    assert said == ["pink at (0, 0).", "violet at (1, 1).", "violet at (0, 0)."]


def test_a_keyboard_drag_keeps_its_point_across_another(play):
    page = play("data=2;0.08,0,v;0,0,p")
    page.locator(".plane").focus()
    for _ in range(5):
        page.keyboard.press("Shift+ArrowRight")
    assert rows(page) == [(0.1, 0, "violet"), (0.4, 0, "pink")]


def test_the_ring_and_the_rule_show_the_same_point_in_every_frame(play):
    page = play("scenario=xor", before=WATCH_CANVAS)
    page.get_by_label("Speed").fill("2.8")
    press(page, "Play")
    expect(page.locator("[name=checked]")).not_to_have_text("0")
    frames = page.evaluate("""async () => {
      const seen = [], { x, y } = document.querySelector(".plane").getBoundingClientRect();
      while (seen.length < 30) {
        await new Promise(requestAnimationFrame);
        seen.push([[x + ring[0], y + ring[1]], document.querySelector("samp").textContent]);
      }
      return seen;
    }""")
    assert len({text for _, text in frames}) > 10
    for ring, text in frames:
        point = map(float, text[5:].partition(")")[0].replace("−", "-").split(","))
        assert ring == pytest.approx(at(page, *point), abs=10)


def test_a_tap_between_the_panels_is_harmless(reading):
    page = reading(reduced_motion="reduce", **PHONE)
    assert page.locator(".board").first.evaluate("(board) => board.closest('figure').id")
    page.locator(".board").first.dispatch_event("click")


def test_long_names_stay_inside_the_plane_and_a_class_apart_from_its_count(play):
    name = "A very long name " * 9
    page = play(f"{THREE}&columns={name}x,{name}y&classes=0,1", before=WATCH_CANVAS, **PHONE)
    widths = page.wait_for_function("""() => {
      const found = texts.filter(([text]) => /^A very.*…$/.test(text));
      return found.length > 1 && found.map(([, width]) => width);
    }""").json_value()
    assert max(widths) < page.locator(".plane").bounding_box()["width"] - 42
    count = page.locator("output[name=pink]")
    assert count.evaluate("(count) => getComputedStyle(count, '::before').content") == '"("'


def test_a_link_names_the_axes(play):
    page = play("scenario=penguins&axes=Length,Depth", before=WATCH_CANVAS)
    page.wait_for_function("['Length', 'Depth'].every((name) => texts.flat().includes(name))")


def test_canvases_get_their_font_where_loadingdone_never_fires(play):
    late_font = """{
      document.fonts.addEventListener = () => {};
      let status = "loading";
      const ready = new Promise((done) => (window.arrive = () => done((status = "loaded"))));
      Object.defineProperty(document.fonts, "status", { get: () => status });
      Object.defineProperty(document.fonts, "ready", { value: ready });
    }"""
    page = play(before=WATCH_CANVAS + late_font)
    page.wait_for_function("texts.length > 0")
    settle(page)
    page.evaluate("(texts = []), arrive()")
    page.wait_for_function("texts.some(([text]) => text === 'x')")


def test_the_last_tick_is_whole_and_a_name_keeps_off_the_points(play):
    watch = """const { fillText } = CanvasRenderingContext2D.prototype;
      window.spans = {};
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const box = this.measureText(text);
        const [left, right] = [box.actualBoundingBoxLeft, box.actualBoundingBoxRight];
        x = this.getTransform().transformPoint({ x, y }).x;
        if (this.canvas.matches(".plane *")) spans[text] = [x - left, x + right];
        fillText.apply(this, arguments);
      };"""
    page = play("columns=length,b&view=160,0,40.1,1&data=2;124,0,v;196,-0.95,p", before=watch)
    spans = page.wait_for_function("spans.length && spans").json_value()
    width = page.locator(".plane").bounding_box()["width"]
    assert width - 40 < spans["200"][1] <= width
    assert spans["length"][1] < 32 + (width - 34) * (196 - 119.9) / 80.2 - 8


def test_a_drag_ends_quietly_when_undo_takes_its_point_away(play):
    page = play(THREE)
    before = rows(page)
    page.mouse.click(*at(page, 0, 1))
    page.mouse.down()
    page.mouse.move(*at(page, 0.5, 1), steps=3)
    for _ in range(2):
        page.keyboard.press("Control+z")
    page.mouse.move(*at(page, 0, 1.5), steps=3)
    page.mouse.up()
    assert rows(page) == before
