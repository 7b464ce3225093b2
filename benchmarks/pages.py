"""The pages, in Chromium."""

import gzip
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from measure import OURS, Row, once
from playwright.sync_api import sync_playwright

FRAME_RATE = """() => new Promise((done) => {
  const times = [];
  const tick = (now) => (times.push(now) && now - times[0] < 3000
    ? requestAnimationFrame(tick) : done((1000 * (times.length - 1)) / (now - times[0])));
  requestAnimationFrame(tick);
})"""


def zipped(files) -> float:
    return sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000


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
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, loaded = browser.new_page(viewport={"width": 1440, "height": 900}), set()
        page.on(
            "request", lambda request: loaded.add(Path(url2pathname(urlsplit(request.url).path)))
        )
        page.goto((site / "index.html").as_uri())
        page.wait_for_timeout(1000)
        raw = sum(file.stat().st_size for file in loaded) / 1000
        measured = f"{zipped(loaded):.0f} kB gzipped, {raw:.0f} kB as stored"
        yield Row("The essay's first screen, with fonts", measured, "at most 250 kB", raw <= 250)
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
