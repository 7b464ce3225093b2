import { all } from "./dom.js";
import { arrival, recall, store } from "./storage.js";

/** Folded asides are as the reader left them after Back. */
export function mountAsides() {
  /** @type {HTMLDetailsElement[]} */
  const asides = all(document, "article details");
  const open = arrival() === "back_forward" ? recall("asides") : [];
  asides.forEach((aside, place) => (aside.open = open[place] ?? aside.open));
  addEventListener("pagehide", () =>
    store(
      "asides",
      asides.map((aside) => aside.open),
    ),
  );
}
