// Keys and clickers.
import { PRESSABLE, comesFrom, isTaken } from "../page/input.js";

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
    arrowdown: () => deck.go(deck.index + 1),
    arrowup: () => deck.go(deck.index - 1),
    home: () => deck.go(0),
    end: () => deck.go(Infinity),
    f: deck.actions["full-screen"],
    t: deck.actions.notes,
    w: deck.actions.presenter,
    c: deck.actions.stepping,
    p: () => deck.steps.play(deck.steps.runs),
    // A clicker's third button sends "b" or ".".
    b: () => deck.steps.hold(),
    ".": () => deck.steps.hold(),
    ",": () => deck.steps.step(-1),
  };

  // A control keeps the arrows only for someone who came to it by Tab, and until Esc.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Tab") tabbed = true;
      // Many clickers send it to start a talk. A reload would end one.
      if (event.key === "F5" && (deck.presenter.isOpen || document.fullscreenElement))
        event.preventDefault();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const moves =
        /^(Arrow|Home$|End$)/.test(event.key) && !tabbed && !comesFrom(event, TEXT_FIELD);
      const clicks =
        event.key.startsWith("Page") ||
        (/^[b.]$/i.test(event.key) && !comesFrom(event, TEXT_FIELD));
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
