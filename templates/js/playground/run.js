// Runs of a task: the one on screen, and those that go ahead to see how it ends.
import { dot } from "../learning/points.js";
import { Learner } from "../learning/rule.js";
import { SITE, remembered } from "../site.js";

const REMEMBERED_LINES = 3000;
const REMEMBERED_PASSES = 100;
const REMEMBERED_SPOTS = 400;
export const MOST_REPLAYED = 3e7;
/** How much effort to spend on looking ahead: during a drag, and once it is over. */
export const [GLANCE, GAZE] = [5e4, 2e6];
const QUICK_EFFORT = 50_000;

/** A learner with a memory for the pictures, which stays the same size however long it plays. */
export class Run extends Learner {
  /** The weights before each recent correction. @type {Vector[]} */
  trail = [];
  /** The mistakes of each recent pass, this one last. */
  recentPasses = [0];
  /** k, ‖v‖ and v·u at every `stride`th correction. @type {number[][]} */
  squeeze = [this.squeezeOf(0, this.weights)];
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
    const { direction } = this.task.geometry;
    return [corrections, Math.hypot(...weights), direction ? dot(weights, direction) : 0];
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

/** Looks at a point so far. Some rules and orders go through every point at each correction. @param {Learner} learner */
export function effortOf({ task: { options, examples }, checked, corrections }) {
  const thorough = options.rule === "pocket" || options.order === "mistakes";
  return checked + (thorough ? corrections * examples.length : 0);
}

/** @template T @param {T[]} list @param {T} item @param {number} most */
const remember = (list, item, most) => list.push(item) > most && list.shift();

/** Goes ahead of the reader, and notices when it has been somewhere before. */
class Scout extends Learner {
  cycles = false;
  /** The weights after the last pass whose number is a power of two: Brent's method. */
  landmark = "";

  check() {
    const check = super.check();
    // Only a run that ties may end is in doubt, and only an order without chance repeats itself.
    const isChance = ["shuffled", "mistakes"].includes(this.task.options.order);
    if (this.passOver && !this.done && this.task.bound === null && !isChance) {
      this.cycles ||= this.landmark === String(this.state.sums);
      if (!(this.pass & (this.pass - 1))) this.landmark = String(this.state.sums);
    }
    return check;
  }
}

/** The same walk, without the cost of a pocket or an average. @param {Task} task */
const scoutOf = (task) => new Scout({ ...task, options: { ...task.options, rule: "plain" } });

/** Each look ahead goes on from where the last one stopped. */
const scoutAhead = remembered(scoutOf);

/**
 * Whether it is known that no weights will do. Weights that put no point on the wrong side give
 * a score of zero to each of the points that prove there is no separator. That ends a run only
 * if a tie is a guess of their class.
 * @param {Task} task
 */
export function isEndless(task) {
  const { bound, geometry, points, options } = task;
  const guess = { pink: 1, violet: -1 }[options.ties];
  const proof = [...geometry.witness.keys()];
  if (bound !== null) return false;
  return proof.some((i) => points.labels[i] !== guess) || scoutAhead(task).cycles;
}

/** Runs ahead of the reader, to the end or as far as is quick. Nothing, if it has no end. @param {Task} task */
export function foresee(task, most = GAZE) {
  if (!task.examples.length || isEndless(task)) return null;
  const scout = scoutAhead(task);
  while (!scout.done && !scout.cycles && effortOf(scout) + 8 * scout.corrections < most)
    scout.check();
  return scout.cycles ? null : scout;
}

/**
 * How far to give a run: to its end if it has one, and in whole passes within the limits.
 * @param {Run} run
 */
export function reachOf({ task, pass }) {
  const endless = task.bound === null && !foresee(task)?.done;
  const most = endless ? Math.max(pass, task.options.passes ?? SITE.inseparablePasses) : Infinity;
  const learner = scoutOf(task);
  let [passes, corrections] = [0, 0];
  while (!learner.done) {
    [passes, corrections] = [learner.pass, learner.corrections];
    learner.check();
    if (learner.pass > most) return { passes, corrections, cut: false };
    const far = Math.max(learner.corrections, learner.pass) > SITE.limits.CORRECTIONS;
    if (far || effortOf(learner) > MOST_REPLAYED)
      return { passes: learner.pass - 1, corrections, cut: true };
  }
  return { passes: learner.pass, corrections, cut: false };
}

/** What `trace --json` prints. @param {Task} task @param {number} passes */
export function recordOf(task, passes) {
  const { examples, geometry, bound } = task;
  const learner = new Learner(task);
  const [steps, counts] = /** @type {[object[], number[]]} */ ([[], []]);
  const times = examples.map(() => 0);
  while (examples.length && !learner.done && !(learner.passOver && learner.pass >= passes)) {
    const { index, wrong } = learner.check();
    if (wrong) steps.push({ pass: learner.pass, point: index, ...learner.state.apart });
    times[index] += Number(wrong);
    counts[learner.pass - 1] = learner.mistakes;
  }
  return {
    points: examples.length,
    passes: learner.pass,
    corrections: learner.corrections,
    converged: learner.done,
    separable: bound !== null,
    mistakes_per_pass: counts,
    ...learner.answer.apart,
    accuracy: learner.answer.right / examples.length,
    radius: geometry.radius,
    margin: geometry.margin,
    bound,
    times_wrong: times,
    steps,
  };
}
