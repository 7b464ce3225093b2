// The set-up panel: which points, and how the perceptron learns them.
import { field, one, setText } from "../page/dom.js";
import { SITE, lookUp } from "../site.js";
import { number, say } from "../wording.js";
import { parseOption } from "./link.js";
import {
  EMPTY,
  OTHER,
  OWN,
  adjusted,
  generatorOf,
  hasTable,
  picked,
  setupOf,
  withOptions,
  withReader,
} from "./setup.js";

/** The start menu's value for weights that are typed in. */
const GIVEN = "given";
const DECIMAL = say("common.number.decimal");

/** Numbers as a student types them, such as "(1/4  −2)", in the form that a link has. @param {string} text */
const typedNumbers = (text) =>
  text
    .replace(/\D(?=\d)/g, (mark) => (mark === DECIMAL ? "." : mark))
    .replace(/([\d.]+) ?\/ ?([\d.]+)/g, (_, above, below) => String(above / below))
    .match(/[^\s,;()[\]]+/g)
    ?.join() ?? "";
/** @param {number} value */
const asTyped = (value) => String(value).replace(".", DECIMAL);

/** The options whose control holds their very text. */
const AS_TYPED = /** @type {const} */ (["features", "order", "seed", "count", "rule", "ties"]);

const SWITCHES = /** @type {const} */ (["standardize", "bias"]);

/** @param {Playground} playground */
export function mountControls(playground) {
  const { root, session } = playground;
  for (const { name, title } of SITE.menu) {
    const label = lookUp(SITE.generators, name) ? say(`playground.points.${name}`) : title;
    one(root, "[value='.empty']").before(new Option(label, name));
  }

  /** @param {string} name @param {(input: HTMLInputElement) => Setup} changed */
  function onChange(name, changed) {
    const input = field(root, name);
    input.addEventListener("change", () => {
      const toTable =
        name === "points" && input.value in SITE.scenarios && hasTable(setupOf(input.value));
      withReader(toTable, () => {
        playground.attempt(() => session.change(changed(input)), one(root, ".setup"));
        showControls(root, session);
      });
    });
  }
  onChange("points", ({ value }) => picked(session.setup, value));
  for (const name of SWITCHES)
    onChange(name, ({ checked }) => adjusted(session.setup, { [name]: checked }));
  for (const name of AS_TYPED)
    onChange(name, ({ value }) => adjusted(session.setup, { [name]: parseOption(name, value) }));
  onChange("start", ({ value }) =>
    adjusted(session.setup, { start: value === GIVEN ? [1] : value }),
  );
  onChange("weights", ({ value }) => {
    const start = /** @type {Vector} */ (parseOption("start", typedNumbers(value)));
    // A bias that is left out is zero.
    if (session.task.options.bias && start.length === session.task.start.length - 1) start.push(0);
    return withOptions(session.setup, { start });
  });
  onChange("typed-eta", ({ value }) =>
    withOptions(session.setup, { eta: Number(parseOption("eta", typedNumbers(value))) }),
  );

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

/** @param {HTMLElement} root @param {Session} session */
export function showControls(root, { setup, undos }) {
  const { options, own, scenario } = setup;
  const generator = generatorOf(setup);
  const menu = field(root, "points");
  if (own) menu.value = own.points.values.length ? OWN : EMPTY;
  else menu.value = scenario;
  menu.value ||= options.points;
  menu.value ||= OTHER;
  for (const name of AS_TYPED) field(root, name).value = String(options[name]);
  for (const name of SWITCHES) field(root, name).checked = options[name];
  const { start, rule, ties, bias } = options;
  const given = Array.isArray(start);
  field(root, "start").value = given ? GIVEN : start;
  const separator = say("common.number.separator");
  field(root, "weights").value = given ? start.map(asTyped).join(separator) : "";
  one(root, ".given").hidden = !given;
  field(root, "ties").disabled = rule === "margin";
  // No option may act unseen.
  if (rule !== SITE.defaults.rule || ties !== SITE.defaults.ties || !bias)
    one(root, ".options").setAttribute("open", "");
  const room = field(root, "room");
  const width = options.room ?? generator?.room ?? 1;
  room.disabled = !generator?.room;
  room.max = String(Math.log2(generator?.most_room || 2));
  showSlider(room, Math.max(-99, Math.log2(width)), room.disabled ? "–" : number(width, 7));
  showSlider(field(root, "eta"), Math.log10(options.eta), number(options.eta, 7));
  field(root, "typed-eta").value = asTyped(options.eta);
  field(root, "count").disabled = !generator?.takes_count;
  if (!generator?.takes_count) field(root, "count").value = "";
  one(root, "[data-do=undo]").ariaDisabled = String(!undos.length);
}

/** @param {HTMLInputElement} slider @param {number} position @param {string} text */
function showSlider(slider, position, text) {
  slider.valueAsNumber = position;
  slider.ariaValueText = text;
  setText(one(slider.parentElement ?? slider, "b"), text);
}
