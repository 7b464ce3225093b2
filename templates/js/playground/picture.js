// The picture for a slide: the plane, and beside it the key.
import { colour, newCanvas, penOf } from "../paint/canvas.js";
import { dotsMark, linesMark, textMark } from "../paint/marks.js";
import { paint } from "../paint/painter.js";
import { SITE } from "../site.js";
import { say } from "../wording.js";
import { axisMarks, shortened } from "./axes.js";
import { classNames, classSize, ruleKeys, verdictOf, weightsText } from "./readouts.js";
import { Scene, paintTint } from "./scene.js";

/** It is laid out small and painted large, so that its words read from the back of a hall. */
const [SLIDE_WIDTH, SLIDE_HEIGHT, ZOOM] = [800, 450, 2.4];

/** @param {Session} session */
export function slideOf({ task, run, view }) {
  const canvas = newCanvas(SLIDE_WIDTH * ZOOM, SLIDE_HEIGHT * ZOOM);
  const tint = newCanvas(128, 128);
  const pen = penOf(canvas);
  const scene = new Scene(task, [50, 46, 422, 418], view);
  pen.scale(ZOOM, ZOOM);
  pen.fillStyle = colour("paper");
  pen.fillRect(0, 0, SLIDE_WIDTH, SLIDE_HEIGHT);
  paintTint(tint, scene, run.weights);
  pen.drawImage(tint, scene.box[0], scene.box[1], scene.size[0], scene.size[1]);
  const { grid, names } = axisMarks(scene, task);
  const weights = weightsText(run.answer);
  const scaledWeights = say("playground.key.standardized", { weights });
  const progress = say("playground.key.progress", { pass: run.pass, count: run.corrections });
  paint(pen, [
    ...grid,
    ...scene.trails(run, Infinity),
    ...names,
    ...scene.points(),
    ...scene.moving(run, run.weights),
    wording([50, 24], verdictOf(run), 17, true),
    wording([452, 60], progress, 20, true),
    wording([452, 90], task.options.standardize ? scaledWeights : weights, 15),
    ...keyMarks(run),
  ]);
  return canvas;
}

/** @param {Spot} at @param {string} text @param {number} size */
const wording = (at, text, size, bold = false) =>
  textMark(at, shortened(text, SLIDE_WIDTH - 16 - at[0], size), { colour: "ink", size, bold });

/** Names only what the picture holds. @param {Run} run */
function keyMarks(run) {
  const { task, last, done, weights, trail } = run;
  const { answer, restless, band } = ruleKeys(run);
  /** @type {Mark[]} */
  const marks = [];
  /** @param {string} text @param {(at: Spot) => Mark} sample */
  function add(text, sample) {
    const y = 140 + 16 * marks.length;
    marks.push(sample([466, y]), wording([492, y], text, 16));
  }
  /** @param {string} name @param {number} width @returns {(at: Spot) => Mark} */
  const stroke =
    (name, width, dashed = false) =>
    ([x, y]) =>
      linesMark([[x - 16, x + 16].map((end) => [end, y])], name, width, { dashed });
  SITE.classes.forEach(({ label, name, shape }, k) => {
    const blanks = { name: shortened(classNames(task)[k], 210, 16), count: classSize(task, label) };
    const text = say("playground.key.class", blanks);
    add(text, (at) => dotsMark([at], name, 7, shape));
  });
  if (answer) add(answer, stroke("ink", 3.5));
  if (weights.some(Boolean)) add(restless ?? say("playground.key.line"), stroke("line", 3));
  if (band && trail.length) add(band, stroke("trail", 12));
  if (trail.length > 1) add(say("playground.key.trails"), stroke("trail", 1.5));
  if (last && !done) {
    if (last.wrong && last.before.some(Boolean))
      add(say("playground.key.before"), stroke("line", 1.5, true));
    const text = say(last.wrong ? "playground.key.wrong" : "playground.key.right");
    add(text, (at) => dotsMark([at], last.wrong ? "ring" : "ink", 10, "ring"));
  }
  return marks;
}
