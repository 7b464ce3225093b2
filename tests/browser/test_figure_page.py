"""The figure page's downloads and text, used as a lecturer would: from another folder."""

import io
import re
import shlex
import shutil

import markdown
import numpy as np
import pytest
from gestures import play_until
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader
from support import block, command, write

from site_builder.theme import THEMES


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures") / "R&D (é)"
    files = {
        "site.toml": 'title = "Lecture"\n',
        "scenarios.toml": '[and]\npoints = "and"\norder = "file"\n\n[or]\npoints = "or"\n',
        "index.md": block("animation", "and") + '<a href="notes.txt" download>Notes</a>\n',
        "notes.txt": "Mine",
        "slides.md": "# A\n\n---\n\n"
        + block("playground", "or")
        + "---\n\n"
        + block("gate", "and"),
    }
    write(folder / "content", files)
    command("build", cwd=folder)
    return folder / "build" / "site"


def saved_by(link):
    with link.page.expect_download() as started:
        link.click()
    return started.value.suggested_filename, started.value.path().read_bytes()


@pytest.mark.parametrize(
    ("name", "links"),
    [
        ("figures.html", "#and .downloads a"),
        ("index.html", "a[download]"),
        ("slides.html", "nav [download]"),
    ],
)
def test_downloads_save_their_files_from_disk(visit, site, name, links):
    page = visit((site / name).as_uri())
    assert page.locator(links).count()
    for link in page.locator(links).all():
        wanted = site / link.get_attribute("href")
        file, data = saved_by(link)
        assert file == wanted.name
        if wanted.suffix == ".png":  # It is drawn afresh.
            ours, theirs = (Image.open(each).convert("RGB") for each in (io.BytesIO(data), wanted))
            assert ours.size == theirs.size
            assert np.abs(np.asarray(ours, float) - np.asarray(theirs, float)).mean() < 1
        else:
            assert data == wanted.read_bytes()


def texts_of(page, name):
    section = page.locator(f"[id='{name}']")
    section.locator("summary").click()
    return lambda: section.locator("pre:visible").all_text_contents()


def pasted(visit, folder, html):
    write(folder, {"talk.html": f"<!doctype html><meta charset=utf-8>{html}"})
    return visit((folder / "talk.html").as_uri())


def paper_of(element):
    """The colour of its top left corner."""
    return "#" + bytes(Image.open(io.BytesIO(element.screenshot())).getpixel((3, 3))[:3]).hex()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("where", ["file", "server"])
def test_each_text_shows_where_it_is_pasted(visit, site, served, tmp_path, theme, where):
    address = f"{served}figures.html" if where == "server" else (site / "figures.html").as_uri()
    page = visit(address, color_scheme="light" if theme == "dark" else "dark")
    page.get_by_role("button", name="Dark colours").click()
    for name in ("and-gate", "gap" if where == "server" else "and"):
        as_markdown, as_html, live, *_ = texts_of(page, name)()
        talk = pasted(visit, tmp_path, markdown.markdown(as_markdown) + as_html + live)
        assert [paper_of(image) for image in talk.locator("img").all()] == [
            THEMES[theme]["paper"]
        ] * 2
    # Of the two, only the run opens in the playground.
    inner = talk.frame_locator("iframe")
    expect(inner.locator("output[name=pink]")).to_have_text("40" if name == "gap" else "1")
    expect(inner.locator("html")).to_have_attribute("data-theme", theme)
    inner.get_by_text("Other rules").click()
    assert talk.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_text_for_a_saved_picture_needs_no_site(visit, site, tmp_path):
    page = visit((site / "figures.html").as_uri(), color_scheme="dark")
    texts = texts_of(page, "and")
    page.locator("#and").get_by_label("saved beside").check()
    write(tmp_path, dict([saved_by(page.get_by_label("GIF of and, dark"))]))
    assert 'src="and-dark.gif"' in texts()[1]
    assert paper_of(pasted(visit, tmp_path, texts()[1]).locator("img")) == THEMES["dark"]["paper"]


def test_beamer_s_text_names_the_file_that_its_command_makes(visit, site, tmp_path):
    beamer = texts_of(visit((site / "figures.html").as_uri(), color_scheme="dark"), "and")()[3]
    shutil.copytree(site.parent.parent / "content", tmp_path / "content")
    words = shlex.split(re.search("only-when-wrong (.*)", beamer)[1])
    command(*words, cwd=tmp_path)
    assert "--theme dark" in beamer
    assert len(PdfReader(tmp_path / (re.search(r"\{3\}\{(.*?)\}", beamer)[1] + ".pdf")).pages) == 20


def test_animations_play(visit, site):
    play_until(visit((site / "figures.html").as_uri()).locator("#and figure"), 3)


def test_every_figure_shows(visit, site):
    expect(visit((site / "figures.html").as_uri()).locator(".screen:visible")).to_have_count(3)


def test_see_it_in_place_opens_the_slide(visit, site):
    page = visit((site / "figures.html").as_uri())
    page.locator("#and-gate").get_by_role("link", name="See it in place").click()
    expect(page.locator(".slide:visible")).to_have_attribute("id", "3")
