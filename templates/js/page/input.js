// Whose a key or a click is, and how it reaches a figure.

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

/** Asks something of a figure, be it a picture, a table or a playground. @param {Element} figure @param {Setting} detail */
export const drive = (figure, detail) =>
  (figure.querySelector(".playground") ?? figure).dispatchEvent(
    new CustomEvent("drive", { detail }),
  );

/** @param {Element} element @param {(setting: Setting) => void} follow */
export const onDrive = (element, follow) =>
  element.addEventListener("drive", (event) => follow(/** @type {CustomEvent} */ (event).detail));
