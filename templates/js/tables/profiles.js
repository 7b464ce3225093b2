// What a column's name and values say of it: a label, a measurement, or neither.
import { listing } from "../wording.js";
import { RULES, isDigits, isFilled, isLabelName, loose, unquoted } from "./cells.js";
import { classesAmong, namesIn } from "./classes.js";
import { complaint } from "./complaints.js";
import { isNumber } from "./numbers.js";

/** @typedef {ReturnType<typeof profilesOf>[0]} Profile */

/** @param {Grid} grid */
export const profilesOf = ({ names, columns }) =>
  columns.map((cells, place) => {
    const [name, filled] = [names[place], cells.filter(isFilled)];
    const sample = filled.slice(0, RULES.sample);
    const words = sample.length - sample.filter(isNumber).length;
    const isText = 2 * words > sample.length;
    const [rows, distinct] = [cells.length, new Set(cells).size];
    const many = !isText && distinct > RULES.mostWorded;
    const classes = many ? [] : classesAmong(namesIn(cells));
    const isAtEdge = !place || place === names.length - 1;
    const isAxis = /^y$/i.test(name) && (!isAtEdge || names.some((each) => /^x$/i.test(each)));
    const isNamedLabel = isLabelName(name) && !isAxis;
    const numbered = Math.min(RULES.mostNumbered, isNamedLabel ? rows : Math.max(3, rows / 4));
    const most = Math.min(rows - 1, isText ? RULES.mostWorded : numbered);
    const whole = classes.every((key) => typeof key === "string" || Number.isInteger(key));
    const [isConstant, isBinary] = [classes.length === 1, classes.length === 2];
    const couldBeLabel = isBinary || (classes.length > 2 && classes.length <= most && whole);
    const fewWords = isText && classes.length <= Math.max(RULES.mostNumbered, rows / 2);
    const isNamedId = new RegExp(RULES.idName).test(name);
    const counts = cells.every((cell, i) => cell === String(i + Number(cells[0] === "1")));
    const coded = name === "column 1" && cells.every((cell) => isDigits(cell) && cell.length > 3);
    const isId = isNamedId || (!place && counts) || coded;
    return {
      ...{ place, name, cells, classes, isText, isConstant, isBinary, isNamedId, couldBeLabel },
      isAtEdge,
      isNamedLabel,
      canGiveClasses: fewWords || couldBeLabel || isConstant || distinct < 3,
      isMeasurement:
        !(isText || words > RULES.sample / 10 || isConstant || isId) && 2 * filled.length >= rows,
    };
  });

/** @param {string} name */
const bareName = (name) => unquoted(loose(name)).replace(/^# /, "");

/** @param {Grid} grid @param {string} name */
export function findColumn({ names }, name) {
  if (names.includes(name)) return names.indexOf(name);
  const alike = names.filter((each) => bareName(each) === bareName(name));
  if (!alike.length) throw complaint("tables.columns.unknown", { name, names: listing(names) });
  if (alike.length > 1) throw complaint("tables.columns.twice", { name, count: alike.length });
  return names.indexOf(alike[0]);
}
