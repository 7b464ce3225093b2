"""What today's essay promises its reader. Nothing here names a figure or quotes its words."""

import gzip
import statistics

import pytest
from gestures import PHONE, violations
from playwright.sync_api import expect

WORDS = """() => {
  const copy = document.querySelector("article").cloneNode(true);
  const others = ".controls, .playground, .hold, .contents, .cite, .headerlink, annotation, .work";
  copy.querySelectorAll(others).forEach((each) => each.remove());
  return copy.textContent.trim().split(/\\s+/).length;
}"""
ANSWERS = (
    ".playground, [data-vary], [data-controls]:not([data-controls=player], [data-controls=none])"
)

WATCH_SHIFTS = """
window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((shift) => (shifted += shift.value)))
  .observe({ type: "layout-shift", buffered: true });
"""
PRELOADED = """() => {
  const links = [...document.querySelectorAll("link[rel=preload]")];
  return links.length && links.every((link) => performance.getEntriesByName(link.href).length);
}"""
# Follows each link from high and low in the window. Where the page moves, Back must undo that.
THERE_AND_BACK = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const links = [...document.querySelectorAll("a[data-set]:not(.walkthrough *)")];
  const lost = [];
  for (const link of links.filter((each) => each.checkVisibility())) {
    for (const share of [0.1, 0.9]) {
      scrollBy(0, link.getBoundingClientRect().top - share * innerHeight);
      await frame();
      const [top, entry] = [scrollY, navigation.currentEntry.index];
      link.click();
      await frame();
      if (navigation.currentEntry.index > entry) await navigation.back().finished;
      await frame();
      if (Math.abs(scrollY - top) > 2) lost.push(link.textContent);
    }
  }
  return links.length ? lost : "no links";
}"""
PARTS = ["index", "how-wrong"]


@pytest.mark.parametrize("name", PARTS)
def test_it_is_short_light_and_answers_to_the_reader(visit, live, essay, name):
    page = visit(f"{live}{name}.html", reduced_motion="reduce")
    assert 1000 < page.evaluate(WORDS) <= 3000
    for figure in page.locator("figure[data-film]").all():
        figure.scroll_into_view_if_needed()
        expect(figure).to_contain_class("alive")
    files = [essay / url.removeprefix(live) for url in set(page.requested)]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 500_000
    figures = page.locator("figure")
    assert statistics.median(each.bounding_box()["height"] for each in figures.all()) <= 500
    answering = figures.evaluate_all(
        "(all, some) => all.filter((f) => f.matches(some) || f.querySelector(some)).length",
        ANSWERS,
    )
    assert 3 * answering >= 2 * figures.count()


@pytest.mark.parametrize("name", [*PARTS, "playground", "figures", "slides"])
@pytest.mark.parametrize(
    "options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["wide", "phone"]
)
def test_accessible_and_never_wider_than_the_screen(visit, live, name, options):
    page = visit(f"{live}{name}.html", reduced_motion="reduce", **options)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    for _ in range(15 if name == "slides" else 1):
        assert violations(page) == []
        page.keyboard.press("ArrowRight")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "phone"])
def test_the_first_screen_is_light_and_still(visit, live, essay, options):
    def after_the_fonts(route):
        """Or on a busy machine the first paint may come before them, by chance."""
        page.wait_for_function(PRELOADED, polling=20)
        route.continue_()

    page = visit("about:blank", before=WATCH_SHIFTS, **options)
    page.route("**/*.css", after_the_fonts)
    page.goto(f"{live}index.html")
    page.wait_for_timeout(1500)
    assert page.evaluate("shifted") < 0.005
    files = [essay / url.removeprefix(live) for url in set(page.requested)]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 250_000


@pytest.mark.parametrize(("entry", "most"), [("playground", 40_000), ("essay", 48_000)])
def test_scripts_and_styles_are_small(essay, entry, most):
    files = essay.glob(f"assets/{entry}.*")
    assert 10_000 < sum(len(gzip.compress(file.read_bytes())) for file in files) <= most


@pytest.mark.parametrize("name", PARTS)
@pytest.mark.parametrize("options", [PHONE, {"width": 1366, "height": 650}], ids=["phone", "low"])
def test_back_undoes_the_scroll_of_every_link_that_drives_a_figure(visit, live, name, options):
    page = visit(f"{live}{name}.html", reduced_motion="reduce", **options)
    page.evaluate("document.querySelectorAll('.question').forEach((each) => (each.open = true))")
    assert page.evaluate(THERE_AND_BACK) == []


@pytest.mark.parametrize("name", PARTS)
def test_controls_and_captions_start_with_the_text_and_pictures_have_two_widths(visit, live, name):
    page = visit(f"{live}{name}.html", reduced_motion="reduce")
    starts = page.locator("article > p, article > figure :is(.controls, figcaption, .play)")
    lefts = starts.evaluate_all("""(all) => all
      .map((each) => (each.matches(".controls") ? each.firstElementChild : each))
      .filter((each) => each.checkVisibility())
      .map((each) => Math.round(each.getBoundingClientRect().left))""")
    assert len(lefts) > 20
    assert len(set(lefts)) == 1
    pictures = page.locator(
        "article > figure:not(.figure-exercise) :is(.screen, .brief .plane):visible"
    )
    assert {round(each.bounding_box()["width"]) for each in pictures.all()} == {672, 896}


def test_the_headers_links_keep_to_one_row_or_fold_away(visit, live):
    page = visit(f"{live}index.html", has_touch=True)
    page.evaluate("document.fonts.ready")
    rows = set()
    for width in range(340, 400):
        page.set_viewport_size({"width": width, "height": 700})
        rows.add(len({link.bounding_box()["y"] for link in page.locator(".menu a:visible").all()}))
    assert rows == {0, 1}


def test_the_links_to_the_deck_stand_apart_from_the_words_before_them(visit, live):
    expect(visit(f"{live}figures.html").locator(".standfirst")).to_contain_text(": in the browser")
