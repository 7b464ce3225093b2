import {
  PRESSABLE,
  all,
  comesFrom,
  freeSpaceAfterClicks,
  isTaken,
  onButtons,
  one,
  setText,
} from "./dom.js";
import { clamp } from "../paint/frame.js";
import { say } from "../wording.js";

const SWIPE = 50;
/** @type {Record<string, number | undefined>} */
const MOVES = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  End: Infinity,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Home: -Infinity,
};

export function mountDeck() {
  const slides = all(document, ".slide");
  let current = -1;

  /** @param {number} index */
  function go(index) {
    index = clamp(index, 0, slides.length - 1);
    if (index === current) return;
    slides[current]?.classList.remove("current");
    slides[(current = index)].classList.add("current");
    setText(
      one(document, ".slide-number"),
      say("deck.place", { number: index + 1, total: slides.length }),
    );
    history.replaceState(null, "", `#${index + 1}`);
    for (const figure of all(slides[index], "[data-film]"))
      figure.dispatchEvent(new Event("enter"));
  }

  function toggleNotes() {
    one(document, "[data-do=notes]").ariaPressed = String(
      document.body.classList.toggle("with-notes"),
    );
  }

  const toggleFullScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen?.();
  /** @param {string} name */
  const press = (name) => () => all(slides[current], `[data-film] [data-do=${name}]`)[0]?.click();
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    f: toggleFullScreen,
    t: toggleNotes,
    p: press("play"),
    ".": press("forward"),
    ",": press("back"),
  };
  const follow = () => go((parseInt(location.hash.slice(1)) || 1) - 1);

  onButtons(one(document, ".deck-bar"), {
    previous: () => go(current - 1),
    next: () => go(current + 1),
    notes: toggleNotes,
    "full-screen": toggleFullScreen,
  });
  freeSpaceAfterClicks(document.body, (control) => control.blur());
  addEventListener("hashchange", follow);
  addEventListener("keydown", (event) => {
    // A clicker must work wherever the focus was left.
    const clicker = event.key.startsWith("Page") && !event.ctrlKey && !event.metaKey;
    const ownKey = event.key === " " ? PRESSABLE : "input";
    const move = MOVES[event.key];
    if (!clicker && (isTaken(event) || (move && comesFrom(event, ownKey)))) return;
    if (move) {
      event.preventDefault();
      go(current + (event.shiftKey && event.key === " " ? -1 : move));
    } else keys[event.key.toLowerCase()]?.();
  });

  /** @type {Touch | null} */
  let start = null;
  addEventListener("touchstart", (event) => {
    const busy =
      event.touches.length > 1 ||
      comesFrom(event, ".plane, input, [data-turns] canvas, [role=application]");
    start = busy ? null : event.touches[0];
  });
  addEventListener("touchend", ({ changedTouches: [end] }) => {
    const [dx, dy] = start ? [end.clientX - start.clientX, end.clientY - start.clientY] : [0, 0];
    if (Math.abs(dx) > Math.max(SWIPE, Math.abs(dy))) go(current - Math.sign(dx));
  });
  follow();
}
