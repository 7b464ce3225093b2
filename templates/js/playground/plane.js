import { between, extent, plus } from "../learning/points.js";
import { all, prefersStill } from "../page/dom.js";
import { cleared, keepPainted, penOf, resized, sizeOf } from "../paint/canvas.js";
import { dotsMark, linesMark } from "../paint/marks.js";
import { paint } from "../paint/painter.js";
import { SITE } from "../site.js";
import { axisMarks } from "./axes.js";
import { Scene, paintTint } from "./scene.js";

const TRAILS_A_FRAME = 60;
const TINT_CELLS = [64, 64];

/** The picture on the page, in four layers, so that a frame repaints only what moves. */
export class Plane {
  /** The keyboard's place, as a value. @type {Spot | null} */
  cursor = null;
  /** The point that a finger has picked up. */
  held = -1;
  /** How far the line has swung from the last correction's old weights. */
  swung = 1;
  /** The run whose trails are painted, and up to which correction. @type {unknown} */
  paintedRun = null;
  painted = 0;
  width = 0;
  /** How far above and below the middle any points have lain. */
  reach = 0;
  /** @type {Mark[]} */
  grid = [];

  /** @param {HTMLElement} element @param {Session} session */
  constructor(element, session) {
    this.element = element;
    this.session = session;
    /** @type {HTMLCanvasElement[]} */
    const [tint, trails, points, moving] = all(element, "canvas");
    this.layers = { tint, trails, points, moving };
    this.scene = new Scene(session.task, [0, 0, 1, 1], session.view);
    keepPainted([moving, points, trails, tint], () => {
      this.paintTask();
      this.paintStep(0);
    });
  }

  /** What changes only with the points, the options or the size. */
  paintTask() {
    const { task, view } = this.session;
    const [width, height] = sizeOf(this.element);
    const madeUp = String(task.points.columns) === String(SITE.names.columns);
    const brief = !!this.element.closest(".brief");
    // The brief picture of made-up points has no need of axes: their numbers mean nothing.
    const open =
      brief && madeUp && !task.options.axes && !view[0] && !view[1] && view[2] === view[3];
    const box = open ? [0, 0, width, height] : [32, 2, width - 2, height - 24];
    const aspect = (box[2] - box[0]) / (box[3] - box[1]);
    let [across, up] = view.slice(2);
    if (open) {
      const [, farthest] = extent(task.points.values.map(([, y]) => Math.abs(y)));
      this.reach = Math.max(this.reach, farthest / up + 0.1);
      up *= Math.min(1, Math.max(0.7, this.reach, 0.9 / aspect));
    }
    if (brief && madeUp) across = up * aspect * (view[2] / view[3]);
    this.element.classList.toggle("open", open);
    this.scene = new Scene(task, box, [view[0], view[1], across, up]);
    const { grid, names } = open ? { grid: [], names: [] } : axisMarks(this.scene, task);
    this.grid = grid;
    [this.width, this.paintedRun] = [width, null];
    paint(cleared(this.layers.points, width), [...names, ...this.scene.points()]);
  }

  /** Paints the run as it stands. @param {number} seconds */
  paintStep(seconds) {
    if (!this.width || this.scene.task !== this.session.task) this.paintTask();
    const { scene, layers, width } = this;
    const { run, swingSeconds, outrunsScreen } = this.session;
    const fresh = this.paintedRun === run ? run.corrections - this.painted : Infinity;
    const before = run.trail[run.trail.length - 1];
    if (fresh) this.swung = fresh === 1 && before.some(Boolean) && !prefersStill() ? 0 : 1;
    this.swung = Math.min(1, this.swung + seconds / swingSeconds);
    if (fresh === Infinity)
      paint(cleared(layers.trails, width), [...this.grid, ...scene.trails(run, fresh)]);
    else paint(penOf(layers.trails), scene.trails(run, Math.min(fresh, TRAILS_A_FRAME)));
    [this.paintedRun, this.painted] = [run, run.corrections];
    const eased = this.swung * (2 - this.swung);
    const weights = eased < 1 ? between(before, run.weights, eased) : run.weights;
    paintTint(resized(layers.tint, TINT_CELLS), scene, weights);
    const moving = scene.moving(run, weights, outrunsScreen ? null : run.last);
    paint(cleared(layers.moving, width), [...moving, ...this.pointers()]);
  }

  /** The keyboard's cross, or a ring wide enough to show around a finger. */
  pointers() {
    const held = this.session.task.points.values[this.held];
    if (held) return [dotsMark([this.scene.place(held)], "muted", 30, "ring")];
    if (!this.cursor) return [];
    const at = this.scene.place(this.cursor);
    const arms = [0, 1].map((k) => [-14, 14].map((reach) => plus(at, [k, 1 - k], reach)));
    return [linesMark(arms, "ink", 1.5)];
  }
}
