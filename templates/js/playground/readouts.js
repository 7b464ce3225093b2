// The run in words and numbers: its verdict, its readouts, the rule's lines, and what lies ahead.
import { dot, scaled } from "../learning/points.js";
import { taskOf } from "../learning/rule.js";
import { all, field, one, setText } from "../page/dom.js";
import { SITE, remembered } from "../site.js";
import { equals, noted, number, say, spelling, tuple } from "../wording.js";
import { GAZE, GLANCE, foresee, isEndless } from "./run.js";
import { generatorOf } from "./setup.js";

/** A run with more corrections than this plays for a minute or longer. */
const TEDIOUS = 200;
/** With points this far from the origin, one correction throws the line out of sight. */
const FAR_OUT = 100;

/** @param {Task} task @param {string} what */
const sayOfShape = ({ options }, what) =>
  say((options.features === "plain" ? "playground.line." : "playground.curve.") + what);

/** Classes with no names of their own go by their colours'. @param {Task} task */
export const classNames = ({ points: { classes } }) =>
  String(classes) === String(SITE.names.classes) ? classes.map((c) => say(`common.${c}`)) : classes;

/** @param {Task} task @param {number} label */
export const classSize = ({ points }, label) => points.labels.filter((t) => t === label).length;

/** @param {HTMLElement} root @param {Run} run */
export function showStep(root, run) {
  const { task, weights, pass, checked, corrections, mistakes } = run;
  let least = Infinity;
  for (const example of task.examples) least = Math.min(least, Math.abs(dot(weights, example)));
  const closest = least / Math.hypot(...weights.slice(0, -1));
  const wrong = task.examples.length - run.state.right;
  for (const [name, count] of Object.entries({ pass, checked, corrections, mistakes, wrong }))
    setText(field(root, name), number(count));
  const distance =
    equals(closest) === "=" ? number(closest, 7) : `≈ ${number(closest, closest < 0.01 ? 1 : 3)}`;
  setText(field(root, "closest"), Number.isFinite(closest) ? distance : "–");
  setText(one(root, ".verdict"), verdictOf(run));
  root.classList.toggle("done", run.done);
  const keys = ruleKeys(run);
  for (const key of all(root, ".rule-key span")) setText(key, keys[key.className] ?? "");
  showLook(root, run);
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
  if (isEndless(task)) return sayOfShape(task, task.options.bias ? "none" : "none_origin");
  if (task.bound === null) return sayOfShape(task, "ties");
  return sayOfShape(task, weights.some(Boolean) ? "exists" : "zero");
}

/** @param {import("../learning/state.js").State} state */
export function weightsText({ task, both }, spelled = spelling(both)) {
  const [weights, bias] = [both.slice(0, -1), both[both.length - 1]];
  const text = `w ${equals(...weights)} ${tuple(weights, spelled)}`;
  return task.options.bias ? `${text}, b ${equals(bias)} ${spelled(bias)}` : text;
}

/** Whether the rule answers with other weights than its last. @param {Task} task */
export const keepsAnswer = ({ options }) => ["pocket", "averaged"].includes(options.rule);

/** The classes, and the rule's lines. @param {HTMLElement} root @param {Task} task */
export function showTask(root, task) {
  SITE.classes.forEach(({ name, label }, k) => {
    setText(field(root, name), number(classSize(task, label)));
    setText(one(root, `[data-class=${name}]`), classNames(task)[k]);
  });
  const { order, bias, ties, rule } = task.options;
  const tie = `t ≠ sign(z), sign(0) = ${ties === "pink" ? "+1" : "−1"}`;
  const code = [
    say(`playground.code.order.${["file", "cycle"].includes(order) ? "shuffled" : order}`),
    noted(bias ? "z = w·p + b" : "z = w·p"),
    say("playground.code.test", {
      condition: noted(ties === "wrong" ? `t·z ≤ ${task.band}` : tie),
    }),
    noted(bias ? "w += η·t·p;  b += η·t" : "w += η·t·p"),
    keepsAnswer(task) ? say(`playground.code.rule.${rule}`) : "",
    say("playground.code.repeat"),
  ];
  one(root, ".rule").classList.toggle("long", task.start.length > 4);
  all(root, ".rule li").forEach((line, index) => {
    line.hidden = !code[index];
    setText(one(line, "code"), code[index]);
  });
}

/** @param {number} side */
const signed = (side) => (side > 0 ? "+1" : "−1");

/** The rule's test, in the form in which it is written. @param {Task} task @param {number} label @param {number} z @param {boolean} wrong @param {(value: number) => string} spelled */
function outcomeOf({ band, options }, label, z, wrong, spelled) {
  if (!z && !wrong) return say("playground.code.tie");
  const comparison =
    options.ties === "wrong"
      ? `${spelled(z * label)} ${wrong ? "≤" : ">"} ${band}`
      : `${signed(label)} ${wrong ? "≠" : "="} sign(${spelled(z)})`;
  if (wrong && z * label > 0) return say("playground.code.close", { comparison });
  return say(wrong ? "playground.code.wrong" : "playground.code.right", { comparison });
}

/** Beside each line of the rule, this look's numbers: all that it takes to check them. @param {HTMLElement} root @param {Run} run */
function showLook(root, run) {
  const { task, done, last, pass, state } = run;
  const values = ["", "", "", weightsText(state), "", ""];
  if (last && keepsAnswer(task)) values[4] = weightsText(run.answer);
  let lit = 0;
  if (done) [lit, values[5]] = [5, say("playground.code.clean", { pass })];
  else if (last) {
    const { index, wrong } = last;
    const [label, z, old] = [task.points.labels[index], last.state.score(index), last.state.both];
    const seen = scaled(task.examples[index].slice(0, -1), label);
    const spelled = spelling([...old, ...state.both]);
    const bias = task.options.bias ? ` + ${spelled(old[seen.length])}`.replace("+ −", "− ") : "";
    lit = wrong ? 3 : 2;
    const [p, t] = ["p", "t"].map(noted);
    values[0] = `${p} ${equals(...seen)} ${tuple(seen, spelling([...seen, 1]))}, ${t} = ${signed(label)}`;
    values[1] = `${tuple(old.slice(0, -1), spelled)}·${p}${bias} ${equals(z, ...old, ...seen)} ${spelled(z)}`;
    values[2] = outcomeOf(task, label, z, wrong, spelled);
    values[3] = weightsText(state, spelled);
  }
  all(root, ".rule li").forEach((line, index) => {
    line.classList.toggle("lit", index === lit);
    setText(one(line, "samp"), values[index]);
  });
}

/** @param {HTMLElement} root @param {Session} session @param {boolean} settled */
export function showForecast(root, { task, setup }, settled) {
  const ahead = foresee(task, settled ? GAZE : GLANCE);
  const empty = !task.examples.length;
  let key = empty ? "playground.forecast.empty" : "playground.forecast.endless";
  if (ahead?.done) key = "playground.forecast.exact";
  else if (ahead) key = task.bound ? "playground.forecast.over" : "playground.forecast.open";
  setText(one(root, ".forecast"), say(key, { count: ahead?.corrections ?? 0 }));
  const none = empty || !isEndless(task) ? "–" : sayOfShape(task, "no_bound");
  setText(field(root, "bound"), task.bound === null ? none : number(Math.floor(task.bound)));
  if (!settled) return;
  const offer = generatorOf(setup) || task.options.standardize ? "" : offerText(task, ahead);
  one(root, ".offer").hidden = !offer;
  setText(one(root, ".offer span"), offer);
}

const standardized = remembered((/** @type {Task} */ { options, points }) =>
  taskOf({ ...options, standardize: true }, points),
);

/** @param {Task} task @param {ReturnType<typeof foresee>} ahead */
function offerText(task, ahead) {
  const { geometry, bound } = task;
  if (bound === null) return geometry.radius > FAR_OUT ? say("playground.offer.endless") : "";
  if (!ahead || ahead.corrections < TEDIOUS) return "";
  const better = foresee(standardized(task));
  if (!better?.done || 4 * better.corrections > ahead.corrections) return "";
  const key = ahead.done ? "playground.offer.exact" : "playground.offer.over";
  return say(key, { raw: ahead.corrections, count: better.corrections });
}
