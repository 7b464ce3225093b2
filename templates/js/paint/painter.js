// Paints the marks of site_builder/plot/marks.py on a canvas.
import { SITE } from "../site.js";
import { colour, newCanvas, penOf } from "./canvas.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const FONTS = '"Inter Digits", Inter, "STIX Two Math", system-ui, sans-serif';
const OUTLINE_EM = 400; // As in site_builder/export/svg.py.

/** @param {Pen} pen @param {Mark[]} marks */
export function paint(pen, marks) {
  for (const mark of marks) {
    pen.save();
    const own = (pen.fillStyle = colour(mark.colour));
    pen.globalAlpha = mark.opacity ?? 1;
    pen.lineJoin = "round";
    if (mark.clip) {
      const [left, top, right, bottom] = mark.clip;
      pen.beginPath();
      pen.rect(left, top, right - left, bottom - top);
      pen.clip();
    }
    if (mark.is === "text") paintText(pen, mark);
    else if (mark.is === "dots") paintDots(pen, mark);
    else if (mark.is === "picture") paintPicture(pen, mark);
    else if (mark.is === "lines") {
      if (mark.dashed) pen.setLineDash([4, 10]);
      trace(pen, mark.paths);
      stroke(pen, own, mark.width);
    } else {
      trace(pen, mark.is === "area" ? mark.paths : [arrowOutline(mark)]);
      pen.fill();
    }
    pen.restore();
  }
}

/** @param {Pen} pen @param {Spot[][]} paths */
function trace(pen, paths) {
  pen.beginPath();
  for (const path of paths)
    path.forEach(([x, y], index) => (index ? pen.lineTo(x, y) : pen.moveTo(x, y)));
}

/** @param {Pen} pen @param {DotsMark} mark */
function paintDots(pen, { at, radius, shape, colour: name }) {
  const ringWidth = Math.min(3, radius / 4.5);
  const outline = SITE.shapes[shape];
  const [paper, own] = [colour("paper"), colour(name)];
  for (const [x, y] of at) {
    trace(pen, outline ? [outline.map(([dx, dy]) => [x + radius * dx, y + radius * dy])] : []);
    if (!outline) pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (shape === "ring") {
      stroke(pen, paper, 2 * ringWidth);
      stroke(pen, own, ringWidth);
    } else {
      pen.fill();
      if (radius > 3) stroke(pen, paper, Math.min(1.4, radius / 5));
    }
  }
}

/** On whole pixels, or seams would show between the cells. @param {Pen} pen @param {PictureMark} mark */
function paintPicture(pen, { box: [left, top, right, bottom], rows, colour: name, negative }) {
  const { a: scale } = pen.getTransform();
  const snap = (/** @type {number} */ place) => Math.round(place * scale) / scale;
  const x = (/** @type {number} */ k) => snap(left + (k * (right - left)) / rows[0].length);
  const y = (/** @type {number} */ k) => snap(top + (k * (bottom - top)) / rows.length);
  const [above, below] = [name, negative].map(colour);
  pen.fillStyle = colour("panel");
  pen.fillRect(x(0), y(0), snap(right) - x(0), snap(bottom) - y(0));
  rows.forEach((row, down) => {
    for (let k = 0; k < row.length; k++) {
      const value = (row.charCodeAt(k) - 70) / 16;
      pen.fillStyle = value < 0 ? below : above;
      pen.globalAlpha = Math.abs(value);
      pen.fillRect(x(k), y(down), x(k + 1) - x(k), y(down + 1) - y(down));
    }
  });
}

/** @param {Pen} pen @param {string} strokeStyle @param {number} lineWidth */
const stroke = (pen, strokeStyle, lineWidth) =>
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();

/** @param {Pen} pen @param {TextMark} mark */
function paintText(pen, { at, text, size, align = 0, bold, upright, halo, formulas }) {
  pen.font = `${bold ? 600 : 400} ${size}px ${FONTS}`;
  pen.textAlign = "left";
  pen.translate(at[0], at[1]);
  if (upright) pen.rotate(-Math.PI / 2);
  pen.strokeStyle = colour("paper");
  pen.lineWidth = 0.3 * size;
  const parts = text.split("\0").map((part) => {
    const [outline, ems] = (part[0] === "$" && formulas?.[part]) || [];
    return { part, outline, width: ems ? ems * size : pen.measureText(part).width };
  });
  for (const way of /** @type {("stroke" | "fill")[]} */ (halo ? ["stroke", "fill"] : ["fill"])) {
    let x = -align * parts.reduce((sum, { width }) => sum + width, 0);
    for (const { part, outline, width } of parts) {
      if (outline) {
        const [path, a] = [new Path2D(), size / OUTLINE_EM];
        path.addPath(new Path2D(outline), { a, d: -a, e: x, f: 0.36 * size });
        pen[way](path);
      } else pen[`${way}Text`](part, x, 0.36 * size);
      x += width;
    }
  }
}

const ruler = penOf(newCanvas(1, 1));

/** In bold, which is the wider. @param {string} text @param {number} size */
export function textWidth(text, size) {
  ruler.font = `600 ${size}px ${FONTS}`;
  return ruler.measureText(text).width;
}

/** @param {ArrowMark} arrow */
function arrowOutline({ start: [x, y], end, width }) {
  const [dx, dy] = [end[0] - x, end[1] - y];
  const length = Math.hypot(dx, dy);
  if (length < 1) return [];
  const head = Math.min(6 + 3 * width, 0.6 * length);
  const side = [
    [0, width / 2],
    [length - head, width / 2],
    [length - head, 0.42 * head],
  ];
  const spots = [...side, [length, 0], ...side.map(([u, v]) => [u, -v]).reverse()];
  return spots.map(([u, v]) => [x + (u * dx - v * dy) / length, y + (u * dy + v * dx) / length]);
}
