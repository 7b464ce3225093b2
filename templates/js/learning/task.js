import { UserError } from "../site.js";
import { say } from "../wording.js";
import { exactExamples } from "./exact.js";
import { snap } from "./generators.js";
import { geometryOf, trim } from "./margin.js";
import { scaleOf } from "./points.js";
import { START, uniform } from "./randomness.js";
import { paperOf } from "./state.js";

/** What a learner is given. @param {RunOptions} options @param {Points} points @returns {Task} */
export function taskOf(options, points) {
  const { features, standardize, bias, eta } = options;
  const band = +(options.rule === "margin");
  if (band && options.ties !== "wrong") throw new UserError(say("playground.clash.ties"));
  const scale = scaleOf(points.values, standardize);
  const exact = exactExamples(points, features, standardize, bias);
  const first = firstWeights(options, exact.divisors.length - 1);
  const start = first.map((value) => value / eta);
  const geometry = geometryOf(exact, start);
  const { margin } = geometry;
  let { bound } = geometry;
  if (band && bound && margin) bound = trim(Math.min(bound + 2 / eta / margin / margin, 1e300));
  const [examples, paper] = [exact.floats, paperOf(exact, first, eta)];
  return { options, points, scale, exact, examples, start, geometry, band, bound, paper };
}

/** So many weights, then the bias. @param {RunOptions} options @param {number} width */
function firstWeights({ start, seed, bias }, width) {
  if (typeof start === "string") {
    const drawn = uniform(seed, START, width + 1);
    return drawn.map((value, k) => (start === "random" && (bias || k < width) ? snap(value) : 0));
  }
  const given = bias || start.length > width ? start : [...start, 0];
  if (given.length === width + 1 && (bias || !given[width])) return given;
  throw new UserError(
    say(bias ? "playground.clash.start" : "playground.clash.start_no_bias", { weights: width }),
  );
}
