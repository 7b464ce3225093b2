// The keys that work anywhere near a playground. editing.js has those of the plane.
import { PRESSABLE, TYPING, comesFrom, freeSpaceAfterClicks } from "../page/input.js";

/** A menu would take a letter as a choice, but here letters are ours. @param {Event} event */
export const isTyped = (event) =>
  event.defaultPrevented || (comesFrom(event, TYPING) && !comesFrom(event, ".playground select"));

/** @param {import("./playground.js").Playground} playground */
export function mountKeys(playground) {
  const { root, actions } = playground;
  /** @type {Record<string, (() => unknown) | undefined>} */
  const letters = { s: actions.correction, r: actions.reset, n: actions.new, h: actions.panels };
  const refocus = () => root.focus({ preventScroll: true });
  freeSpaceAfterClicks(root, refocus);
  // The same for a menu: after a choice by mouse, Space plays.
  let pointed = false;
  root.addEventListener("pointerdown", () => (pointed = true));
  root.addEventListener("change", (event) => pointed && comesFrom(event, "select") && refocus());

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    pointed = false;
    if (!playground.isAttended || isTyped(event) || event.altKey) return;
    let action = letters[key];
    if (event.ctrlKey || event.metaKey)
      action = key === "z" && playground.hasFocus && !event.shiftKey ? actions.undo : undefined;
    // Space scrolls the essay and presses buttons, so it is ours only when neither is wanted.
    else if (key === " " && playground.hasFocus && !comesFrom(event, `${PRESSABLE}, select`))
      action = actions.play;
    if (!action) return;
    event.preventDefault();
    playground.touched = true;
    action();
  });
}
