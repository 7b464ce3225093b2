import { all, one } from "../page/dom.js";
import { mountSliders } from "../page/sliders.js";
import { mountLinks } from "./links.js";
import { FigureState, TableState } from "./state.js";

/** Brings each figure to life as it nears the screen. Without scripts and on paper, it is a still. */
export function mountFigures() {
  /** @type {Map<HTMLElement, FigureState | TableState>} */
  const states = new Map(all(document, "[data-film]").map((each) => [each, new FigureState(each)]));
  for (const [figure, state] of states) {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        state.set({});
      },
      { rootMargin: "500px" },
    );
    observer.observe(one(figure, ".screen"));
  }
  for (const table of all(document, "[data-controls=table]"))
    states.set(table, new TableState(table));
  mountSliders();
  mountLinks(states);
}
