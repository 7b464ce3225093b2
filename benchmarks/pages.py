"""The pages, in Chromium."""

import gzip
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from measure import OURS, Row, once
from playwright.sync_api import Browser, sync_playwright

AXE = Path(__file__).resolve().parent.parent / "node_modules/axe-core/axe.min.js"
WINDOW = {"width": 1440, "height": 900}
ZIPPED = "kB gzipped"
FRAME_RATE = """() => new Promise((done) => {
  const times = [];
  const tick = (now) => (times.push(now) && now - times[0] < 3000
    ? requestAnimationFrame(tick) : done((1000 * (times.length - 1)) / (now - times[0])));
  requestAnimationFrame(tick);
})"""


def zipped(files) -> float:
    return sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000


def within(work: str, found: float, most: float, unit: str, more: str = "") -> Row:
    return Row(work, f"{found:.0f} {unit}{more}", f"at most {most} {unit}", found <= most)


def reading(browser: Browser, site: Path) -> Iterator[Row]:
    """Each page of the essay, scrolled from top to bottom."""
    pages = [each for each in sorted(site.glob("*.html")) if b"<article" in each.read_bytes()]
    for path in pages:
        page = browser.new_page(viewport=WINDOW)
        requested: list[str] = []
        page.on("request", lambda request, found=requested: found.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_timeout(1000)
        first = files_at(requested)
        stored = f", {sum(file.stat().st_size for file in first) / 1000:.0f} kB as stored"
        name = f"`{path.name}`"
        yield within(f"{name}: the first screen, with fonts", zipped(first), 250, ZIPPED, stored)
        heights = page.evaluate(
            "[...document.querySelectorAll('figure')].map((f) => f.offsetHeight)"
        )
        yield within(f"{name}: the median figure", median(filter(None, heights)), 500, "px high")
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        for top in range(0, page.evaluate("document.body.scrollHeight"), WINDOW["height"] // 2):
            page.evaluate(f"scrollTo(0, {top})")
            page.wait_for_timeout(100)
        yield within(f"{name}: a whole read", zipped(files_at(requested)), 500, ZIPPED)
        page.evaluate(AXE.read_text("utf-8"))
        faults = len(page.evaluate("axe.run({ preload: false })")["violations"])
        yield Row(f"{name}: axe-core", f"{faults} violations", "none", not faults)
        page.close()


def files_at(addresses: list[str]) -> set[Path]:
    return {Path(url2pathname(urlsplit(each).path)) for each in addresses}


def pages() -> Iterator[Row]:
    once([OURS, "build"])
    site = Path("build/site").resolve()
    for entry, most in (("playground", 40), ("essay", 48)):
        size = zipped(site.glob(f"assets/{entry}.*"))
        yield Row(
            f"The {entry}'s script and style",
            f"{size:.1f} kB gzipped",
            f"at most {most} kB",
            size <= most,
        )
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=program)
        yield from reading(browser, site)
        page = browser.new_page(viewport=WINDOW)
        for work, fragment, speed, slowdown in (
            ("2,000 points", "points=xor&count=2000", 3, 1),
            ("2,000 points, curved, top speed", "points=xor&count=2000&features=radius", 4.7, 1),
            ("after 500 passes of XOR", "points=xor&step=20500", 3, 1),
            ("200 points, CPU slowed 4 times", "points=xor&count=200", 3, 4),
        ):
            page.goto("about:blank")
            page.goto(f"{(site / 'playground.html').as_uri()}#{fragment}")
            page.context.new_cdp_session(page).send(
                "Emulation.setCPUThrottlingRate", {"rate": slowdown}
            )
            page.get_by_label("Speed").fill(str(speed))
            page.get_by_role("button", name="Play").click()
            rate = round(page.evaluate(FRAME_RATE))
            yield Row(f"Playground, {work}", f"{rate} frames a second", "60", rate >= 59)
