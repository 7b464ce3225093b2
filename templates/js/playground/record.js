// A whole run as the command line would report it, and the command that animates it.
import { dot } from "../learning/points.js";
import { Learner } from "../learning/rule.js";
import { SITE, UserError } from "../site.js";
import { number } from "../wording.js";
import { asText, differences } from "./link.js";
import { setupOf } from "./setup.js";

export const POINTS_FILE = "perceptron-points.csv";

/** The most passes to report, once the reader has played to `reached`. @param {Task} task @param {number} reached */
export function passesOf({ options, geometry }, reached) {
  return Math.max(
    reached,
    options.passes ?? (geometry.bound === null ? SITE.inseparablePasses : Infinity),
  );
}

/** What `trace --json` prints. @param {Task} task @param {number} passes */
export function recordOf(task, passes) {
  const { examples, options, geometry } = task;
  const learner = new Learner(task);
  const shown = () => {
    const all = learner.weights.map((value) => value * options.eta);
    return { weights: all.slice(0, -1), bias: all[all.length - 1] };
  };
  const [steps, counts] = /** @type {[object[], number[]]} */ ([[], []]);
  while (!learner.done && learner.checked < passes * examples.length) {
    const { index, wrong } = learner.check();
    if (wrong) steps.push({ pass: learner.pass, point: index, ...shown() });
    counts[learner.pass - 1] = learner.mistakes;
    if (learner.corrections > SITE.limits.CORRECTIONS || learner.checked > SITE.limits.CHECKS) {
      throw new UserError(
        `This run goes past the limit of ${number(SITE.limits.CORRECTIONS)} corrections or ${number(SITE.limits.CHECKS)} looks at a point.`,
      );
    }
  }
  return {
    points: examples.length,
    passes: learner.pass,
    corrections: learner.corrections,
    converged: learner.done,
    separable: geometry.bound !== null,
    mistakes_per_pass: counts,
    ...shown(),
    accuracy:
      examples.filter((example) => dot(example, learner.weights) > 0).length / examples.length,
    radius: geometry.radius,
    margin: geometry.margin,
    bound: geometry.bound,
    steps,
  };
}

/** @param {string} word */
const shellWord = (word) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\"'\"'")}'`;

/**
 * Generated points are spelled out in full, so that the command works in any folder.
 * @param {Setup} setup @param {Task} task @param {number} passes
 */
export function commandFor({ scenario, own }, { options, points }, passes) {
  const generator = !own && SITE.generators[options.points];
  /** @type {Record<string, unknown>} */
  let flags;
  let source = options.points;
  if (generator) {
    flags = {
      ...options,
      room: generator.room && (options.room ?? generator.room),
      columns: null,
      label: null,
      classes: null,
    };
    if (!generator.takes_count) flags.count = null;
  } else if (
    !own &&
    scenario &&
    !scenario.includes(".") &&
    setupOf(scenario).options.points === source
  ) {
    source = scenario;
    flags = Object.fromEntries(differences(options, setupOf(scenario).options));
  } else {
    source = own ? POINTS_FILE : `content/${source}`;
    const names = { columns: points.columns, label: points.labelColumn, classes: points.classes };
    flags = {
      ...Object.fromEntries(
        differences({ ...options, points: SITE.defaults.points }, SITE.defaults),
      ),
      ...names,
    };
  }
  flags.passes = Math.min(passes, SITE.limits.CORRECTIONS);
  const words = Object.entries(flags).flatMap(([key, value]) => {
    if (typeof value === "boolean") return value ? `--${key}` : `--no-${key}`;
    return value === null ? [] : [`--${key}`, asText(value)];
  });
  return ["only-when-wrong", "animate", source, ...words, "-o", "perceptron.gif"]
    .map(shellWord)
    .join(" ");
}
