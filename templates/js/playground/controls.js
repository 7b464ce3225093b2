// The set-up panel: which points, and how the perceptron learns them.
import { GENERATED_VIEW } from "../learning/boundary.js";
import { NO_POINTS } from "../learning/generators.js";
import { field, one, setText } from "../page/dom.js";
import { SITE } from "../site.js";
import { number } from "../wording.js";
import { generatorOf, setupOf, withOwn } from "./setup.js";

/** @typedef {import("./session.js").Session} Session */

/** Values of the points menu that no scenario can be named. */
const [EMPTY, OWN] = [".empty", ".own"];

/** @param {HTMLElement} root @param {Session} session */
export function mountControls(root, session) {
  /** @type {HTMLSelectElement} */
  const menu = one(root, "[name=points]");
  for (const [name, { title, options }] of Object.entries(SITE.scenarios)) {
    if (title && options.points && options.points in SITE.tables)
      menu.add(new Option(title, name), menu.length - 2);
  }
  menu.addEventListener("change", () => session.change(picked(session.setup, menu.value)));

  /** @param {string} name @param {(input: HTMLInputElement) => unknown} read */
  function bind(name, read) {
    const input = field(root, name);
    let dragging = false;
    input.addEventListener("input", () => {
      const options = { ...session.setup.options, [name]: read(input) };
      session.change({ ...session.setup, options }, { undoable: !dragging, settled: false });
      dragging = true;
    });
    input.addEventListener("change", () => {
      dragging = false;
      session.announce("rest");
    });
  }
  bind("features", (input) => input.value);
  bind("start", (input) => input.value);
  bind("standardize", (input) => input.checked);
  bind("room", (input) => input.valueAsNumber);
  bind("eta", (input) => Number((10 ** input.valueAsNumber).toPrecision(2)));

  const speed = field(root, "speed");
  const setSpeed = () => {
    session.speed = 10 ** speed.valueAsNumber;
    showSlider(speed, speed.valueAsNumber, `${number(session.speed / 50, 2)}×`);
  };
  speed.addEventListener("input", setSpeed);
  setSpeed();
}

/** Other points for the same learner. @param {Setup} setup @param {string} name @returns {Setup} */
function picked(setup, name) {
  const { features, eta, start } = setup.options;
  if (name === EMPTY) {
    return withOwn(
      { ...setup, options: { ...SITE.defaults, features, eta, start } },
      NO_POINTS,
      GENERATED_VIEW,
    );
  }
  const next = setupOf(name);
  return { ...next, options: { ...next.options, features, eta, start } };
}

/** Points that are not random give way to some that are. @param {Setup} setup @returns {Setup} */
export function withNewPoints(setup) {
  const base = generatorOf(setup)?.takes_count ? setup : picked(setup, "gap");
  return { ...base, options: { ...base.options, seed: 1 + Math.floor(Math.random() * 99999) } };
}

/** @param {HTMLElement} root @param {Session} session */
export function showControls(root, { setup, undos }) {
  const { options, own, scenario } = setup;
  const generator = generatorOf(setup);
  const menu = field(root, "points");
  menu.value = own
    ? own.points.values.length
      ? OWN
      : EMPTY
    : generator
      ? options.points
      : scenario;
  menu.value ||= OWN;
  field(root, "features").value = options.features;
  field(root, "start").value = options.start;
  field(root, "standardize").checked = options.standardize;
  const room = field(root, "room");
  const width = options.room ?? generator?.room ?? 0;
  room.disabled = !generator?.room;
  room.max = String(Math.max(1, width));
  showSlider(room, width, room.disabled ? "–" : number(width));
  showSlider(field(root, "eta"), Math.log10(options.eta), number(options.eta));
  one(root, "[data-do=undo]").ariaDisabled = String(!undos.length);
}

/** @param {HTMLInputElement} slider @param {number} position @param {string} text */
function showSlider(slider, position, text) {
  slider.valueAsNumber = position;
  slider.ariaValueText = text;
  setText(one(slider.parentElement ?? slider, "b"), text);
}
