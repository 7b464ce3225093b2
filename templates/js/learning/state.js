// Weights and scores as on paper: the twin of learners/exact_weights.py, for two classes.
import { decimalsOf, ratio, wholeDot } from "./exact.js";
import { dot } from "./points.js";

const FINE_BITS = 128n;

/** @param {bigint} above @param {bigint} below */
const signedRatio = (above, below) => (above < 0 ? -ratio(-above, below) : ratio(above, below));

/** The whole part of a square root, by Newton's method. @param {bigint} square */
function wholeRoot(square) {
  let root = 1n << BigInt(2 * square.toString(16).length);
  while (root * root > square) root = (root + square / root) / 2n;
  return root;
}

/**
 * The start and η, in the whole numbers that a `State` works with.
 * @param {Exact} exact @param {Vector} first @param {number} eta
 */
export function paperOf({ divisors, common, weighted }, first, eta) {
  const [, typed] = decimalsOf([1, eta, ...first]);
  const [unit, step, ...start] = [1, eta, ...first].map(typed);
  const roots = divisors.map((divisor) => wholeRoot(divisor << (2n * FINE_BITS)));
  // Only a start on standardized points can give a score that is no fraction.
  const rough = first.some(Boolean) && divisors.some((d) => wholeRoot(d) ** 2n < d);
  const fine = rough ? common << FINE_BITS : 1n;
  const ofStart = start.map(
    (value, k) =>
      (value < 0 ? -1n : 1n) * wholeRoot((value * common * fine * fine) ** 2n / divisors[k]),
  );
  const one = common * unit * fine;
  return {
    /** @param {bigint[]} sums @param {bigint} looks */
    weights: (sums, looks) =>
      roots.map((root, k) =>
        signedRatio(start[k] * root * looks + ((sums[k] * step) << FINE_BITS), root * unit * looks),
      ),
    /** y·z, less the band. @param {bigint[]} sums @param {bigint} looks @param {bigint[]} row @param {number} band */
    lead(sums, looks, row, band) {
      const share = wholeDot(ofStart, row) * looks;
      const rounded = (share + (share < 0 ? -fine : fine) / 2n) / fine;
      const lead = wholeDot(weighted(sums), row) * step * fine + rounded;
      return signedRatio(lead - BigInt(band) * one * looks, one * looks);
    },
  };
}

/** What a learner believes at one moment: the start, plus η times `sums` over `looks`. */
export class State {
  /**
   * @param {Task} task @param {bigint[]} sums @param {number} corrections
   * @param {Vector} [vector] w/η, the bias last, if it is already known roughly.
   */
  constructor(task, sums, corrections, vector, looks = 1n) {
    this.task = task;
    this.sums = sums;
    this.corrections = corrections;
    this.looks = looks;
    this.vector = vector ?? this.both.map((value) => value / task.options.eta);
    // The most by which rounding can move a score. exact_weights.py has the reasons.
    const { start, geometry, band, options } = task;
    const [reach, root] = [geometry.radius, Math.sqrt(corrections)];
    const growth = root * Math.sqrt(reach * reach + (2 * band) / options.eta);
    const length = Math.sqrt(dot(start, start)) + Math.min(growth, corrections * reach);
    this.doubt = 2 ** -52 * (corrections + 16 * root + 40) * length * reach;
  }

  get both() {
    return this.task.paper.weights(this.sums, this.looks);
  }

  get apart() {
    const { both } = this;
    return { weights: both.slice(0, -1), bias: both[both.length - 1] };
  }

  /** How many points it gets right. */
  get right() {
    return this.task.examples.reduce((count, _, index) => count + +!this.isWrong(index), 0);
  }

  /** y·z less the band, whose sign is always right. @param {number} index */
  lead(index, band = 0, exactly = false) {
    const { examples, exact, paper, options } = this.task;
    const lead = dot(this.vector, examples[index]) - band / options.eta;
    if (!exactly && Math.abs(lead) > this.doubt) return lead * options.eta;
    return paper.lead(this.sums, this.looks, exact.row(index), band);
  }

  /** w·x + b. @param {number} index */
  score(index) {
    return this.lead(index, 0, true) * this.task.points.labels[index] + 0;
  }

  /** @param {number} index */
  isWrong(index, band = 0) {
    const lead = this.lead(index, band);
    const { points, options } = this.task;
    return lead ? lead < 0 : options.ties !== (points.labels[index] > 0 ? "pink" : "violet");
  }
}
