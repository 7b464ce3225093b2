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

/** With no address, a link to `#here` would load the page around the frame, or be refused. */
export function mountAnchors() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!link || event.defaultPrevented || addressOf("")) return;
    event.preventDefault();
    const fragment = link.getAttribute("href")?.slice(1) ?? "";
    setFragment(fragment);
    document.getElementById(decodeURIComponent(fragment))?.scrollIntoView();
    dispatchEvent(new Event("hashchange"));
  });
}
