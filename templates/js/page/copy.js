import { say } from "../wording.js";
import { all, one } from "./dom.js";

/**
 * Copies an element's text. Where the clipboard is closed to us, it is left selected instead.
 * @param {HTMLElement} element
 */
export async function copyText(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return false;
  }
}

export function mountCopyButtons() {
  for (const snippet of all(document, ".snippet")) {
    const button = one(snippet, "button");
    button.addEventListener("click", async () => {
      const copied = await copyText(one(snippet, "pre"));
      button.textContent = say(copied ? "page.copy.copied" : "page.copy.selected");
    });
    button.addEventListener("blur", () => (button.textContent = say("page.copy.button")));
  }
}
