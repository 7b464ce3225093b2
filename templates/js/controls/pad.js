import { grab, offerControl } from "../figures/grab.js";
import { dot, plus } from "../learning/points.js";
import { onButtons, watchView } from "../page/dom.js";
import { Frame, clamp, cornersOf } from "../paint/frame.js";
import { number } from "../wording.js";

/**
 * @typedef {object} LiveSketch
 * @property {number[]} size @property {Box} pad @property {Spot[][]} frames
 * @property {Vector[]} weights @property {Vector} biases @property {number} full
 * @property {Vector[]} examples @property {string[]} verdicts @property {string} sum
 */

const FINE = 4; // Specks to a pixel's side. A pixel's ink is the share of them that were touched.
const NIB = 0.09; // Of the pad's width.

/** Lets the reader draw a picture, and scores it. */
offerControl((figure, screen) => {
  const live = () => /** @type {LiveSketch} */ (screen.drawing.live);
  /** The pad runs from 0 to its size in pixels across, and from 0 to minus its size down. */
  const pad = () => {
    const [across, down] = live().size.map((side) => side / 2);
    return new Frame(live().pad, [across, -down, across, down]);
  };
  /** @type {Set<number>} */
  const specks = new Set();
  let example = 0; // The picture under the reader's ink, or −1 for none.
  let drawing = false; // Until then, and once the pad has left the view, a finger on it scrolls.
  /** @type {"away" | "up" | "down"} */
  let keys = "away";
  let pen = [live().size[0] / 2, -live().size[1] / 2];

  /** @param {Spot} to */
  function inkTo(to) {
    const [width, height] = live().size;
    const along = plus(to, pen, -1);
    for (let speck = 0; speck < width * height * FINE ** 2; speck++) {
      const pixel = Math.floor(speck / FINE ** 2);
      const x = (pixel % width) + ((speck % FINE) + 0.5) / FINE;
      const y = Math.floor(pixel / width) + ((Math.floor(speck / FINE) % FINE) + 0.5) / FINE;
      const offset = plus([x, -y], pen, -1);
      const share = clamp(dot(offset, along) / (dot(along, along) || 1), 0, 1);
      if (Math.hypot(...plus(offset, along, -share)) < NIB * width) specks.add(speck);
    }
  }

  /** The weights know only pictures as wide as the table's, so a blank pad shows how wide. */
  function guides() {
    const { examples, size } = live();
    const columns = Array(size[0]).fill(0);
    examples.flat().forEach((ink, at) => (columns[at % size[0]] += ink));
    const used = columns.map((ink) => ink > Math.max(...columns) / 3);
    return [used.indexOf(true), used.lastIndexOf(true) + 1].map((x) =>
      [0, -size[1]].map((y) => pad().place([x, y])),
    );
  }

  function scored() {
    const { examples, weights, biases, verdicts, sum } = live();
    const picture = [...(examples[example] ?? examples[0].map(() => 0))];
    for (const speck of specks) picture[Math.floor(speck / FINE ** 2)] += 1 / FINE ** 2;
    const ink = picture.map((value) => Math.min(1, value));
    const scores = weights.map((each, index) => dot(each, ink) + biases[index]);
    const guess = scores.length > 1 ? scores.indexOf(Math.max(...scores)) : Number(scores[0] > 0);
    const verdict = verdicts[ink.some(Boolean) ? guess : verdicts.length - 1];
    return { ink, scores, guess, verdict, sum: sum.replace("{score}", number(scores[0])) };
  }

  screen.changes = () => {
    const { size, weights, full, frames } = live();
    const { ink, scores, guess, verdict, sum } = scored();
    const [x, y] = pad().place(pen);
    const votes = ink.map((value, at) => (value * weights[0][at]) / full);
    return /** @type {Changes} */ ({
      pad: { rows: rowsOf(ink, size[0]) },
      votes: { rows: rowsOf(votes, size[0]) },
      border: {
        colour: drawing ? "line" : "muted",
        paths: [cornersOf(live().pad), ...(example < 0 ? guides() : [])],
      },
      cursor: {
        paths: keys === "away" ? [] : [cornersOf([x - 12, y - 12, x + 12, y + 12])],
        width: keys === "down" ? 7 : 3,
      },
      verdict: { text: verdict },
      score: { text: sum },
      winner: { paths: ink.some(Boolean) ? [frames[guess]] : [] },
      ...Object.fromEntries(scores.map((score, at) => [`score${at}`, { text: number(score) }])),
    });
  };

  function update() {
    screen.show(0);
    screen.announce(scored().verdict);
  }

  /** @param {number} picture */
  function begin(picture) {
    specks.clear();
    [example, drawing] = [picture, picture < 0];
    update();
  }

  watchView(screen.canvas, "0px", (inView) => {
    drawing &&= inView;
    screen.show(0);
  });
  screen.canvas.addEventListener("pointerdown", () => (keys = "away"));
  screen.canvas.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow") && keys === "away") keys = "up";
    if (event.key === "Delete" || event.key === "Backspace") begin(-1);
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    keys = keys === "down" ? "up" : "down";
    if (keys === "down") inkTo(pen);
    screen.touch();
    update();
  });
  grab(screen, {
    at: () => pad().place(pen),
    near: (place) => drawing && pad().contains(place),
    within: (place) => pad().contains(place),
    reset: () => begin(0),
    move(place, start, isFirst) {
      if (keys === "away" && isFirst) pen = pad().valueOf(start);
      const to = pad().valueOf(place);
      if (keys !== "up") inkTo(to);
      [pen, drawing] = [to, true];
      update();
    },
  });
  onButtons(figure, {
    clear: () => begin(-1),
    example: () => begin((example + 1) % live().examples.length),
  });
});

/** As a picture mark holds them: a letter to a cell. @param {Vector} values @param {number} width */
function rowsOf(values, width) {
  const codes = values.map((value) => 70 + Math.round(16 * clamp(value, -1, 1)));
  return String.fromCharCode(...codes).match(new RegExp(`.{${width}}`, "g")) ?? [];
}
