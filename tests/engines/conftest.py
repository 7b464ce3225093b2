"""Firefox and WebKit, under Selenium. Chromium's tests, which go deeper, are in tests/browser."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from engines.drivers import firefox, webkit
from engines.tab import Tab, watch
from support import ROOT, block, command, write

SCENARIOS = """
[gap]
points = "gap"

[and]
points = "and"
order = "file"

[digits]
points = "digits.csv"
shape = "8x8"
classes = ["0", "1"]
order = "file"
"""


@pytest.fixture(scope="package", params=[firefox, webkit], ids=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture
def tab(driver):
    """The test fails on any error in a page that it opens."""
    opened = Tab(driver)
    yield opened
    opened.leave()


@pytest.fixture(scope="package")
def published(essay, tmp_path_factory):
    """The essay's address on a server."""
    folder = shutil.copytree(essay, tmp_path_factory.mktemp("published") / "site")
    watch(*folder.glob("*.html"))
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="package")
def on_disk(tmp_path_factory):
    """A small site's address, as files. Its first page is also there as packed.html."""
    folder = tmp_path_factory.mktemp("on-disk")
    figures = [
        block("animation", "gap"),
        block("animation", "digits"),
        block("trails", "gap", "It takes {{ this.corrections }}.", vary="room = 1, 0.5, 0.35, 0.1"),
    ]
    files = {
        "site.toml": 'title = "Engines"',
        "scenarios.toml": SCENARIOS,
        "digits.csv": (ROOT / "content/data/digits.csv").read_bytes(),
        "index.md": ("Words that take up room. " * 200 + "\n\n").join(figures),
        "exercise.md": "# By hand\n\n" + block("exercise", "and", eta=0.5),
        "formulas.md": (ROOT / "tests/formulas.md").read_bytes(),
    }
    write(folder / "content", files)
    command("build", cwd=folder)
    command("pack", "index", "-o", "packed.html", cwd=folder)
    site = folder / "build" / "site"
    shutil.move(folder / "packed.html", site)
    watch(*site.glob("*.html"))
    return f"{site.as_uri()}/"
