import { exactExamples } from "./exact.js";
import { snap } from "./generators.js";
import { geometryOf } from "./margin.js";
import { scaleOf } from "./points.js";
import { START, uniform } from "./randomness.js";

/** What a learner is given. @param {RunOptions} options @param {Points} points @returns {Task} */
export function taskOf(options, points) {
  const scale = scaleOf(points.values, options.standardize);
  const exact = exactExamples(points, options.features, options.standardize);
  const examples = exact.floats;
  const drawn = uniform(options.seed, START, exact.divisors.length);
  const start = drawn.map((value) => (options.start === "random" ? snap(value) / options.eta : 0));
  return { options, points, scale, exact, examples, start, geometry: geometryOf(exact, start) };
}
