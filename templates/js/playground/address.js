import { mistakeIn } from "../site.js";
import { readLink, writeLink } from "./link.js";

const LONGEST_LINK = 1_500_000; // Browsers refuse addresses of about 2 MB.

/**
 * Keeps the playground's state in the page's address. Says whether that already held one.
 * @param {import("./playground.js").Playground} playground
 */
export function followAddress({ root, session, home, say }) {
  const alone = "alone" in root.dataset;
  let opening = false;
  let waiting = 0;
  let burst = { start: 0, writes: 0 };
  const holdsState = () => (alone ? location.hash.length > 1 : location.hash.includes("="));

  /** @param {string} fragment */
  function show(fragment) {
    const { setup, step, checked } = readLink(fragment, home);
    session.change(setup, { undoable: false });
    session.seek(step, checked);
  }

  function open() {
    opening = true;
    const mistake = mistakeIn(() => show(location.hash.slice(1)));
    if (mistake) {
      show("");
      say(`This link is damaged, so here is the default instead. ${mistake}`, true);
    }
    opening = false;
  }

  function write() {
    const { setup, run } = session;
    const link = writeLink(setup, {
      step: run.corrections,
      checked: run.last?.wrong ? 0 : run.checked,
    });
    if (link.length > LONGEST_LINK)
      say("These points are too many for a link. Save them as CSV.", true);
    history.replaceState(null, "", `#${link.length > LONGEST_LINK ? "" : link}`);
  }

  /** Browsers limit how often an address may change, so a held key's writes wait for a lull. */
  function writeSoon() {
    clearTimeout(waiting);
    if (performance.now() - burst.start > 10_000) burst = { start: performance.now(), writes: 0 };
    if (++burst.writes <= 30) write();
    else waiting = setTimeout(write, 400);
  }

  const linked = holdsState();
  if (linked) open();
  session.addEventListener("rest", () => opening || writeSoon());
  addEventListener("hashchange", () => {
    if (!alone && !holdsState()) return;
    open();
    root.scrollIntoView({ block: "nearest" });
  });
  return linked;
}
