"""examples/course, built and read as a class would."""

import shutil

import pytest
from playwright.sync_api import expect
from pptx import Presentation
from support import ROOT, command, tree

ORDER = "index", "week-1", "week-1-slides", "worksheet", "week-2", "week-2-slides", "experiment"


@pytest.fixture(scope="module")
def course(kept_site):
    def build(folder):
        shutil.rmtree(folder / "content", ignore_errors=True)
        shutil.copytree(ROOT / "examples/course/content", folder / "content")
        assert command("build", cwd=folder).stderr.startswith("Built")  # With nothing to mend.

    return kept_site("course", build)


def test_each_page_leads_to_the_next(course, visit):
    page = visit((course / "index.html").as_uri())
    expect(page.locator(".menu a:visible")).to_have_count(len(ORDER) + 2)
    for name in ORDER[1:]:
        if "slides" in page.url.rpartition("/")[2]:
            page.keyboard.press("End")
        page.locator("a[rel=next]").click()
        page.wait_for_url(f"**/{name}.html*")
    expect(page.locator("a[rel=next]")).to_have_count(0)
    expect(page.locator("article")).to_contain_text("Over 1,000 such runs the mean is 10.8")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_menu_folds_on_a_phone(course, visit, scripts):
    page = visit((course / "worksheet.html").as_uri(), 360, 640, java_script_enabled=scripts)
    expect(page.locator(".menu a:visible")).to_have_count(0)
    page.get_by_role("button", name="Menu").press("Enter")
    expect(page.locator(".menu a:visible")).to_have_count(len(ORDER) + 2)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/index.html")


def test_two_figures_stand_abreast_at_nearly_their_own_size(course, visit):
    page = visit(f"{(course / 'week-2-slides.html').as_uri()}#2", 1280, 720)
    page.keyboard.press("PageDown")
    left, right = (each.bounding_box() for each in page.locator(".current .screen").all())
    assert left["y"] == right["y"]
    assert min(left["width"], right["width"]) > 560


def test_powerpoint_shows_each_slide_whole(course):
    for week in (1, 2):
        slides = Presentation(course / f"week-{week}-slides.pptx").slides
        text = " ".join(s.text for each in slides for s in each.shapes if s.has_text_frame)
        assert len(slides) == 3
        assert ". . ." not in text
    assert "The number of points does not appear." in text


def test_the_key_is_packed_and_never_published(course, tmp_path):
    command("pack", "key", "-o", tmp_path / "key.html", cwd=course.parent.parent)
    assert "The run takes 7 corrections" in (tmp_path / "key.html").read_text("utf-8")
    published = tree(course)
    assert not [name for name in published if "key" in name or "worksheet-steps" in name]
    for secret in b"key.html", b"Key to the", b'"worksheet":':
        assert not [name for name, data in published.items() if secret in data]
