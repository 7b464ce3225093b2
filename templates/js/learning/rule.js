// A task, and the learner that works through it.
import { complaint } from "../wording.js";
import { exactExamples } from "./exact.js";
import { SHUFFLES, START, permutation, snap, uniform } from "./generators.js";
import { geometryOf, trim } from "./margin.js";
import { plus, range, scaleOf } from "./points.js";
import { State, paperOf } from "./state.js";

/** What a learner is given. @param {RunOptions} options @param {Points} points @returns {Task} */
export function taskOf(options, points) {
  const { features, standardize, bias, eta } = options;
  const band = +(options.rule === "margin");
  if (band && options.ties !== "wrong") throw complaint("playground.clash.ties");
  const scale = scaleOf(points.values, standardize);
  const exact = exactExamples(points, features, standardize, bias);
  const first = firstWeights(options, exact.divisors.length - 1);
  const start = first.map((value) => value / eta);
  const geometry = geometryOf(exact, start);
  const { margin } = geometry;
  let { bound } = geometry;
  if (band && bound && margin) bound = trim(Math.min(bound + 2 / eta / margin / margin, 1e300));
  const [examples, paper] = [exact.floats, paperOf(exact, first, eta)];
  return { options, points, scale, exact, examples, start, geometry, band, bound, paper };
}

/** So many weights, then the bias. @param {RunOptions} options @param {number} width */
function firstWeights({ start, seed, bias }, width) {
  if (typeof start === "string") {
    const drawn = uniform(seed, START, width + 1);
    return drawn.map((value, k) => (start === "random" && (bias || k < width) ? snap(value) : 0));
  }
  const given = bias || start.length > width ? start : [...start, 0];
  if (given.length === width + 1 && (bias || !given[width])) return given;
  const key = bias ? "playground.clash.start" : "playground.clash.start_no_bias";
  throw complaint(key, { weights: width });
}

/** Rosenblatt's rule and its variants, one look at a time. */
export class Learner {
  pass = 1;
  position = 0;
  checked = 0;
  corrections = 0;
  /** In this pass. */
  mistakes = 0;
  /** Whether the last look ended a pass. */
  passOver = false;
  done = false;
  /** The order of this pass, or the random numbers that choose its mistakes. @type {ArrayLike<number>} */
  drawn = [];
  /** For the orders that seek a mistake: the next one, or −1. */
  target = -1;
  /** How many points the pocket's state gets right. */
  best = -1;
  /** @type {Check | null} */
  last = null;

  /** @param {Task} task */
  constructor(task) {
    this.task = task;
    /** Each correction, times the looks that came before it: what the average lacks. */
    this.missed = task.start.map(() => 0n);
    this.state = this.pocket = new State(task, this.missed, 0, task.start);
    if (task.start.some(Boolean)) this.best = this.state.right;
    this.beginPass();
  }

  /** As in Python, w/η with the bias last. */
  get weights() {
    return this.state.vector;
  }

  /** What the rule would hand over now. */
  get answer() {
    const { task, state, missed } = this;
    if (task.options.rule === "pocket") return this.pocket;
    if (task.options.rule !== "averaged") return state;
    const looks = BigInt(this.checked || 1);
    const sums = state.sums.map((sum, k) => looks * sum - missed[k]);
    return new State(task, sums, this.corrections, undefined, looks);
  }

  beginPass() {
    const { options, examples } = this.task;
    const draw = { shuffled: permutation, mistakes: uniform }[options.order];
    if (draw) this.drawn = draw(options.seed, SHUFFLES + this.pass, examples.length);
    if (options.order === "cycle" && this.pass === 1)
      this.drawn = permutation(options.seed, SHUFFLES + 1, examples.length);
    this.position = this.mistakes = 0;
    this.seek();
  }

  seek() {
    const { options, examples, band } = this.task;
    const isWrong = (/** @type {number} */ index) => this.state.isWrong(index, band);
    if (options.order === "restart") this.target = examples.findIndex((_, index) => isWrong(index));
    if (options.order !== "mistakes") return;
    const wrong = range(examples.length).filter(isWrong);
    this.target = wrong[Math.floor(((this.drawn[this.mistakes] + 1) / 2) * wrong.length)] ?? -1;
  }

  /** Looks at the next point. */
  check() {
    const { examples, options, band } = this.task;
    if (this.passOver) {
      this.pass++;
      this.beginPass();
    }
    let index = ["shuffled", "cycle"].includes(options.order)
      ? this.drawn[this.position]
      : this.position;
    if (options.order === "mistakes" && this.target >= 0) index = this.target;
    const { state } = this;
    const wrong = state.isWrong(index, band);
    if (wrong) this.correct(index);
    this.checked++;
    this.passOver = ++this.position === examples.length;
    if (wrong && this.target >= 0) {
      this.position = 0;
      this.seek();
      this.passOver = this.target < 0 || this.mistakes === examples.length;
    }
    this.done = this.passOver && !this.mistakes;
    return (this.last = { index, before: state.vector, state, wrong });
  }

  /** @param {number} index */
  correct(index) {
    const { task, state } = this;
    const row = task.exact.row(index);
    const sums = state.sums.map((sum, k) => sum + row[k]);
    const vector = plus(state.vector, task.examples[index]);
    this.state = new State(task, sums, ++this.corrections, vector);
    this.mistakes++;
    if (task.options.rule === "averaged")
      this.missed = this.missed.map((sum, k) => sum + row[k] * BigInt(this.checked));
    const right = task.options.rule === "pocket" ? this.state.right : -1;
    if (right > this.best) [this.pocket, this.best] = [this.state, right];
  }
}
