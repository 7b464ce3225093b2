import io
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from gestures import PHONE, address_of, frame_of, framed, play_until, swipe
from playwright.sync_api import expect
from pypdf import PdfReader
from support import block, command, write

from site_builder.theme import THEMES

SLIDES = [
    "# Opening " + "and on " * 30 + "\n\n[Skip](#13)",
    "## Second $t = \\pm 1 \\in \\mathbb R$\n\nNotes: Ask the room.",
    "## Third\n\n" + "".join(f"- item {n}\n" for n in range(12)) + "\nNotes: Count them.",
    "## A run\n\n" + block("animation", "and", ""),
    "## Live\n\n" + block("playground", "and", ""),
    "## Beside\n\n" + "- a point\n" * 7 + "\n" + block("gate", "and", ""),
    "## Wide\n\n$$" + "x + " * 60 + "y$$\n\n```\n" + "code " * 40 + "\n```",
    "## Table\n\n" + "|heading" * 14 + "|\n" + "|-" * 14 + "|\n" + ("|1" * 14 + "|\n") * 20,
    "## Two\n\nWords.\n\n" + block("animation", "and", "One.") + block("gate", "and", "Two."),
    "## Tall\n\n$$\\begin{aligned}"
    + "a &= b \\\\ " * 7
    + "\\end{aligned}$$\n\n"
    + block("gate", "and"),
    "## Steps\n\n" + block("animation", "and", "[One](#?at=4) and [two](#?at=9)", at=2),
    "## Rests\n\n" + block("animation", "and", "", at=1),
    "## Led\n\n"
    + block("animation", "and", "[A](#?at=0), [b](#?at=0..1), [c](#?light=line), [d](#?at=5)"),
    "## Endless\n\n" + block("playground", "xor", ""),
    "## Paused\n\nAsk.\n\n. . .\n\nAnswer.\n\n. . .\n\n"
    + block("animation", "and", "[On](#?light=line)"),
    "## The end",
]
RUN, LIVE, BESIDE, STEPS, RESTS, LED, ENDLESS, PAUSED = 4, 5, 6, 11, 12, 13, 14, 15
SPILLS = """(slide) => {
    const edge = slide.getBoundingClientRect(), range = document.createRange();
    const parts = slide.querySelectorAll("h2, li, td, mi, pre, .screen, .plane, .numbers, button");
    return [...parts].filter((part) => {
        const holder = part.closest(".formula");
        if (holder && part.getBoundingClientRect().top > holder.getBoundingClientRect().bottom)
            return true;
        range.selectNodeContents(part);
        return [range, part].map((each) => each.getBoundingClientRect()).some((box) => box.width &&
            Math.max(edge.left - box.left, edge.top - box.top, box.right - edge.right,
                box.bottom - edge.bottom) > 1);
    }).map((part) => part.outerHTML.slice(0, 60));
}"""

COLLISIONS = """() => {
    const parts = ".deck-bar > *, .current :is(.controls > *, .setup .slider span > *)";
    const all = [...document.querySelectorAll(parts)].filter((each) => each.checkVisibility());
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 &&
        b.top < a.bottom - 1;
    const overflows = (each) => each.parentElement.matches("span") &&
        each.parentElement.scrollWidth > each.parentElement.clientWidth + 1;
    return all.filter((each, n) => overflows(each) || all.slice(n + 1).some((other) =>
        meet(each.getBoundingClientRect(), other.getBoundingClientRect())
    )).map((each) => each.outerHTML.slice(0, 60));
}"""


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecture")
    files = {
        "site.toml": 'title = "Lecture"\n',
        "scenarios.toml": '[and]\npoints = "and"\norder = "file"\n[xor]\npoints = "xor"\n',
        "index.md": block("gate", "and"),
        "slides.md": "\n\n---\n\n".join(SLIDES),
    }
    write(folder / "content", files)
    command("build", cwd=folder)
    return f"{(folder / 'build' / 'site').as_uri()}/"


@pytest.fixture(scope="module")
def packed_lecture(lecture):
    folder = Path(url2pathname(urlsplit(lecture).path)).parent.parent
    command("pack", "slides", "-o", "deck.html", cwd=folder)
    return folder / "deck.html"


@pytest.fixture
def deck(visit, lecture):
    return lambda slide=1, **options: visit(f"{lecture}slides.html#{slide}", **options)


def shows(page, slide):
    expect(page.locator(".slide:visible")).to_have_attribute("id", str(slide))


def test_keys_and_links(deck):
    page = deck(6)
    moves = {
        "ArrowRight": 7,
        "Space": 8,
        "PageDown": 9,
        "PageUp": 8,
        "Shift+Space": 7,
        "ArrowLeft": 6,
        "End": len(SLIDES),
        "Home": 1,
    }
    for key, slide in moves.items():
        page.keyboard.press(key)
        assert address_of(page).endswith(f"#{slide}")
        shows(page, slide)
    page.get_by_role("button", name="Next slide").click()
    page.keyboard.press("t")
    expect(page.locator(".notes:visible")).to_contain_text("Ask the room")
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")


def test_a_held_key_changes_the_address_sparingly(deck):
    count = """window.writes = 0; const write = history.replaceState.bind(history);
        history.replaceState = (...words) => (writes++, write(...words))"""
    page = deck(before=count)
    page.evaluate("""for (let n = 0; n < 151; n++) document.body.dispatchEvent(
        new KeyboardEvent("keydown", {key: n % 2 ? "ArrowLeft" : "ArrowRight", bubbles: true}))""")
    page.wait_for_function("writes > 30 && location.hash === '#2'")
    assert page.evaluate("writes") < 100
    assert address_of(page).endswith("#2")


def test_swipes(deck):
    page = deck(2, **PHONE)
    swipe(page, (300, 370), (60, 380))
    expect(page.locator(".slide-number")).to_have_text(f"3 / {len(SLIDES)}")
    swipe(page, (60, 370), (300, 380))
    expect(page.locator(".slide-number")).to_have_text(f"2 / {len(SLIDES)}")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1400, 500), (360, 740)])
def test_a_slide_is_16_by_9_and_holds_all_that_is_on_it(visit, lecture, live, width, height):
    for site in (lecture, live):
        page = visit(f"{site}slides.html", width, height)
        for _ in range(page.locator(".slide").count()):
            page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
            slide = page.locator(".slide:visible")
            box = slide.bounding_box()
            assert box["width"] == pytest.approx(min(width, height * 16 / 9), abs=1)
            assert box["height"] == pytest.approx(box["width"] * 9 / 16, abs=1)
            assert slide.evaluate(SPILLS) == []
            assert page.evaluate(COLLISIONS) == []
            page.keyboard.press("ArrowDown")


def test_words_that_fit_are_not_shrunk(deck):
    page = deck(2, width=1920, height=1080)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    assert page.locator(".current h2").evaluate("(h) => h.style.getPropertyValue('--fit')") == "1"


def test_a_figure_fills_its_slide(deck):
    page = deck(RUN, width=1920, height=1080)
    assert page.locator(".current .screen").bounding_box()["height"] > 880
    page.keyboard.press("ArrowDown")
    assert page.locator(".current .plane").bounding_box()["height"] > 760
    page.keyboard.press("ArrowDown")
    words, figure = (page.locator(f".current {part}").bounding_box() for part in ("ul", ".screen"))
    assert words["x"] + words["width"] <= figure["x"]
    assert figure["width"] > 1100


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def at_frame(page, frame, playing=False):
    expect(page.locator(".current .playing")).to_have_count(int(playing))
    expect(page.locator(".current [name=frame]")).to_have_value(str(frame))


@pytest.mark.parametrize("third", ["b", "."])
def test_the_third_button_holds_and_steps_a_run_and_page_down_lets_it_go(deck, third):
    page = deck(RUN)
    figure = page.locator(".current figure")
    play_until(figure, 10)
    press(page, "ArrowLeft", "ArrowRight")
    play_until(figure, 1)
    press(page, third)
    paused = frame_of(figure)
    assert paused < 8
    press(page, third, third, third, "PageUp", ",")
    at_frame(page, paused + 1)
    press(page, "PageDown")
    play_until(figure, paused + 3)
    press(page, "PageDown")
    shows(page, RUN + 1)


def test_in_step_mode_an_animation_waits_at_its_start_and_a_resting_one_stays(deck):
    page = deck(RUN - 1)
    page.get_by_role("button", name="Step", exact=True).click()
    press(page, "PageDown")
    expect(page.locator(".current .counter")).to_have_text("0 / 18")
    press(page, "b")
    at_frame(page, 1)
    press(page, "PageUp")
    at_frame(page, 0)
    press(page, "PageUp")
    shows(page, RUN - 1)
    press(page, "PageDown")
    at_frame(page, 0)
    press(page, "PageDown")
    play_until(page.locator(".current figure"), 2)
    page.evaluate(f"location.hash = {RESTS}")
    shows(page, RESTS)
    at_frame(page, 1)
    press(page, "PageDown")
    shows(page, RESTS + 1)


def test_page_up_goes_back_as_page_down_came(deck):
    page = deck(LED)
    expect(page.locator(".current figure")).to_contain_class("alive")
    for key, frame in ((None, 0), ("PageDown", 1), ("PageDown", 1), ("PageDown", 5)):
        press(page, *[key] * bool(key))
        at_frame(page, frame)
    press(page, "PageDown")
    shows(page, LED + 1)
    for frame, step in ((5, "d"), (1, "c"), (1, "b"), (0, "A")):
        press(page, "PageUp")
        at_frame(page, frame)
        expect(page.locator(".current [aria-current]")).to_have_text(step)
    press(page, "PageUp")
    shows(page, LED - 1)


def test_three_dots_hold_back_what_follows_but_not_on_paper_or_without_scripts(deck):
    page = deck(PAUSED)
    parts = [
        page.get_by_text("Ask."),
        page.get_by_text("Answer."),
        page.get_by_text("On", exact=True),
    ]
    for key, shown in (("Shift", 1), ("PageDown", 2), ("PageDown", 3), ("PageDown", 3)):
        press(page, key)
        assert [part.is_visible() for part in parts] == [n < shown for n in range(3)]
    expect(page.locator(".current .playing")).to_be_visible()
    press(page, "PageDown")
    shows(page, PAUSED + 1)
    for shown in (3, 3, 2, 1):
        press(page, "PageUp")
        assert [part.is_visible() for part in parts] == [n < shown for n in range(3)]
    page.emulate_media(media="print")
    expect(parts[1]).to_be_visible()
    expect(deck(PAUSED, java_script_enabled=False).get_by_text("Answer.")).to_be_visible()


def test_a_clicker_works_a_live_slide_that_never_ends_and_can_leave_it(deck):
    page = deck(ENDLESS)
    count = page.locator(".current [name=corrections]")
    press(page, "b", ".", "b", "PageUp")
    expect(count).to_have_text("2")
    press(page, "PageDown")
    expect(count).not_to_have_text("2")
    press(page, "b")
    expect(page.locator(".current .playing")).to_have_count(0)
    press(page, "PageDown", "PageDown")
    shows(page, ENDLESS + 1)


def test_an_animation_rests_where_it_is_told_and_a_clicker_follows_its_links(deck):
    page = deck(STEPS)
    frame = page.locator(".current .counter")
    expect(frame).to_have_text("2 / 18")
    expect(page.locator(".current .playing")).to_have_count(0)
    for key, shown in (("PageDown", 4), ("PageDown", 9), ("PageUp", 4), ("PageUp", 2)):
        page.keyboard.press(key)
        expect(frame).to_have_text(f"{shown} / 18")
    press(page, *["PageDown"] * 3)
    shows(page, STEPS + 1)


@pytest.mark.parametrize("control", [".plane", "[name=speed]", "[data-do=correction]"])
def test_a_click_on_the_live_slide_leaves_the_arrows_to_the_deck(deck, control):
    page = deck(LIVE)
    page.locator(f".current {control}").click()
    page.keyboard.press("ArrowDown")
    shows(page, LIVE + 1)


def test_tab_gives_a_control_the_arrows_and_esc_takes_them_back(deck):
    page = deck(LIVE)
    page.wait_for_timeout(100)
    page.keyboard.press("s")
    expect(page.locator(".current [name=corrections]")).to_have_text("1")
    for control in (".plane", "[name=features]", "[name=speed]"):
        page.keyboard.press("Tab")
        page.locator(f".current {control}").focus()
        page.keyboard.press("ArrowDown")
        shows(page, LIVE)
        press(page, "Escape", "ArrowDown")
        shows(page, LIVE + 1)
        page.keyboard.press("ArrowUp")
    page.locator(".current [name=features]").focus()
    page.keyboard.press("PageUp")
    shows(page, LIVE - 1)


def test_the_presenter_has_the_notes_and_the_audience_does_not(deck):
    page = deck(2)
    page.keyboard.press("t")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Presenter").click()
    presenter = opened.value
    expect(presenter.locator(".notes:visible")).to_have_text("Ask the room.")
    expect(presenter.locator(".then h2")).to_have_text("Third")
    expect(presenter.locator(".elapsed")).not_to_have_text("0:00")
    for key in ("t", "PageDown"):
        presenter.keyboard.press(key)
    shows(page, 3)
    expect(page.locator(".notes:visible")).to_have_count(0)
    expect(presenter.locator(".notes:visible")).to_have_text("Count them.")
    presenter.get_by_role("button", name="Next slide").click()
    shows(page, RUN)
    presenter.wait_for_function("""() => {
        const canvas = document.querySelector(".now canvas"), {width, height} = canvas;
        const {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
        return width > 600 && data.some(Boolean);
    }""")


def test_the_presenter_s_copy_has_the_menus_values_and_outlasts_f5(deck):
    page = deck(ENDLESS)
    with page.expect_popup() as opened:
        press(page, "w")
    page.locator(".current [name=features]").select_option("radius")
    expect(opened.value.locator(".now [name=features]")).to_have_value("radius")
    f5 = """document.body.dispatchEvent(
      new KeyboardEvent("keydown", { key: "F5", bubbles: true, cancelable: true }))"""
    assert [each.evaluate(f5) for each in (page, opened.value)] == [False, False]
    with opened.value.expect_event("close"):
        opened.value.evaluate("setTimeout(() => location.reload())")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Presenter").click()
    expect(opened.value.locator(".now [name=features]")).to_have_value("radius")


def test_the_presenter_s_window_is_styled_when_served_too(visit, served):
    page = visit(f"{served}slides.html")
    with page.expect_popup() as opened:
        page.keyboard.press("w")
    expect(opened.value.locator(".elapsed")).to_have_css("font-size", "30px")


def test_print_gives_a_page_to_a_slide_with_last_frames(deck):
    page = deck(RUN)
    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(pages) == len(SLIDES)
    assert "item 11" in pages[2].extract_text()
    page.emulate_media(media="print")
    expect(page.locator(".current canvas")).to_be_hidden()
    picture = page.locator(".current img:visible")
    assert picture.evaluate("(image) => image.currentSrc").endswith("/and.svg")


def fills_in(pdf):
    """Every colour that something is filled with."""
    return {
        "#" + bytes(round(255 * float(part)) for part in colour).hex()
        for page in PdfReader(io.BytesIO(pdf)).pages
        for colour, operator in page.get_contents().operations
        if operator == b"rg"
    }


@pytest.mark.parametrize("name", ["index.html", f"slides.html#{BESIDE}"])
@pytest.mark.parametrize(
    "dark",
    [
        {"color_scheme": "dark"},
        {"before": "localStorage.theme = 'dark'"},
        {"color_scheme": "dark", "java_script_enabled": False},
    ],
)
def test_the_first_print_from_the_dark_has_light_figures(visit, lecture, name, dark):
    fills = fills_in(visit(lecture + name, **dark).pdf())
    assert THEMES["light"]["violet"] in fills
    assert THEMES["dark"]["violet"] not in fills


@pytest.mark.parametrize("how", ["srcdoc", "blob"])
def test_a_packed_deck_works_in_a_frame_with_no_address(visit, packed_lecture, how):
    frame = framed(visit, packed_lecture, how)
    expect(frame.locator(".slide-number")).to_have_text(f"1 / {len(SLIDES)}")
    frame.get_by_role("link", name="Skip").click()
    shows(frame, LED)
    expect(frame.locator(".current figure")).to_contain_class("alive")
    frame.locator("body").press("PageDown")
    at_frame(frame, 1)
    press(frame.page, "ArrowDown")
    shows(frame, LED + 1)
