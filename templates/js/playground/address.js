// Keeps a playground's state where a reload, Back or a copied address will find it.
import { mistakeIn } from "../site.js";
import { say } from "../wording.js";
import { WITHOUT_POINTS, isTooLong, readLink } from "./link.js";
import { hasTable } from "./setup.js";
import { withReader } from "./tables.js";

/** @typedef {import("./playground.js").Playground} Playground */

/** WebKit throws after 100 changes of address in 30 seconds. This allows 90. */
const [BURST, SECONDS_A_WRITE] = [30, 0.5];
/** A playing run leaves this many writes for when the reader stops it. */
const RESERVE = 10;
/** A link with more characters is slow to write, so it waits for the run to rest. */
const HEAVY_LINK = 100_000;

/**
 * Shows what a link holds, or says why it cannot.
 * @param {Playground} playground @param {string} link
 */
export function openLink(playground, link, { undoable = false, table = "", play = false } = {}) {
  const { session, home } = playground;
  let opened = { setup: home, step: 0, checked: 0, idle: /** @type {string[]} */ ([]) };
  let cause = mistakeIn(() => (opened = readLink(link, home)));
  const { setup, step, checked, idle } = opened;
  if (setup.own && !cause) setup.own.table = table;
  withReader(hasTable(setup), () => {
    cause ||= mistakeIn(() => session.change(setup, { undoable }));
    if (cause) session.change(home, { undoable });
    const key =
      link === WITHOUT_POINTS ? "playground.link.without_points" : "playground.link.damaged";
    const mistake = cause ? say(key, { cause }) : mistakeIn(() => session.seek(step, checked));
    const notes = idle.map((key) => say("playground.link.idle", { key }));
    playground.tell(mistake || notes.join(" "), { isError: !!mistake });
    if (play && !mistake) session.play(true);
  });
}

/**
 * Opens what the page was left with, or what its address holds. Says whether there was either.
 * @param {Playground} playground @param {string} key @param {boolean} ownsAddress
 */
export function restore(playground, key, ownsAddress) {
  const { session } = playground;
  const [, link, table] = recalled(key);
  const kept = link || (ownsAddress && addressed(playground));
  if (kept) openLink(playground, kept, { table });
  playground.touched = !!kept;
  // The address may lag behind a playing run, and cannot hold a whole table.
  addEventListener("pagehide", () => {
    const state = [location.hash, playground.touched && playground.link];
    if (!stored(key, [...state, session.setup.own?.table]) && !stored(key, state)) stored(key, []);
  });
  if (ownsAddress) followAddress(playground, !!link && !!addressed(playground));
  return !!kept;
}

/** @param {string} key @returns {string[]} */
function recalled(key) {
  const [{ type } = { type: "" }] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  try {
    const state = JSON.parse(sessionStorage[key]);
    // A playing run may change the address even after a reload has taken it.
    return type === "reload" || (type !== "navigate" && state[0] === location.hash) ? state : [];
  } catch {
    return []; // Nothing is stored, or storage is forbidden.
  }
}

/** @param {string} key @param {unknown[]} values */
function stored(key, values) {
  try {
    return (sessionStorage[key] = JSON.stringify(values));
  } catch {
    return false;
  }
}

/** The link in the address. One too long for it rides in the history's entry. @param {Playground} playground @returns {string} */
function addressed({ alone }) {
  const fragment = location.hash.slice(1);
  return history.state?.link || (alone || /^\w+=/.test(fragment) ? fragment : "");
}

/** @param {Playground} playground @param {boolean} behind Whether the address may lag. */
function followAddress(playground, behind) {
  const { root, session } = playground;
  let [allowed, then, waiting, corrections] = [BURST, 0, 0, 0];
  let written = behind ? "" : playground.link;

  function write(reserve = 0) {
    clearTimeout(waiting);
    const now = performance.now() / 1000;
    [allowed, then] = [Math.min(BURST, allowed + (now - then) / SECONDS_A_WRITE), now];
    if (!playground.touched) return;
    if (allowed < reserve + 1) {
      waiting = setTimeout(() => write(reserve), 1000 * SECONDS_A_WRITE);
      return;
    }
    const { link } = playground;
    if (link === written) return;
    [written, allowed] = [link, allowed - 1];
    const long = isTooLong(link);
    history.replaceState({ link: long ? link : "" }, "", `#${long ? WITHOUT_POINTS : link}`);
  }

  if (behind) write();
  session.addEventListener("rest", () => write());
  session.addEventListener("step", () => {
    if (!session.playing || written.length > HEAVY_LINK) return;
    // The looks between two corrections can wait for the allowance to fill.
    write(session.run.corrections === corrections ? BURST - 1 : RESERVE);
    ({ corrections } = session.run);
  });
  addEventListener("hashchange", () => {
    const [link, typed] = [addressed(playground), !history.state];
    clearTimeout(waiting);
    // A heading's anchor is not ours, and Back from it finds the playground as it was left.
    if (!playground.alone && (!link || (!typed && link === written))) return;
    playground.touched = false;
    openLink(playground, link);
    [playground.touched, written] = [true, playground.link];
    if (typed) root.scrollIntoView({ block: "nearest" });
  });
}
