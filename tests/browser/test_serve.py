import http.client
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support import COMMAND, ROOT, block

LONG = "A paragraph.\n\n" * 200


@pytest.fixture
def serving(small):
    def start(markdown):
        small.write({"content/index.md": markdown})
        servers.append(
            subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
        )
        return servers[0].stdout.readline().strip()

    servers = []
    yield start
    servers[0].terminate()
    servers[0].communicate(timeout=30)
    assert servers[0].returncode == 0


def test_a_save_reloads_in_place_and_an_error_shows_until_mended(small, serving, visit):
    page = visit(serving(LONG))
    page.evaluate("scrollTo(0, 2000)")
    small.write({"content/index.md": LONG + "{{ and.pases }}"})
    expect(page.get_by_role("alert")).to_contain_text(
        'content/index.md:401: unknown number "pases"'
    )
    small.write({"content/index.md": LONG + "Passes: {{ and.passes }}"})
    expect(page.locator("article")).to_contain_text("Passes: 9")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.wait_for_function("scrollY === 2000")
    small.write({"templates/parts/footer.html": "<footer>A new folder</footer>"})
    expect(page.locator("footer")).to_have_text("A new folder")


def test_an_edited_kind_of_figure_is_redrawn(small, serving, visit):
    example = (ROOT / "examples" / "figures" / "lengths.py").read_text("utf-8")
    small.write({"figures/lengths.py": example})
    page = visit(serving(block("lengths", "and")))
    small.write({"figures/lengths.py": example.replace("math.hypot", "math.hipot")})
    expect(page.get_by_role("alert")).to_contain_text("figures/lengths.py:12", timeout=30_000)
    small.write({"figures/lengths.py": example.replace("w has length", "it measures")})
    expect(page.get_by_alt_text("it measures 3.61").first).to_be_attached(timeout=30_000)


def test_a_missing_page_shows_the_builds_error_and_reloads_when_mended(small, serving, visit):
    page = visit(serving("Hello"))
    small.write({"content/new.md": "{{ no.such }}"})
    expect(page.get_by_role("alert")).to_be_visible()
    page.goto(page.url + "new.html")
    expect(page.get_by_role("alert")).to_contain_text("new.md:1")
    small.write({"content/new.md": "Mended"})
    expect(page.locator("article")).to_contain_text("Mended")


def test_a_reload_keeps_open_asides_and_notes(small, serving, visit):
    asides = '??? note "One"\n    First.\n\n???+ note "Two"\n    Second.\n'
    small.write({"content/slides.md": "## Slide\n\nNotes: Say this."})
    address = serving(asides)
    page = visit(address)
    for title in ("One", "Two"):
        page.get_by_text(title, exact=True).click()
    small.write({"content/index.md": '??? note "Zero"\n    New.\n\n' + asides})
    expect(page.locator("article details")).to_have_count(3)
    expect(page.locator("article details[open]")).to_have_text("One First.")
    page.goto(address + "slides.html")
    page.keyboard.press("t")
    small.write({"content/slides.md": "## Slide\n\nNotes: Say that."})
    expect(page.get_by_text("Say that.")).to_be_visible()


def test_an_edited_scenario_reaches_a_playground_that_was_clicked(small, serving, visit):
    small.write({"content/scenarios.toml": '[g]\npoints = "gap"\nseed = 3'})
    page = visit(serving("[Run](playground.html#scenario=g)") + "playground.html#scenario=g")
    page.get_by_role("button", name="Next correction").click()
    page.wait_for_function("location.hash.includes('step=1')")
    small.write({"content/scenarios.toml": '[g]\npoints = "gap"\nseed = 8386'})
    expect(page.locator(".forecast")).to_contain_text("26 corrections")


def test_an_error_in_the_first_build_shows_too(small, serving, visit):
    page = visit(serving("{{ no.such }}"))
    expect(page.get_by_role("alert")).to_contain_text("index.md:1")
    small.write({"content/index.md": "Mended"})
    expect(page.locator("article")).to_contain_text("Mended")


def test_it_follows_a_content_folder_that_is_replaced(small, serving, visit):
    page = visit(serving("First"))
    shutil.copytree(small.folder / "content", small.folder / "copy")
    shutil.rmtree(small.folder / "content")
    shutil.copytree(small.folder / "copy", small.folder / "content")
    for words in ("Second", "Third"):
        small.write({"content/index.md": words})
        expect(page.locator("article")).to_contain_text(words)


def test_it_serves_only_the_site_and_only_to_this_machine(serving):
    address = urlsplit(serving("Hello"))
    assert address.hostname == "127.0.0.1"

    def status(path, **headers):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status

    assert status("/") == status("/assets/essay.css") == 200
    assert status("/../../content/own.csv") == status("/own.csv") == status("/assets/") == 404
    assert status("/", Host="example.org") == 403
