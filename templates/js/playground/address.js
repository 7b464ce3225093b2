// Keeps a playground's state where a reload, Back or a copied address will find it.
import { setFragment, sparingly } from "../page/address.js";
import { arrival, recall, store } from "../page/storage.js";
import { mistakeIn } from "../site.js";
import { say } from "../wording.js";
import { WITHOUT_POINTS, isTooLong, readLink } from "./link.js";
import { hasTable, withReader } from "./setup.js";

/** A playing run leaves this share of the address's changes for when the reader stops it. */
const RESERVE = 1 / 3;
/** A link with more characters is slow to write, so it waits for the run to rest. */
const HEAVY_LINK = 100_000;

/**
 * Shows what a link holds, or says why it cannot.
 * @param {Playground} playground @param {string} link
 * @param {{undoable?: boolean, table?: Table, play?: boolean}} how
 */
export function openLink(playground, link, { undoable = false, table, play = false } = {}) {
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
 * @param {Playground} playground @param {string} key
 */
export function restore(playground, key) {
  const { session } = playground;
  const [left, how] = [recall(key), arrival()];
  // A playing run may change the address even after a reload has taken it.
  const isBack = how === "reload" || (how !== "navigate" && left[0] === location.hash);
  const [, link, table] = isBack ? left : [];
  const kept = link || addressed(playground);
  if (kept) openLink(playground, kept, { table });
  if (kept && !link && playground.anchor) playground.root.scrollIntoView();
  playground.touched = !!kept;
  // The address may lag behind a playing run, and cannot hold a whole table.
  addEventListener("pagehide", () => {
    const state = [location.hash, playground.touched && playground.link];
    if (!store(key, [...state, session.setup.own?.table]) && !store(key, state)) store(key, []);
  });
  followAddress(playground, !!link && !!addressed(playground));
  return !!kept;
}

/** The link in the address. One too long for it rides in the history's entry. @param {Playground} playground @returns {string} */
function addressed({ alone, anchor }) {
  const fragment = location.hash.slice(1);
  if (anchor) return fragment.startsWith(anchor) ? fragment.slice(anchor.length) : "";
  return history.state?.link || (alone || /^\w+=/.test(fragment) ? fragment : "");
}

/** @param {Playground} playground @param {boolean} behind Whether the address may lag. */
function followAddress(playground, behind) {
  const { root, session } = playground;
  let [written, corrections] = [behind ? "" : playground.link, 0];
  const { write, cancel } = sparingly(() => {
    if (playground.anchor || !playground.touched || playground.link === written) return false;
    const { link } = playground;
    written = link;
    const long = isTooLong(link);
    setFragment(long ? WITHOUT_POINTS : link, { link: long ? link : "" });
  });

  if (behind) write();
  session.addEventListener("rest", () => write());
  // The reader may be on the way to the address bar.
  addEventListener("blur", () => session.playing && write());
  session.addEventListener("step", () => {
    // A change of address costs a browser more than a frame does, and could not keep up anyway.
    if (!session.playing || session.isRacing || written.length > HEAVY_LINK) return;
    // The looks between two corrections can wait for the allowance to fill.
    write(session.run.corrections === corrections ? 1 : RESERVE);
    ({ corrections } = session.run);
  });
  addEventListener("hashchange", () => {
    const [link, typed] = [addressed(playground), !history.state];
    cancel();
    // A heading's anchor is not ours, and Back from it finds the playground as it was left.
    if (!playground.alone && (!link || (!typed && (link === written || playground.anchor)))) return;
    playground.touched = false;
    openLink(playground, link);
    [playground.touched, written] = [true, playground.link];
    if (typed) root.scrollIntoView({ block: "nearest" });
  });
}
