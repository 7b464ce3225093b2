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

/** Folded asides are as the reader left them, after Back or a reload. */
export function mountAsides() {
  const wasOpen = new Map(arrival() === "navigate" ? [] : recall("asides"));
  /** By their titles, which outlast an edit that moves them. @type {Map<string, HTMLDetailsElement>} */
  const named = new Map();
  for (const aside of document.querySelectorAll("details")) {
    let name = aside.firstElementChild?.textContent ?? "";
    while (named.has(name)) name += "+";
    named.set(name, aside);
    aside.open = wasOpen.get(name) ?? aside.open;
  }
  const now = () => [...named].map(([name, aside]) => [name, aside.open]);
  addEventListener("pagehide", () => store("asides", now()));
}
