import { dot } from "../learning/points.js";
import { Learner } from "../learning/rule.js";
import { SITE } from "../site.js";

const REMEMBERED_LINES = 3000;
const REMEMBERED_PASSES = 200;
const REMEMBERED_SPOTS = 400;
const QUICK_EFFORT = 50_000;

/** A learner with a memory for the pictures, which stays the same size however long it plays. */
export class Run extends Learner {
  /** The weights before each recent correction. @type {Vector[]} */
  trail = [];
  /** The mistakes of each recent pass, this one last. */
  recentPasses = [0];
  /** k, ‖v‖ and v·u at every `stride`th correction. @type {number[][]} */
  squeeze = [];
  stride = 1;

  check() {
    if (this.passOver) remember(this.recentPasses, 0, REMEMBERED_PASSES);
    const check = super.check();
    if (!check.wrong) return check;
    this.recentPasses[this.recentPasses.length - 1] = this.mistakes;
    remember(this.trail, check.before, REMEMBERED_LINES);
    if (this.corrections % this.stride === 0)
      this.squeeze.push(this.squeezeOf(this.corrections, this.weights));
    if (this.squeeze.length > REMEMBERED_SPOTS) {
      this.stride *= 2;
      this.squeeze = this.squeeze.filter(([k]) => k % this.stride === 0);
    }
    return check;
  }

  /** @param {number} corrections @param {Vector} weights */
  squeezeOf(corrections, weights) {
    const { solution, margin } = this.task.geometry;
    const along = solution.separator && margin ? dot(weights, solution.separator) * margin : 0;
    return [corrections, Math.sqrt(dot(weights, weights)), along];
  }

  get canGoOn() {
    return !this.done && this.task.examples.length > 0;
  }

  /** Goes to the end, or with none, far enough to show that. It stops sooner than be slow. */
  finish() {
    const { bound, options } = this.task;
    const passes = bound === null ? (options.passes ?? SITE.inseparablePasses) : Infinity;
    this.advance(() => this.passOver && this.pass >= passes, QUICK_EFFORT);
  }

  /** Checks points until `arrived`, or its effort reaches `most`. Says whether it got there or to the end. @param {() => boolean} arrived */
  advance(arrived, most = Infinity) {
    while (this.canGoOn && !arrived() && effortOf(this) < most) this.check();
    return !this.canGoOn || arrived();
  }
}

/** The same walk, without the cost of a pocket or an average. @param {Task} task */
export const walkerOf = (task) =>
  new Learner({ ...task, options: { ...task.options, rule: "plain" } });

/** Looks at a point so far. Some rules and orders go through every point at each correction. @param {Learner} learner */
export function effortOf({ task: { options, examples }, checked, corrections }) {
  const thorough = options.rule === "pocket" || options.order === "mistakes";
  return checked + (thorough ? corrections * examples.length : 0);
}

/** Drops old items in batches, since shifting a long list each time is slow. @template T @param {T[]} list @param {T} item @param {number} most */
function remember(list, item, most) {
  if (list.push(item) > 1.25 * most) list.splice(0, list.length - most);
}
