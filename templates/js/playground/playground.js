import { Clock } from "../page/clock.js";
import {
  PRESSABLE,
  TYPING,
  all,
  comesFrom,
  freeSpaceAfterClicks,
  isTaken,
  onButtons,
  one,
  prefersStill,
  setText,
  showPlaying,
} from "../page/dom.js";
import { keepPainted } from "../paint/canvas.js";
import { mistakeIn } from "../site.js";
import { followAddress } from "./address.js";
import { paintChart } from "./charts.js";
import { mountControls, showControls, withNewPoints } from "./controls.js";
import { Editor } from "./editing.js";
import { mountExports, mountImports } from "./files.js";
import { readLink } from "./link.js";
import { Plane } from "./plane.js";
import { showStep, showTask } from "./readouts.js";
import { Session } from "./session.js";
import { setupOf } from "./setup.js";

/** While it plays, the panels change no more often than this. Nobody could read them faster. */
const PANEL_SECONDS = 0.07;

/** Joins a session to its part of the page. */
export class Playground {
  stale = { task: false, step: false, panels: false };
  sincePanels = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.playButton = one(root, "[data-do=play]");
    this.home = readLink(root.dataset.setup ?? "", setupOf("gap")).setup;
    const session = (this.session = new Session(this.home));
    this.plane = new Plane(one(root, ".plane"), session);
    this.clock = new Clock(root, (seconds) => this.tick(seconds));
    session.addEventListener("task", () => this.refreshTask());
    session.addEventListener("step", () => this.refreshStep());
    one(root, ".chart").addEventListener("change", () => this.refreshStep());
    keepPainted(one(root, ".chart canvas"), () => paintChart(root, session.run));
    this.actions = {
      play: () => session.play(!session.playing),
      correction: () => session.step("corrections"),
      point: () => session.step("checked"),
      back: () => this.attempt(() => session.stepBack()),
      reset: () => session.seek(0),
      new: () => session.change(withNewPoints(session.setup)),
      undo: () => session.undo(),
      hide: () => (one(root, "[data-do=hide]").ariaPressed = String(root.classList.toggle("bare"))),
    };
    onButtons(root, this.actions);
    freeSpaceAfterClicks(root, () => root.focus({ preventScroll: true }));
    document.addEventListener("keydown", (event) => this.key(event));
    new Editor(this);
    mountControls(root, session);
    mountImports(this);
    mountExports(this);
    this.refreshTask();
    this.refreshStep();
  }

  /** @param {string} message */
  say = (message, isError = false) => {
    const element = one(this.root, ".message");
    element.classList.toggle("error", isError);
    setText(element, message);
  };

  /** Runs an action, and shows any mistake of the reader's. @param {() => void} action */
  attempt(action, advice = "") {
    const mistake = mistakeIn(action);
    if (mistake) this.say(`${mistake} ${advice}`.trim(), true);
    if (mistake) one(this.root, ".message").scrollIntoView({ block: "nearest" });
  }

  refreshTask() {
    this.say("");
    one(this.root, ".command").hidden = true;
    showControls(this.root, this.session);
    showTask(this.root, this.session);
    this.stale.task = true;
  }

  /** A paused run's words change at once. Pictures wait for the next screen frame. */
  refreshStep() {
    this.stale.step = this.stale.panels = true;
    if (!this.session.playing) showStep(this.root, this.session);
    showPlaying(this.playButton, this.session.playing);
    this.clock.wake();
  }

  /** @param {number} seconds */
  tick(seconds) {
    const { session, plane, stale } = this;
    if (session.playing) session.tick(seconds);
    this.sincePanels += seconds;
    if (stale.panels && (!session.playing || this.sincePanels > PANEL_SECONDS)) {
      showStep(this.root, session);
      paintChart(this.root, session.run);
      [stale.panels, this.sincePanels] = [false, 0];
    }
    if (stale.task) plane.paintTask();
    const swinging = (stale.step || plane.swung < 1) && plane.paintStep(seconds);
    stale.task = stale.step = false;
    return session.playing || swinging;
  }

  get hasFocus() {
    return "alone" in this.root.dataset || this.root.contains(document.activeElement);
  }

  /** Whether a key or a paste is likely to be meant for it. */
  get isAttended() {
    const { top, bottom } = this.plane.element.getBoundingClientRect();
    return (
      (this.hasFocus && this.clock.visible) || (top + bottom > 0 && top + bottom < 2 * innerHeight)
    );
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { actions } = this;
    const key = event.key.toLowerCase();
    /** @type {Record<string, (() => unknown) | undefined>} */
    const letters = { s: actions.correction, r: actions.reset, n: actions.new, h: actions.hide };
    if (!this.isAttended) return;
    let action = isTaken(event) ? undefined : letters[key];
    // Space scrolls the essay and presses buttons, so it is ours only when neither is wanted.
    if (key === " " && this.hasFocus && !isTaken(event) && !comesFrom(event, PRESSABLE))
      action = actions.play;
    const undoing = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (undoing && this.hasFocus && !comesFrom(event, TYPING)) action = actions.undo;
    if (!action) return;
    event.preventDefault();
    action();
  }
}

/** The first playground on a page owns its address, except in a deck, whose slides do. */
export function mountPlaygrounds({ address = true, autoplay = true } = {}) {
  all(document, ".playground").forEach((root, index) => {
    const playground = new Playground(root);
    const linked = address && !index && followAddress(playground);
    if (autoplay && !linked && !prefersStill()) playground.session.play(true);
  });
}
