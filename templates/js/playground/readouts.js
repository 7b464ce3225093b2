// The playground's numbers and words.
import { dot } from "../learning/points.js";
import { all, field, one, setText } from "../page/dom.js";
import { counted, number, tuple } from "../wording.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Task} task */
const shapeOf = ({ options }) => (options.features === "plain" ? "line" : "curve");

/** @param {HTMLElement} root @param {Session} session */
export function showTask(root, session) {
  const { points, geometry, examples } = session.task;
  ["violet", "pink"].forEach((name, k) => {
    setText(field(root, name), number(points.labels.filter((label) => label === 2 * k - 1).length));
    for (const element of all(root, `[data-class=${name}]`)) setText(element, points.classes[k]);
  });
  let [bound, forecast] = ["–", "There are no points yet."];
  if (geometry.bound !== null) {
    const { done, corrections } = session.foresee();
    bound = number(geometry.bound);
    forecast = `This run takes ${done ? "" : "over "}${counted(corrections, "correction")}.`;
  } else if (examples.length) {
    [bound, forecast] = [`no ${shapeOf(session.task)} exists`, "This run never ends."];
  }
  setText(field(root, "bound"), bound);
  setText(one(root, ".forecast"), forecast);
}

/** @param {HTMLElement} root @param {Session} session */
export function showStep(root, session) {
  const { run, task } = session;
  let [wrong, least] = [0, Infinity];
  for (const example of task.examples) {
    const score = dot(run.weights, example);
    wrong += Number(score <= 0);
    least = Math.min(least, Math.abs(score));
  }
  const closest = least / Math.hypot(...run.weights.slice(0, -1));
  const { pass, checked, corrections, mistakes } = run;
  for (const [name, value] of Object.entries({
    pass,
    checked,
    corrections,
    mistakes,
    wrong,
    closest,
  })) {
    setText(field(root, name), Number.isFinite(value) ? number(value) : "–");
  }
  setText(one(root, ".verdict"), verdictOf(session));
  root.classList.toggle("done", run.done);
  showRule(root, session);
}

/** @param {Session} session */
function verdictOf({ run, task }) {
  const shape = shapeOf(task);
  if (!task.examples.length) return "An empty plane. Click or tap to place points.";
  if (run.done)
    return `A clean pass: every point is right, after ${counted(run.corrections, "correction")}.`;
  if (task.geometry.bound === null)
    return `No ${shape === "line" ? "" : "such "}${shape} can separate these points.`;
  return run.weights.some(Boolean)
    ? `A ${shape} exists, so it will find one.`
    : `No ${shape} yet: the weights are zero.`;
}

/** The pseudocode, with this step's numbers. @param {HTMLElement} root @param {Session} session */
function showRule(root, { run, task }) {
  const { eta } = task.options;
  const values = ["", "", "", "", ""];
  let lit = 0;
  if (run.done) [lit, values[4]] = [4, `pass ${number(run.pass)} had none`];
  else if (run.last) {
    const { index, score, wrong } = run.last;
    const label = task.points.labels[index];
    const weights = run.weights.map((value) => value * eta);
    const seen = task.examples[index].slice(0, -1).map((value) => value * label);
    lit = wrong ? 3 : 2;
    values[0] = `p = ${tuple(seen, 2)}, t = ${label > 0 ? "+1" : "−1"}`;
    values[1] = `z = ${number(score * label * eta)}`;
    values[2] = `${number(score * eta)} ${wrong ? "≤ 0: a mistake" : "> 0: right, so no change"}`;
    values[3] = `w = ${tuple(weights.slice(0, -1), 2)}, b = ${number(weights[weights.length - 1], 2)}`;
  }
  all(root, ".rule li").forEach((line, index) => {
    line.classList.toggle("lit", index === lit);
    setText(one(line, "samp"), values[index]);
  });
}
