import { Learner } from "../learning/rule.js";
import { SITE, UserError } from "../site.js";
import { Run } from "./run.js";
import { pointsOf, taskOf, viewFor } from "./setup.js";

const MOST_UNDOS = 100;
const MOST_REPLAYED = 3e7;
const MOST_FORESEEN = 1e6;
/** A mistake takes as long as this many looks, to leave time for the line's swing. */
const MISTAKE_COST = 12;

/**
 * The playground's state, with no knowledge of the page. It announces "task" when the points or
 * options change, "step" when the run moves, and "rest" when the state is worth keeping in a link.
 */
export class Session extends EventTarget {
  playing = false;
  /** Looks a second. */
  speed = 1;
  credit = 0;
  /** @type {Setup[]} */
  undos = [];

  /** @param {Setup} setup */
  constructor(setup) {
    super();
    this.setup = setup;
    this.task = taskOf(setup.options, pointsOf(setup));
    this.view = viewFor(setup, this.task);
    this.run = new Run(this.task);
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
    const task = taskOf(setup.options, pointsOf(setup));
    if (undoable) this.undos = [...this.undos.slice(1 - MOST_UNDOS), this.setup];
    Object.assign(this, { setup, task, view: viewFor(setup, task), run: new Run(task), credit: 0 });
    this.playing &&= this.run.canGoOn;
    this.announce("task");
    this.announce("step");
    if (settled) this.announce("rest");
  }

  undo() {
    const setup = this.undos.pop();
    if (setup) this.change(setup, { undoable: false });
  }

  /** @param {boolean} wanted */
  play(wanted) {
    if (wanted && this.run.done) this.run = new Run(this.task);
    this.playing = wanted && this.run.canGoOn;
    this.credit = 0;
    this.announce("step");
    if (!this.playing) this.announce("rest");
  }

  /** Replays from the start. @param {number} step @param {number} checked */
  seek(step, checked = 0) {
    const run = new Run(this.task);
    const tooFar = step > SITE.limits.CORRECTIONS && this.task.geometry.bound === null;
    if (
      tooFar ||
      !run.advance(() => run.corrections >= step && run.checked >= checked, MOST_REPLAYED)
    ) {
      throw new UserError("That step is too far into the run to replay.");
    }
    this.run = run;
    this.play(false);
  }

  /** @param {"checked" | "corrections"} count */
  step(count) {
    const from = this.run[count];
    this.run.advance(() => this.run[count] > from);
    this.play(false);
  }

  /** To the moment of the last correction, or if this is that moment, the one before. */
  stepBack() {
    this.seek(Math.max(0, this.run.corrections - Number(this.run.last?.wrong ?? 0)));
  }

  /** Plays on for this long. @param {number} seconds */
  tick(seconds) {
    const { run } = this;
    const look = Math.min(1, 80 / this.task.examples.length);
    const before = run.checked;
    this.credit += seconds * this.speed;
    while (this.credit > 0 && run.canGoOn) this.credit -= run.check().wrong ? MISTAKE_COST : look;
    this.playing = run.canGoOn;
    if (run.checked > before) this.announce("step");
  }

  /** How long a swing of the line may take. */
  get swingSeconds() {
    return Math.min(0.3, this.playing ? (0.8 * MISTAKE_COST) / this.speed : 1);
  }

  /** Runs ahead of the reader, to the end or as far as is quick. */
  foresee() {
    const learner = new Learner(this.task);
    while (!learner.done && learner.checked < MOST_FORESEEN) learner.check();
    return learner;
  }
}
