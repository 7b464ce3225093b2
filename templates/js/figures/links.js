// Links in the prose that drive a figure. site_builder/pages/figure_links.py has checked each.
import { all, one, prefersStill } from "../page/dom.js";
import { drive } from "../page/input.js";

/** All that the reader needs to see of a figure: not its caption, but Reset and the controls. */
const WORKING_PARTS = ".undo, .screen, table, .controls, .playground";
const EDGE = 8; // Pixels between a figure and the window's edge.

/** The figure that a link drives, and how. @param {HTMLElement} link */
export const cueOf = (link) => ({
  figure: one(document, link.getAttribute("href") ?? ""),
  setting: /** @type {Setting} */ ({ light: [], ...JSON.parse(link.dataset.set ?? "") }),
});

/** How a setting ends, for one who comes back to it and need not see it play. @param {Setting} setting */
export function ended({ at, play, ...rest }) {
  const end = play && !at?.[1] ? [null] : at?.slice(-1);
  // One that names no moment leaves the moment that an earlier one named.
  return end ? { ...rest, at: end, play: false } : rest;
}

export function mountLinks() {
  for (const link of all(document, 'a[data-set][href^="#"]')) {
    const { figure, setting } = cueOf(link);
    const leadsOn = "leadsOn" in link.dataset; // Its walk-through answers for it.
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (leadsOn) return;
      // A link that only lights marks puts them out the second time.
      drive(figure, { ...setting, touch: true, toggle: Object.keys(setting).length === 1 });
      // A walk-through keeps its own figure in view.
      if (!link.closest(".walkthrough")?.contains(figure)) reveal(figure);
    });
    if (!setting.light?.length || leadsOn) continue;
    for (const kind of ["pointerenter", "focus", "pointerleave", "blur"]) {
      link.addEventListener(kind, (event) => {
        const byMouse =
          kind === "pointerenter" && /** @type {PointerEvent} */ (event).pointerType === "mouse";
        const points = byMouse || (kind === "focus" && link.matches(":focus-visible"));
        drive(figure, { glance: points ? setting.light : [] });
      });
    }
  }
}

/** Scrolls no farther than it must. If it scrolls at all, Back undoes that. @param {HTMLElement} figure */
function reveal(figure) {
  for (const aside of all(document, "details"))
    if (aside.contains(figure)) aside.setAttribute("open", "");
  const parts = all(figure, WORKING_PARTS)
    .map((part) => part.getBoundingClientRect())
    .filter((box) => box.height);
  const top = Math.min(...parts.map((box) => box.top));
  const bottom = Math.max(...parts.map((box) => box.bottom));
  if (top >= 0 && bottom <= innerHeight) return;
  // The caption comes too if there is room. What is too tall shows its top.
  const whole = Math.max(bottom, figure.getBoundingClientRect().bottom);
  const end = whole - top + 2 * EDGE < innerHeight ? whole : bottom;
  const by = Math.min(top - EDGE, Math.max(0, end + EDGE - innerHeight));
  if (Math.abs(by) < 1) return;
  history.pushState(history.state, "");
  scrollBy({ top: by, behavior: prefersStill() ? "auto" : "smooth" });
}
