// The playground as a whole: what its parts share, its buttons, and the keys that work near it.
import { Clock } from "../page/clock.js";
import { all, field, onButtons, one, prefersStill, showPlaying } from "../page/dom.js";
import { copyText } from "../page/files.js";
import { PRESSABLE, TYPING, comesFrom, onDrive } from "../page/input.js";
import { keepPainted } from "../paint/canvas.js";
import { mistakeIn } from "../site.js";
import { say } from "../wording.js";
import { openLink, restore } from "./address.js";
import { paintChart } from "./charts.js";
import { mountControls, showControls } from "./controls.js";
import { mountEditing } from "./editing.js";
import { mountFiles } from "./files.js";
import { isTooLong, readLink, writeLink } from "./link.js";
import { Plane } from "./plane.js";
import { showForecast, showStep, showTask } from "./readouts.js";
import { Session } from "./session.js";
import { hasTable, isSame, setupOf, withNewPoints, withOptions, withReader } from "./setup.js";

/** While it plays, the chart changes no more often than this. */
const CHART_SECONDS = 0.1;
const PATIENCE_SECONDS = 14;

/** Joins a session to its part of the page. */
export class Playground {
  stale = { step: false, chart: false };
  sinceChart = 0;
  /** Until the reader does something, it has no state worth keeping. */
  touched = false;
  speedChosen = false;

  /** @param {HTMLElement} root @param {Setup} home @param {boolean} ownsAddress */
  constructor(root, home, ownsAddress) {
    /** What a link to its page starts with, to open in this figure. Empty if it owns the address. */
    this.anchor = ownsAddress ? "" : `${root.closest("figure")?.id}&`;
    this.root = root;
    this.alone = "alone" in root.dataset;
    this.home = home;
    const session = (this.session = new Session(home));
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
    // The run's place is noted at these moments, and the readouts should agree with it.
    for (const kind of ["blur", "pagehide"])
      addEventListener(kind, () => showStep(root, session.run));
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
        this.focus();
        this.speedChosen = false;
        session.change(home);
        session.play(session.onChange === "replay");
      },
      panels: () => this.togglePanels(),
      standardize: () => {
        session.change(withOptions(session.setup, { standardize: true }));
        this.focus();
      },
    };
    onButtons(root, this.actions);
    // A link in the prose sets it, and may start it.
    onDrive(root, ({ fragment = "", play, reset }) => {
      this.touched = true;
      if (reset) return this.actions.home();
      openLink(this, fragment, { undoable: true, play });
      if (play) this.pace();
    });
    mountKeys(this);
    mountEditing(this);
    mountControls(this);
    mountFiles(this);
    this.refreshTask();
    this.refreshStep();
    this.refreshRest();
  }

  get link() {
    return writeLink(this.session);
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
    const key = (await copyText(box)) ? "playground.save.copied" : "playground.save.selected";
    this.tell([say(key), ...notes].join(" "), { near: one(this.root, ".saves") });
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
    showTask(this.root, this.session.task);
    showForecast(this.root, this.session, false);
  }

  refreshRest() {
    if (this.root.matches(".brief")) this.pace();
    one(this.root, ".unlinkable").hidden = !isTooLong(this.link);
    showForecast(this.root, this.session, true);
    showStep(this.root, this.session.run); // The longer look may have found that it never ends.
  }

  /** A paused run's words change at once. Pictures wait for the next screen frame. */
  refreshStep() {
    const { root, session } = this;
    this.stale.step = this.stale.chart = true;
    if (!session.playing) showStep(root, session.run);
    showPlaying(one(root, "[data-do=play]"), session.playing);
    this.clock.wake();
  }

  /** @param {number} seconds */
  tick(seconds) {
    const { root, session, plane, stale } = this;
    if (session.playing) session.tick(seconds);
    this.sinceChart += seconds;
    const chartIsDue = stale.chart && (!session.playing || this.sinceChart > CHART_SECONDS);
    if (chartIsDue) {
      paintChart(root, session.run);
      [stale.chart, this.sinceChart] = [false, 0];
    }
    if (stale.step || plane.swung < 1) plane.paintStep(seconds);
    // Words go with the ring, so that both show the same point. They are a third of a frame's cost.
    if (session.outrunsScreen ? chartIsDue : stale.step) showStep(root, session.run);
    stale.step = false;
    return session.playing || plane.swung < 1;
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  get hasFocus() {
    return this.alone || this.root.contains(document.activeElement);
  }

  /** Whether a key or a paste is likely to be meant for it. @param {Event} event */
  isMeant(event) {
    // A menu takes letters, but has no use for a paste or for Ctrl+Z.
    const isTyped = comesFrom(event, TYPING) && !comesFrom(event, ".playground select");
    const { top, bottom } = this.plane.element.getBoundingClientRect();
    const inView = top + bottom > 0 && top + bottom < 2 * innerHeight;
    return !event.defaultPrevented && !isTyped && (inView || (this.hasFocus && this.clock.visible));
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
function mountKeys(playground) {
  const { root, actions } = playground;
  /** @type {Record<string, (() => unknown) | undefined>} */
  const letters = { s: actions.correction, r: actions.reset, n: actions.new, h: actions.panels };
  // A clicked control keeps the focus, so Space would press it again. Keyboard users keep theirs.
  root.addEventListener("click", ({ detail }) =>
    // A label hands the focus to its control only after the click.
    setTimeout(() => detail && document.activeElement?.matches(PRESSABLE) && playground.focus()),
  );
  // The same for a menu: after a choice by mouse, Space plays.
  let pointed = false;
  root.addEventListener("pointerdown", () => (pointed = true));
  root.addEventListener("change", (event) => {
    if (pointed && comesFrom(event, "select")) playground.focus();
  });

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    pointed = false;
    if (!playground.isMeant(event) || event.altKey) return;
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
