import { grab, offerControl } from "../figures/grab.js";
import { dot, exampleOf, plus } from "../learning/points.js";
import { Frame, clamp } from "../paint/frame.js";
import { say, spelling, tuple } from "../wording.js";

/** Lets the reader drag the point that is being corrected. */
offerControl((_, screen) => {
  const live = () => /** @type {LiveCorrection} */ (screen.drawing.live);
  const frame = () => new Frame(live().box, live().view);
  let { weights, label, features, eta, point } = live();

  function outcome() {
    const example = exampleOf(point, label, features);
    if (!live().bias) example[example.length - 1] = 0;
    const lead = dot(weights, example);
    const wrong = lead ? lead < 0 : !live().tie_is_right;
    const after = wrong ? plus(weights, example) : weights;
    const verdict = say("live.correction." + (wrong ? (label > 0 ? "add" : "subtract") : "right"));
    const spelled = spelling([...weights, ...after, ...example].map((part) => part * eta));
    /** @param {(state: Vector) => number} of */
    const change = (of) => ({
      before: spelled(of(weights) * eta),
      after: spelled(of(after) * eta),
    });
    const scores = change((state) => dot(state, example) * label);
    const bias = say(
      "live.correction.bias",
      change((state) => state[state.length - 1]),
    );
    /** @param {Vector} vector @param {number} times */
    const shown = (vector, times) =>
      tuple(
        vector.slice(0, -1).map((part) => part * times),
        spelled,
      );
    const value = shown(example, label);
    const key = eta === 1 ? "live.correction.point_value" : "live.correction.scaled_value";
    const added = wrong
      ? say(key, { sign: label > 0 ? "+" : "−", eta, value })
      : say("live.correction.nothing");
    const score = say("live.correction.score", { ...scores, formula: live().formula });
    const result = say("live.correction.new_value", { value: shown(after, eta) });
    return { wrong, after, verdict, bias, added, result, score };
  }

  screen.changes = () => {
    if (point === live().point) return /** @type {Changes} */ ({});
    const { wrong, after, verdict, bias, added, result, score } = outcome();
    const [origin, spot, tip] = [[0, 0], point, after].map((value) => frame().place(value));
    const { box, taken } = live();
    const shaft = [1, 2, 3, 4, 5].map((tenths) => plus(tip, plus(origin, tip, -1), tenths / 10));
    return {
      line: { paths: frame().paths(after, features) },
      ray: { end: spot },
      step: { end: tip, clip: box },
      sum: { end: tip, clip: box },
      point: { at: [spot] },
      ring: { at: [spot], colour: wrong ? "ring" : "faint" },
      label: {
        at: clearest(tip, box, [...taken, ...shaft, spot, origin]),
        text: wrong ? say("live.correction.new") : "",
      },
      verdict: { text: verdict },
      added: { text: added },
      bias: { text: bias },
      result: { text: result },
      score: { text: score },
    };
  };

  grab(screen, {
    hint: say("live.correction.hint"),
    at: () => frame().place(point),
    within: (place) => frame().contains(place),
    reset: () => ({ weights, label, features, eta, point } = live()),
    move(place) {
      point = frame().valueOf(place);
      screen.show(0);
      screen.announce(`${outcome().verdict}. ${outcome().score}`);
    },
  });
});

/** A place for a short label beside `tip`. @param {Spot} tip @param {Box} box @param {Spot[]} taken */
function clearest(tip, box, taken) {
  const places = [0, -1, 1]
    .flatMap((across) => [-1, 1, 0].map((down) => [48 * across, 26 * down]))
    .filter((shift) => shift.some(Boolean))
    .map((shift) => plus(tip, shift).map((side, k) => clamp(side, box[k] + 36, box[k + 2] - 36)));
  /** Words are wider than they are high. Past a word's width, all are as good. @param {Spot} place */
  const clearance = ([x, y]) =>
    Math.min(90, ...taken.map((other) => Math.hypot(x - other[0], 3 * (y - other[1]))));
  return places.reduce((best, place) => (clearance(place) > clearance(best) ? place : best));
}
