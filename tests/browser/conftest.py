import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright
from support import write

from site_builder.jobs.cache import Cache
from site_builder.pages.assets import script
from site_builder.pages.script_data import page_data
from site_builder.pages.templates import Templates


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def browser():
    """The whole browser builds a window for each visit, which costs more than most tests do."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        # Unlike the whole browser, the shell would round each letter's width.
        yield playwright.chromium.launch(
            executable_path=program, args=["--font-render-hinting=none"]
        )


def serving(site):
    """A site's address under a sub-path."""
    handler = partial(QuietHandler, directory=site.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/build/site/"
        server.shutdown()


@pytest.fixture(scope="package")
def live(essay):
    """Today's essay, for checks that hold whatever it says."""
    yield from serving(essay)


@pytest.fixture(scope="package")
def served(released_essay):
    yield from serving(released_essay)


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails on any console error, or any request to another host."""
    contexts, faults = [], []

    def open_page(address, width=1440, height=900, before=None, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        if before:
            page.add_init_script(before)
        page.goto(address)
        return page

    yield open_page
    pages = [page for context in contexts for page in context.pages]
    requested = [url for page in pages for url in getattr(page, "requested", [])]
    for context in contexts:
        context.close()
    assert not faults
    assert all(url.startswith(("file:", "blob:", "http://127.0.0.1:")) for url in requested)


@pytest.fixture(scope="package")
def probed(tmp_path_factory):
    """The address of a page that runs this module, joined with those that it imports."""

    def address(module, **given):
        write(folder := tmp_path_factory.mktemp("probe"), {"js/probe.js": module})
        store = Cache(folder)
        files = {
            "page.html": '<meta charset="utf-8"><script src="assets/probe.js"></script>',
            "assets/probe.js": f"window.onlyWhenWrong = {json.dumps(page_data(store) | given)};"
            + script(Templates(folder, store), "js/probe.js"),
            "assets/workbook.js": script(Templates(folder, store), "js/workbook.js"),
        }
        write(folder, files)
        return (folder / "page.html").as_uri()

    return address
