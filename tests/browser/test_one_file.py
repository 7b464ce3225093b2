"""`pack`, and the player in a file of its own."""

import pytest
from gestures import PHONE, frame_of, play_until
from playwright.sync_api import expect
from support import HOSTILE, block, command

import only_when_wrong as oww

BROKEN = """async () => {
    const images = [...document.images];
    for (const image of images) image.loading = "eager";
    const shown = await Promise.allSettled(images.map((image) => image.decode()));
    return images.filter((_, n) => shown[n].reason).map((image) => image.alt);
}"""


@pytest.fixture
def alone(visit):
    """Opens a file. The test fails if that asks for any other."""
    pages = []

    def open_file(path, **options):
        pages.append(visit(path.as_uri(), **options))
        return pages[-1]

    yield open_file
    for page in pages:
        assert len({url for url in page.requested if not url.startswith("blob:")}) == 1


@pytest.fixture
def packed(essay, tmp_path):
    def pack(page):
        command("pack", page, "-o", tmp_path / "one.html", cwd=essay.parent.parent)
        return tmp_path / "one.html"

    return pack


def test_the_player(alone, tmp_path):
    command("animate", "gap", "--title", HOSTILE, "--theme", "dark", "-o", tmp_path / "run.html")
    assert (tmp_path / "run.html").stat().st_size < 200_000
    page = alone(tmp_path / "run.html")
    figure = page.locator("figure")
    play_until(figure, 2)
    page.keyboard.press("Space")
    paused = frame_of(figure)
    page.keyboard.press("PageDown")
    assert frame_of(figure) == paused + 1
    assert page.title() == HOSTILE
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 19, 31)")
    expect(page.locator("a")).to_have_count(0)
    box = alone(tmp_path / "run.html", **PHONE).locator(".alive canvas").bounding_box()
    assert box["height"] > box["width"]


@pytest.mark.parametrize("kind", ["gate", "correction", "mistakes"])
def test_any_figure_saves_as_html(alone, tmp_path, kind):
    page = alone(oww.figure(kind, "and").save(tmp_path / "a.html"))
    expect(page.locator(".still img" if kind == "mistakes" else ".alive canvas")).to_be_visible()
    assert page.evaluate(BROKEN) == []


def test_the_playground(alone, packed):
    file = packed("playground")
    assert file.stat().st_size < 400_000
    page = alone(file)
    expect(page.locator("[name=corrections]")).to_have_text("0")
    page.get_by_role("button", name="Next correction").click()
    expect(page.locator("[name=corrections]")).to_have_text("1")
    expect(page.locator("a[href]")).to_have_count(0)


def test_the_essay(alone, packed):
    file = packed("index")
    assert file.stat().st_size < 4_000_000
    page = alone(file, color_scheme="dark")
    for figure in page.locator("[data-film]").all():
        figure.scroll_into_view_if_needed()
        expect(figure).to_contain_class("alive")
    assert page.evaluate(BROKEN) == []
    assert page.evaluate("document.fonts.load('1em \"STIX Two Math\"').then((all) => all.length)")
    expect(page.locator("a[href]:not([href^='#'], [href^=http], [href^='blob:'])")).to_have_count(0)
    still = alone(file, java_script_enabled=False).locator(".still img").last
    assert still.get_attribute("src").startswith("data:image/svg")


def test_the_deck(alone, packed):
    page = alone(packed("slides"))
    expect(page.locator(".current")).to_be_visible()
    with page.expect_popup() as opened:
        page.keyboard.press("w")
    opened.value.keyboard.press("End")
    expect(opened.value.locator(".elapsed")).to_have_css("font-size", "30px")
    expect(page.locator(".slide").last).to_be_visible()
    assert page.evaluate(BROKEN) == []


@pytest.mark.parametrize("base_url", ["", "https://example.org/course/"])
def test_a_page_s_links_and_files(alone, small, tmp_path, base_url):
    text = "[home](../index.md#cite-this) [data](../own.csv) [here](é.md#end) ![A](a%20b.svg)\n\n"
    small.write(
        {
            "content/site.toml": 'title = "T"\n' + f'base_url = "{base_url}"\n' * bool(base_url),
            "content/more/é.md": text
            + block("animation", "and")
            + block("points", "and")
            + "## End",
            "content/more/a b.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9"/>',
        }
    )
    page = alone(oww.pack("more/é", tmp_path / "a.html"), color_scheme="dark")
    play_until(page.locator("#figure-1"), 2)
    assert page.evaluate(BROKEN) == []
    (canvas := page.locator("#figure-2 canvas")).scroll_into_view_if_needed()
    is_dark = "(each) => `${each.getContext('2d').getImageData(2, 2, 1, 1).data}` == '22,19,31,255'"
    page.wait_for_function(is_dark, arg=canvas.element_handle())
    home = page.get_by_role("link", name="home")
    assert [link.get_attribute("href") for link in home.all()] == (
        [f"{base_url}index.html#cite-this"] if base_url else []
    )
    expect(page.locator("article")).to_contain_text("home data here")
    expect(page.get_by_role("link", name="here", exact=True)).to_have_attribute("href", "#end")
    with page.expect_download() as started:
        page.get_by_role("link", name="data").click()
    assert started.value.suggested_filename == "own.csv"
    assert started.value.path().read_bytes() == (small.folder / "content/own.csv").read_bytes()


def test_a_page_in_an_iframe_comes_along(alone, small, tmp_path):
    frame = '<iframe src="playground.html#scenario=and" width="900" height="600"></iframe>'
    small.write({"content/index.md": frame})
    inner = alone(oww.pack("index", tmp_path / "a.html")).frame_locator("iframe")
    expect(inner.locator("output[name=violet]")).to_have_text("3")
    inner.get_by_role("button", name="Next correction").click()
    expect(inner.locator("[name=corrections]")).to_have_text("1")


@pytest.mark.parametrize(
    ("page", "out", "message"),
    [
        ("playgrund", "a.html", 'Did you mean "playground"'),
        ("index", "content/index.md", "End its name in .html"),
        ("index", "build/site/index.html", "inside build/site"),
    ],
)
def test_mistakes(small, page, out, message):
    with pytest.raises(oww.UserError, match=message):
        oww.pack(page, out)
