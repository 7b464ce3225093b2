import { watchView } from "../page/dom.js";

const rootStyle = getComputedStyle(document.documentElement);

/** One of the theme's colours, as the stylesheet has it now. @param {string} name */
export const colour = (name) => rootStyle.getPropertyValue(`--${name}`).trim();

/** The canvases that are far out of view. @type {WeakSet<HTMLCanvasElement>} */
export const farAway = new WeakSet();

/**
 * Gives a canvas so many pixels. Far out of view it gets only one, whoever asks, since a phone
 * allows a page only so many.
 * @param {HTMLCanvasElement} canvas @param {number[]} size
 */
export function resized(canvas, size) {
  const [width, height] = size.map((side) => (farAway.has(canvas) ? 1 : Math.max(1, side)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas;
}

/**
 * Empties a canvas, and sizes it to be sharp with `units` across.
 * @param {HTMLCanvasElement} canvas @param {number} units
 */
export function cleared(canvas, units) {
  const size = [canvas.clientWidth, canvas.clientHeight].map((side) => side * devicePixelRatio);
  const { width, height } = resized(canvas, size.map(Math.round));
  const pen = penOf(canvas);
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.scale(width / units, width / units);
  return pen;
}

/** @param {number} width @param {number} height */
export const newCanvas = (width, height) =>
  Object.assign(document.createElement("canvas"), { width, height });

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * An element's size in sixteenths of a rem, so that a slide's canvases scale with its text.
 * @param {HTMLElement} element
 */
export function sizeOf(element) {
  const unit = parseFloat(rootStyle.fontSize) / 16;
  return [element.clientWidth / unit, element.clientHeight / unit];
}

/**
 * Where a pointer is, on an element that is `width` units across.
 * @param {{clientX: number, clientY: number}} event @param {Element} element @param {number} width
 */
export function pointerAt({ clientX, clientY }, element, width) {
  const box = element.getBoundingClientRect();
  return [clientX - box.left, clientY - box.top].map((offset) => (offset * width) / box.width);
}

/**
 * Calls `repaint` at first, whenever the size, the colours or the fonts change, and on coming near
 * the view again. Far from it the `canvases` give their memory back. They share the first's place.
 * @param {HTMLCanvasElement[]} canvases @param {() => void} repaint
 */
export function keepPainted(canvases, repaint) {
  const [element] = canvases;
  const refresh = () => {
    if (!farAway.has(element) && element.clientWidth) repaint();
    // Painting may have asked for a font, and WebKit never fires "loadingdone".
    if (document.fonts.status === "loading") document.fonts.ready.then(() => setTimeout(refresh));
  };
  new ResizeObserver(refresh).observe(element);
  new MutationObserver(refresh).observe(document.documentElement, {
    attributeFilter: ["data-theme"],
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
  document.fonts.addEventListener("loadingdone", refresh);
  watchView(element, "100%", (isNear) => {
    if (isNear !== farAway.has(element)) return;
    for (const canvas of canvases) {
      if (isNear) farAway.delete(canvas);
      else farAway.add(resized(canvas, [1, 1]));
    }
    if (isNear) refresh();
  });
}
