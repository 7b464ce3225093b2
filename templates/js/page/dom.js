import { say } from "../wording.js";

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root @param {string} selector
 */
export const one = (root, selector) => /** @type {T} */ (root.querySelector(selector));

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root @param {string} selector
 */
export const all = (root, selector) => /** @type {T[]} */ ([...root.querySelectorAll(selector)]);

/** @param {ParentNode} root @param {string} name @returns {HTMLInputElement} */
export const field = (root, name) => one(root, `[name="${name}"]`);

/** A new element. @param {string} tag @param {string} textContent @param {object} [properties] */
export const made = (tag, textContent, properties) =>
  Object.assign(document.createElement(tag), { textContent }, properties);

/**
 * Tells whether an element is within this margin of the window: at first, and at each change.
 * @param {Element} element @param {string} rootMargin @param {(inView: boolean) => void} tell
 */
export function watchView(element, rootMargin, tell) {
  new IntersectionObserver((entries) => tell(entries[entries.length - 1].isIntersecting), {
    rootMargin,
  }).observe(element);
}

/**
 * Disturbs the page as little as it can, since a playing run calls it often in every frame.
 * @param {Element} element One that holds only text. @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === text) return;
  if (element.firstChild && text) element.firstChild.nodeValue = text;
  else element.textContent = text;
}

/** @param {ParentNode} root @param {Record<string, () => unknown>} actions */
export function onButtons(root, actions) {
  for (const [name, action] of Object.entries(actions))
    root.querySelector(`[data-do="${name}"]`)?.addEventListener("click", action);
}

/** @param {HTMLElement} button @param {boolean} playing */
export function showPlaying(button, playing) {
  button.classList.toggle("playing", playing);
  setText(one(button, "span"), say(playing ? "page.pause" : "page.play"));
}

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
