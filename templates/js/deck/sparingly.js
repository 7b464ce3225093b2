/**
 * Browsers limit how often an address may change, so a held key's writes wait for a lull.
 * @param {() => void} write
 */
export function sparingly(write) {
  let waiting = 0;
  let burst = { start: 0, writes: 0 };
  return () => {
    clearTimeout(waiting);
    if (performance.now() - burst.start > 30_000) burst = { start: performance.now(), writes: 0 };
    if (++burst.writes <= 30) write();
    else waiting = setTimeout(write, 400);
  };
}
