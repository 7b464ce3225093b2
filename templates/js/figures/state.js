import { all, one, setText, watchView } from "../page/dom.js";
import { loadScript } from "../page/files.js";
import { mountSliders } from "../page/gestures.js";
import { onDrive } from "../page/input.js";
import { say } from "../wording.js";
import { drawingOf } from "./film.js";
import { mountLinks } from "./links.js";
import { mountPlayer } from "./player.js";
import { Screen } from "./screen.js";
import { Choices } from "./vary.js";
import { mountWalk } from "./walk.js";

/** Brings each figure to life as it nears the screen. Without scripts and on paper, it is a still. */
export function mountFigures() {
  for (const figure of all(document, "[data-film], [data-controls=table]")) {
    const state = new FigureState(figure);
    if (!state.films.length) continue;
    watchView(one(figure, ".screen"), "500px", (isNear) => {
      if (isNear && !state.screen) state.set({});
    });
    const walk = figure.closest(".walkthrough");
    if (walk) mountWalk(walk, state);
  }
  mountSliders();
  mountLinks();
}

/**
 * What a figure shows: a run, fetched when it is first asked for, a frame of it, and lit marks.
 * Controls, links, walk-throughs and a deck's steps all come to `set`.
 */
export class FigureState {
  /** @type {Screen | undefined} */
  screen;
  /** What Reset goes back to, on top of the figure's start. @type {Setting} */
  home = {};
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
    this.figure = figure;
    this.choices = new Choices(figure, () => this.set({ touch: true, light: [] }));
    /** Each run's address: for a wide screen, then perhaps for a phone. @type {string[][]} */
    this.films = JSON.parse(figure.dataset.film ?? "[]");
    onDrive(figure, (setting) => this.set(setting));
    figure.querySelector(".undo")?.addEventListener("click", async () => {
      await this.set({ ...this.home, reset: true });
      // The button is gone, and the focus must not go with it.
      const next = one(figure, "canvas[tabindex], input:checked, [type=range], .number");
      next?.focus({ preventScroll: true });
    });
    addEventListener("resize", () => this.screen && this.address !== this.wanted && this.set({}));
    for (const control of all(figure, ".controls:not(.choices) :is(button, input)"))
      for (const kind of ["click", "input"])
        control.addEventListener(kind, () => this.screen?.touch());
  }

  /** The stylesheet says which layout is in use. */
  get address() {
    const onPhone = getComputedStyle(this.figure).getPropertyValue("--on-phone");
    return this.films[this.choices.runOf()].at(onPhone ? -1 : 0) ?? "";
  }

  /** @param {Setting} setting */
  async set(setting) {
    const { figure, choices } = this;
    if (setting.reset) setting = { values: choices.first, light: [], ...setting };
    if (setting.toggle && `${this.screen?.lit}` === `${setting.light}`)
      setting = { light: [], glance: [] };
    choices.pick(setting.values ?? {});
    // A table has only values, and all its runs are in the page.
    if (!this.films.length) {
      figure.classList.toggle("touched", !!setting.touch);
      choices.show();
      return;
    }
    const turn = ++this.turn;
    this.asked = { ...(setting.reset ? {} : this.asked), ...setting };
    const address = (this.wanted = this.address);
    this.drawings[address] ??= loadScript(address).then(({ film }) => drawingOf(film));
    if (figure.dataset.script) this.control ??= loadScript(figure.dataset.script);
    const found = await Promise.all([this.drawings[address], this.control]).catch(() => {
      this.drawings[address] = this.control = undefined;
    });
    if (turn !== this.turn) return;
    figure.classList.toggle("failed", !found && !this.screen);
    setText(one(figure, ".trouble"), found || !this.screen ? "" : say("live.trouble"));
    if (found) this.apply(found[0], found[1]?.control);
    else choices.pick(choices.shown);
    this.asked = {};
  }

  /** @param {Drawing} drawing @param {Control} [control] */
  apply(drawing, control) {
    const { figure, choices, asked } = this;
    const isFirst = !this.screen;
    const screen = (this.screen ??= new Screen(figure, drawing));
    if (isFirst) {
      if (figure.querySelector("[name=frame]")) mountPlayer(figure, screen);
      control?.(figure, screen);
      figure.classList.add("alive");
    } else screen.fade();
    const [old, isNew] = [screen.drawing, choices.show()];
    if (isNew && screen.frame === old.poster) screen.frame = drawing.poster;
    screen.frame = Math.min(screen.frame, drawing.frames.length - 1);
    Object.assign(screen, { drawing, between: null, keptUpTo: Infinity });
    screen.lit = asked.light ?? screen.lit;
    screen.glanced = asked.glance ?? screen.glanced;
    screen.hidden = asked.hide ?? screen.hidden;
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
