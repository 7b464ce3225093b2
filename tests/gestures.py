"""Shared by the browser tests."""

from support import ROOT

PHONE = {"width": 360, "height": 740, "has_touch": True, "is_mobile": True}
COUNT_FRAMES = """{
  const request = window.requestAnimationFrame;
  window.framesAsked = 0;
  window.requestAnimationFrame = (callback) => (window.framesAsked++, request(callback));
}"""


def address_of(page):
    """Playwright's own `page.url` may lag behind the page."""
    return page.evaluate("location.href")


def settle(page):
    """Touches reach only what the browser has already put on the screen."""
    for _ in range(4):
        page.evaluate("new Promise(requestAnimationFrame)")


def at_rest(page):
    """Waits until nothing has scrolled for a while: a touch before then only stops the page."""
    page.evaluate("""new Promise((done) => {
      let [top, frames, since] = [];
      (function look(now) {
        if (scrollY !== top) [top, frames, since] = [scrollY, 0, now];
        if (++frames > 4 && now - since > 150) done();
        else requestAnimationFrame(look);
      })(performance.now());
    })""")


def swipe(page, start, end, rest=0):
    """`rest` is the milliseconds for which the finger lies still before it sets off."""
    at_rest(page)
    touch = page.context.new_cdp_session(page)
    spots = [
        {"x": start[0] + (end[0] - start[0]) * k / 6, "y": start[1] + (end[1] - start[1]) * k / 6}
        for k in range(7)
    ]
    for kind, points in [
        ("Start", spots[:1]),
        *(("Move", [spot]) for spot in spots[1:]),
        ("End", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        if kind == "Start" and rest:
            page.wait_for_timeout(rest)
    settle(page)


def touch_while_scrolling(page, start, end):
    """A touch that lands on a moving page. As in a browser, no click follows it."""
    page.evaluate("""() => {
      const moving = () => dispatchEvent(new Event("scroll"));
      addEventListener("pointerdown", moving, { capture: true, once: true });
      addEventListener("touchend", (end) => end.cancelable && end.preventDefault(), { once: true });
    }""")
    swipe(page, start, end)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()


def download(page, name):
    with page.expect_download() as saved:
        page.get_by_role("button", name=name).click()
    return saved.value.path()


def violations(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({ preload: false })")["violations"]
    return [(each["id"], node["html"][:120]) for each in found for node in each["nodes"]]


def is_idle(page):
    """Needs COUNT_FRAMES."""
    page.wait_for_timeout(700)
    asked = page.evaluate("framesAsked")
    page.wait_for_timeout(300)
    return page.evaluate("framesAsked") == asked


def frame_of(figure):
    return int(figure.get_by_role("slider").input_value())


def play_until(figure, frame):
    slider = figure.get_by_role("slider").element_handle()
    figure.page.wait_for_function(f"(slider) => slider.value >= {frame}", arg=slider)


def framed(visit, file, how="srcdoc", sandbox=None):
    """Shows a file as notebooks and course platforms do: in a frame with no address."""
    host = file.with_name("host.html")
    host.write_text("<!doctype html><iframe width=960 height=540></iframe>")
    page = visit(host.as_uri())
    page.locator("iframe").evaluate(
        """(frame, [html, how, sandbox]) => new Promise((onload) => {
          if (sandbox) frame.sandbox = sandbox;
          if (how === "srcdoc") frame.srcdoc = html;
          else frame.src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
          frame.onload = () => onload();
        })""",
        [file.read_text("utf-8"), how, sandbox],
    )
    return page.frames[1]
