import { offerPoint } from "../figures/grab.js";
import { between, dot, exampleOf, plus, scaled } from "../learning/points.js";
import { say, spelling, tuple } from "../wording.js";

/** Lets the reader drag the point that is being corrected. */
offerPoint((/** @type {LiveCorrection} */ live, point, frame) => {
  const { weights, label, features, eta, formula, box, taken } = live;
  const example = exampleOf(point, label, features);
  if (!live.bias) example[example.length - 1] = 0;
  const lead = dot(weights, example);
  const wrong = lead ? lead < 0 : !live.tie_is_right;
  const after = wrong ? plus(weights, example) : weights;

  const spelled = spelling(scaled([...weights, ...after, ...example], eta));
  /** @param {(state: Vector) => number} of */
  const change = (of) => ({ before: spelled(of(weights) * eta), after: spelled(of(after) * eta) });
  /** @param {Vector} vector @param {number} times */
  const shown = (vector, times) => tuple(scaled(vector.slice(0, -1), times), spelled);
  const scores = change((state) => dot(state, example) * label);
  const biases = change((state) => state[state.length - 1]);
  const score = say("live.correction.score", { ...scores, formula });
  const verdict = say("live.correction." + (wrong ? (label > 0 ? "add" : "subtract") : "right"));
  const key = eta === 1 ? "live.correction.point_value" : "live.correction.scaled_value";
  const added = say(key, { sign: label > 0 ? "+" : "−", eta, value: shown(example, label) });

  const [origin, spot, tip] = [[0, 0], point, after].map((value) => frame.place(value));
  const shaft = [1, 2, 3, 4, 5].map((tenths) => between(tip, origin, tenths / 10));
  const changes = {
    line: { paths: frame.paths(after, features) },
    ray: { end: spot },
    step: { end: tip, clip: box },
    sum: { end: tip, clip: box },
    point: { at: [spot] },
    ring: { at: [spot], colour: wrong ? "ring" : "faint" },
    label: {
      at: clearest(tip, frame, [...taken, ...shaft, spot, origin]),
      text: wrong ? say("live.correction.new") : "",
    },
    verdict: { text: verdict },
    added: { text: wrong ? added : say("live.correction.nothing") },
    bias: { text: say("live.correction.bias", biases) },
    result: { text: say("live.correction.new_value", { value: shown(after, eta) }) },
    score: { text: score },
  };
  return { changes, said: `${verdict}. ${score}` };
});

/** A place for a short label beside `tip`. @param {Spot} tip @param {Frame} frame @param {Spot[]} taken */
function clearest(tip, frame, taken) {
  const places = [0, -1, 1]
    .flatMap((across) => [-1, 1, 0].map((down) => [48 * across, 26 * down]))
    .filter((shift) => shift.some(Boolean))
    .map((shift) => frame.held(plus(tip, shift), [36, 36]));
  /** Words are wider than they are high. Past a word's width, all are as good. @param {Spot} place */
  const clearance = ([x, y]) =>
    Math.min(90, ...taken.map((other) => Math.hypot(x - other[0], 3 * (y - other[1]))));
  return places.reduce((best, place) => (clearance(place) > clearance(best) ? place : best));
}
