"""What the two pages of the essay promise their reader."""

import gzip
import statistics

import pytest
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


@pytest.mark.parametrize("name", ["index", "how-wrong"])
def test_it_is_short_light_and_answers_to_the_reader(visit, served, essay, name):
    page = visit(f"{served}{name}.html", reduced_motion="reduce")
    assert 1000 < page.evaluate(WORDS) <= 3000
    for figure in page.locator("figure[data-film]").all():
        figure.scroll_into_view_if_needed()
        expect(figure).to_contain_class("alive")
    files = [essay / url.removeprefix(served) for url in set(page.requested)]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 500_000
    figures = page.locator("figure")
    assert statistics.median(each.bounding_box()["height"] for each in figures.all()) <= 500
    answering = figures.evaluate_all(
        "(all, some) => all.filter((f) => f.matches(some) || f.querySelector(some)).length",
        ANSWERS,
    )
    assert 3 * answering >= 2 * figures.count()


def test_a_brief_playgrounds_controls_stay_in_one_row_as_it_runs(visit, served):
    page = visit(f"{served}how-wrong.html", reduced_motion="reduce")
    figure = page.locator("figure", has=page.locator("[data-part=closest][data-shown]"))
    play, more = (figure.locator(f"[data-do={name}]") for name in ("play", "panels"))
    figure.locator(".plane").focus()
    places, lengths = set(), set()
    for key in "r" + "s" * 20:
        page.keyboard.press(key)
        assert more.bounding_box()["y"] == play.bounding_box()["y"]
        places.add(more.bounding_box()["x"])
        lengths.add(len(figure.locator("[name=closest]").text_content()))
    assert len(lengths) > 2
    assert len(places) == 1


@pytest.mark.parametrize(
    ("question", "link"),
    [
        ("AND gate", "See it run"),
        ("Halve their room", "See it run"),
        ("8,000 points", "See it run"),
        ("pink disc", "succeed"),
    ],
)
def test_an_answer_plays_out_in_place(visit, served, question, link):
    page = visit(f"{served}index.html", reduced_motion="reduce")
    aside = page.locator("article > details", has_text=question)
    aside.locator("summary").click()
    aside.get_by_role("link", name=link).click()
    figure = aside.locator("xpath=following::figure[1]")
    expect(figure).to_be_in_viewport()
    expect(figure).to_contain_text("A clean pass", timeout=60_000)
    made = figure.locator("output[name=corrections]").first.text_content()
    assert made in aside.locator("p").inner_text().replace(",", " ").replace(".", " ").split()
