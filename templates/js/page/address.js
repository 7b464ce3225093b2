// The page's own address. In a frame it may be `about:srcdoc` or a `blob:`, which lead nowhere.

/**
 * Changes what follows the `#`, with no new entry in the history.
 * @param {string} fragment @param {unknown} [state]
 */
export const setFragment = (fragment, state = null) =>
  history.replaceState(state, "", new URL(`#${fragment}`, location.href));

/**
 * Where a path leads from this page. Empty if the page has no address that others could open.
 * @param {string} path
 */
export const addressOf = (path) =>
  /^(about|blob|data):/.test(location.href) ? "" : new URL(path, location.href).href;

/** WebKit throws after 100 changes of address in 30 seconds. This allows 90. */
const [BURST, SECONDS_A_WRITE] = [30, 0.5];

/**
 * Changes the address at once or, when that has been done too often, as soon as it may.
 * @param {() => boolean | void} change Returns false if there was nothing to change.
 */
export function sparingly(change) {
  let [allowed, then, waiting] = [BURST, 0, 0];
  const cancel = () => clearTimeout(waiting);

  /** @param {number} reserve The share of the allowance to leave for later changes. */
  function write(reserve = 0) {
    cancel();
    const now = performance.now() / 1000;
    [allowed, then] = [Math.min(BURST, allowed + (now - then) / SECONDS_A_WRITE), now];
    if (allowed < 1 + reserve * (BURST - 1))
      waiting = setTimeout(() => write(reserve), 1000 * SECONDS_A_WRITE);
    else if (change() !== false) allowed--;
  }
  return { write, cancel };
}
