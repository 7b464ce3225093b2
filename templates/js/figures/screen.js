import { during } from "../page/clock.js";
import { one, prefersStill, setText } from "../page/dom.js";
import {
  cleared,
  colour,
  farAway,
  keepPainted,
  newCanvas,
  penOf,
  pointerAt,
} from "../paint/canvas.js";
import { paint } from "../paint/painter.js";

const FADE_MILLISECONDS = 220;
const VEIL = 0.78; // Of paper, over the marks that are not lit.

/** @param {Mark} mark @param {string[]} names */
const answersTo = (mark, names) =>
  names.includes(mark.name ?? "") || names.includes(mark.colour.replace("-text", ""));

/** Paints a figure's frames on its canvas. It announces a new "run", and a "reset" by the reader. */
export class Screen extends EventTarget {
  frame = 0;
  /** @type {string[]} */
  lit = [];
  /** Lit instead, while the reader points at a link. @type {string[]} */
  glanced = [];
  /** @type {string[]} */
  hidden = [];
  /** From the figure's own controls: new values for marks, by name or by name.colour. @type {() => Changes} */
  changes = () => ({});
  /**
   * Rests on a frame, or plays from it to another. A player takes this over.
   * @type {(from: number, to?: number) => void}
   */
  go = (from, to) => this.show(to ?? from);
  /** The marks of a moment between two frames. @type {Mark[] | null} */
  between = null;
  /** All that the frames up to `keptUpTo` keep, so that playing paints only what is new. */
  kept = document.createElement("canvas");
  keptUpTo = Infinity;
  /** The picture as it was before a change, and how much of it still shows. */
  fading = { picture: this.kept, left: 0 };

  /** @param {HTMLElement} figure @param {Drawing} drawing */
  constructor(figure, drawing) {
    super();
    this.figure = figure;
    this.drawing = drawing;
    this.frame = drawing.poster;
    /** @type {HTMLCanvasElement} */
    this.canvas = one(figure, ".screen canvas");
    keepPainted([this.canvas, this.kept], () => this.repaint());
  }

  /** @param {{clientX: number, clientY: number}} event */
  pointer(event) {
    return pointerAt(event, this.canvas, this.drawing.size[0]);
  }

  /** The reader is working the figure, so it offers a way back, and veils nothing. */
  touch() {
    this.figure.classList.add("touched");
    if (!this.lit.length && !this.glanced.length) return;
    this.lit = this.glanced = [];
    this.repaint();
  }

  /** Tells a screen reader what a control has changed. @param {string} text */
  announce(text) {
    setText(one(this.figure, "[role=status]"), text);
  }

  repaint() {
    this.keptUpTo = Infinity;
    // How to work the picture, for those who cannot see it.
    const hint = one(this.figure, "[data-hint]")?.dataset.hint ?? "";
    this.canvas.ariaLabel = `${hint} ${this.drawing.alt}`.trim();
    this.show(Math.min(this.frame, this.drawing.frames.length - 1), this.between);
  }

  /** Call before a change, and the picture as it is now melts into the new one. */
  fade() {
    if (prefersStill() || farAway.has(this.canvas)) return;
    const { width, height } = this.canvas;
    const picture = newCanvas(width, height);
    penOf(picture).drawImage(this.canvas, 0, 0);
    const fading = (this.fading = { picture, left: 1 });
    during(FADE_MILLISECONDS, (part) => {
      fading.left = 1 - part;
      if (this.fading === fading) this.show(this.frame, this.between);
      if (!fading.left) picture.width = 0;
    });
  }

  /** @param {number} frame @param {Mark[] | null} [between] */
  show(frame, between = null) {
    this.frame = frame;
    this.between = between;
    if (farAway.has(this.canvas) || !this.canvas.clientWidth) return;
    const { size, backdrop, points, frames, live } = this.drawing;
    const changes = this.changes();
    /** @param {Mark[]} marks */
    const now = (marks) =>
      marks.flatMap((mark) => {
        const [named, coloured] = [
          changes[mark.name ?? ""],
          changes[`${mark.name}.${mark.colour}`],
        ];
        return answersTo(mark, this.hidden) ? [] : Object.assign({ ...mark }, named, coloured);
      });
    const [pen, kept] = [cleared(this.canvas, size[0]), penOf(this.kept)];
    const { width, height } = this.canvas;
    const whole = /** @type {const} */ ([0, 0, size[0], (size[0] * height) / width]);
    if (frame < this.keptUpTo || live || width !== this.kept.width) {
      Object.assign(this.kept, { width, height });
      kept.setTransform(pen.getTransform());
      kept.fillStyle = colour("paper");
      kept.fillRect(...whole);
      paint(kept, now(backdrop));
      this.keptUpTo = -1;
    }
    while (this.keptUpTo < frame) paint(kept, now(frames[++this.keptUpTo][0]));
    pen.drawImage(this.kept, ...whole);
    const above = [...points, ...(between ?? frames[frame][1])];
    paint(pen, now(above));
    const lit = this.glanced.length ? this.glanced : this.lit;
    if (lit.length) {
      Object.assign(pen, { globalAlpha: VEIL, fillStyle: colour("paper") }).fillRect(...whole);
      const below = [...backdrop, ...frames.slice(0, frame + 1).flatMap(([marks]) => marks)];
      paint(pen, now([...below, ...above].filter((mark) => answersTo(mark, lit))));
    }
    pen.globalAlpha = this.fading.left;
    if (this.fading.left) pen.drawImage(this.fading.picture, ...whole);
    pen.globalAlpha = 1;
  }
}
