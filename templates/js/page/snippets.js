import { say } from "../wording.js";
import { addressOf } from "./address.js";
import { all, one } from "./dom.js";
import { copyText } from "./files.js";

/** Text to copy, each with its button. */
export function mountSnippets() {
  for (const snippet of all(document, ".snippet")) {
    const button = one(snippet, "button");
    button.addEventListener("click", async () => {
      const copied = await copyText(one(snippet, "pre"));
      button.textContent = say(copied ? "page.copy.copied" : "page.copy.selected");
    });
    button.addEventListener("blur", () => (button.textContent = say("page.copy.button")));
  }
  fillAddresses();
}

/** Gives the figure page's text addresses that work wherever it is pasted. */
function fillAddresses() {
  const folders = all(document, ".snippet [data-folder]");
  // A packed page has no files to point to.
  if (!folders.length || window.packedFile) return;
  const given = folders.map((folder) => folder.textContent);
  const isLocal = !given[0] && /^(|localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
  /** @type {HTMLInputElement[]} */
  const boxes = all(document, ".gallery .beside input");

  /** @param {boolean} beside */
  function show(beside) {
    folders.forEach((folder, place) => {
      const name = folder.dataset.folder ?? "";
      folder.textContent = beside && name === "media/" ? "" : given[place] || pastable(name);
    });
    for (const box of boxes) box.checked = beside;
    for (const hint of all(document, ".gallery .local")) hint.hidden = beside || !isLocal;
  }

  for (const box of boxes) box.addEventListener("change", () => show(box.checked));
  for (const label of all(document, ".gallery .beside")) label.hidden = false;
  show(false);
}

/** @param {string} folder */
function pastable(folder) {
  const href = addressOf(folder);
  // Markdown refuses a file: address, but takes its path. Brackets would end the link.
  const address = folder === "media/" ? href.replace(/^file:\/\/(?=\/)/, "") : href;
  return address.replace(/[()&']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}
