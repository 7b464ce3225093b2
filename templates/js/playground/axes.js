import { range } from "../learning/points.js";
import { clamp, cornersOf } from "../paint/frame.js";
import { linesMark, textMark } from "../paint/marks.js";
import { textWidth } from "../paint/painter.js";
import { SITE } from "../site.js";
import { noted, number } from "../wording.js";

/**
 * Round values along one axis, each with its label, its place, and its line of the grid.
 * @param {Frame} frame @param {number} k @param {number} most
 */
export function ticks(frame, k, most) {
  const { view, box } = frame;
  const [low, high] = [view[k] - view[k + 2], view[k] + view[k + 2]];
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = power * ([1, 2, 5].find((times) => times * power * most >= high - low) ?? 10);
  const [first, largest] = [Math.ceil(low / step), Math.max(-low, high)];
  const digits = Math.floor(Math.log10(largest)) - Math.floor(Math.log10(step * 1.01)) + 1;
  return range(Math.min(2 * most, Math.floor(high / step) - first + 1)).map((index) => {
    const value = (first + index) * step;
    const label = number(value, clamp(digits, 1, 15), largest >= 10_000); // Years are not grouped.
    const at = frame.place([value, value])[k];
    const line = [box.slice(0, 2), box.slice(2)].map((corner) => corner.with(k, at));
    return { value, label, at, line };
  });
}

/** Centred on its tick, unless the edge would cut it. @param {Spot} at @param {string} label @param {number} edge */
export const tickMark = ([x, y], label, edge) =>
  textMark([Math.min(x, edge - textWidth(label, 12) / 2), y], label, { align: 0.5 });

/** A name cut to fit. @param {string} text @param {number} width @param {number} size */
export function shortened(text, width, size) {
  const letters = [...text].slice(0, 200);
  while (letters.length && textWidth(text, size) > width)
    text = `${letters.slice(0, --letters.length).join("")}…`;
  return text;
}

/**
 * The plane's grid with its tick labels, and the two names.
 * @param {Frame} frame @param {Task} task
 * @returns {{grid: Mark[], names: Mark[]}}
 */
export function axisMarks(frame, { options, points }) {
  const madeUp = String(points.columns) === String(SITE.names.columns);
  const columns = options.axes ?? (madeUp ? points.columns.map(noted) : points.columns);
  const [left, top, right, bottom] = frame.box;
  const wordy = ticks(frame, 0, 6).some(({ label }) => label.length > 6);
  const xs = ticks(frame, 0, (wordy ? 3 : 6) * Math.round((right - left) / (bottom - top) || 1));
  const ys = ticks(frame, 1, 6);
  const lines = [...xs, ...ys].map(({ line }) => line);
  const grid = [
    linesMark(lines, "grid", 1),
    linesMark([cornersOf(frame.box)], "faint", 1),
    ...xs.map(({ at, label }) => tickMark([at, bottom + 12], label, right)),
    // Long labels go inside the picture, which leaves the margin narrow.
    ...ys.map(({ at, label }) =>
      textWidth(label, 12) > 28
        ? textMark([left + 5, Math.max(at - 8, top + 8)], label)
        : textMark([left - 5, Math.max(at, top + 5)], label, { align: 1 }),
    ),
  ];
  const spots = points.values.map((value) => frame.place(value));
  /** It slides from its corner along the edge, to where it covers the fewest points. @param {number} k */
  function nameMark(k) {
    const text = shortened(columns[k], right - left - (k ? 16 : 70), 13);
    const [half, y] = [textWidth(text, 13) / 2 + 10, k ? top + 14 : bottom - 13];
    const near = spots.filter((spot) => Math.abs(spot[1] - y) < 15);
    const free = Math.max(0, right - left - 2 * half);
    const places = range(9).map((step) =>
      k ? left + half + (step * free) / 12 : right - half - (step * free) / 12,
    );
    const covered = places.map((x) => near.filter((spot) => Math.abs(spot[0] - x) < half).length);
    const x = places[covered.indexOf(Math.min(...covered))];
    return textMark([x, y], text, { colour: "ink", bold: true, halo: true, size: 13, align: 0.5 });
  }
  return { grid, names: [0, 1].map(nameMark) };
}
