// The playground's numbers and words.
import { dot } from "../learning/points.js";
import { taskOf } from "../learning/task.js";
import { all, field, one, setText } from "../page/dom.js";
import { SITE } from "../site.js";
import { number, say, tuple } from "../wording.js";
import { foresee } from "./session.js";
import { generatorOf } from "./setup.js";

/** @typedef {import("./run.js").Run} Run */

/** A run with more corrections than this plays for a minute or longer. */
const TEDIOUS = 200;
/** With points this far from the origin, one correction throws the line out of sight. */
const FAR_OUT = 100;

/** @param {Task} task @param {"exists" | "zero" | "none" | "no_bound"} what */
const sayOfShape = ({ options }, what) =>
  say((options.features === "plain" ? "playground.line." : "playground.curve.") + what);

/** Classes with no names of their own go by their colours'. @param {Task} task */
export const classNames = ({ points: { classes } }) =>
  String(classes) === String(SITE.names.classes) ? classes.map((c) => say(`common.${c}`)) : classes;

/** @param {Vector} weights @param {Task} task */
export function weightsText(weights, { options }) {
  const all = weights.map((value) => value * options.eta);
  return `w = ${tuple(all.slice(0, -1), 2)}, b = ${number(all[all.length - 1], 2)}`;
}

/** @param {HTMLElement} root @param {import("./session.js").Session} session */
export function showTask(root, { task, setup }) {
  const { points, geometry, examples } = task;
  SITE.classes.forEach(({ name, label }, k) => {
    setText(field(root, name), number(points.labels.filter((each) => each === label).length));
    setText(one(root, `[data-class=${name}]`), classNames(task)[k]);
  });
  const ahead = geometry.bound === null ? null : foresee(task);
  let [bound, forecast] = ["–", say("playground.forecast.empty")];
  if (ahead) {
    const key = ahead.done ? "playground.forecast.exact" : "playground.forecast.over";
    [bound, forecast] = [number(geometry.bound ?? 0), say(key, { count: ahead.corrections })];
  } else if (examples.length) {
    [bound, forecast] = [sayOfShape(task, "no_bound"), say("playground.forecast.endless")];
  }
  setText(field(root, "bound"), bound);
  setText(one(root, ".forecast"), forecast);
  const offer = generatorOf(setup) || task.options.standardize ? "" : offerText(task, ahead);
  one(root, ".offer").hidden = !offer;
  setText(one(root, ".offer span"), offer);
}

/** What standardizing would gain, if it is much. @param {Task} task @param {ReturnType<foresee> | null} ahead */
function offerText({ options, points, geometry }, ahead) {
  if (!ahead) return geometry.radius > FAR_OUT ? say("playground.offer.endless") : "";
  if (ahead.corrections < TEDIOUS) return "";
  const { done, corrections: count } = foresee(taskOf({ ...options, standardize: true }, points));
  const key = ahead.done ? "playground.offer.exact" : "playground.offer.over";
  return done && 4 * count < ahead.corrections ? say(key, { raw: ahead.corrections, count }) : "";
}

/** @param {HTMLElement} root @param {Run} run */
export function showStep(root, run) {
  let [wrong, least] = [0, Infinity];
  for (const example of run.task.examples) {
    const score = dot(run.weights, example);
    wrong += Number(score <= 0);
    least = Math.min(least, Math.abs(score));
  }
  const closest = least / Math.hypot(...run.weights.slice(0, -1));
  const { pass, checked, corrections, mistakes } = run;
  const readouts = { pass, checked, corrections, mistakes, wrong, closest };
  for (const [name, value] of Object.entries(readouts))
    setText(field(root, name), Number.isFinite(value) ? number(value) : "–");
  setText(one(root, ".verdict"), verdictOf(run));
  root.classList.toggle("done", run.done);
  showRule(root, run);
}

/** @param {Run} run */
export function verdictOf({ task, done, corrections, weights }) {
  if (!task.examples.length) return say("playground.verdict.empty");
  if (done) return say("playground.verdict.done", { count: corrections });
  if (task.geometry.bound === null) return sayOfShape(task, "none");
  return sayOfShape(task, weights.some(Boolean) ? "exists" : "zero");
}

/** The pseudocode, with this step's numbers. @param {HTMLElement} root @param {Run} run */
function showRule(root, { task, done, last, pass, weights }) {
  const { eta } = task.options;
  const code = [
    say("playground.code.each"),
    "z = w·p + b",
    say("playground.code.test", { condition: "t·z ≤ 0" }),
    "w += η·t·p;  b += η·t",
    say("playground.code.repeat"),
  ];
  const values = ["", "", "", "", ""];
  let lit = 0;
  if (done) [lit, values[4]] = [4, say("playground.code.clean", { pass })];
  else if (last) {
    const { index, score, wrong } = last;
    const label = task.points.labels[index];
    const seen = task.examples[index].slice(0, -1).map((value) => value * label);
    const comparison = `${number(score * eta)} ${wrong ? "≤" : ">"} 0`;
    lit = wrong ? 3 : 2;
    values[0] = `p = ${tuple(seen, 2)}, t = ${label > 0 ? "+1" : "−1"}`;
    values[1] = `z = ${number(score * label * eta)}`;
    values[2] = say(wrong ? "playground.code.wrong" : "playground.code.right", { comparison });
    values[3] = weightsText(weights, task);
  }
  all(root, ".rule li").forEach((line, index) => {
    line.classList.toggle("lit", index === lit);
    setText(one(line, "code"), code[index]);
    setText(one(line, "samp"), values[index]);
  });
}
