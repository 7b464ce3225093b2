import { boundary, conicOf, foot, gradient, valueAt } from "../learning/boundary.js";
import { hull, sharedPoint } from "../learning/hulls.js";
import { applyScale, plus } from "../learning/points.js";
import { all, prefersStill } from "../page/dom.js";
import { cleared, keepPainted, penOf, sizeOf } from "../paint/canvas.js";
import { Frame, clamp } from "../paint/frame.js";
import { areaMark, colour, dotsMark, linesMark, paint, textMark } from "../paint/marks.js";
import { SITE } from "../site.js";
import { axisMarks } from "./axes.js";

const TINT_CELLS = 64;
const TRAILS_A_FRAME = 60;

/** The picture, in four layers, so that a frame repaints only what moves. */
export class Plane {
  /** The keyboard's place, as a value. @type {Spot | null} */
  cursor = null;
  /** How far the line has swung from the last correction's old weights. */
  swung = 1;
  /** The run whose trails are painted, and up to which correction. @type {unknown} */
  paintedRun = null;
  painted = 0;
  width = 1;
  radius = 5;

  /** @param {HTMLElement} element @param {import("./session.js").Session} session */
  constructor(element, session) {
    this.element = element;
    this.session = session;
    /** @type {HTMLCanvasElement[]} */
    this.layers = all(element, "canvas");
    this.frame = new Frame([0, 0, 1, 1], session.view);
    this.seenView = session.view;
    keepPainted(element, () => {
      this.paintTask();
      this.paintStep(0);
    });
  }

  /** What changes only with the points, the options or the size. */
  paintTask() {
    const { task, view } = this.session;
    const [width, height] = sizeOf(this.element);
    const { values, labels } = task.points;
    this.width = width;
    this.frame = new Frame([32, 2, width - 2, height - 24], view);
    this.seenView = [
      ...applyScale(task.scale, view.slice(0, 2)),
      view[2] / task.scale.spread[0],
      view[3] / task.scale.spread[1],
    ];
    this.radius = clamp(
      (0.09 * width) / Math.sqrt(values.length) + 1,
      1.5,
      values.length < 12 ? 8 : 6,
    );
    this.paintedRun = null;
    const groups = SITE.classes.map(({ label }) =>
      values.filter((_, i) => labels[i] === label).map((spot) => this.frame.place(spot)),
    );
    const dots = SITE.classes.map(({ name, shape }, k) =>
      dotsMark(groups[k], name, this.radius, shape),
    );
    const [under, over] = this.proofOfNoLine(groups);
    paint(cleared(this.layers[2], width), [...under, ...dots, ...over]);
  }

  /** The hulls, and a spot inside both. @param {Spot[][]} groups @returns {Mark[][]} */
  proofOfNoLine(groups) {
    const { points, geometry, options } = this.session.task;
    if (!geometry.solution.witness.size || options.features !== "plain") return [[], []];
    const spot = this.frame.place(sharedPoint(points, geometry.solution.witness));
    const outlines = groups
      .map(hull)
      .flatMap((outline, k) => [
        areaMark([outline], SITE.classes[k].name, 0.06),
        linesMark([[...outline, outline[0]]], SITE.classes[k].name, 1.2, { opacity: 0.6 }),
      ]);
    const align = spot[0] > this.width * 0.7 ? 1 : 0;
    const label = textMark([spot[0] + (align ? -11 : 11), spot[1]], "in both hulls", {
      colour: "ink",
      halo: true,
      align,
    });
    return [outlines, [dotsMark([spot], "ink", 2.5), dotsMark([spot], "ink", 7, "ring"), label]];
  }

  /** Paints the run as it stands. Says whether the line has further to swing. @param {number} seconds */
  paintStep(seconds) {
    const { run, task, swingSeconds } = this.session;
    const fresh = this.paintedRun === run ? run.corrections - this.painted : Infinity;
    const before = run.trail[run.trail.length - 1];
    if (fresh) this.swung = fresh === 1 && before.some(Boolean) && !prefersStill() ? 0 : 1;
    this.swung = Math.min(1, this.swung + seconds / swingSeconds);
    this.paintTrails(fresh);
    const eased = this.swung * (2 - this.swung);
    const weights = eased < 1 ? plus(before, plus(run.weights, before, -1), eased) : run.weights;
    const conic = conicOf(weights, task.options.features, this.seenView);
    this.paintTint(conic);
    paint(cleared(this.layers[3], this.width), this.movingMarks(weights, conic));
    return this.swung < 1;
  }

  /** @param {number} fresh Infinite for a run that has none painted yet. */
  paintTrails(fresh) {
    const { run, task } = this.session;
    const anew = fresh === Infinity;
    const pen = anew ? cleared(this.layers[1], this.width) : penOf(this.layers[1]);
    if (anew) paint(pen, axisMarks(this.frame, task.points.columns));
    const count = Math.min(run.trail.length, anew ? fresh : Math.min(fresh, TRAILS_A_FRAME));
    for (let back = count; back > 0; back--) {
      const opacity = clamp(4 / Math.sqrt(run.corrections - back + 1), 0.03, 0.6);
      paint(pen, [this.line(run.trail[run.trail.length - back], "trail", 1, { opacity })]);
    }
    [this.paintedRun, this.painted] = [run, run.corrections];
  }

  /** A few cells, stretched by the browser, show each side of any curve. @param {Conic} conic */
  paintTint(conic) {
    const pen = penOf(this.layers[0]);
    const image = pen.createImageData(TINT_CELLS, TINT_CELLS);
    const [violet, pink] = ["violet-wash", "pink"].map((name) =>
      parseInt(colour(name).slice(1), 16),
    );
    for (let cell = 0; cell < TINT_CELLS ** 2; cell++) {
      const x = (2 * (cell % TINT_CELLS) + 1) / TINT_CELLS - 1;
      const y = 1 - (2 * Math.floor(cell / TINT_CELLS) + 1) / TINT_CELLS;
      const value = valueAt(conic, x, y);
      const [dx, dy] = gradient(conic, x, y);
      const rgb = value > 0 ? pink : violet;
      image.data[4 * cell] = rgb >> 16;
      image.data[4 * cell + 1] = (rgb >> 8) & 255;
      image.data[4 * cell + 2] = rgb & 255;
      image.data[4 * cell + 3] =
        Math.min(1, (25 * Math.abs(value)) / Math.sqrt(dx * dx + dy * dy)) * 19;
    }
    pen.putImageData(image, 0, 0);
  }

  /** @param {Vector} weights @param {string} name @param {number} width @param {Partial<LinesMark>} [more] */
  line(weights, name, width, more) {
    const { features } = this.session.task.options;
    const clip = features === "plain" ? undefined : this.frame.box;
    return linesMark(this.frame.paths(weights, features, this.seenView), name, width, {
      clip,
      ...more,
    });
  }

  /** @param {Vector} weights @param {Conic} conic */
  movingMarks(weights, conic) {
    const { run, task } = this.session;
    /** @type {Mark[]} */
    const marks = [this.line(weights, "line", 3), ...this.arrow(conic)];
    if (run.last && !run.done) {
      const { index, wrong, before } = run.last;
      const at = [this.frame.place(task.points.values[index])];
      if (wrong) marks.unshift(this.line(before, "line", 1.5, { dashed: true }));
      marks.push(dotsMark(at, wrong ? "ring" : "ink", this.radius + (wrong ? 8 : 3), "ring"));
    }
    if (this.cursor) {
      const [x, y] = this.frame.place(this.cursor);
      marks.push(
        linesMark(
          [
            [
              [x - 14, y],
              [x + 14, y],
            ],
            [
              [x, y - 14],
              [x, y + 14],
            ],
          ],
          "ink",
          1.5,
        ),
      );
    }
    return marks;
  }

  /** @param {Conic} conic @returns {Mark[]} */
  arrow(conic) {
    const spot = foot(boundary(conic));
    if (!spot) return [];
    const [dx, dy] = gradient(conic, spot[0], spot[1]);
    const start = this.frame.fromView(spot);
    /** @param {number} reach */
    const out = (reach) => plus(start, [dx, -dy], reach / (Math.hypot(dx, dy) || 1));
    const [reach, clip] = [0.11 * this.width, this.frame.box];
    return [
      { is: "arrow", start, end: out(reach), colour: "ink", width: 2, clip },
      // With added features w has more parts than the plane can show.
      textMark(out(reach + 11), this.session.task.options.features === "plain" ? "w" : "+", {
        colour: "ink",
        size: 16,
        align: 0.5,
        bold: true,
        halo: true,
        clip,
      }),
    ];
  }

  /** The layers as one picture. */
  flattened() {
    const [tint, ...rest] = this.layers;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: rest[0].width,
      height: rest[0].height,
    });
    const pen = penOf(canvas);
    const [left, top, right, bottom] = this.frame.box.map(
      (side) => (side * canvas.width) / this.width,
    );
    pen.fillStyle = colour("paper");
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(tint, left, top, right - left, bottom - top);
    for (const layer of rest) pen.drawImage(layer, 0, 0);
    return canvas;
  }
}
