import { dot } from "../learning/points.js";
import { Learner } from "../learning/rule.js";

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
