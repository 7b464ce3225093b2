// The set-up panel: which points, and how the perceptron learns them.
import { GENERATED_VIEW } from "../learning/boundary.js";
import { NO_POINTS } from "../learning/generators.js";
import { field, one, setText } from "../page/dom.js";
import { SITE } from "../site.js";
import { number, say } from "../wording.js";
import { parseOption } from "./link.js";
import { generatorOf, setupOf, withOptions, withOwn } from "./setup.js";

/** Values of the points menu that no scenario can be named. */
const [EMPTY, OWN] = [".empty", ".own"];
/** The options whose control holds their very text. */
const AS_TYPED = /** @type {const} */ (["features", "order", "seed", "start"]);

/** @param {import("./playground.js").Playground} playground */
export function mountControls(playground) {
  const { root, session } = playground;
  /** @type {HTMLSelectElement} */
  const menu = one(root, "[name=points]");
  for (const [name, { title, options }] of Object.entries(SITE.scenarios)) {
    if (title && options.points && options.points in SITE.tables)
      menu.add(new Option(title, name), menu.length - 2);
  }

  /** @param {string} name @param {(input: HTMLInputElement) => Setup} changed */
  function onChange(name, changed) {
    const input = field(root, name);
    input.addEventListener("change", () => {
      playground.attempt(() => session.change(changed(input)), one(root, ".setup"));
      showControls(root, session);
    });
  }
  onChange("points", ({ value }) => picked(session.setup, value));
  onChange("standardize", ({ checked }) => withOptions(session.setup, { standardize: checked }));
  for (const name of AS_TYPED)
    onChange(name, ({ value }) => withOptions(session.setup, { [name]: parseOption(name, value) }));

  /** @param {string} name @param {(position: number) => number} read */
  function onSlide(name, read) {
    const input = field(root, name);
    let dragging = false;
    input.addEventListener("input", () => {
      const setup = withOptions(session.setup, { [name]: read(input.valueAsNumber) });
      session.change(setup, { undoable: !dragging, settled: false });
      dragging = true;
    });
    input.addEventListener("change", () => {
      dragging = false;
      session.announce("rest");
    });
  }
  // Each whole step of the room is an exact halving.
  onSlide("room", (power) => (power % 1 ? Number((2 ** power).toPrecision(2)) : 2 ** power));
  onSlide("eta", (power) => Number((10 ** power).toPrecision(2)));

  const speed = field(root, "speed");
  const setSpeed = () => {
    session.speed = 10 ** speed.valueAsNumber;
    const text = say("playground.option.times", { speed: number(session.speed / 50, 2) });
    showSlider(speed, speed.valueAsNumber, text);
  };
  speed.addEventListener("input", setSpeed);
  setSpeed();
}

/**
 * Other points for the same learner. The order and the seed come with the points.
 * @param {Setup} setup @param {string} name @returns {Setup}
 */
function picked(setup, name) {
  const { features, eta, start } = setup.options;
  const next =
    name === EMPTY
      ? withOwn({ ...setup, options: SITE.defaults }, { points: NO_POINTS, view: GENERATED_VIEW })
      : setupOf(name);
  // The textbooks' counts for a few fixed points are for the order as listed.
  const fixed = !next.scenario && generatorOf(next)?.takes_count === false;
  return withOptions(next, { features, eta, start, ...(fixed && { order: "file" }) });
}

/** Points that are not random give way to some that are. @param {Setup} setup @returns {Setup} */
export function withNewPoints(setup) {
  const base = generatorOf(setup)?.takes_count ? setup : picked(setup, "gap");
  return withOptions(base, { seed: 1 + Math.floor(Math.random() * 99999) });
}

/** @param {HTMLElement} root @param {import("./session.js").Session} session */
export function showControls(root, { setup, undos }) {
  const { options, own, scenario } = setup;
  const generator = generatorOf(setup);
  const menu = field(root, "points");
  if (own) menu.value = own.points.values.length ? OWN : EMPTY;
  else menu.value = generator ? options.points : scenario;
  menu.value ||= OWN;
  for (const name of AS_TYPED) field(root, name).value = String(options[name]);
  field(root, "standardize").checked = options.standardize;
  const room = field(root, "room");
  const width = options.room ?? generator?.room ?? 1;
  room.disabled = !generator?.room;
  room.max = String(Math.log2(generator?.most_room || 2));
  showSlider(room, Math.max(-99, Math.log2(width)), room.disabled ? "–" : number(width, 5));
  showSlider(field(root, "eta"), Math.log10(options.eta), number(options.eta));
  one(root, "[data-do=undo]").ariaDisabled = String(!undos.length);
}

/** @param {HTMLInputElement} slider @param {number} position @param {string} text */
function showSlider(slider, position, text) {
  slider.valueAsNumber = position;
  slider.ariaValueText = text;
  setText(one(slider.parentElement ?? slider, "b"), text);
}
