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
