// What becomes of the rest of a set-up when the reader changes one part of it.
import { GENERATED_VIEW } from "../learning/boundary.js";
import { FEATURES } from "../learning/features.js";
import { NO_POINTS } from "../learning/generators.js";
import { range } from "../learning/points.js";
import { SITE } from "../site.js";
import { generatorOf, setupOf, withOptions, withOwn } from "./setup.js";

/** Values of the points menu that no scenario can be named. */
export const EMPTY = ".empty";
export const OWN = ".own";

/** A change, and whatever must give way to it. @param {Setup} setup @param {Partial<RunOptions>} changes */
export function adjusted(setup, changes) {
  const { features, bias, rule, ties, start } = { ...setup.options, ...changes };
  let fitted = start;
  if (Array.isArray(start)) {
    const kept = start.slice(
      0,
      features === setup.options.features ? 2 + FEATURES[features].length : 2,
    );
    const weights = range(2 + FEATURES[features].length).map((k) => kept[k] ?? 0);
    fitted = bias ? [...weights, start[2 + FEATURES[setup.options.features].length] ?? 0] : weights;
  }
  return withOptions(setup, {
    ...changes,
    start: fitted,
    ties: rule === "margin" ? "wrong" : ties,
  });
}

/**
 * Other points for the same learner. The order and the seed come with the points.
 * @param {Setup} setup @param {string} name @returns {Setup}
 */
export function picked(setup, name) {
  const { features, eta, start, rule, bias, ties } = setup.options;
  const next =
    name === EMPTY
      ? withOwn({ ...setup, options: SITE.defaults }, { points: NO_POINTS, view: GENERATED_VIEW })
      : setupOf(name);
  // The textbooks' counts for a few fixed points are for the order as listed.
  const fixed = !next.scenario && generatorOf(next)?.takes_count === false;
  return withOptions(next, {
    features,
    eta,
    start,
    rule,
    bias,
    ties,
    ...(fixed && { order: "file" }),
  });
}

/** Points that are not random give way to some that are. @param {Setup} setup @returns {Setup} */
export function withNewPoints(setup) {
  const base = generatorOf(setup)?.takes_count ? setup : picked(setup, "gap");
  return withOptions(base, { seed: 1 + Math.floor(Math.random() * 99999) });
}
