"""What the tests do to a page. Each wait is for a condition, so a busy machine only slows them."""

import io

import numpy as np
from PIL import Image
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 60  # Seconds.
# WebKit's driver reports neither errors nor downloads, so the page itself keeps them.
WATCHER = """<script>
window.faults = [];
addEventListener("error", (e) => faults.push(e.message ?? `No ${e.target.outerHTML}`), true);
addEventListener("unhandledrejection", (e) => faults.push(String(e.reason)));
console.error = (...words) => faults.push(words.join(" "));
{
  const blobs = new Map(), create = URL.createObjectURL;
  URL.createObjectURL = (blob) => [...blobs.set(create(blob), blob).keys()].at(-1);
  HTMLAnchorElement.prototype.click = function () {
    if (this.download) blobs.get(this.href).text().then((text) => (window.saved = text));
    else HTMLElement.prototype.click.call(this);
  };
}
</script>"""
FAULTS = """const fonts = [...document.fonts].filter((font) => font.status === "error");
return [...faults, ...fonts.map((font) => `No ${font.family}`)]"""
# How many of a canvas's pixels have each colour.
COLOURS = """const [canvas] = arguments, counts = {};
if (!canvas.width) return counts;
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
const pixels = new Uint32Array(data.buffer);
for (let k = 0; k < pixels.length; k += 23) counts[pixels[k]] = (counts[pixels[k]] ?? 0) + 23;
return counts"""


def watch(*pages):
    for page in pages:
        head = b'<meta charset="utf-8">'
        page.write_bytes(page.read_bytes().replace(head, head + WATCHER.encode(), 1))


class Tab:
    def __init__(self, driver):
        self.driver, self.is_open = driver, False
        self.run = driver.execute_script

    def open(self, address, width=1280, height=900):
        self.leave()
        self.driver.set_window_size(width, height)
        self.driver.get(address)
        self.is_open = True
        self.until(
            """return window.faults && document.readyState === "complete" &&
            document.fonts.status === "loaded" && !document.documentElement.style.opacity"""
        )

    def leave(self):
        if self.is_open:
            # WebKit calls a font that is still on its way an error.
            self.until('return document.fonts.status === "loaded"')
            faults, self.is_open = self.run(FAULTS), False
            self.driver.get("about:blank")
            assert not faults, faults

    def until(self, condition, *arguments):
        """Waits for a script, or a function, to return something true."""
        is_script = isinstance(condition, str)
        return WebDriverWait(self.driver, PATIENCE, poll_frequency=0.03).until(
            lambda _: self.run(condition, *arguments) if is_script else condition(),
            f"Never true: {condition} {arguments}",
        )

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        """The first such element, in the middle of the window."""
        found = self.until("return document.querySelector(arguments[0])", selector)
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", found)
        return found

    def says(self, selector, text):
        self.until(
            "return document.querySelector(arguments[0]).textContent.includes(arguments[1])",
            selector,
            text,
        )

    def colours(self, canvas):
        """Its opaque colours as #rrggbb, each with about how many pixels have it."""
        found = {int(key).to_bytes(4, "little"): n for key, n in self.run(COLOURS, canvas).items()}
        return {f"#{pixel[:3].hex()}": count for pixel, count in found.items() if pixel[3] == 255}

    def painted(self, figure):
        """Scrolls to a figure, and returns its canvas once that has more than paper on it."""
        self.one(f"{figure} .screen")
        canvas = self.one(f"{figure}.alive .screen canvas")
        self.until(lambda: len(self.colours(canvas)) > 10)
        return canvas

    def screenshot(self):
        picture = Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))
        return np.asarray(picture.convert("RGB"))
