import { all, one, setText } from "../page/dom.js";
import { loadScript } from "../page/files.js";
import { say } from "../wording.js";
import { drawingOf } from "./film.js";
import { mountPlayer } from "./player.js";
import { Screen } from "./screen.js";
import { Choices } from "./vary.js";

/** What a figure shows. Controls, links, walk-throughs and a deck's steps all call `set`. */
export class FigureState {
  /** @type {Screen | undefined} */
  screen;
  /** What Reset goes back to, on top of the figure's start. @type {Setting} */
  home = {};

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.choices = new Choices(figure, () => this.set({ touch: true, light: [] }));
    figure.querySelector(".undo")?.addEventListener("click", async () => {
      await this.reset(this.home);
      // The button is gone, and the focus must not go with it.
      all(figure, "canvas[tabindex], input:checked, [type=range], .number")[0]?.focus({
        preventScroll: true,
      });
    });
  }

  /** A table has only values, and all its runs are in the page. @param {Setting} setting */
  async set({ values = {}, touch }) {
    this.choices.pick(values);
    this.choices.show(this.choices.run);
    this.figure.classList.toggle("touched", !!touch);
  }

  /** Starts afresh, and from there goes to a setting. @param {Setting} setting */
  reset(setting) {
    return this.set({ values: this.choices.first, light: [], ...setting, reset: true });
  }
}

/** A playground keeps its own state. This only passes settings on. */
export class LiveState {
  /** @type {Screen | undefined} */
  screen;

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
  }

  /** @param {Setting} detail */
  set(detail) {
    one(this.figure, ".playground").dispatchEvent(new CustomEvent("drive", { detail }));
  }

  reset() {
    all(this.figure, "[data-do=home]")[0]?.click();
  }
}

/** A picture also has a frame and lit marks, and fetches each run when it is first asked for. */
export class PictureState extends FigureState {
  /** @type {Record<string, Promise<Drawing> | undefined>} */
  drawings = {};
  /** @type {Promise<HTMLScriptElement> | undefined} */
  control;
  /** What has been asked for and not yet shown, since its run is on its way. @type {Setting} */
  asked = {};
  wanted = "";
  turn = 0;

  /** @param {HTMLElement} figure */
  constructor(figure) {
    super(figure);
    /** Each run's address: for a wide screen, then perhaps for a phone. @type {string[][]} */
    this.films = JSON.parse(figure.dataset.film ?? "");
    addEventListener("resize", () => this.screen && this.address !== this.wanted && this.set({}));
    for (const control of all(figure, ".controls:not(.choices) :is(button, input)"))
      for (const kind of ["click", "input"])
        control.addEventListener(kind, () => this.screen?.touch());
  }

  /** The stylesheet says which layout is in use. */
  get address() {
    const onPhone = getComputedStyle(this.figure).getPropertyValue("--on-phone");
    return this.films[this.choices.run].at(onPhone ? -1 : 0) ?? "";
  }

  /** @param {Setting} setting */
  async set(setting) {
    const { figure, choices } = this;
    const turn = ++this.turn;
    this.asked = { ...(setting.reset ? {} : this.asked), ...setting };
    choices.pick(setting.values ?? {});
    const { run } = choices;
    const address = (this.wanted = this.address);
    this.drawings[address] ??= loadScript(address).then(({ film }) => drawingOf(film));
    if (figure.dataset.script) this.control ??= loadScript(figure.dataset.script);
    const found = await Promise.all([this.drawings[address], this.control]).catch(() => {
      this.drawings[address] = this.control = undefined;
    });
    if (turn !== this.turn) return;
    figure.classList.toggle("failed", !found && !this.screen);
    setText(one(figure, ".trouble"), found || !this.screen ? "" : say("live.trouble"));
    if (found) this.apply(found[0], run, found[1]?.control);
    else choices.restore();
    this.asked = {};
  }

  /** @param {Drawing} drawing @param {number} run @param {Control} [control] */
  apply(drawing, run, control) {
    const { figure, choices, asked } = this;
    const isFirst = !this.screen;
    const screen = (this.screen ??= new Screen(figure, drawing));
    if (isFirst) {
      if (figure.querySelector("[name=frame]")) mountPlayer(figure, screen);
      control?.(figure, screen);
      figure.classList.add("alive");
    } else screen.fade();
    const [old, isNew] = [screen.drawing, run !== choices.showing];
    if (isNew && screen.frame === old.poster) screen.frame = drawing.poster;
    screen.frame = Math.min(screen.frame, drawing.frames.length - 1);
    Object.assign(screen, { drawing, between: null, keptUpTo: Infinity });
    screen.lit = asked.light ?? screen.lit;
    screen.glanced = asked.glance ?? screen.glanced;
    screen.hidden = asked.hide ?? screen.hidden;
    choices.show(run);
    if (isNew) screen.dispatchEvent(new Event("run"));
    if (isNew && !isFirst) setText(one(figure, ".told"), drawing.alt);
    if (asked.reset) {
      screen.dispatchEvent(new Event("reset"));
      for (const status of all(figure, "[role=status]")) setText(status, "");
      figure.classList.remove("touched");
    }
    if (asked.at || asked.play) {
      const last = drawing.frames.length - 1;
      const [from = 0, to = asked.play ? last : undefined] = (asked.at ?? []).map((count) => {
        const frame = drawing.counts.findIndex((each) => each >= (count ?? Infinity));
        return frame < 0 ? last : frame;
      });
      screen.go(from, to);
    }
    if (asked.touch) figure.classList.add("touched");
    screen.repaint();
  }
}
