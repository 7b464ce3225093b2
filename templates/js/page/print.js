import { all } from "./dom.js";

/** Paper cannot be clicked, so asides print open. */
export function mountPrint() {
  /** @type {HTMLDetailsElement[]} */
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = all(document, "article > details:not([open])");
    for (const aside of opened) aside.open = true;
  });
  addEventListener("afterprint", () => opened.forEach((aside) => (aside.open = false)));
}
