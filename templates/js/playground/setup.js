// From a set-up, which a link can hold, to its points and their picture.
import { GENERATED_VIEW, viewOf } from "../learning/boundary.js";
import { generate } from "../learning/generators.js";
import { applyScale, extent } from "../learning/points.js";
import { SITE, UserError, lookUp } from "../site.js";
import { say } from "../wording.js";
import { reader } from "./tables.js";

/** These describe one source of points, and mean nothing for another. */
const NO_SOURCE = { room: null, columns: null, label: null, classes: null };

/** A scenario's set-up, or else a generator's. @param {string} name @returns {Setup} */
export function setupOf(name) {
  const scenario = lookUp(SITE.scenarios, name);
  if (scenario)
    return { scenario: name, options: { ...SITE.defaults, ...scenario.options }, own: null };
  if (!lookUp(SITE.generators, name))
    throw new UserError(say("playground.link.no_scenario", { name }));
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
      throw new UserError(say("playground.link.most_room", { name, most: generator.most_room }));
    return generate(name, options.count, room, options.seed);
  }
  const table = lookUp(SITE.tables, name);
  if (!table) throw new UserError(say("playground.link.no_points", { name }));
  return reader().readTable(table, options).points;
}

/** The picture, in the data's own units. @param {Setup} setup @param {Task} task @returns {View} */
export function viewFor(setup, { points, scale }) {
  const generator = generatorOf(setup);
  if (setup.own?.view) return setup.own.view;
  if (generator?.takes_count) return GENERATED_VIEW;
  const spans = [0, 1].map((k) => extent(points.values.map((spot) => spot[k])));
  const [low, high] = [0, 1].map((end) =>
    applyScale(
      scale,
      spans.map((span) => span[end]),
    ),
  );
  return viewOf(low, high, !!generator).map(
    (value, k) => value * scale.spread[k % 2] + (k < 2 ? scale.centre[k] : 0),
  );
}
