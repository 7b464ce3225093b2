import { all } from "../page/dom.js";

/** Words that must shrink past this to stand above a picture go beside it instead. */
const ABOVE_AT_LEAST = 0.85;

/** Shrinks a slide's words until all of it shows. @param {HTMLElement} slide */
export function fitSlide(slide) {
  slide.classList.add("measured");
  slide.classList.remove("beside");
  for (const part of all(slide, ":scope > :is(h2, .slide-body)")) {
    const above = shrink(part);
    if (above < ABOVE_AT_LEAST && all(part, ":scope > :has(img)").length === 1) {
      part.style.setProperty("--rows", String(part.children.length));
      slide.classList.add("beside");
      if (shrink(part) > above) continue;
      slide.classList.remove("beside");
      shrink(part);
    }
  }
  slide.classList.remove("measured");
}

/** Sets the largest `--fit`, up to 1, at which nothing spills. @param {HTMLElement} part */
function shrink(part) {
  const boxes = [part, ...all(part, "pre, table, .formula, :has(> table)")];
  /** @param {HTMLElement} box */
  const tooWide = (box) => box.scrollWidth > box.clientWidth + 1;
  /** @param {number} size */
  const fits = (size) => {
    part.style.setProperty("--fit", String(size));
    // A tall font's letters overhang their line at any size.
    const overhang = 0.2 * parseFloat(getComputedStyle(part).fontSize);
    return part.scrollHeight <= part.clientHeight + 1 + overhang && !boxes.some(tooWide);
  };
  if (fits(1)) return 1;
  let [low, high] = [0.02, 1];
  for (let halvings = 0; halvings < 7; halvings++) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  fits(low);
  return low;
}
