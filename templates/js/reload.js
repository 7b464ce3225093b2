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

if (sessionStorage[placeKey]) {
  const { top, notes } = JSON.parse(sessionStorage[placeKey]);
  sessionStorage.removeItem(placeKey);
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
    const notes = notesButton()?.ariaPressed === "true";
    sessionStorage[placeKey] = JSON.stringify({ top: scrollY, notes });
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
