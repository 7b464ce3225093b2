import { taskOf } from "../learning/rule.js";
import { complaint } from "../wording.js";
import { MOST_REPLAYED, Run, effortOf, foresee } from "./run.js";
import { pointsOf, viewFor } from "./setup.js";

const MOST_UNDOS = 100;
/** Each undo holds its points, so a large table gets fewer. */
const MOST_POINTS_KEPT = 500_000;
/** A mistake takes as long as this many looks, to leave time for the line's swing. */
const MISTAKE_COST = 12;
const MOST_EFFORT_A_FRAME = 40_000;
/** At more corrections a second than this, nobody follows them one by one. */
const RACING = 10;

/**
 * The playground's state, with no knowledge of the page. It announces "task" when the points or
 * options change, "step" when the run moves, and "rest" when the reader has finished a change.
 */
export class Session extends EventTarget {
  playing = false;
  /** Looks a second. */
  speed = 1;
  credit = 0;
  /** What follows a change: nothing, playing a finished run again, or going straight to its end. */
  onChange = /** @type {"wait" | "replay" | "finish"} */ ("wait");
  /** @type {{setup: Setup, run: Run}[]} */
  undos = [];
  /** How many points had been checked before each step that the reader took. @type {number[]} */
  steps = [];

  /** @param {Setup} setup */
  constructor(setup) {
    super();
    this.setup = setup;
    this.run = new Run(taskOf(setup.options, pointsOf(setup)));
    this.view = viewFor(setup, this.task);
  }

  get task() {
    return this.run.task;
  }

  /** @param {string} name */
  announce(name) {
    this.dispatchEvent(new Event(name));
  }

  /**
   * Starts afresh. A set-up that cannot be run throws, and changes nothing.
   * @param {Setup} setup
   */
  change(setup, { undoable = true, settled = true } = {}) {
    const run = new Run(taskOf(setup.options, pointsOf(setup)));
    const most = Math.min(MOST_UNDOS, Math.ceil(MOST_POINTS_KEPT / this.task.examples.length));
    if (undoable) this.undos = [...this.undos, { setup: this.setup, run: this.run }].slice(-most);
    this.playing ||= this.onChange === "replay" && this.run.done;
    if (this.onChange === "finish" && !this.playing) run.finish();
    this.adopt(setup, run);
    if (settled) this.announce("rest");
  }

  /** @param {Setup} setup @param {Run} run */
  adopt(setup, run) {
    Object.assign(this, { setup, run, view: viewFor(setup, run.task), credit: 0, steps: [] });
    this.playing &&= run.canGoOn;
    this.announce("task");
    this.announce("step");
  }

  undo() {
    const earlier = this.undos.pop();
    if (!earlier) return;
    this.adopt(earlier.setup, earlier.run);
    this.announce("rest");
  }

  /** @param {boolean} wanted */
  play(wanted) {
    if (wanted && this.run.done) this.run = new Run(this.task);
    if (wanted) this.steps = [];
    this.playing = wanted && this.run.canGoOn;
    this.credit = 0;
    this.announce("step");
    if (!this.playing) this.announce("rest");
  }

  /** Replays from the start. @param {number} step @param {number} checked */
  seek(step, checked = 0) {
    const run = new Run(this.task);
    const hopeless = Math.max(step, checked) > MOST_REPLAYED && this.task.bound === null;
    const arrived = () => run.corrections >= step && run.checked >= checked;
    if (hopeless || !run.advance(arrived, MOST_REPLAYED))
      throw complaint("playground.link.too_far");
    this.run = run;
    this.steps = this.steps.filter((earlier) => earlier < run.checked);
    this.play(false);
  }

  /** @param {"checked" | "corrections"} count */
  step(count) {
    const from = this.run[count];
    if (this.run.canGoOn) this.steps.push(this.run.checked);
    this.run.advance(() => this.run[count] > from);
    this.play(false);
  }

  /** Undoes the last step. Where the run was played, that is its last correction. */
  stepBack() {
    if (this.steps.length) this.seek(0, this.steps.at(-1));
    else this.seek(Math.max(0, this.run.corrections - Number(this.run.last?.wrong ?? 0)));
  }

  /** Plays on for this long. @param {number} seconds */
  tick(seconds) {
    const { run } = this;
    const before = run.checked;
    const most = effortOf(run) + MOST_EFFORT_A_FRAME;
    this.credit = Math.min(0, this.credit) + seconds * this.speed;
    while (this.credit > 0 && run.canGoOn && effortOf(run) < most)
      this.credit -= run.check().wrong ? MISTAKE_COST : this.lookCost;
    if (!run.canGoOn) this.play(false);
    else if (run.checked > before) this.announce("step");
  }

  /** Among many points, a look that changes nothing is quicker. */
  get lookCost() {
    return Math.min(1, 80 / this.task.examples.length);
  }

  /** The speed at which the run takes this long, or zero if its end is not in sight. @param {number} seconds */
  speedFor(seconds) {
    const end = foresee(this.task);
    return end?.done ? (end.corrections * MISTAKE_COST + end.checked * this.lookCost) / seconds : 0;
  }

  get isRacing() {
    return this.speed > RACING * MISTAKE_COST;
  }

  /** With several corrections to a frame of the screen, no single look is worth showing. */
  get outrunsScreen() {
    return this.playing && this.speed > 60 * MISTAKE_COST;
  }

  /** How long a swing of the line may take. */
  get swingSeconds() {
    return Math.min(0.3, this.playing ? (0.8 * MISTAKE_COST) / this.speed : 1);
  }
}
