// What a clicker does on one slide.
import { cueOf, ended } from "../figures/links.js";
import { all, one, prefersStill } from "../page/dom.js";
import { drive } from "../page/input.js";

const STEP_BUTTON = "[data-do=forward], [data-do=correction]";

/**
 * A slide's steps are those that its author planned: each `. . .`, and each link that drives a
 * figure. Page Down and Up go through these, and never through a run, which may have no end.
 * The third button holds a run and steps it, and Page Down lets it play on.
 */
export class Steps {
  /** What each step shows or follows. The first is the slide's opening. @type {HTMLElement[][]} */
  steps = [[]];
  at = 0;
  /** How far the third button has stepped, which Page Up takes back. */
  stepped = 0;
  /** Whether animations wait at their start. */
  waits = false;

  /** @param {HTMLElement} slide */
  constructor(slide) {
    this.slide = slide;
    this.links = all(slide, '.slide-body a[data-set][href^="#"]');
    let pauses = 0;
    for (const part of all(slide, ".slide-body :is([data-step], .figure, a)")) {
      // A first link to where its figure opens anyway would be a press for nothing.
      const isIdle =
        this.steps.length === 1 && part.dataset.set === '{"at":[0]}' && !rests(cueOf(part).figure);
      if (Number(part.dataset.step) > pauses || (this.links.includes(part) && !isIdle))
        this.steps.push([]);
      pauses = Math.max(pauses, Number(part.dataset.step ?? 0));
      this.steps[this.steps.length - 1].push(part);
    }
    for (const link of this.links)
      link.addEventListener("click", () =>
        this.mark(this.steps.findIndex((step) => step.includes(link))),
      );
  }

  /** Opens the slide, or shows it as it was left at its last step. @param {boolean} backwards */
  enter(backwards) {
    if (backwards) this.replay(this.steps.length - 1);
    else this.take(0);
  }

  /** Page Down. Says whether the slide had anything left to do. */
  forward() {
    const held = this.paused.filter((run) => this.isHeld(run) && !this.isLed(run));
    if (this.play(held)) return true;
    if (this.at + 1 >= this.steps.length) return false;
    this.take(this.at + 1);
    return true;
  }

  /** Page Up. Says whether there was anything to take back. */
  back() {
    if (this.stepped) this.step(-1);
    else if (this.at) this.replay(this.at - 1);
    else return false;
    return true;
  }

  /** The third button pauses what plays, steps what waits, and else plays from the start. */
  hold() {
    const playing = this.runs.filter(isPlaying);
    if (playing.length) this.play(playing);
    else if (this.paused.some((run) => this.isHeld(run) || this.isLed(run) || rests(run)))
      this.step(1);
    else this.play(this.runs);
  }

  /** Presses Play or Pause, and says whether anything now plays. @param {HTMLElement[]} runs */
  play(runs) {
    for (const run of runs) one(run, "[data-do=play]").click();
    if (runs.length) this.stepped = 0;
    return runs.some(isPlaying);
  }

  /** @param {number} by */
  step(by) {
    for (const run of this.runs) one(run, by > 0 ? STEP_BUTTON : "[data-do=back]").click();
    this.stepped = Math.max(0, this.stepped + by);
  }

  /** The figures in sight that can play. */
  get runs() {
    return all(this.slide, ".figure:has([data-do=play]):not(.unrevealed, .unrevealed *)");
  }

  /** Those that stand still, short of their end. */
  get paused() {
    return this.runs.filter((run) => {
      const scrubber = /** @type {HTMLInputElement?} */ (run.querySelector("[name=frame]"));
      const isOver = scrubber ? scrubber.value === scrubber.max : run.querySelector(".done");
      return !isOver && !isPlaying(run);
    });
  }

  /** Whether it waits for the lecturer, and does not merely rest as a picture. @param {HTMLElement} run */
  isHeld(run) {
    return run.matches(`.touched, :has(.playground)${this.waits ? ", [data-autoplay]" : ""}`);
  }

  /** Whether the slide's links move it. @param {HTMLElement} figure */
  isLed(figure) {
    return this.links
      .map(cueOf)
      .some((cue) => cue.figure === figure && (cue.setting.at || cue.setting.play));
  }

  /** @param {number} step @param {boolean} [past] Whether to skip to how it ends. */
  take(step, past = false) {
    this.mark(step);
    for (const part of this.steps[step]) {
      if (this.links.includes(part)) {
        const { figure, setting } = cueOf(part);
        drive(figure, past ? ended(setting) : setting);
      } else if (!part.querySelector(".playground") || this.links.length) {
        // A playground without links keeps whatever the lecturer has made of it.
        if (part.matches(".figure")) drive(part, { ...this.opening(part, past), reset: true });
      }
    }
  }

  /** @param {HTMLElement} figure @param {boolean} past @returns {Setting} */
  opening(figure, past) {
    if (rests(figure)) return {};
    if (this.isLed(figure)) return { at: [0] };
    if (past || !("autoplay" in figure.dataset)) return {};
    return this.waits ? { at: [0] } : { play: !prefersStill() };
  }

  /** @param {number} last */
  replay(last) {
    for (let step = 0; step <= last; step++) this.take(step, true);
  }

  /** @param {number} at */
  mark(at) {
    [this.at, this.stepped] = [at, 0];
    this.steps.forEach((parts, step) => {
      for (const part of parts) {
        if (part.dataset.step) part.classList.toggle("unrevealed", step > at);
        if (this.links.includes(part)) part.ariaCurrent = step === at ? "step" : null;
      }
    });
  }
}

/** @param {HTMLElement} run */
const isPlaying = (run) => !!run.querySelector("[data-do=play].playing");

/** Whether its author stopped it at a correction. @param {HTMLElement} figure */
const rests = (figure) => "rests" in figure.dataset;
