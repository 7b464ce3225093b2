// Links in the prose that drive a figure. site_builder/pages/figure_links.py has checked each.
import { all, one, prefersStill } from "../page/dom.js";
import { mountWalk } from "./walk.js";

/** @typedef {import("./state.js").FigureState | import("./state.js").TableState} State */

/** @param {Map<HTMLElement, State>} states */
export function mountLinks(states) {
  for (const link of all(document, 'a[data-set][href^="#"]')) {
    const figure = one(document, link.getAttribute("href") ?? "");
    const state = states.get(figure);
    /** @type {Setting} */
    const setting = JSON.parse(link.dataset.set ?? "");
    const leadsOn = "leadsOn" in link.dataset; // Its walk-through answers for it.
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (leadsOn) return;
      reveal(figure, link);
      if (state) follow(state, setting);
      else one(figure, ".playground").dispatchEvent(new CustomEvent("drive", { detail: setting }));
    });
    if (!state || !setting.light || leadsOn) continue;
    for (const kind of ["pointerenter", "focus", "pointerleave", "blur"]) {
      link.addEventListener(kind, (event) => {
        const byMouse =
          kind === "pointerenter" && /** @type {PointerEvent} */ (event).pointerType === "mouse";
        const points = byMouse || (kind === "focus" && link.matches(":focus-visible"));
        state.set({ glance: points ? setting.light : [] });
      });
    }
  }
  for (const walk of all(document, ".walkthrough")) {
    const state = states.get(one(walk, "figure"));
    if (state) mountWalk(walk, state);
  }
}

/** A link that only lights marks puts them out the second time. @param {State} state @param {Setting} setting */
function follow(state, setting) {
  const again =
    Object.keys(setting).join() === "light" && `${state.screen?.lit}` === `${setting.light}`;
  state.set(again ? { light: [], glance: [] } : { light: [], ...setting, touch: true });
}

/**
 * Scrolls no farther than it must, and not at all if the picture shows.
 * @param {HTMLElement} figure @param {HTMLElement} link
 */
function reveal(figure, link) {
  for (const aside of all(document, "details"))
    if (aside.contains(figure)) aside.setAttribute("open", "");
  const picture = one(figure, ".plane, .screen, table");
  const { top, bottom, height } = picture.getBoundingClientRect();
  if (Math.min(bottom, innerHeight) - Math.max(top, 0) > 0.8 * height) return;
  const place = link.getBoundingClientRect();
  // Where the sentence will be out of sight, Back returns to it.
  if (Math.max(bottom, place.bottom) - Math.min(top, place.top) > innerHeight)
    history.pushState(history.state, "");
  const fits = figure.offsetHeight && figure.offsetHeight < innerHeight - 40;
  (fits ? figure : picture).scrollIntoView({
    block: "nearest",
    behavior: prefersStill() ? "auto" : "smooth",
  });
}
