// What a page leaves for its own return, in the tab's session storage.

/** How the reader came here: "navigate", "reload" or "back_forward". */
export const arrival = () =>
  /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]
    ?.type;

/** @param {string} name */
const storageKey = (name) => `${name} ${location.pathname}`;

/** Empty if nothing is stored, or storage is forbidden. @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage[storageKey(name)]);
  } catch {
    return [];
  }
}

/** Says whether there was room, and leave. @param {string} name @param {unknown[]} values */
export function store(name, values) {
  try {
    sessionStorage[storageKey(name)] = JSON.stringify(values);
    return true;
  } catch {
    return false;
  }
}
