"""Stepping, playing, editing, and the set-up panel."""

import pytest
from gestures import COUNT_FRAMES, PHONE, address_of, download, drag, is_idle, swipe, violations
from playing import THREE, at, bring, message, press, read, rows, saved_run
from playwright.sync_api import expect
from support import HOSTILE, record, run
from table_cases import SAME


def test_stepping(play):
    page, gap = play(), run("gap", seed=8386)
    assert read(page) == ["40", "40", "1", "0", "0", "0", "80", "–", str(int(gap.geometry.bound))]
    for _ in range(3):
        press(page, "Next correction")
    third = read(page)
    scores = gap.examples @ gap.states.vectors[3]
    assert third[4:7] == ["3", "3", str((scores <= 0).sum())]
    assert float(third[7].removeprefix("≈")) == pytest.approx(
        abs(scores).min() / sum(gap.states.vectors[3][:2] ** 2) ** 0.5, abs=5e-4
    )
    expect(page.locator(".rule .lit")).to_contain_text(
        f"b = {gap.states.vectors[3][2]:g}".replace("-", "−")
    )
    press(page, "Next point")
    assert read(page, "checked") == [str(int(third[3]) + 1)]
    press(page, "Step back")
    assert read(page) == third
    press(page, "Step back")
    assert read(page, "corrections") == ["2"]
    press(page, "Reset line")
    assert read(page, "checked") == ["0"]


def test_it_stops_at_a_clean_pass_and_then_does_no_work(play):
    page = play(before=COUNT_FRAMES)
    assert is_idle(page)
    page.get_by_label("Speed").fill("4")
    press(page, "Play")
    expect(page.locator(".verdict")).to_contain_text("A clean pass")
    assert read(page, "pass", "checked", "corrections", "wrong") == ["5", "400", "26", "0"]
    assert is_idle(page)


def test_it_plays_on_past_the_scenarios_passes(play):
    page = play("scenario=xor")
    page.get_by_label("Speed").fill("4.7")
    page.locator("main").click(position={"x": 1, "y": 1})
    page.keyboard.press("Space")
    page.wait_for_function("document.querySelector('[name=pass]').value > 30")
    page.keyboard.press("Space")
    passes, bound = read(page, "pass", "bound")
    assert bound == "no line exists"
    assert saved_run(page) == record(run("xor", seed=5, passes=int(passes)))


def test_keys(play):
    page = play()
    page.keyboard.press("s")
    page.keyboard.press("S")
    page.keyboard.press("Alt+s")
    assert read(page, "corrections") == ["2"]
    page.keyboard.press("r")
    assert read(page, "corrections") == ["0"]
    page.keyboard.press("n")
    assert "seed=8386" not in address_of(page)
    page.keyboard.press("h")
    expect(page.locator(".setup")).to_be_hidden()
    press(page, "Hide panels")
    page.get_by_text("Your data").click()
    page.get_by_label("Or paste rows").press_sequentially("s n h")
    expect(page.get_by_label("Or paste rows")).to_have_value("s n h")
    assert read(page, "corrections") == ["0"]
    before = address_of(page)
    press(page, "New points")
    assert address_of(page) != before


def test_the_set_up_panel(play):
    page = play()
    points = rows(page)
    page.get_by_label("Room").fill("-3")
    expect(page.locator(".forecast")).to_contain_text(
        f"{run('gap', seed=8386, room=0.125).corrections} corrections"
    )
    assert [row[2] for row in rows(page)] == [row[2] for row in points]
    page.get_by_label("Learning rate").fill("-1")
    page.get_by_label("Start from").select_option("random")
    page.get_by_label("It sees").select_option("radius")
    page.get_by_role("checkbox", name="Standardize").check()
    options = {"eta": 0.1, "start": "random", "features": "radius"}
    expected = run("gap", seed=8386, room=0.125, standardize=True, **options)
    assert saved_run(page) == record(expected)
    menu = page.locator("select[name=points]")
    for choice, counts in [
        ("xor", "40"),
        ("rings", "40"),
        ("and", "1"),
        ("penguins", "123"),
        (".empty", "0"),
    ]:
        menu.select_option(choice)
        expect(page.locator("output[name=pink]")).to_have_text(counts)
        assert menu.input_value() == choice
    press(page, "Play")
    press(page, "Download run")
    expect(message(page)).to_contain_text("a point of each colour")
    chart = page.locator(".chart canvas")
    menu.select_option("gap")
    bars = chart.screenshot()
    page.get_by_label("The proof").check()
    assert chart.screenshot() != bars


def test_editing_by_mouse(play):
    page = play(THREE + "&step=1")
    page.mouse.click(*at(page, -1, 1))
    assert read(page, "pink", "corrections") == ["2", "0"]
    page.mouse.click(*at(page, 0, 1.5), button="right")
    assert read(page, "violet", "bound") == ["3", "no line exists"]
    drag(page, at(page, 0, 1.5), at(page, 0, -1.5))
    assert float(read(page, "bound")[0]) > 1
    page.mouse.click(*at(page, 1, -1))
    assert rows(page) == [(-1, -1, "violet"), (1, 1, "pink"), (-1, 1, "pink"), (0, -1.5, "violet")]
    press(page, "Undo")
    expect(page.locator(".playground")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("[name=checked]")).not_to_have_text("0")
    page.keyboard.press("Control+z")
    assert rows(page)[2:] == [(1, -1, "violet"), (-1, 1, "pink"), (0, 1.5, "violet")]


def test_editing_by_touch(play):
    page = play(THREE, **PHONE)
    page.touchscreen.tap(*at(page, -1, 1))
    page.locator(".brush .violet input").tap()
    page.touchscreen.tap(*at(page, 0, -2))
    page.touchscreen.tap(*at(page, 1, -1))
    swipe(page, at(page, 1, 1), at(page, 0, 1))
    assert page.evaluate("scrollY") == 0
    swipe(page, at(page, 2, -1.5), at(page, 2, 1.5))
    page.wait_for_function("scrollY > 0")
    assert rows(page) == [(-1, -1, "violet"), (0, 1, "pink"), (-1, 1, "pink"), (0, -2, "violet")]


def test_editing_by_keyboard(play):
    page = play(THREE)
    page.locator(".plane").focus()
    for key in [
        "Enter",
        *["ArrowUp"] * 5,
        "Shift+Enter",
        "[",
        "[",
        "Delete",
        "]",
        "Shift+ArrowLeft",
    ]:
        page.keyboard.press(key)
    expect(message(page)).to_contain_text("violet at (−1.")
    assert rows(page) == [(-1.1, -1, "violet"), (1, 1, "pink"), (0, 0, "pink"), (0, 0.4, "violet")]


def test_a_link_replays_the_run(play):
    page = play("scenario=xor&seed=3&eta=0.5&step=12")
    assert read(page, "corrections") == ["12"]
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert saved_run(page) == record(run("xor", seed=3, eta=0.5, passes=5))
    page.locator("select[name=points]").select_option("penguins")
    expect(page.locator(".brush")).to_contain_text("Gentoo")
    page.mouse.click(*at(page, 0, 0))
    for name in ("Next correction", "Next correction", "Next point"):
        press(page, name)
    again = play(address_of(page).partition("#")[2])
    assert read(again) == read(page)
    assert download(again, "Save CSV").read_text() == download(page, "Save CSV").read_text()


@pytest.mark.parametrize(
    "fragment",
    [
        "scenario=constructor",
        "eta=-1",
        "count=1e9",
        "sed=1",
        "step=x",
        "%zz",
        "points=../a.csv",
        THREE[:-7],
    ],
)
def test_a_damaged_link_says_so_and_falls_back(play, fragment):
    page = play(fragment)
    expect(message(page)).to_contain_text("link is damaged")
    expect(page.locator(".forecast")).to_contain_text("26 corrections")


def test_own_data(play, tmp_path):
    page = play()
    page.get_by_text("Your data").click()
    page.get_by_label("Choose a file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": SAME["utf-16"]}
    )
    expect(page.locator(".brush")).to_contain_text("Möwe")
    page.get_by_label("Or paste rows").fill("x,y,t\n1,2,a\n3,oops,b\n4,5,b")
    press(page, "Use these rows")
    expect(message(page)).to_contain_text("Line 3: “oops”")
    assert read(page, "pink", "violet") == ["2", "2"]
    assert not violations(page)
    bring(page, f"1\t2\t{HOSTILE}\n2\t3\tz\n4\t4\tz\n")
    expect(page.locator(".brush")).to_contain_text(HOSTILE)
    bring(page, "1,2,a\n2,3,b\nNA,1,b", "drop")
    expect(message(page)).to_contain_text("Read 2 points. Left out 1 row")


def test_four_awkward_points_take_four_times_as_long_at_half_the_room(play):
    page = play()
    page.locator("select[name=points]").select_option("four")
    expect(page.get_by_label("Order")).to_have_value("file")
    page.get_by_label("Room").focus()
    for count in ("34", "130", "514", "2,050"):
        for _ in range(4):
            page.keyboard.press("ArrowLeft")
        expect(page.locator(".forecast")).to_have_text(f"This run takes {count} corrections.")


def test_the_order_and_the_seed_can_be_changed(play):
    page = play()
    seed = page.get_by_label("Seed")
    expect(seed).to_have_value("8386")
    page.get_by_label("Order").select_option("file")
    for typed in ("12", "-1"):
        seed.fill(typed)
        seed.press("Enter")
    expect(message(page)).to_contain_text("“-1” will not do for seed")
    expect(seed).to_have_value("12")
    assert saved_run(page) == record(run("gap", seed=12, order="file"))
