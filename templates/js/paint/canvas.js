import { colours } from "./marks.js";

/**
 * Empties a canvas, and sizes it to be sharp with `width` units across.
 * @param {HTMLCanvasElement} canvas @param {number} width
 */
export function cleared(canvas, width) {
  const [across, down] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(1, Math.round(side * devicePixelRatio)),
  );
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const pen = penOf(canvas);
  pen.resetTransform();
  pen.clearRect(0, 0, across, down);
  pen.scale(across / width, across / width);
  return pen;
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * An element's size in sixteenths of a rem, so that a slide's canvases scale with its text.
 * @param {HTMLElement} element
 */
export function sizeOf(element) {
  const unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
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
 * Calls `repaint` at first, and whenever the size, the colours or the fonts change. Far out of
 * view the `canvases` give their memory back, since a phone allows a page only so many pixels.
 * @param {HTMLElement} element @param {() => void} repaint @param {HTMLCanvasElement[]} canvases
 */
export function keepPainted(element, repaint, canvases = []) {
  const place = { near: true };
  const refresh = () => {
    colours.clear();
    if (place.near && element.clientWidth) repaint();
    // Painting may have asked for a font, and WebKit never fires "loadingdone".
    if (document.fonts.status === "loading") document.fonts.ready.then(() => setTimeout(refresh));
  };
  new ResizeObserver(refresh).observe(element);
  new MutationObserver(refresh).observe(document.documentElement, {
    attributeFilter: ["data-theme"],
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
  document.fonts.addEventListener("loadingdone", refresh);
  new IntersectionObserver(
    (entries) => {
      const wasNear = place.near;
      place.near = entries[entries.length - 1].isIntersecting;
      if (!place.near) for (const canvas of canvases) canvas.width = canvas.height = 1;
      else if (!wasNear) refresh();
    },
    { rootMargin: "100%" },
  ).observe(element);
  return place;
}
