// Whose a key or a click is.

/** @param {Event} event @param {string} selector */
export const comesFrom = ({ target }, selector) =>
  target instanceof Element && !!target.closest(selector);

export const TYPING =
  "textarea, select, [contenteditable], input:not([type=range], [type=radio], [type=checkbox], [type=file])";
export const PRESSABLE = "button, summary, input:not([type=range])";

/** A key that belongs to the browser, to a text field, or to someone who already took it. @param {KeyboardEvent} event */
export const isTaken = (event) =>
  event.defaultPrevented ||
  event.ctrlKey ||
  event.metaKey ||
  event.altKey ||
  comesFrom(event, TYPING);

/** @type {Record<string, Spot | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * A clicked control keeps the focus, so Space would press it again. Keyboard users keep theirs.
 * @param {HTMLElement} root @param {(control: HTMLElement) => void} release
 */
export function freeSpaceAfterClicks(root, release) {
  root.addEventListener("click", ({ detail }) =>
    // A label hands the focus to its control only after the click.
    setTimeout(() => {
      const control = document.activeElement;
      if (detail && control instanceof HTMLElement && control.matches(PRESSABLE)) release(control);
    }),
  );
}
