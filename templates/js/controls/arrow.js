import { grab, offerControl } from "../figures/grab.js";
import { dot, plus } from "../learning/points.js";
import { one, setText } from "../page/dom.js";
import { Frame } from "../paint/frame.js";

/**
 * @typedef {object} LiveWedge
 * @property {Vector[]} examples @property {Spot[]} spots @property {Spot[][]} walls
 * @property {string[]} tallies The words for each count of wrong points.
 * @property {Vector[]} walk @property {[Box, View]} plane @property {[Box, View]} space
 */

/** Lets the reader drag w, on the map of weights or among the points. */
offerControl((figure, screen) => {
  const live = () => /** @type {LiveWedge} */ (/** @type {unknown} */ (screen.drawing.live));
  const frames = () => [new Frame(...live().plane), new Frame(...live().space)];
  /** The reader's w lasts until the run moves on. @type {{w: Vector, frame: number} | null} */
  let held = null;
  /** @param {Vector} w */
  const wrongFor = (w) => live().examples.map((example) => dot(w, example) <= 0);
  /** @param {Vector} w */
  const tally = (w) => live().tallies[wrongFor(w).filter(Boolean).length];

  screen.changes = () => {
    if (held?.frame !== screen.frame) return ((held = null), /** @type {Changes} */ ({}));
    const [plane, space] = frames();
    const { w } = held;
    const wrong = wrongFor(w);
    const tip = space.place(w);
    const ahead = w.map((part) => (2 * part) / (Math.hypot(...w) || 1));
    const ends = [1, -1].map((side) => [-side * ahead[1], side * ahead[0]]);
    const side = [...ends, plus(ends[1], ahead), plus(ends[0], ahead)].map((spot) =>
      plane.fromView(spot),
    );
    return {
      side: { paths: [side], clip: plane.box },
      line: { paths: [side.slice(0, 2)], clip: plane.box },
      wrong: { at: live().spots.filter((_, row) => wrong[row]) },
      crossed: { paths: live().walls.filter((_, row) => wrong[row]) },
      twin: { end: plane.fromView(w.map((part) => part / space.view[2])) },
      handle: { at: [tip] },
      letter: { at: [tip[0], tip[1] - 2] },
      count: { text: tally(w) },
    };
  };

  grab(screen, {
    hint: one(figure, "[data-hint]").dataset.hint,
    at: () => frames()[1].place(held?.w ?? live().walk[screen.frame]),
    within: (place) => frames().some((frame) => frame.contains(place)),
    reset: () => (held = null),
    move(place, start) {
      const [plane, space] = frames();
      const from = plane.contains(start) ? new Frame(plane.box, space.view) : space;
      screen.go(screen.frame);
      held = { w: from.valueOf(place), frame: screen.frame };
      screen.show(screen.frame);
      setText(one(figure, "[data-hint]"), tally(held.w));
    },
  });
});
