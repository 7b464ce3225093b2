// Links in the prose that drive a figure. site_builder/pages/driving.py has checked each.
import { all, one, prefersStill } from "../page/dom.js";
import { mountWalk } from "./walk.js";

/** @param {Map<HTMLElement, import("./state.js").FigureState>} states */
export function mountLinks(states) {
  for (const link of all(document, 'a[data-set][href^="#"]')) {
    const figure = one(document, link.getAttribute("href") ?? "");
    const state = states.get(figure);
    /** @type {Setting} */
    const setting = JSON.parse(link.dataset.set ?? "");
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (link.matches("[data-leads-on]")) return; // Its walk-through answers for it.
      before = undefined;
      reveal(figure);
      if (state) state.set({ light: [], ...setting, touch: true });
      else one(figure, ".playground").dispatchEvent(new CustomEvent("drive", { detail: setting }));
    });
    /** What was lit before the reader pointed at this link. @type {string[] | undefined} */
    let before;
    if (!setting.light || !state || link.matches("[data-leads-on]")) continue;
    const point = () => {
      before ??= state.screen?.lit ?? [];
      state.set({ light: setting.light });
    };
    const leave = () => {
      if (before) state.set({ light: before });
      before = undefined;
    };
    for (const kind of ["pointerenter", "focus"]) link.addEventListener(kind, point);
    for (const kind of ["pointerleave", "blur"]) link.addEventListener(kind, leave);
  }
  for (const walk of all(document, ".walkthrough")) {
    const state = states.get(one(walk, "figure"));
    if (state) mountWalk(walk, state);
  }
}

/** Scrolls no farther than it must, and not at all if the picture shows. @param {HTMLElement} figure */
function reveal(figure) {
  for (const aside of all(document, "details"))
    if (aside.contains(figure)) aside.setAttribute("open", "");
  const picture = one(figure, ".plane, .screen");
  const { top, bottom, height } = picture.getBoundingClientRect();
  if (Math.min(bottom, innerHeight) - Math.max(top, 0) > 0.8 * height) return;
  const fits = figure.offsetHeight && figure.offsetHeight < innerHeight - 40;
  (fits ? figure : picture).scrollIntoView({
    block: "nearest",
    behavior: prefersStill() ? "auto" : "smooth",
  });
}
