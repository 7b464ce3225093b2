import { grab, offerControl } from "../figures/grab.js";
import { dot, total } from "../learning/points.js";
import { Frame, clamp } from "../paint/frame.js";
import { SITE } from "../site.js";

/**
 * @typedef {{examples: Vector[], walk: Vector[], space: [Box, View]}} LiveSpace
 * @typedef {object} LiveWedge
 * @property {Spot[]} spots @property {Spot[][]} walls @property {Box} plane
 * @property {string[]} tallies The words for each count of wrong points.
 * @typedef {object} LiveLoss
 * @property {Vector[]} curve Leads, and their losses. @property {[Box, View]} chart
 * @property {number[]} labels @property {string} heading
 */

/** Lets the reader drag w over the map of weights. The other panel follows. */
offerControl((_, screen) => {
  const live = () =>
    /** @type {LiveSpace & {wedge?: LiveWedge, loss: LiveLoss}} */ (screen.drawing.live);
  const space = () => new Frame(...live().space);
  /** The points' plane, where w can be dragged too. */
  const twin = () => new Frame(live().wedge?.plane ?? space().box, space().view);
  /** The reader's w lasts until the run moves on. @type {{w: Vector, frame: number} | null} */
  let held = null;

  /** @param {Vector} w */
  function panelAt(w) {
    const { examples, wedge, loss } = live();
    const leads = examples.map((example) => dot(w, example));
    return wedge ? wedgeAt(wedge, w, leads, twin()) : lossAt(loss, leads);
  }

  screen.changes = () => {
    if (held?.frame !== screen.frame) return ((held = null), /** @type {Changes} */ ({}));
    const tip = space().place(held.w);
    return { ...panelAt(held.w), handle: { at: [tip] }, letter: { at: [tip[0], tip[1] - 2] } };
  };

  grab(screen, {
    at: () => space().place(held?.w ?? live().walk[screen.frame]),
    within: (place) => space().contains(place) || twin().contains(place),
    reset: () => (held = null),
    move(place, start) {
      screen.go(screen.frame);
      held = { w: (twin().contains(start) ? twin() : space()).valueOf(place), frame: screen.frame };
      screen.show(screen.frame);
      screen.announce(panelAt(held.w).count.text);
    },
  });
});

/** @param {LiveWedge} wedge @param {Vector} w @param {Vector} leads @param {Frame} plane */
function wedgeAt({ spots, walls, tallies }, w, leads, plane) {
  const wrong = spots.filter((_, row) => leads[row] <= 0);
  return {
    side: { paths: [plane.side([...w, 0])] },
    line: { paths: plane.paths([...w, 0], "plain") },
    wrong: { at: wrong },
    crossed: { paths: walls.filter((_, row) => leads[row] <= 0) },
    twin: { end: plane.place(w) },
    count: { text: tallies[wrong.length] },
  };
}

/** Losses are read off the build's curve, so the page needs no learner. @param {LiveLoss} loss @param {Vector} leads */
function lossAt({ curve: [xs, ys], chart, labels, heading }, leads) {
  const losses = leads.map((lead) => {
    const k = clamp(xs.filter((x) => x < lead).length, 1, xs.length - 1);
    return ys[k - 1] + ((ys[k] - ys[k - 1]) * (lead - xs[k - 1])) / (xs[k] - xs[k - 1] || 1);
  });
  const frame = new Frame(...chart);
  const spots = leads.map((lead, row) => frame.held(frame.place([lead, losses[row]])));
  const average = Math.max(0, total(losses) / losses.length);
  const height = average.toFixed(2).replace(".", SITE.words["common.number.decimal"]);
  const points = SITE.classes.map(({ label, name }) => [
    `points.${name}`,
    { at: spots.filter((_, row) => labels[row] === label) },
  ]);
  return { ...Object.fromEntries(points), count: { text: heading.replace("\0", height) } };
}
