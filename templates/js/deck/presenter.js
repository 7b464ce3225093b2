// The presenter's window is a blank one that this page fills. Two pages opened from disk could
// not reach each other.
import { all, onButtons, one, setText } from "../page/dom.js";
import { say } from "../wording.js";

const REFRESH_MS = 100;

export class Presenter {
  /** @type {Window | null} */
  window = null;
  started = 0;
  /** What each part of the window was last copied from. @type {WeakMap<Element, string>} */
  copied = new WeakMap();

  /** @param {Deck} deck */
  constructor(deck) {
    this.deck = deck;
    addEventListener("pagehide", () => this.window?.close());
  }

  get isOpen() {
    return this.window?.closed === false;
  }

  open() {
    if (this.isOpen) return this.window?.focus();
    const opened = (this.window = window.open("", "", "popup,width=1180,height=720"));
    if (!opened) return alert(say("deck.presenter.blocked"));
    const page = opened.document;
    const styles = all(document, "link[rel=stylesheet], style").map((each) => each.outerHTML);
    const parts = [one(document, "#presenter"), document.querySelector("svg:has(symbol)")];
    page.write(`<!doctype html><html class="js presenter">${styles.join("")}<body>`);
    page.write(`${parts[0]?.innerHTML}${parts[1]?.outerHTML ?? ""}`);
    page.close();
    page.documentElement.lang = document.documentElement.lang;
    this.deck.showNotes(false);
    this.started = Date.now();
    onButtons(page, { ...this.deck.actions, restart: () => (this.started = Date.now()) });
    page.addEventListener("click", ({ detail }) => detail && one(page, ":focus")?.blur());
    page.addEventListener("keydown", (event) => this.passOn(event, page));
    // Reloaded, it would be blank. Closed, it can be opened again.
    opened.addEventListener("pagehide", () => opened.close());
    opened.setInterval(() => this.refresh(), REFRESH_MS);
    this.refresh();
  }

  /** A key does here what it does in the audience's window. @param {KeyboardEvent} event @param {Document} page */
  passOn(event, page) {
    // Only a press in that window itself can make it fill the screen.
    if (/^(Tab|f)$/i.test(event.key) || (event.key === " " && one(page, "button:focus"))) return;
    if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  }

  refresh() {
    if (!this.window || !this.isOpen) return;
    const page = this.window.document;
    const { slide, slides, index, stepping } = this.deck;
    const { theme } = document.documentElement.dataset;
    if (theme) page.documentElement.dataset.theme = theme;
    this.mirror(slide, one(page, ".now"));
    this.mirror(slides[index + 1], one(page, ".then .frame"));
    this.mirror(one(slide, ".notes"), one(page, ".script"));
    one(page, "[data-do=stepping]").ariaPressed = String(stepping);
    setText(one(page, ".slide-number"), one(document, ".slide-number").textContent ?? "");
    const seconds = Math.floor((Date.now() - this.started) / 1000);
    const elapsed = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setText(one(page, ".elapsed"), elapsed);
    const time = new Date().toLocaleTimeString(page.documentElement.lang, { timeStyle: "short" });
    setText(one(page, ".time"), time);
  }

  /** Keeps a likeness of `source`, with its controls and canvases. @param {HTMLElement | undefined} source @param {HTMLElement} holder */
  mirror(source, holder) {
    const html = source?.outerHTML ?? "";
    if (this.copied.get(holder) !== html) {
      this.copied.set(holder, html);
      holder.replaceChildren(...(source ? [source.cloneNode(true)] : []));
    }
    // What is chosen in a control is no part of its HTML.
    /** @type {HTMLInputElement[]} */
    const fields = all(holder, "input, select");
    source?.querySelectorAll("input, select").forEach((field, place) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (field);
      if (fields[place].type !== "file") Object.assign(fields[place], { value, checked });
    });
    /** @type {HTMLCanvasElement[]} */
    const copies = all(holder, "canvas");
    source?.querySelectorAll("canvas").forEach((canvas, place) => {
      copies[place].width = canvas.width; // Which also clears it.
      if (canvas.width) copies[place].getContext("2d")?.drawImage(canvas, 0, 0);
    });
  }
}
