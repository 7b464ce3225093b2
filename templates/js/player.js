import { mountFigures } from "./figures/state.js";
import { all } from "./page/dom.js";
import { ARROWS, comesFrom, isTaken } from "./page/input.js";

mountFigures();
// The figure is all that there is, so keys and clickers are its own.
addEventListener("keydown", (event) => {
  const by = { PageDown: 1, PageUp: -1 }[event.key] ?? ARROWS[event.key]?.[0];
  const name = by ? (by > 0 ? "forward" : "back") : /^[ b.]$/i.test(event.key) && "play";
  const owner = event.key === " " ? "button" : event.key in ARROWS && "input";
  if (!name || isTaken(event) || (owner && comesFrom(event, owner))) return;
  event.preventDefault();
  all(document, `[data-do=${name}]`)[0]?.click();
});
