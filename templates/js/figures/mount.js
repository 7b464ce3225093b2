import { all, one } from "../page/dom.js";
import { mountSliders } from "../page/sliders.js";
import { mountLinks } from "./links.js";
import { LiveState, PictureState, FigureState } from "./state.js";
import { mountWalk } from "./walk.js";

/** @typedef {Map<Element | null, FigureState | LiveState>} States Each figure's. */

/** Brings each figure to life as it nears the screen. Without scripts and on paper, it is a still. */
export function mountFigures() {
  /** @type {States} */
  const states = new Map();
  for (const table of all(document, "[data-controls=table]"))
    states.set(table, new FigureState(table));
  for (const live of all(document, "[data-controls=playground]"))
    states.set(live, new LiveState(live));
  for (const figure of all(document, "[data-film]")) {
    const state = new PictureState(figure);
    states.set(figure, state);
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        state.set({});
      },
      { rootMargin: "500px" },
    );
    observer.observe(one(figure, ".screen"));
    const walk = figure.closest(".walkthrough");
    if (walk) mountWalk(walk, state);
  }
  mountSliders();
  mountLinks(states);
  return states;
}
