import { one } from "../page/dom.js";
import { cleared, keepPainted, penOf, pointerAt } from "../paint/canvas.js";
import { paint } from "../paint/marks.js";

/** Shows a figure's frames on a canvas, over its still, in the layout that fits. */
export class Screen {
  frame = 0;
  /** @type {() => Changes} */
  changes = () => ({});
  /** All that the frames up to `keptUpTo` keep, so that playing paints only what is new. */
  kept = document.createElement("canvas");
  keptUpTo = Infinity;

  /** @param {HTMLElement} figure @param {Film} film */
  constructor(figure, film) {
    this.film = film;
    /** @type {HTMLCanvasElement} */
    this.canvas = one(figure, "canvas");
    keepPainted(this.canvas, () => {
      this.keptUpTo = Infinity;
      this.show(this.frame);
      figure.classList.add("alive");
    });
  }

  get drawing() {
    return this.canvas.clientWidth < this.canvas.clientHeight ? this.film.tall : this.film.wide;
  }

  /** @param {{clientX: number, clientY: number}} event */
  pointer(event) {
    return pointerAt(event, this.canvas, this.drawing.size[0]);
  }

  /** @param {number} frame */
  show(frame) {
    const { size, backdrop, points, frames, live } = this.drawing;
    const pen = cleared(this.canvas, size[0]);
    const changes = this.changes();
    const kept = penOf(this.kept);
    if (frame < this.keptUpTo || live) {
      Object.assign(this.kept, { width: this.canvas.width, height: this.canvas.height });
      kept.setTransform(pen.getTransform());
      paint(
        kept,
        backdrop.map((mark) => /** @type {Mark} */ ({ ...mark, ...changes[mark.name ?? ""] })),
      );
      this.keptUpTo = -1;
    }
    while (this.keptUpTo < frame) paint(kept, frames[++this.keptUpTo][0]);
    pen.drawImage(this.kept, 0, 0, size[0], (size[0] * this.kept.height) / this.kept.width);
    paint(pen, [...points, ...frames[frame][1]]);
    this.frame = frame;
  }
}
