import { all, one, prefersStill, watchView } from "../page/dom.js";
import { ended } from "./links.js";

/** How far down the room for text a paragraph must come, to count as reached. */
const READING_LINE = 0.55;

/**
 * Sets a figure as each of the paragraphs beside it is reached. It only watches the scroll.
 * @param {Element} walk @param {import("./state.js").FigureState} state
 */
export function mountWalk(walk, state) {
  const stops = all(walk, "[data-stop]");
  const picture = one(walk, ".screen");
  let [current, scrolledTo] = [-1, -1];

  /** @param {number} index */
  function reach(index, again = false) {
    if (index === current && !again) return;
    /** @type {Setting} */
    const setting = JSON.parse(stops[index].dataset.stop ?? "");
    state.home = ended(setting);
    state.set(!again && (index < current || prefersStill()) ? state.home : setting);
    stops.forEach((stop, place) => stop.classList.toggle("reached", place === index));
    current = index;
  }

  function look() {
    const { bottom, right, left } = picture.getBoundingClientRect();
    const text = stops[0].getBoundingClientRect();
    const covered =
      left < text.right && right > text.left ? Math.min(picture.offsetHeight, bottom) : 0;
    const line = covered + READING_LINE * (innerHeight - covered);
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.body.scrollHeight - 2;
    const passed = stops.filter(
      (stop) => stop.getBoundingClientRect().top < (atEnd ? innerHeight : line),
    );
    const index = Math.max(0, passed.length - 1);
    // A paragraph chosen by click or keyboard holds until the scroll reaches another.
    const chosen = stops[current]?.querySelector(":focus-visible")?.getBoundingClientRect();
    const holds = chosen && chosen.top > covered && chosen.bottom < innerHeight && !scrolling;
    if (index !== scrolledTo && !holds) reach(index);
    scrolledTo = index;
  }

  let scrolling = true;
  addEventListener("keydown", ({ key }) => (scrolling = key !== "Tab"));
  for (const kind of ["wheel", "pointerdown"])
    addEventListener(kind, () => (scrolling = true), { passive: true });
  watchView(walk, "600px", (isNear) => {
    for (const kind of ["scroll", "resize"])
      (isNear ? addEventListener : removeEventListener)(kind, look);
    if (isNear) look();
  });
  stops.forEach((stop, index) => {
    stop.addEventListener("focusin", () => reach(index));
    stop.querySelector("[data-leads-on]")?.addEventListener("click", () => reach(index, true));
  });
}
