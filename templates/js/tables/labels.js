// A label's classes, and which column is the label, judged by its values, name and place.
import { tally } from "../learning/points.js";
import { complaint, listing, say } from "../wording.js";
import {
  MISSING,
  RULES,
  isDigits,
  isFilled,
  isLabelName,
  isNumber,
  keyOf,
  loose,
  unguarded,
  wholly,
} from "./cells.js";

/** @typedef {import("./cells.js").Key} Key */

const isYes = (/** @type {Key} */ key) => RULES.yes.includes(String(key));

/** Each label as it is first spelled. @param {string[]} cells */
function namesIn(cells) {
  /** @type {Map<Key, string>} */
  const names = new Map();
  for (const cell of new Set(cells)) {
    const key = keyOf(cell);
    const padded = Number.isInteger(key) && /e/i.test(cell);
    if (cell && !names.has(key)) names.set(key, padded ? String(key) : unguarded(cell));
  }
  return names;
}

/** @param {Map<Key, string>} names */
function classesAmong(names) {
  const found = [...names.keys()].filter((key) => !MISSING.has(String(key)));
  // "None" is a class among words, but a gap among numbers, or beside yes and no.
  const worded = found.length && !found.some((key) => typeof key === "number" || isYes(key));
  const meant = found.length === 1 ? ["-", "none"] : worded ? ["none"] : [];
  return [...found, ...meant.filter((key) => names.has(key))];
}

/** Every class, and the two commonest, violet first. @param {string} column @param {string[]} cells */
export function offerClasses(column, cells) {
  const names = namesIn(cells);
  const found = classesAmong(names);
  /** @param {Key[]} keys */
  const spelled = (keys) => keys.map((key) => names.get(key) ?? "");
  if (found.length < 2) {
    const cause = found.length ? "tables.classes.single" : "tables.classes.none";
    throw complaint(cause, { column, names: listing(spelled(found)) });
  }
  const counts = tally(cells.map(keyOf));
  const pair = [...found].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, 2);
  return { all: spelled(found), pair: spelled(inOrder(pair)) };
}

/** @param {Key[]} pair */
function inOrder(pair) {
  const [a, b] = pair.every((key) => typeof key === "number") ? pair : pair.map(String);
  const known = RULES.selfNamed.find((each) => each.every((key) => pair.includes(key)));
  return [...(known ?? (a < b ? pair : [pair[1], pair[0]]))];
}

/**
 * The two names, and for each cell −1 or +1, 0 where it is missing, or null for another class.
 * @param {string[]} cells @param {string[]} wanted
 */
export function chooseClasses(cells, wanted) {
  const [names, pair] = [namesIn(cells), wanted.map(keyOf)];
  const name = wanted.find((each) => !names.has(keyOf(each)));
  if (name)
    throw complaint("tables.classes.unknown", { name, names: listing([...names.values()]) });
  if (pair[0] === pair[1]) throw complaint("tables.classes.same", { names: listing(wanted) });
  const others = classesAmong(names).filter((key) => !pair.includes(key));
  const isOther = new Set(others);
  const signs = cells.map(keyOf).map((key) => {
    if (pair.includes(key)) return 2 * pair.indexOf(key) - 1;
    return isOther.has(key) ? null : 0;
  });
  const spelled = (/** @type {Key} */ key) => names.get(key) ?? "";
  const count = signs.filter((sign) => sign === null).length;
  const note = say("tables.note.other_classes", { count, names: listing(others.map(spelled)) });
  return { names: pair.map(spelled), signs, notes: count ? [note] : [] };
}

/** @typedef {ReturnType<typeof profileOf>} Profile */

/** @param {Grid} grid */
export const profilesOf = (grid) => grid.names.map((_, place) => profileOf(grid, place));

/** What a column seems to be. @param {Grid} grid @param {number} place */
export function profileOf({ names, columns }, place) {
  const cells = columns[place];
  const [name, filled] = [names[place], cells.filter(isFilled)];
  const sample = filled.slice(0, RULES.sample);
  const words = sample.length - sample.filter(isNumber).length;
  const isText = 2 * words > sample.length;
  const [rows, distinct] = [cells.length, new Set(cells).size];
  const many = !isText && distinct > RULES.mostWorded;
  const spellings = namesIn(many ? [] : cells);
  const classes = classesAmong(spellings);
  const isResult = namesResult(name, names);
  const isAtEdge = !place || names.slice(place + 1).every((each) => namesResult(each, names));
  const isBetween = place > 0 && place < names.length - 1;
  const isAxis = /^y$/i.test(name) && (isBetween || names.some((each) => /^x$/i.test(each)));
  const isNamedLabel = isLabelName(name) && !isAxis;
  const numbered = Math.min(RULES.mostNumbered, isNamedLabel ? rows : Math.max(3, rows / 4));
  const most = Math.min(rows - 1, isText ? RULES.mostWorded : numbered);
  const whole = classes.every((key) => typeof key === "string" || Number.isInteger(key));
  const [isConstant, isBinary] = [classes.length === 1, classes.length === 2];
  const couldBeLabel = isBinary || (classes.length > 2 && classes.length <= most && whole);
  const fewWords = isText && classes.length <= Math.max(RULES.mostNumbered, rows / 2);
  const isNamedId = new RegExp(RULES.idName).test(name);
  const counts = cells.every((cell, i) => cell === String(i + Number(cells[0] === "1")));
  const coded =
    ["column 1", "0", "1"].includes(name) &&
    cells.every((cell) => isDigits(cell) && cell.length > 3);
  const isId = isNamedId || (!place && counts) || coded;
  const isSwitch = isText && isBinary && classes.some(isYes);
  const hasTwoWords = isSwitch || (isText && isBinary && rows > 2 && !cells.some(isNumber));
  const keys = hasTwoWords ? inOrder(classes).sort((a, b) => +isYes(a) - +isYes(b)) : [];
  const isCoded = (isText || words > RULES.sample / 10) && !hasTwoWords;
  return {
    ...{ place, name, cells, classes, isText, isConstant, isBinary, isNamedId, couldBeLabel },
    ...{ isAtEdge, isNamedLabel, isResult, isSwitch },
    isOnes: isConstant && keyOf(cells[0]) === 1 && keyOf(cells[rows - 1]) === 1,
    /** The words that stand for 0 and 1, if as an input it has just two. */
    twoWords: keys.map((key) => spellings.get(key) ?? ""),
    canGiveClasses: fewWords || couldBeLabel || isConstant || distinct < 3,
    isMeasurement:
      !(isNamedLabel || isResult || isConstant || isId || isCoded) && 2 * filled.length >= rows,
  };
}

/** Whether a column holds a learner's own answers. @param {string} name @param {string[]} names */
const namesResult = (name, names) =>
  wholly(RULES.resultName).test(loose(name)) ||
  (loose(name) === "output" && names.map(loose).includes("target"));

/** Likeliest first. @param {Profile[]} table @param {Profile[] | undefined} used @param {string[]} wanted */
export function likelyLabels(table, used, wanted) {
  let free = table.filter((column) => !used?.includes(column));
  // A remark in every row, or a column of ones, is as good as absent.
  const idle = free.filter((column) => column.isConstant && !column.isNamedLabel);
  if (table.length - idle.length > 2 && free.some((column) => column.couldBeLabel))
    [table, free] = [table, free].map((each) => each.filter((column) => !idle.includes(column)));
  const worded = free.filter((column) => column.isText);
  if (worded.length && !used && free.length - worded.length < 3) free = worded;
  const last = free[free.length - 1];
  const byPlace = table.length === 3 || free.length === 1 ? last : null;
  const usual = worded.length === 1 ? worded[0] : byPlace;
  const holding = free.filter(
    ({ classes }) => wanted.length && wanted.every((name) => classes.includes(keyOf(name))),
  );
  const fitting = holding.length ? holding : free.filter((column) => column.couldBeLabel);
  const alone = usual?.isConstant && free.every((c) => c === usual || !c.isNamedLabel);
  if (!fitting.length || alone) return [usual ?? last];
  const isGate = table.length === 3 && table.every((column) => column.isBinary);
  /** @param {Profile[]} columns */
  const kindsOfRow = (columns) =>
    new Set(last.cells.map((_, row) => String(columns.map(({ cells }) => cells[row])))).size;
  /** Each place counts for more than all after it. @param {Profile} c */
  const rank = (c) =>
    [
      !c.isResult || c === usual,
      c.isNamedLabel,
      isGate && kindsOfRow(table.filter((other) => other !== c)) === kindsOfRow(table),
      c === usual && (c.isBinary || holding.length > 0),
      +c.isText + +c.isBinary + +c.isAtEdge,
      c.isAtEdge || !c.isSwitch,
      c.isBinary && table.length < RULES.picture,
      c.isAtEdge,
    ].reduce((/** @type {number} */ sum, part) => 4 * sum + +part, 0);
  return fitting.sort((a, b) => rank(b) - rank(a) || b.place - a.place);
}
