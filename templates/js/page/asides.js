import { all } from "./dom.js";
import { arrival, recall, store } from "./storage.js";

/** Folded asides are as the reader left them after Back, and open on paper. */
export function mountAsides() {
  /** @type {HTMLDetailsElement[]} */
  const asides = all(document, "article details");
  const openOnes = () => asides.map((aside) => aside.open);
  /** @param {boolean[]} open */
  const set = (open) => asides.forEach((aside, place) => (aside.open = open[place] ?? aside.open));
  if (arrival() === "back_forward") set(recall("asides"));
  addEventListener("pagehide", () => store("asides", openOnes()));

  let onScreen = openOnes();
  addEventListener("beforeprint", () => {
    onScreen = openOnes();
    set(asides.map(() => true));
  });
  addEventListener("afterprint", () => set(onScreen));
}
