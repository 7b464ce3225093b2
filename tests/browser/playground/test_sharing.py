"""A reload, Back and a link all show what the reader left."""

import pytest
from gestures import address_of
from playing import CLIPBOARD, THREE, at, bring, copied, message, press, read
from playwright.sync_api import expect
from support import command

NO_STORAGE = "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error(); } })"
COUNT_WRITES = """{
  const replace = history.replaceState.bind(history);
  window.writes = [];
  history.replaceState = (...given) => (writes.push(performance.now()), replace(...given));
}"""


def link_of(page):
    return address_of(page).partition("#")[2]


@pytest.mark.parametrize("before", [None, NO_STORAGE], ids=["stored", "address alone"])
def test_a_run_played_to_the_end_survives_a_reload(play, before):
    page = play(before=before)
    page.get_by_label("Speed").fill("4")
    press(page, "Play")
    expect(page.locator(".verdict")).to_contain_text("A clean pass")
    ended = read(page)
    assert link_of(page) == "scenario=gap&step=26&checked=400"
    page.reload()
    assert read(page) == ended


def test_an_address_taken_while_it_plays_opens_at_that_correction(play):
    page = play()
    press(page, "Play")
    link, count = page.wait_for_function("""() => {
      const count = document.querySelector("[name=corrections]").value;
      return count >= 4 && [location.hash.slice(1), count];
    }""").json_value()
    assert read(play(link), "corrections") == [count]


def test_a_fast_run_leaves_the_address_alone_until_it_stops_or_the_reader_leaves(play):
    page = play("scenario=xor", before=COUNT_WRITES)
    page.get_by_label("Speed").fill("4")
    press(page, "Play")
    page.wait_for_function("document.querySelector('[name=pass]').value > 30")
    assert page.evaluate("writes") == []
    for act in ("dispatchEvent(new Event('blur'))", "document.querySelector('.play').click()"):
        link, count = page.evaluate(f"""() => {{
          {act};
          return [location.hash.slice(1), document.querySelector("[name=checked]").value];
        }}""")
        assert read(play(link), "checked") == [count]


def test_a_reload_in_a_fast_run_loses_no_step(play):
    page = play("scenario=xor")
    page.evaluate("""addEventListener("pagehide", () =>
      (sessionStorage.seen = document.querySelector("[name=checked]").value))""")
    page.get_by_label("Speed").fill("4")
    press(page, "Play")
    page.wait_for_function("document.querySelector('[name=pass]').value > 30")
    page.reload()
    assert read(page, "checked") == [page.evaluate("sessionStorage.seen")]
    assert read(play(link_of(page))) == read(page)


def test_a_held_key_stays_within_webkits_allowance_and_ends_on_the_right_address(play):
    page = play("scenario=xor", before=COUNT_WRITES)
    for _ in range(120):
        page.keyboard.press("s")
    page.wait_for_function("location.hash === '#scenario=xor&step=120'")
    times = page.evaluate("writes")
    assert len(times) <= 31 + 2 * (times[-1] - times[0]) / 1000


def test_back_and_forward_between_links(play):
    page = play("scenario=and")
    press(page, "Next correction")
    page.evaluate("location.hash = 'scenario=xor&step=7'")
    expect(page.locator("[name=corrections]")).to_have_text("7")
    page.go_back()
    expect(page.locator("[name=corrections]")).to_have_text("1")
    page.go_forward()
    expect(page.locator("[name=corrections]")).to_have_text("7")


def test_the_link_holds_only_what_differs_from_the_scenario(play):
    page = play("scenario=xor&seed=5&eta=1", **CLIPBOARD)
    page.get_by_label("It sees").select_option("product")
    press(page, "Next correction")
    assert link_of(page) == "scenario=xor&features=product&step=1"
    assert copied(page, "Copy link") == address_of(page)


def test_a_link_copied_in_the_essay_leads_to_the_playgrounds_page(reading, site):
    page = reading(reduced_motion="reduce", **CLIPBOARD)
    press(page, "All controls")
    press(page, "Reset line")
    assert copied(page, "Copy link") == f"{site.as_uri()}/playground.html#scenario=gap"


def test_the_essay_keeps_every_playground_and_back_from_a_heading_does_not_jump(reading):
    page = reading(reduced_motion="reduce")
    for key in "rs":
        page.keyboard.press(key)
    page.evaluate("scrollTo(0, 700), (location.hash = 'later')")
    later = page.locator(".playground").last
    for _ in range(3):
        later.get_by_role("button", name="Next correction").click()
    page.reload()
    expect(page.locator("[name=corrections]")).to_have_text(["1", "3"])
    page.go_back()
    page.wait_for_function("scrollY === 700 && location.hash === '#scenario=gap&step=1'")
    page.wait_for_timeout(100)
    assert page.evaluate("scrollY") == 700


@pytest.mark.parametrize("before", [None, NO_STORAGE], ids=["stored", "history alone"])
def test_a_table_too_large_for_a_link(play, before):
    page = play("scenario=and", before=before)
    rows = (f"{i / 7:.6f},{i % 2 + i % 11 / 30:.6f},{'ab'[i % 2]}" for i in range(60_000))
    bring(page, "\n".join(["u,v,kind", *rows]), "drop")
    expect(message(page)).to_contain_text("Read 60,000 points", timeout=30_000)
    press(page, "Next correction")
    left = read(page)
    page.reload()
    assert read(page) == left
    expect(page.locator(".unlinkable")).to_be_visible()
    press(page, "Copy link")
    expect(message(page)).to_contain_text("too many for a link")
    expect(message(play(link_of(page)))).to_contain_text("too large for a link")


def test_a_link_to_another_figure_is_not_taken_for_its_own(visit, site):
    page = visit(f"{site.as_uri()}/index.html#fig-other?room=1", reduced_motion="reduce")
    assert (read(page, "corrections"), message(page).count()) == (["26"], 0)


def test_a_step_too_far_keeps_the_points(play):
    page = play("scenario=xor&step=99999999")
    expect(message(page)).to_contain_text("too far")
    assert read(page, "bound") == ["no line exists"]


def test_undo_brings_back_the_run(play):
    page = play(THREE + "&step=2&checked=4")
    before, address = read(page), address_of(page)
    page.mouse.click(*at(page, -1, 1))
    assert read(page, "corrections") == ["0"]
    press(page, "Undo")
    assert read(page) == before != read(play(THREE))
    assert read(play(link_of(page))) == read(play(address.partition("#")[2]))


def test_step_back_undoes_each_step_whatever_its_size(play):
    page, seen = play("step=20"), []
    for name in ["point", "point", "correction", "point", "correction", "correction"]:
        seen.append(read(page))
        press(page, f"Next {name}")
    while seen:
        press(page, "Step back")
        assert read(page) == seen.pop()
    press(page, "Step back")
    assert read(page, "corrections") == ["19"]


def test_an_edited_scenario_reaches_a_playground_that_has_been_used(visit, small):
    files = {"content/index.md": "/// figure | playground\n    scenario: mine\n///\n"}
    small.build(files | {"content/scenarios.toml": '[mine]\npoints = "gap"\nseed = 3\n'})
    page = visit((small.out / "playground.html").as_uri())
    press(page, "Next correction")
    small.build({"content/scenarios.toml": '[mine]\npoints = "gap"\nseed = 4\n'})
    page.reload()
    expect(page.get_by_label("Seed")).to_have_value("4")
    assert read(page, "corrections") == ["1"]


@pytest.fixture
def packed(site, tmp_path):
    command("pack", "index", "-o", str(tmp_path / "one.html"), cwd=site.parent.parent)
    return tmp_path / "one.html"


def test_a_link_copied_in_a_packed_page_opens_in_its_own_figure(visit, packed):
    page = visit(packed.as_uri(), reduced_motion="reduce", **CLIPBOARD)
    later = page.locator(".playground").last
    for name in ("Next correction", "Copy link"):
        later.get_by_role("button", name=name).click()
    again = visit(later.locator(".command").text_content(), reduced_motion="reduce")
    expect(again.locator("[name=corrections]")).to_have_text(["26", "1"])
    expect(again.locator(".plane").last).to_be_in_viewport()


@pytest.mark.parametrize("source", ["srcdoc = html", "src = URL.createObjectURL(blob)"])
def test_it_works_in_a_frame_with_no_address(visit, play, packed, source):
    (packed.parent / "host.html").write_text('<iframe width="1200" height="800"></iframe>')
    page = visit((packed.parent / "host.html").as_uri(), reduced_motion="reduce")
    fill = f"""(html) => {{
      const blob = new Blob([html], {{ type: "text/html" }});
      document.querySelector("iframe").{source};
    }}"""
    page.evaluate(fill, packed.read_text("utf-8"))
    root = page.frame_locator("iframe").locator(".playground").first
    expect(root.locator("[name=corrections]")).to_have_text("26")
    for name in ("All controls", "Reset line", "Next correction", "Copy link"):
        root.get_by_role("button", name=name).click()
    expect(root.locator(".saves .message")).to_contain_text("Paste it")
    other = play("scenario=and")
    bring(other, root.locator(".command").text_content())
    assert link_of(other) == "scenario=gap&step=1"


def test_an_open_panel_survives_a_reload(play):
    page = play()
    page.get_by_text("Your data").click()
    page.reload()
    expect(page.get_by_label("Or paste rows")).to_be_visible()
