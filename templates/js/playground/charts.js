// The small live chart: mistakes per pass, or the proof's floor and ceiling.
import { dot, plus, range, scaled } from "../learning/points.js";
import { one } from "../page/dom.js";
import { cleared, sizeOf } from "../paint/canvas.js";
import { Frame, cornersOf } from "../paint/frame.js";
import { areaMark, linesMark, textMark } from "../paint/marks.js";
import { paint, textWidth } from "../paint/painter.js";
import { say } from "../wording.js";
import { tickMark, ticks } from "./axes.js";

/** @param {HTMLElement} root @param {Run} run */
export function paintChart(root, run) {
  /** @type {HTMLCanvasElement} */
  const canvas = one(root, ".chart canvas");
  const [width, height] = sizeOf(canvas);
  if (!width) return;
  const chart = one(root, ".tabs :first-child > :checked") ? barMarks : proofMarks;
  paint(cleared(canvas, width), chart(run, [38, 8, width - 10, height - 18]));
}

/** @param {Box} box @param {Spot} low @param {Spot} high Its corners' values. */
function chartAxes(box, low, high) {
  const frame = new Frame(box, scaled([...plus(high, low), ...plus(high, low, -1)], 0.5));
  const rows = ticks(frame, 1, 3);
  const columns = ticks(frame, 0, high[0] > 9999 ? 3 : 6).filter(({ value }) => value % 1 === 0);
  const lines = rows.map(({ line }) => line);
  /** @type {Mark[]} */
  const marks = [
    linesMark(lines, "grid", 1),
    ...rows.map(({ at, label }) => textMark([box[0] - 5, at], label, { align: 1 })),
    ...columns.map(({ at, label }) => tickMark([at, box[3] + 11], label, box[2] + 10)),
  ];
  return { frame, marks };
}

/** @param {Run} run @param {Box} box */
function barMarks(run, box) {
  const counts = run.recentPasses;
  const first = run.pass - counts.length + 1;
  const high = [Math.max(5, run.pass) + 0.5, Math.max(3, ...counts)];
  const { frame, marks } = chartAxes(box, [first - 0.5, 0], high);
  const bars = counts.map((count, i) =>
    cornersOf([first + i - 0.38, count, first + i + 0.38, 0]).map((spot) => frame.place(spot)),
  );
  const style = { align: 0.5, bold: true, colour: "line-text" };
  const zero = textMark([frame.place([run.pass, 0])[0], box[3] - 9], run.done ? "0" : "", style);
  return [...marks, areaMark(bars, "line"), zero];
}

/** From a random start, the floor and the ceiling begin where that start puts them. @param {Run} run @param {Box} box */
function proofMarks(run, box) {
  const { geometry, start, examples, bound, band, options } = run.task;
  if (!examples.length) return [];
  const spots = [...run.squeeze, run.squeezeOf(run.corrections, run.weights)];
  const { radius, margin } = geometry;
  /** @param {number} k */
  const height = (k) => Math.sqrt(dot(start, start) + k * (radius ** 2 + (2 * band) / options.eta));
  // A large start dwarfs the first steps, so then the chart reaches to where the walls meet.
  const meeting =
    bound && margin && start.some(Boolean) ? (height(bound) - spots[0][2]) / margin : 0;
  const end = Math.max(10, 1.25 * run.corrections, Math.min(meeting, bound ?? 0));
  const ks = range(25).map((step) => end * (step / 24) ** 2);
  const ceiling = ks.map((k) => [k, height(k)]);
  const floor = [0, end].map((k) => [k, spots[0][2] + k * (margin ?? 0)]);
  const series = [
    { name: say("playground.chart.ceiling"), colour: "violet-text", path: ceiling },
    { name: "‖v‖", colour: "ink", path: spots.map(([k, length]) => [k, length]) },
    { name: "v·u", colour: "line-text", path: spots.map(([k, , along]) => [k, along]) },
    { name: say("playground.chart.floor"), colour: "pink-text", path: floor },
  ].slice(0, margin ? 4 : 2);
  const below = [box[0], box[1] + 16, box[2], box[3]];
  const { frame, marks } = chartAxes(below, floor[0], [end, height(end)]);
  let left = box[0];
  for (const { name, colour, path } of series) {
    marks.push(linesMark([path.map((spot) => frame.place(spot))], colour, 2, { clip: below }));
    marks.push(textMark([left, box[1]], name, { colour, bold: true }));
    left += textWidth(name, 12) + 12;
  }
  return margin ? marks : [...marks, textMark([left, box[1]], say("playground.chart.no_floor"))];
}
