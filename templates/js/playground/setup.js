// A set-up, which a link can hold: its points, their picture, and how it can be changed.
import { GENERATED_VIEW, viewOf } from "../learning/boundary.js";
import { NO_POINTS, generate } from "../learning/generators.js";
import { FEATURES, applyScale, extent, range } from "../learning/points.js";
import { SITE_FOLDER, loadScript } from "../page/files.js";
import { SITE, lookUp } from "../site.js";
import { complaint } from "../wording.js";

/** @type {{tableReader?: typeof import("../reader.js").tableReader}} */
const fetched = /** @type {object} */ (window);

/** Runs an action at once or, if it needs the reader, once that has come. @param {unknown} needed @param {() => void} action */
export function withReader(needed, action) {
  if (!needed || fetched.tableReader) action();
  else loadScript(`${SITE_FOLDER}assets/reader.js`).then(action, action);
}

export function reader() {
  if (!fetched.tableReader) throw complaint("playground.data.no_reader");
  return fetched.tableReader;
}

/** These describe one source of points, and mean nothing for another. */
const NO_SOURCE = { room: null, sheet: null, columns: null, label: null, classes: null };

/** A scenario's set-up, or else a generator's. @param {string} name @returns {Setup} */
export function setupOf(name) {
  const scenario = lookUp(SITE.scenarios, name);
  if (scenario)
    return { scenario: name, options: { ...SITE.defaults, ...scenario.options }, own: null };
  if (!lookUp(SITE.generators, name)) throw complaint("playground.link.no_scenario", { name });
  return { scenario: "", options: { ...SITE.defaults, points: name }, own: null };
}

/** @param {RunOptions} options @param {Partial<RunOptions>} changes @returns {RunOptions} */
export function override(options, changes) {
  const moved = changes.points && changes.points !== options.points;
  const turned = changes.columns && String(changes.columns) !== String(options.columns);
  return {
    ...options,
    ...(moved && NO_SOURCE),
    ...((moved || turned) && { axes: null }),
    ...changes,
  };
}

/** @param {Setup} setup @param {Partial<RunOptions>} changes @returns {Setup} */
export const withOptions = (setup, changes) => ({
  ...setup,
  options: override(setup.options, changes),
});

/** The same learner, on the reader's own points. @param {Setup} setup @param {Own} own @returns {Setup} */
export function withOwn({ options }, own) {
  const { points, count, passes } = SITE.defaults;
  return { scenario: "", options: { ...options, ...NO_SOURCE, points, count, passes }, own };
}

/** @param {Setup} setup */
export const generatorOf = ({ options, own }) =>
  own ? undefined : lookUp(SITE.generators, options.points);

/** @param {Setup} a @param {Setup} b */
export const isSame = (a, b) =>
  a.own === b.own && JSON.stringify(a.options) === JSON.stringify(b.options);

/** @param {Setup} setup */
export const hasTable = (setup) => (setup.own ? !!setup.own.table : !generatorOf(setup));

/** @param {Setup} setup @returns {Points} */
export function pointsOf(setup) {
  const { options, own } = setup;
  const name = options.points;
  const generator = generatorOf(setup);
  if (own) return own.points;
  if (generator) {
    const room = options.room ?? generator.room ?? 0;
    if (generator.room && room > generator.most_room)
      throw complaint("playground.link.most_room", { name, most: generator.most_room });
    return generate(name, options.count, room, options.seed);
  }
  const table = lookUp(SITE.tables, name);
  if (!table) throw complaint("playground.link.no_points", { name });
  return reader().readTable(table, options).points;
}

/** The picture, in the data's own units. @param {Setup} setup @param {Task} task @returns {View} */
export function viewFor(setup, { points, scale }) {
  const generator = generatorOf(setup);
  if (setup.own?.view) return setup.own.view;
  if (generator?.takes_count) return GENERATED_VIEW.map((side) => (side * generator.reach) / 2);
  const seen = points.values.map((spot) => applyScale(scale, spot));
  const spans = [0, 1].map((k) => extent(seen.map((spot) => spot[k])));
  const [low, high] = [0, 1].map((end) => spans.map((span) => span[end]));
  return viewOf(low, high, !!generator).map(
    (value, k) => value * scale.spread[k % 2] + (k < 2 ? scale.centre[k] : 0),
  );
}

/** Values of the points menu that no scenario can be named. */
export const [EMPTY, OWN, OTHER] = [".empty", ".own", ".other"];

/** A change, and whatever must give way to it. @param {Setup} setup @param {Partial<RunOptions>} changes */
export function adjusted(setup, changes) {
  const { features, bias, rule, start } = { ...setup.options, ...changes };
  if (rule === "margin") changes = { ...changes, ties: "wrong" };
  if (!Array.isArray(start)) return withOptions(setup, changes);
  const [had, has] = [setup.options.features, features].map((name) => 2 + FEATURES[name].length);
  const kept = start.slice(0, features === setup.options.features ? has : 2);
  const weights = range(has).map((k) => kept[k] ?? 0);
  return withOptions(setup, { ...changes, start: bias ? [...weights, start[had] ?? 0] : weights });
}

/** An entry of the points menu runs as it is named. Only the empty plane keeps the learner. @param {Setup} setup @param {string} name @returns {Setup} */
export function picked(setup, name) {
  const blank = { points: NO_POINTS, view: GENERATED_VIEW };
  if (name === EMPTY) return withOwn(withOptions(setup, { axes: null, standardize: false }), blank);
  const next = setupOf(name);
  // The textbooks' counts for a few fixed points are for the order as listed.
  const isFixed = !next.scenario && !generatorOf(next)?.takes_count;
  return isFixed ? withOptions(next, { order: "file" }) : next;
}

/** Points that are not random give way to some that are. @param {Setup} setup @returns {Setup} */
export function withNewPoints(setup) {
  const seed = 1 + Math.floor(Math.random() * 99999);
  if (generatorOf(setup)?.takes_count) return withOptions(setup, { seed });
  const { features, eta, start, rule, bias, ties } = setup.options;
  return withOptions(setupOf("gap"), { features, eta, start, rule, bias, ties, seed });
}
