// Keys, clickers and swipes.
import { PRESSABLE, comesFrom, isTaken } from "../page/input.js";

/** @typedef {import("./deck.js").Deck} Deck */

const SWIPE = 50;
const TEXT_FIELD = "textarea, input:is([type=text], [type=number], :not([type]))";

/** @param {Deck} deck */
export function mountDeckKeys(deck) {
  /** @type {Record<string, ((event: KeyboardEvent) => unknown) | undefined>} */
  const keys = {
    // Some clickers send the page keys, and others the sideways arrows.
    pagedown: () => deck.advance(1),
    pageup: () => deck.advance(-1),
    arrowright: () => deck.advance(1),
    arrowleft: () => deck.advance(-1),
    " ": ({ shiftKey }) => deck.advance(shiftKey ? -1 : 1),
    arrowdown: deck.actions.next,
    arrowup: deck.actions.previous,
    home: () => deck.go(0),
    end: () => deck.go(Infinity),
    f: deck.actions["full-screen"],
    t: deck.actions.notes,
    w: deck.actions.presenter,
    c: deck.actions.stepping,
    p: () => deck.animation.press("play"),
    // A clicker's third button sends "b" or ".".
    b: () => deck.animation.press("play"),
    ".": () => deck.animation.press("forward"),
    ",": () => deck.animation.press("back"),
  };

  // A control keeps the arrows only for someone who came to it by Tab, and until Esc.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Tab") tabbed = true;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const moves =
        /^(Arrow|Home$|End$)/.test(event.key) && !tabbed && !comesFrom(event, TEXT_FIELD);
      const clicks = event.key.startsWith("Page");
      const presses = event.key === " " && !tabbed && comesFrom(event, ".deck-bar, .controls");
      if (moves || clicks || presses || event.key === "Escape") {
        if (event.target instanceof HTMLElement) event.target.blur();
        event.stopPropagation();
        act(event);
      }
    },
    true,
  );
  addEventListener("keydown", (event) => {
    const owner = event.key === " " ? PRESSABLE : event.key.length > 1 && "input";
    if (!isTaken(event) && !(owner && comesFrom(event, owner))) act(event);
  });

  /** @param {KeyboardEvent} event */
  function act(event) {
    const action = keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action(event);
  }
}

/** @param {Deck} deck */
export function mountSwipes(deck) {
  /** @type {Touch | null} */
  let start = null;
  addEventListener("touchstart", (event) => {
    const busy =
      event.touches.length > 1 ||
      comesFrom(event, ".plane, input, [data-controls=turntable] canvas, [role=application]");
    start = busy ? null : event.touches[0];
  });
  addEventListener("touchend", ({ changedTouches: [end] }) => {
    const [dx, dy] = start ? [end.clientX - start.clientX, end.clientY - start.clientY] : [0, 0];
    if (Math.abs(dx) > Math.max(SWIPE, Math.abs(dy))) deck.go(deck.index - Math.sign(dx));
  });
}
