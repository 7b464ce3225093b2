import { Learner } from "../learning/rule.js";

/** What `trace --json` prints. @param {Task} task @param {number} passes */
export function recordOf(task, passes) {
  const { examples, geometry, bound } = task;
  const learner = new Learner(task);
  const [steps, counts] = /** @type {[object[], number[]]} */ ([[], []]);
  while (examples.length && !learner.done && !(learner.passOver && learner.pass >= passes)) {
    const { index, wrong } = learner.check();
    if (wrong) steps.push({ pass: learner.pass, point: index, ...learner.state.apart });
    counts[learner.pass - 1] = learner.mistakes;
  }
  return {
    points: examples.length,
    passes: learner.pass,
    corrections: learner.corrections,
    converged: learner.done,
    separable: bound !== null,
    mistakes_per_pass: counts,
    ...learner.answer.apart,
    accuracy: learner.answer.right / examples.length,
    radius: geometry.radius,
    margin: geometry.margin,
    bound,
    steps,
  };
}
