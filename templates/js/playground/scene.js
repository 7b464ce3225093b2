// A run's picture, in any box: for the page, and for the saved picture.
import { conicOf, gradient, hull, sharedPoint, valueAt } from "../learning/boundary.js";
import { between, extent, plus, range, tally } from "../learning/points.js";
import { colour, penOf } from "../paint/canvas.js";
import { Frame, clamp } from "../paint/frame.js";
import { areaMark, dotsMark, linesMark, textMark } from "../paint/marks.js";
import { SITE } from "../site.js";
import { say } from "../wording.js";
import { keepsAnswer } from "./readouts.js";

const TURNS = 16;
const ENLARGED = 1.6;

/** Opacities, out of 255. */
const [SIDE_INK, BAND_INK] = [19, 44];
/** A side's tint is at full strength this far from the line, in the view's units. */
const RAMP = 1 / 25;

export class Scene extends Frame {
  /** @param {Task} task @param {Box} box @param {View} view */
  constructor(task, box, view) {
    // A point placed in a wider picture must still show in a narrower one.
    const shares = task.points.values.flatMap((spot) =>
      spot.map((value, k) => Math.abs(value - view[k]) / view[k + 2]),
    );
    const [, farthest] = extent(shares);
    if (farthest > 1.02) view = view.map((value, k) => (k < 2 ? value : 1.05 * farthest * value));
    super(box, view);
    this.task = task;
    const { scale, points } = task;
    /** The view, in the units that the learner sees. */
    this.seenView = view.map((value, k) => (value - (scale.centre[k] ?? 0)) / scale.spread[k % 2]);
    this.size = [box[2] - box[0], box[3] - box[1]];
    const count = points.values.length;
    this.radius = clamp((0.1 * this.size[1]) / Math.sqrt(count) + 1, 1.5, count < 12 ? 8 : 6);
  }

  /** @param {Vector} weights */
  conic(weights) {
    return conicOf(weights, this.task.options.features, this.seenView);
  }

  /** @param {Vector} weights @param {string} name @param {number} width @param {Partial<LinesMark>} [more] */
  line(weights, name, width, more) {
    const { features } = this.task.options;
    const clip = features === "plain" ? undefined : this.box;
    return linesMark(this.paths(weights, features, this.seenView), name, width, { clip, ...more });
  }

  /** @returns {Mark[]} */
  points() {
    const { values, labels } = this.task.points;
    const groups = SITE.classes.map(({ label }) =>
      values.filter((_, i) => labels[i] === label).map((spot) => this.place(spot)),
    );
    const [under, over] = this.proofOfNoLine(groups);
    const { options, scale } = this.task;
    // With no bias every line turns about the origin.
    if (!options.bias) over.push(dotsMark([this.place(scale.centre)], "ink", 4, "ring"));
    const [line, name] = this.target();
    return [...under, ...line, ...scatter(groups, this.radius), ...over, ...name];
  }

  /** The line that labelled the points, and its name near one end. @returns {Mark[][]} */
  target() {
    const { target } = this.task.points;
    const [path] = target ? this.paths(target, "plain") : [];
    if (!path) return [[], []];
    const at = this.held(between(path[0], path[1], 0.15), [30, 12]);
    const style = { colour: "goal", bold: true, halo: true, align: 0.5 };
    return [
      [linesMark([path], "goal", 2, { dashed: true })],
      [textMark(at, say("playground.plane.target"), style)],
    ];
  }

  /** The hulls, and a spot inside both. @param {Spot[][]} groups @returns {Mark[][]} */
  proofOfNoLine(groups) {
    const { points, geometry, options } = this.task;
    if (!geometry.witness.size || options.features !== "plain" || !options.bias) return [[], []];
    const spot = this.place(sharedPoint(points, geometry.witness));
    const outlines = groups
      .map(hull)
      .flatMap((outline, k) => [
        areaMark([outline], SITE.classes[k].name, 0.06),
        linesMark([[...outline, outline[0]]], SITE.classes[k].name, 1.2, { opacity: 0.6 }),
      ]);
    const align = spot[0] > this.box[2] * 0.7 ? 1 : 0;
    const at = [spot[0] + (align ? -11 : 11), spot[1]];
    const style = { colour: "ink", halo: true, align };
    const label = textMark(at, say("playground.plane.in_both"), style);
    return [outlines, [dotsMark([spot], "ink", 2.5), dotsMark([spot], "ink", 7, "ring"), label]];
  }

  /** The lines before the latest corrections. @param {Run} run @param {number} most */
  trails({ trail, corrections }, most) {
    // They give way to a second line, or to a band.
    const strength = this.task.options.rule === "plain" ? 1 : 0.35;
    return trail.slice(Math.max(0, trail.length - most)).map((weights, k, { length }) => {
      const opacity = strength * clamp(4 / Math.sqrt(corrections - length + k + 1), 0.03, 0.75);
      return this.line(weights, "trail", 1, { opacity });
    });
  }

  /** The line, and the point just looked at. @param {Run} run @param {Vector} weights */
  moving(run, weights, last = run.last) {
    /** @type {Mark[]} */
    const marks = [
      ...this.band(weights),
      this.line(weights, "line", keepsAnswer(this.task) ? 2 : 3),
      ...(keepsAnswer(this.task) ? [this.line(run.answer.vector, "ink", 3.5)] : []),
      ...this.arrow(this.conic(weights)),
    ];
    if (last && !run.done) {
      const { index, wrong, before } = last;
      const at = [this.place(this.task.points.values[index])];
      if (wrong) marks.unshift(this.line(before, "line", 1.5, { dashed: true }));
      marks.push(dotsMark(at, wrong ? "ring" : "ink", this.radius + (wrong ? 8 : 3), "ring"));
    }
    return marks;
  }

  /** The edges of the band that the margin rule must clear. @param {Vector} weights */
  band(weights) {
    const { band, options } = this.task;
    const last = weights.map((_, k) => Number(k === weights.length - 1));
    return (band ? [-1, 1] : []).map((side) =>
      this.line(plus(weights, last, side / options.eta), "line", 1.2),
    );
  }

  /** @param {Conic} conic @returns {Mark[]} */
  arrow(conic) {
    const out = this.wayOut(conic);
    if (!out) return [];
    const [reach, clip] = [0.12 * this.size[1], this.box];
    // With added features w has more parts than the plane can show.
    const name = this.task.options.features === "plain" ? "w" : "+";
    const style = { colour: "ink", size: 16, align: 0.5, bold: true, halo: true, clip };
    return [
      { is: "arrow", start: out(0), end: out(reach), colour: "ink", width: 2, clip },
      textMark(out(reach + 11), name, style),
    ];
  }
}

/**
 * The classes take turns, so that a crowd shows each by its share. Where both lie on one spot,
 * the more numerous goes under the other, and is enlarged to show around it.
 * @param {Spot[][]} groups @param {number} radius
 */
function scatter(groups, radius) {
  /** @param {Spot} spot */
  const cellOf = ([x, y]) => Math.round((2 * x) / radius) * 1e5 + Math.round((2 * y) / radius);
  const counts = groups.map((spots) => tally(spots.map(cellOf)));
  const layers = groups.map((spots, k) => {
    /** @type {Spot[][]} */
    const turns = range(TURNS + 1).map(() => []);
    spots.forEach((spot, i) => {
      const [own, others] = [k, 1 - k].map((side) => counts[side].get(cellOf(spot)));
      turns[own + k > others ? 0 : 1 + (i % TURNS)].push(spot);
    });
    return turns;
  });
  return range(TURNS + 1).flatMap((turn) =>
    SITE.classes.map(({ name, shape }, k) =>
      dotsMark(layers[k][turn], name, turn ? radius : ENLARGED * radius, shape),
    ),
  );
}

/**
 * Tints each side of the line, and the margin rule's band. A few cells, once stretched, will do.
 * @param {HTMLCanvasElement} canvas @param {Scene} scene @param {Vector} weights
 */
export function paintTint(canvas, scene, weights) {
  const [pen, cells, conic] = [penOf(canvas), canvas.width, scene.conic(weights)];
  const image = pen.createImageData(cells, cells);
  const { data } = image;
  const band = weights.some(Boolean) ? scene.task.band / scene.task.options.eta : 0;
  const [violet, pink, orange] = ["violet-wash", "pink", "line"].map((name) =>
    parseInt(colour(name).slice(1), 16),
  );
  for (let cell = 0; cell < cells ** 2; cell++) {
    const x = (2 * (cell % cells) + 1) / cells - 1;
    const y = 1 - (2 * Math.floor(cell / cells) + 1) / cells;
    const value = valueAt(conic, x, y);
    const [dx, dy] = gradient(conic, x, y);
    const distance = Math.abs(value) / Math.sqrt(dx * dx + dy * dy);
    const inside = Math.abs(value) < band;
    const rgb = inside ? orange : value > 0 ? pink : violet;
    data[4 * cell] = rgb >> 16;
    data[4 * cell + 1] = (rgb >> 8) & 255;
    data[4 * cell + 2] = rgb & 255;
    data[4 * cell + 3] = inside ? BAND_INK : Math.min(1, distance / RAMP) * SIDE_INK;
  }
  pen.putImageData(image, 0, 0);
}
