import { all } from "./dom.js";

/** Folded asides are as the reader left them after Back, and open on paper. */
export function mountAsides() {
  /** @type {HTMLDetailsElement[]} */
  const asides = all(document, "article details");
  const key = `asides ${location.pathname}`;
  const openOnes = () => asides.map((aside) => aside.open);
  /** @param {boolean[]} open */
  const set = (open) => asides.forEach((aside, place) => (aside.open = open[place] ?? aside.open));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  try {
    if (visit?.type === "back_forward") set(JSON.parse(sessionStorage[key] ?? "[]"));
    const store = sessionStorage;
    addEventListener("pagehide", () => (store[key] = JSON.stringify(openOnes())));
  } catch {
    // Where storage is forbidden, they start as the author left them.
  }

  let onScreen = openOnes();
  addEventListener("beforeprint", () => {
    onScreen = openOnes();
    set(asides.map(() => true));
  });
  addEventListener("afterprint", () => set(onScreen));
}
