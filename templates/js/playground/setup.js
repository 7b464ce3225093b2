// From a set-up, which a link can hold, to the task that a learner is given.
import { GENERATED_VIEW, viewOf } from "../learning/boundary.js";
import { exactExamples } from "../learning/exact.js";
import { generate, snap } from "../learning/generators.js";
import { geometryOf } from "../learning/margin.js";
import { applyScale, extent, scaleOf } from "../learning/points.js";
import { START, uniform } from "../learning/randomness.js";
import { SITE, UserError, lookUp } from "../site.js";
import { readTable } from "../tables/reading.js";

/** A scenario's set-up, or else a generator's. @param {string} name @returns {Setup} */
export function setupOf(name) {
  const scenario = lookUp(SITE.scenarios, name);
  if (scenario)
    return { scenario: name, options: { ...SITE.defaults, ...scenario.options }, own: null };
  if (!lookUp(SITE.generators, name)) throw new UserError(`There is no scenario named “${name}”.`);
  return { scenario: "", options: { ...SITE.defaults, points: name }, own: null };
}

/** @param {RunOptions} options @param {Partial<RunOptions>} changes @returns {RunOptions} */
export function override(options, changes) {
  const moved = changes.points && changes.points !== options.points;
  return {
    ...options,
    ...(moved && { room: null, columns: null, label: null, classes: null }),
    ...changes,
  };
}

/** The same learner, on the reader's own points. @param {Setup} setup @param {Points} points @param {View} view @returns {Setup} */
export function withOwn(
  { options: { features, order, seed, eta, start, standardize } },
  points,
  view,
) {
  const options = { ...SITE.defaults, features, order, seed, eta, start, standardize };
  return { scenario: "", options, own: { points, view } };
}

/** @param {Setup} setup */
export const generatorOf = ({ options, own }) =>
  own ? undefined : lookUp(SITE.generators, options.points);

/** @param {Setup} setup @returns {Points} */
export function pointsOf(setup) {
  const { options, own } = setup;
  const generator = generatorOf(setup);
  if (own) return own.points;
  if (generator) {
    const room = options.room ?? generator.room ?? 0;
    if (generator.room && room > generator.most_room) {
      throw new UserError(`The room for “${options.points}” is at most ${generator.most_room}.`);
    }
    return generate(options.points, options.count, room, options.seed);
  }
  const table = lookUp(SITE.tables, options.points);
  if (!table) throw new UserError(`This site has no points named “${options.points}”.`);
  return readTable(table, options).points;
}

/** @param {RunOptions} options @param {Points} points @returns {Task} */
export function taskOf(options, points) {
  const scale = scaleOf(points.values, options.standardize);
  const exact = exactExamples(points, options.features, options.standardize);
  const examples = exact.floats;
  const drawn = uniform(options.seed, START, exact.divisors.length);
  const start = drawn.map((value) => (options.start === "random" ? snap(value) / options.eta : 0));
  return { options, points, scale, exact, examples, start, geometry: geometryOf(exact, start) };
}

/** The picture, in the data's own units. @param {Setup} setup @param {Task} task @returns {View} */
export function viewFor(setup, { points, scale }) {
  const generator = generatorOf(setup);
  if (setup.own) return setup.own.view;
  return generator?.takes_count ? GENERATED_VIEW : viewAround(points, scale, !!generator);
}

/** @param {Points} points @param {Scale} scale @returns {View} */
export function viewAround({ values }, scale, square = false) {
  const spans = [0, 1].map((k) => extent(values.map((spot) => spot[k])));
  const [low, high] = [0, 1].map((end) =>
    applyScale(
      scale,
      spans.map((span) => span[end]),
    ),
  );
  return viewOf(low, high, square).map(
    (value, k) => value * scale.spread[k % 2] + (k < 2 ? scale.centre[k] : 0),
  );
}
