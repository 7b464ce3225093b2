// Added to every page by `serve`: reloads after a good build, and shows the errors of a bad one.

const shownBuild = new URL(import.meta.url).search.slice(1);
const placeKey = `place ${location.pathname}`;

const overlay = document.createElement("pre");
overlay.role = "alert";
overlay.style.cssText = `
  position: fixed; inset: auto 0 0; z-index: 100; max-height: 60vh; overflow: auto; margin: 0;
  padding: 20px 28px; border-top: 4px solid #ff4d4d; border-radius: 0; background: #16131f;
  color: #efebf6; font: 15px/1.6 ui-monospace, monospace; white-space: pre-wrap;`;

/** @returns {HTMLElement | null} */
const notesButton = () => document.querySelector("[data-do=notes]");

/** By their titles, which outlast an edit that moves them. */
function asides() {
  /** @type {Map<string, HTMLDetailsElement>} */
  const named = new Map();
  for (const aside of document.querySelectorAll("details")) {
    let name = aside.firstElementChild?.textContent ?? "";
    while (named.has(name)) name += "+";
    named.set(name, aside);
  }
  return named;
}

if (sessionStorage[placeKey]) {
  const { top, open, notes } = JSON.parse(sessionStorage[placeKey]);
  sessionStorage.removeItem(placeKey);
  const wasOpen = new Map(open);
  for (const [name, aside] of asides()) aside.open = wasOpen.get(name) ?? aside.open;
  addEventListener("load", () => {
    if (notes && notesButton()?.ariaPressed !== "true") notesButton()?.click();
    scrollTo({ top, behavior: "instant" });
  });
}

/** @param {MessageEvent} event */
function onBuild({ data }) {
  const { build, error } = JSON.parse(data);
  if (error) {
    overlay.textContent = `The build failed. Mend this and save:\n\n${error}`;
    document.body.append(overlay);
  } else if (build !== shownBuild) {
    const open = [...asides()].map(([name, aside]) => [name, aside.open]);
    const notes = notesButton()?.ariaPressed === "true";
    sessionStorage[placeKey] = JSON.stringify({ top: scrollY, open, notes });
    location.reload();
  }
}

/** @type {EventSource | undefined} */
let events;

/** A browser allows a host six connections, so only tabs in view hold one. */
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/.events");
  events.onmessage = onBuild;
}

document.addEventListener("visibilitychange", listen);
listen();
