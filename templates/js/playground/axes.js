import { range } from "../learning/points.js";
import { cornersOf, linesMark, textMark } from "../paint/marks.js";
import { textWidth } from "../paint/painter.js";
import { number } from "../wording.js";

/** Round values between these two, with their labels. @param {number} low @param {number} high @param {number} most */
export function ticks(low, high, most) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = power * ([1, 2, 5].find((times) => times * power * most >= high - low) ?? 10);
  const first = Math.ceil(low / step);
  const digits =
    Math.floor(Math.log10(Math.max(-low, high))) - Math.floor(Math.log10(step * 1.01)) + 1;
  return range(Math.min(2 * most, Math.floor(high / step) - first + 1)).map((index) => {
    const value = (first + index) * step;
    // Years are not grouped.
    const grouped = Math.max(-low, high) >= 10_000;
    return { value, label: number(value, Math.min(15, Math.max(1, digits)), grouped) };
  });
}

/** A name cut to fit. @param {string} text @param {number} width @param {number} size */
export function shortened(text, width, size) {
  const letters = [...text].slice(0, 200);
  while (letters.length && textWidth(text, size) > width)
    text = `${letters.slice(0, --letters.length).join("")}…`;
  return text;
}

/**
 * The plane's grid with its tick labels, and the two names, which go above the points.
 * @param {import("../paint/frame.js").Frame} frame @param {Task} task
 * @returns {{grid: Mark[], names: Mark[]}}
 */
export function axisMarks(frame, { options, points }) {
  const columns = options.axes ?? points.columns;
  const { view, box } = frame;
  const [left, top, right, bottom] = box;
  /** @param {number} k @param {number} most */
  const along = (k, most) =>
    ticks(view[k] - view[k + 2], view[k] + view[k + 2], most).map(({ value, label }) => ({
      label,
      at: frame.place([value, value])[k],
    }));
  const wordy = along(0, 6).some(({ label }) => label.length > 6);
  const [xs, ys] = [
    along(0, (wordy ? 3 : 6) * Math.round((right - left) / (bottom - top) || 1)),
    along(1, 6),
  ];
  const rules = [
    ...xs.map(({ at }) => [
      [at, top],
      [at, bottom],
    ]),
    ...ys.map(({ at }) => [
      [left, at],
      [right, at],
    ]),
  ];
  const grid = [
    linesMark(rules, "grid", 1),
    linesMark([cornersOf(box)], "faint", 1),
    ...xs.map(({ at, label }) => textMark([at, bottom + 12], label, { align: 0.5 })),
    // Long labels go inside the picture, which leaves the margin narrow.
    ...ys.map(({ at, label }) =>
      textWidth(label, 12) > 28
        ? textMark([left + 5, at - 8], label)
        : textMark([left - 5, at], label, { align: 1 }),
    ),
  ];
  const name = { colour: "ink", bold: true, halo: true, size: 13 };
  const names = [
    textMark([right - 8, bottom - 13], shortened(columns[0], right - left - 70, 13), {
      ...name,
      align: 1,
    }),
    textMark([left + 8, top + 14], shortened(columns[1], right - left - 16, 13), name),
  ];
  return { grid, names };
}
