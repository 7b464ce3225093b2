/**
 * The outline of some points, by Andrew's monotone chain.
 * @param {Spot[]} values
 */
export function hull(values) {
  const spots = [...values].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  /** @param {Spot[]} ordered */
  const chain = (ordered) => {
    const kept = [];
    for (const [x, y] of ordered) {
      while (kept.length > 1) {
        const [[ax, ay], [bx, by]] = kept.slice(-2);
        if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
        kept.pop();
      }
      kept.push([x, y]);
    }
    return kept.slice(0, -1);
  };
  return spots.length > 1 ? [...chain(spots), ...chain(spots.reverse())] : spots;
}

/**
 * The point in both hulls that a proof of no separator names.
 * @param {Points} points @param {Map<number, number>} witness
 */
export function sharedPoint({ values, labels }, witness) {
  let [x, y, weight] = [0, 0, 0];
  for (const [index, share] of witness) {
    const spot = values[index];
    if (labels[index] > 0)
      [x, y, weight] = [x + share * spot[0], y + share * spot[1], weight + share];
  }
  return [x / weight, y / weight];
}
