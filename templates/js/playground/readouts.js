// The playground's numbers and its verdict.
import { dot } from "../learning/points.js";
import { all, field, one, setText } from "../page/dom.js";
import { SITE } from "../site.js";
import { number, say } from "../wording.js";
import { keepsAnswer, showValues } from "./pseudocode.js";

/** @typedef {import("./run.js").Run} Run */

/** @param {Task} task @param {string} what */
export const sayOfShape = ({ options }, what) =>
  say((options.features === "plain" ? "playground.line." : "playground.curve.") + what);

/** Classes with no names of their own go by their colours'. @param {Task} task */
export const classNames = ({ points: { classes } }) =>
  String(classes) === String(SITE.names.classes) ? classes.map((c) => say(`common.${c}`)) : classes;

/** @param {Task} task @param {number} label */
export const classSize = ({ points }, label) => points.labels.filter((t) => t === label).length;

/** @param {HTMLElement} root @param {Task} task */
export function showClasses(root, task) {
  SITE.classes.forEach(({ name, label }, k) => {
    setText(field(root, name), number(classSize(task, label)));
    setText(one(root, `[data-class=${name}]`), classNames(task)[k]);
  });
}

/** @param {HTMLElement} root @param {Run} run */
export function showStep(root, run) {
  const { task, weights, pass, checked, corrections, mistakes } = run;
  let least = Infinity;
  for (const example of task.examples) least = Math.min(least, Math.abs(dot(weights, example)));
  const closest = least / Math.hypot(...weights.slice(0, -1));
  const wrong = task.examples.length - run.state.right;
  const readouts = { pass, checked, corrections, mistakes, wrong, closest };
  for (const [name, value] of Object.entries(readouts))
    setText(field(root, name), Number.isFinite(value) ? number(value) : "–");
  setText(one(root, ".verdict"), verdictOf(run));
  root.classList.toggle("done", run.done);
  const keys = ruleKeys(run);
  for (const key of all(root, ".rule-key span")) setText(key, keys[key.className] ?? "");
  showValues(root, run);
}

/** What this rule adds to the picture. @param {Run} run @returns {Record<string, string>} */
export function ruleKeys(run) {
  const { task, state } = run;
  if (task.band) return { band: say("playground.key.band") };
  if (!keepsAnswer(task)) return {};
  const count = task.examples.length;
  return {
    answer: say(`playground.answer.${task.options.rule}`, { right: run.answer.right, count }),
    restless: say("playground.answer.walk", { right: state.right }),
  };
}

/** @param {Run} run */
export function verdictOf(run) {
  const { task, corrections, weights } = run;
  if (!task.examples.length) return say("playground.verdict.empty");
  if (run.done) {
    const count = task.examples.length - run.answer.right;
    if (count) return say("playground.verdict.average_wrong", { count });
    const key = task.band ? "playground.verdict.clear" : "playground.verdict.done";
    return say(key, { count: corrections });
  }
  if (task.bound === null) return sayOfShape(task, task.options.bias ? "none" : "none_origin");
  return sayOfShape(task, weights.some(Boolean) ? "exists" : "zero");
}
