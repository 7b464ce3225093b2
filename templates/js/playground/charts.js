// The small live chart: mistakes per pass, or the proof's floor and ceiling.
import { dot, range } from "../learning/points.js";
import { field, one } from "../page/dom.js";
import { cleared, sizeOf } from "../paint/canvas.js";
import { Frame } from "../paint/frame.js";
import { areaMark, cornersOf, linesMark, paint, textMark } from "../paint/marks.js";
import { number } from "../wording.js";
import { ticks } from "./axes.js";

/** @typedef {import("./run.js").Run} Run */

const MOST_BARS = 100;

/** @param {HTMLElement} root @param {Run} run */
export function paintChart(root, run) {
  /** @type {HTMLCanvasElement} */
  const canvas = one(root, ".chart canvas");
  const [width, height] = sizeOf(canvas);
  if (!width) return;
  const chart = field(root, "chart").checked ? barMarks : proofMarks;
  paint(cleared(canvas, width), chart(run, [38, 8, width - 10, height - 18]));
}

/** @param {Box} box @param {number} first @param {number} last @param {number} top */
function chartAxes(box, first, last, top) {
  const frame = new Frame(box, [(first + last) / 2, top / 2, (last - first) / 2, top / 2]);
  const rows = ticks(0, top, 3).map(({ value, label }) => ({
    label,
    at: frame.place([0, value])[1],
  }));
  const columns = ticks(first, last, last > 9999 ? 3 : 6).filter(({ value }) =>
    Number.isInteger(value),
  );
  /** @type {Mark[]} */
  const marks = [
    linesMark(
      rows.map(({ at }) => [
        [box[0], at],
        [box[2], at],
      ]),
      "grid",
      1,
    ),
    ...rows.map(({ at, label }) => textMark([box[0] - 5, at], label, { align: 1 })),
    ...columns.map(({ value, label }) =>
      textMark([frame.place([value, 0])[0], box[3] + 11], label, { align: 0.5 }),
    ),
  ];
  return { frame, marks };
}

/** @param {Run} run @param {Box} box */
function barMarks(run, box) {
  const counts = run.recentPasses.slice(-MOST_BARS);
  const first = run.pass - counts.length + 1;
  const { frame, marks } = chartAxes(
    box,
    first - 0.5,
    Math.max(5, run.pass) + 0.5,
    Math.max(3, ...counts),
  );
  const bars = counts.map((count, i) =>
    cornersOf([first + i - 0.38, count, first + i + 0.38, 0]).map((spot) => frame.place(spot)),
  );
  const zero = textMark([frame.place([run.pass, 0])[0], box[3] - 9], run.done ? "0" : "", {
    align: 0.5,
    bold: true,
    colour: "line-text",
  });
  return [...marks, areaMark(bars, "line"), zero];
}

/** From a random start, the floor and the ceiling begin where that start puts them. @param {Run} run @param {Box} box */
function proofMarks(run, box) {
  const { geometry, start, examples } = run.task;
  if (!examples.length) return [];
  const spots = [
    run.squeezeOf(0, start),
    ...run.squeeze,
    run.squeezeOf(run.corrections, run.weights),
  ];
  const end = Math.max(10, 1.25 * run.corrections);
  const ks = range(25).map((step) => end * (step / 24) ** 2);
  /** @param {number} k */
  const ceiling = (k) => Math.sqrt(dot(start, start) + k * geometry.radius ** 2);
  const { frame, marks } = chartAxes(box, 0, end, ceiling(end));
  /** @param {Spot[]} path @param {string} colour @param {string} name @param {number} shift */
  const series = (path, colour, name, shift) => {
    const places = path.map((spot) => frame.place(spot));
    const [x, y] = places[places.length - 1];
    const style = {
      colour: colour === "ink" ? colour : `${colour}-text`,
      align: 1,
      bold: true,
      halo: true,
    };
    return [
      linesMark([places], colour, 2, { clip: box }),
      textMark([Math.max(x, box[0] + 24), Math.min(y + shift, box[3] - 7)], name, style),
    ];
  };
  marks.push(
    ...series(
      ks.map((k) => [k, ceiling(k)]),
      "violet",
      "ceiling",
      14,
    ),
  );
  marks.push(
    ...series(
      spots.map(([k, length]) => [k, length]),
      "ink",
      "‖v‖",
      -9,
    ),
  );
  const { margin, bound } = geometry;
  if (margin && bound) {
    marks.push(
      ...series(
        [0, end].map((k) => [k, spots[0][2] + k * margin]),
        "pink",
        "floor",
        9,
      ),
    );
    marks.push(
      ...series(
        spots.map(([k, , along]) => [k, along]),
        "line",
        "v·u",
        10,
      ),
    );
  }
  const fate = bound ? `They meet by ${number(Math.ceil(bound))}` : "No floor, so no end";
  return [...marks, textMark([box[0] + 6, box[1] + 5], fate, { halo: true })];
}
