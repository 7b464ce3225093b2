import { one, prefersStill, setText } from "../page/dom.js";
import { cleared, keepPainted, penOf, pointerAt } from "../paint/canvas.js";
import { colour } from "../paint/colours.js";
import { paint } from "../paint/painter.js";

const FADE_MILLISECONDS = 220;
const VEIL = 0.78; // Of paper, over the marks that are not lit.

/** @param {Mark} mark @param {string[]} names */
const answersTo = (mark, names) =>
  names.includes(mark.name ?? "") || names.includes(mark.colour.replace("-text", ""));

/**
 * Paints a figure's frames on its canvas. It announces a new "run", and a "reset" by the reader.
 */
export class Screen extends EventTarget {
  frame = 0;
  /** @type {string[]} */
  lit = [];
  /** Lit instead, while the reader points at a link. @type {string[]} */
  glanced = [];
  /** @type {string[]} */
  hidden = [];
  /** How to work the picture, for those who cannot see it. */
  hint = "";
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
  /** @type {{picture: HTMLCanvasElement, since: number} | null} */
  fading = null;

  /** @param {HTMLElement} figure @param {Drawing} drawing */
  constructor(figure, drawing) {
    super();
    this.figure = figure;
    this.drawing = drawing;
    this.frame = drawing.poster;
    /** @type {HTMLCanvasElement} */
    this.canvas = one(figure, ".screen canvas");
    this.place = keepPainted([this.canvas, this.kept], () => this.repaint());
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
    this.canvas.ariaLabel = `${this.hint} ${this.drawing.alt}`.trim();
    this.show(Math.min(this.frame, this.drawing.frames.length - 1), this.between);
  }

  /** Call before a change, and the picture as it is now melts into the new one. */
  fade() {
    if (prefersStill() || !this.place.near) return;
    const { width, height } = this.canvas;
    const picture = Object.assign(document.createElement("canvas"), { width, height });
    penOf(picture).drawImage(this.canvas, 0, 0);
    const fading = (this.fading = { picture, since: performance.now() });
    const tick = () => {
      if (this.fading === fading) {
        if (performance.now() - fading.since > FADE_MILLISECONDS) this.fading = null;
        this.show(this.frame, this.between);
      }
      if (this.fading === fading) requestAnimationFrame(tick);
      else picture.width = 0;
    };
    requestAnimationFrame(tick);
  }

  /** @param {number} frame @param {Mark[] | null} [between] */
  show(frame, between = null) {
    this.frame = frame;
    this.between = between;
    if (!this.place.near || !this.canvas.clientWidth) return;
    const { size, backdrop, points, frames, live } = this.drawing;
    const changes = this.changes();
    /** @param {Mark[]} marks */
    const now = (marks) =>
      marks
        .filter((mark) => !answersTo(mark, this.hidden))
        .map(
          (mark) =>
            /** @type {Mark} */ ({
              ...mark,
              ...changes[mark.name ?? ""],
              ...changes[`${mark.name}.${mark.colour}`],
            }),
        );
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
    if (this.fading) {
      pen.globalAlpha = Math.max(
        0,
        1 - (performance.now() - this.fading.since) / FADE_MILLISECONDS,
      );
      pen.drawImage(this.fading.picture, ...whole);
    }
    pen.globalAlpha = 1;
  }
}
