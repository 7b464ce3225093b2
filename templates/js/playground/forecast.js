// What a run has ahead of it: its bound, its length, and what standardizing would gain.
import { taskOf } from "../learning/task.js";
import { field, one, setText } from "../page/dom.js";
import { number, say } from "../wording.js";
import { sayOfShape } from "./readouts.js";
import { effortOf, walkerOf } from "./run.js";
import { generatorOf } from "./setup.js";

/** @typedef {import("../learning/rule.js").Learner} Learner */

/** How much effort to spend on looking ahead: during a drag, and once it is over. */
const [GLANCE, GAZE] = [5e4, 2e6];
/** A run with more corrections than this plays for a minute or longer. */
const TEDIOUS = 200;
/** With points this far from the origin, one correction throws the line out of sight. */
const FAR_OUT = 100;

/** @type {WeakMap<Task, Learner>} */
const scouts = new WeakMap();

/** Runs ahead of the reader, to the end or as far as is quick. Nothing, if it has no end. @param {Task} task */
export function foresee(task, most = GAZE) {
  // Where a tie is a guess, a run can end with points on its line, though none separates them.
  if (!task.examples.length || (task.bound === null && task.options.ties === "wrong")) return null;
  const scout = scouts.get(task) ?? walkerOf(task);
  scouts.set(task, scout);
  while (!scout.done && effortOf(scout) + 8 * scout.corrections < most) scout.check();
  return scout;
}

/** @param {HTMLElement} root @param {import("./session.js").Session} session @param {boolean} settled */
export function showForecast(root, { task, setup }, settled) {
  const ahead = foresee(task, settled ? GAZE : GLANCE);
  const empty = !task.examples.length;
  let key = empty ? "playground.forecast.empty" : "playground.forecast.endless";
  if (ahead) key = ahead.done ? "playground.forecast.exact" : "playground.forecast.over";
  setText(one(root, ".forecast"), say(key, { count: ahead?.corrections ?? 0 }));
  const none = empty ? "–" : sayOfShape(task, "no_bound");
  setText(field(root, "bound"), task.bound === null ? none : number(task.bound));
  if (!settled) return;
  const offer = generatorOf(setup) || task.options.standardize ? "" : offerText(task, ahead);
  one(root, ".offer").hidden = !offer;
  setText(one(root, ".offer span"), offer);
}

/** @type {WeakMap<Task, Task>} */
const standardized = new WeakMap();

/** @param {Task} task @param {Learner | null} ahead */
function offerText(task, ahead) {
  const { options, points, geometry, bound } = task;
  if (bound === null) return geometry.radius > FAR_OUT ? say("playground.offer.endless") : "";
  if (!ahead || ahead.corrections < TEDIOUS) return "";
  const other = standardized.get(task) ?? taskOf({ ...options, standardize: true }, points);
  standardized.set(task, other);
  const better = foresee(other);
  if (!better?.done || 4 * better.corrections > ahead.corrections) return "";
  const key = ahead.done ? "playground.offer.exact" : "playground.offer.over";
  return say(key, { raw: ahead.corrections, count: better.corrections });
}
