import { all, field, one } from "../page/dom.js";

/** A slide's animation, if it has one, worked through its own controls. */
export class SlideAnimation {
  /** Whether the lecturer has taken it in hand. One that merely rests is passed by. */
  held = false;
  visit = new AbortController();

  /** @param {HTMLElement} slide */
  constructor(slide) {
    const figure = slide.querySelector("[data-film] [name=frame]")?.closest("figure");
    this.figure = figure;
    /** Those that drive a figure. They are the steps that the author planned. */
    this.links = all(slide, ".slide-body a[data-set]");
    for (const link of this.links)
      link.addEventListener("click", () => this.mark(link), { signal: this.visit.signal });
    for (const kind of ["click", "input"])
      figure?.querySelector(".controls")?.addEventListener(kind, () => (this.held = true), {
        signal: this.visit.signal,
      });
  }

  leave() {
    this.visit.abort();
    this.mark();
  }

  /** @param {HTMLElement} [followed] */
  mark(followed) {
    this.held = false;
    for (const link of this.links) link.ariaCurrent = link === followed ? "step" : null;
  }

  /** Says whether there was one to follow. @param {number} by */
  followLink(by) {
    const link = this.links[this.links.findIndex((each) => each.ariaCurrent) + by];
    link?.click();
    return !!link;
  }

  /** @param {string} name */
  press(name) {
    if (this.figure) one(this.figure, `[data-do=${name}]`).click();
  }

  /** Says whether it took the step. @param {number} by */
  step(by) {
    if (!this.figure || !this.held || this.figure.querySelector(".playing")) return false;
    const { valueAsNumber, max } = field(this.figure, "frame");
    if (valueAsNumber + by < 0 || valueAsNumber + by > Number(max)) return false;
    this.press(by > 0 ? "forward" : "back");
    return true;
  }

  rewind() {
    if (!this.figure || this.visit.signal.aborted) return;
    if (!this.figure.classList.contains("alive")) {
      setTimeout(() => this.rewind(), 30); // Its frames are on their way.
      return;
    }
    const scrubber = field(this.figure, "frame");
    scrubber.value = "0";
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
