// The playground as a whole: what its parts share, its buttons, and the keys that work near it.
import { addressOf } from "../page/address.js";
import { Clock } from "../page/clock.js";
import { copyText } from "../page/copy.js";
import { all, field, onButtons, one, prefersStill, showPlaying } from "../page/dom.js";
import { PRESSABLE, TYPING, comesFrom, freeSpaceAfterClicks } from "../page/input.js";
import { keepPainted } from "../paint/canvas.js";
import { UserError, mistakeIn } from "../site.js";
import { say } from "../wording.js";
import { openLink, restore } from "./address.js";
import { paintChart } from "./charts.js";
import { mountControls, showControls } from "./controls.js";
import { Editor, mountPointer } from "./editing.js";
import { mountImports } from "./imports.js";
import { isTooLong, readLink, writeLink } from "./link.js";
import { Plane } from "./plane.js";
import { showClasses, showCode, showForecast, showStep } from "./readouts.js";
import { Session } from "./session.js";
import {
  SITE_FOLDER,
  hasTable,
  isSame,
  reader,
  setupOf,
  withNewPoints,
  withOptions,
  withReader,
} from "./setup.js";

/** While it plays, the chart changes no more often than this. */
const CHART_SECONDS = 0.07;
const PATIENCE_SECONDS = 14;

/** Joins a session to its part of the page. */
export class Playground {
  stale = { task: false, step: false, chart: false };
  sinceChart = 0;
  /** Until the reader does something, it has no state worth keeping. */
  touched = false;
  speedChosen = false;

  /** @param {HTMLElement} root @param {Setup} home @param {boolean} ownsAddress */
  constructor(root, home, ownsAddress) {
    this.ownsAddress = ownsAddress;
    /** What a link to its page starts with, to open in this figure. */
    this.anchor = ownsAddress ? "" : `${root.closest("figure")?.id}&`;
    this.root = root;
    this.alone = "alone" in root.dataset;
    this.playButton = one(root, "[data-do=play]");
    this.home = home;
    const session = (this.session = new Session(this.home));
    this.setManner();
    if (session.onChange === "finish") session.run.finish();
    this.plane = new Plane(one(root, ".plane"), session);
    this.clock = new Clock(root, (seconds) => this.tick(seconds));
    session.addEventListener("task", () => this.refreshTask());
    session.addEventListener("step", () => this.refreshStep());
    session.addEventListener("rest", () => this.refreshRest());
    for (const kind of ["pointerup", "click", "input", "change", "drop", "keydown"])
      root.addEventListener(kind, () => (this.touched = true), true);
    field(root, "speed").addEventListener("change", () => (this.speedChosen = true));
    one(root, ".chart").addEventListener("change", () => this.refreshStep());
    keepPainted(all(root, ".chart canvas"), () => paintChart(root, session.run));
    this.actions = {
      play: () => session.play(!session.playing),
      correction: () => session.step("corrections"),
      point: () => session.step("checked"),
      back: () => this.attempt(() => session.stepBack()),
      reset: () => session.seek(0),
      new: () => session.change(withNewPoints(session.setup)),
      undo: () => session.undo(),
      home: () => {
        root.focus({ preventScroll: true });
        this.speedChosen = false;
        session.change(home);
        session.play(session.onChange === "replay");
      },
      panels: () => this.togglePanels(),
      standardize: () => {
        session.change(withOptions(session.setup, { standardize: true }));
        root.focus({ preventScroll: true });
      },
    };
    onButtons(root, this.actions);
    // A link in the prose sets it, and may start it.
    root.addEventListener("drive", (event) => {
      const { fragment, play } = /** @type {CustomEvent} */ (event).detail;
      this.touched = true;
      openLink(this, fragment, { undoable: true, play });
      if (play) this.pace();
    });
    mountKeys(this);
    mountPointer(new Editor(this));
    mountControls(this);
    mountImports(this);
    mountSaves(this);
    this.refreshTask();
    this.refreshStep();
    this.refreshRest();
  }

  get link() {
    return writeLink(this.session.setup, this.session.run);
  }

  /** Until the reader picks a speed, a long run is hurried, so that a figure makes its point. */
  pace() {
    if (this.speedChosen) return;
    const slider = field(this.root, "speed");
    const wanted = Math.log10(this.session.speedFor(PATIENCE_SECONDS));
    slider.valueAsNumber = Math.max(Number(slider.defaultValue), wanted);
    slider.dispatchEvent(new Event("input"));
  }

  /** A brief playground is a picture first, so it never rests on an empty start. */
  setManner() {
    const lively = prefersStill() ? "finish" : "replay";
    this.session.onChange = this.root.matches(".brief") ? lively : "wait";
  }

  /** One that opened brief goes between that and the full set. Any other hides its panels. */
  togglePanels() {
    const { root } = this;
    const button = one(root, "[data-do=panels]");
    if (button.ariaExpanded) button.ariaExpanded = String(!root.classList.toggle("brief"));
    else button.ariaPressed = String(root.classList.toggle("bare"));
    this.setManner();
    this.stale.task = true;
    this.refreshStep();
  }

  /** Shows a message in the part that the reader is using, or else under the plane. @param {string} message */
  tell(message, { isError = false, near = this.root, buttons = /** @type {Node[]} */ ([]) } = {}) {
    const shown = one(near, ".message");
    for (const element of all(this.root, ".message"))
      element.textContent = element === shown ? message : "";
    shown.append(...buttons);
    shown.classList.toggle("error", isError);
    if (message && near !== this.root) shown.scrollIntoView({ block: "nearest" });
  }

  /** Copies a text, and shows it. @param {string} text @param {string[]} notes */
  async copy(text, ...notes) {
    const box = Object.assign(one(this.root, ".command"), { textContent: text, hidden: false });
    const outcome = say(
      (await copyText(box)) ? "playground.save.copied" : "playground.save.selected",
    );
    this.tell([outcome, ...notes].join(" "), { near: one(this.root, ".saves") });
  }

  /** Runs an action, and shows any mistake of the reader's. @param {() => void} action */
  attempt(action, near = one(this.root, ".stage")) {
    const mistake = mistakeIn(action);
    if (mistake) this.tell(mistake, { isError: true, near });
  }

  refreshTask() {
    this.tell("");
    one(this.root, ".command").hidden = true;
    // On its own page it is the reader's, and has no caption to be true to.
    one(this.root, "[data-do=home]").hidden = this.alone || isSame(this.session.setup, this.home);
    showControls(this.root, this.session);
    showClasses(this.root, this.session.task);
    showCode(this.root, this.session.task);
    showForecast(this.root, this.session, false);
    this.stale.task = true;
  }

  refreshRest() {
    if (this.root.matches(".brief")) this.pace();
    one(this.root, ".unlinkable").hidden = !isTooLong(this.link);
    showForecast(this.root, this.session, true);
    showStep(this.root, this.session.run); // The longer look may have found that it never ends.
  }

  /** A paused run's words change at once. Pictures wait for the next screen frame. */
  refreshStep() {
    this.stale.step = this.stale.chart = true;
    if (!this.session.playing) showStep(this.root, this.session.run);
    showPlaying(this.playButton, this.session.playing);
    this.clock.wake();
  }

  /** @param {number} seconds */
  tick(seconds) {
    const { session, plane, stale } = this;
    if (session.playing) session.tick(seconds);
    this.sinceChart += seconds;
    if (stale.chart && (!session.playing || this.sinceChart > CHART_SECONDS)) {
      paintChart(this.root, session.run);
      [stale.chart, this.sinceChart] = [false, 0];
    }
    if (stale.task) plane.paintTask();
    const swinging = (stale.step || plane.swung < 1) && plane.paintStep(seconds);
    // In the same frame as the ring, so that both show the same point.
    if (stale.step && session.playing) showStep(this.root, session.run);
    stale.task = stale.step = false;
    return session.playing || swinging;
  }

  get hasFocus() {
    return this.alone || this.root.contains(document.activeElement);
  }

  /** Whether a key or a paste is likely to be meant for it. */
  get isAttended() {
    const { top, bottom } = this.plane.element.getBoundingClientRect();
    return (
      (this.hasFocus && this.clock.visible) || (top + bottom > 0 && top + bottom < 2 * innerHeight)
    );
  }
}

/** The first playground on a page owns its address, except in a deck, whose slides do. */
export function mountPlaygrounds({ address = true, autoplay = true } = {}) {
  all(document, ".playground").forEach((root, index) => {
    const home = readLink(root.dataset.setup ?? "", setupOf("gap")).setup;
    withReader(hasTable(home), () => {
      const playground = new Playground(root, home, address && !index);
      const kept = restore(playground, `playground ${index}`);
      if (autoplay && !kept && !prefersStill()) playground.session.play(true);
    });
  });
}

/** @param {Playground} playground */
function mountSaves(playground) {
  const near = one(playground.root, ".saves");
  function copyLink() {
    if (isTooLong(playground.link)) throw new UserError(say("playground.link.too_long"));
    // A packed page has no playground.html beside it, and in a frame it may have no address.
    if (SITE_FOLDER) return playground.copy(`${SITE_FOLDER}playground.html#${playground.link}`);
    const link = `#${playground.anchor}${playground.link}`;
    if (addressOf(link)) playground.copy(addressOf(link));
    else playground.copy(link, say("playground.save.no_address"));
  }
  onButtons(near, { link: () => playground.attempt(copyLink, near) });
  for (const name of ["command", "picture", "csv", "run"]) {
    const take = () => reader().takeAway[name](playground, near);
    onButtons(near, { [name]: () => withReader(true, () => playground.attempt(take, near)) });
  }
}

/** A menu takes letters, but has no use for a paste or for Ctrl+Z. @param {Event} event */
export const isTyped = (event) =>
  event.defaultPrevented || (comesFrom(event, TYPING) && !comesFrom(event, ".playground select"));

/** @param {Playground} playground */
function mountKeys(playground) {
  const { root, actions } = playground;
  /** @type {Record<string, (() => unknown) | undefined>} */
  const letters = { s: actions.correction, r: actions.reset, n: actions.new, h: actions.panels };
  const refocus = () => root.focus({ preventScroll: true });
  freeSpaceAfterClicks(root, refocus);
  // The same for a menu: after a choice by mouse, Space plays.
  let pointed = false;
  root.addEventListener("pointerdown", () => (pointed = true));
  root.addEventListener("change", (event) => pointed && comesFrom(event, "select") && refocus());

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    pointed = false;
    if (!playground.isAttended || isTyped(event) || event.altKey) return;
    let action = letters[key];
    if (event.ctrlKey || event.metaKey)
      action = key === "z" && playground.hasFocus && !event.shiftKey ? actions.undo : undefined;
    else if (comesFrom(event, "select")) return;
    // Space scrolls the essay and presses buttons, so it is ours only when neither is wanted.
    else if (key === " " && playground.hasFocus && !comesFrom(event, PRESSABLE))
      action = actions.play;
    if (!action) return;
    event.preventDefault();
    playground.touched = true;
    action();
  });
}
