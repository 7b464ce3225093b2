// What the reader takes away: a command, the picture, the points and the run.
import { scramble } from "../learning/generators.js";
import { save } from "../page/files.js";
import { SITE, mistakeIn } from "../site.js";
import { isNumber } from "../tables/cells.js";
import { readTable } from "../tables/reading.js";
import { complaint, say } from "../wording.js";
import { asText, csvRow, differences } from "./link.js";
import { slideOf } from "./picture.js";
import { reachOf, recordOf } from "./run.js";
import { generatorOf, withOwn } from "./setup.js";

const MOST_FRAMES = 2000;
/** No way of quoting these means the same to cmd.exe and to a Unix shell. */
const UNQUOTABLE = /["$`\\!%\p{C}]/u;

let savedName = "";

/** What each button does. @type {Record<string, (playground: Playground, near: HTMLElement) => void>} */
export const takeAway = {
  command(playground, near) {
    const { setup, task, run } = playground.session;
    const far = reach(run);
    const file = generatorOf(setup) ? undefined : pointsFile(task.points);
    if (file && file.name !== savedName) takeAway.csv(playground, near);
    const needs = file ? say("playground.save.needs_file", { file: file.name }) : "";
    playground.copy(commandFor(setup, task, far, file), needs, far.note);
  },
  picture: ({ session }) => slideOf(session).toBlob((blob) => blob && save("perceptron.png", blob)),
  csv({ session }) {
    const { name, text } = pointsFile(session.task.points);
    save((savedName = name), text);
  },
  run(playground, near) {
    const { task, run } = playground.session;
    const { passes, note } = reach(run);
    save("perceptron-run.json", JSON.stringify(recordOf(task, passes)));
    playground.tell(note, { near });
  },
};

/** @param {Run} run */
function reach(run) {
  // A generator may draw one class alone, but no command reads such a table.
  if (new Set(run.task.points.labels).size < 2 && !run.task.points.target)
    throw complaint("playground.save.one_class");
  const found = reachOf(run);
  return { ...found, note: found.cut ? say("playground.save.cut", { pass: found.passes }) : "" };
}

/** @param {string} text */
const guarded = (text) => (/^[-+=@]/.test(text) && !isNumber(text) ? `'${text}` : text);

/** A file that reads back the same, and that a spreadsheet will not run. @param {Points} points */
export function asCsv({ values, labels, columns, classes, labelColumn }) {
  const header = [...columns, labelColumn].map(guarded);
  const names = classes.map(guarded);
  const rows = values.map((row, i) => [...row.map(String), names[labels[i] > 0 ? 1 : 0]]);
  return [header, ...rows].map((row) => `${csvRow(row)}\n`).join("");
}

/**
 * It is named after its contents. A browser saves a second file of one name under another, and a
 * command would then read the first.
 * @param {string} text @param {object} flags
 */
function fileOf(text, flags) {
  const hash = [...text].reduce((sum, letter) => scramble(sum + letter.charCodeAt(0)), 0);
  return { name: `points-${hash.toString(36)}.csv`, text, flags };
}

/**
 * The points as a file, with the flags that read it back right. Names that cannot be quoted, or
 * cannot be told apart, are changed.
 * @param {Points} points
 */
function pointsFile(points) {
  /** @param {string[]} names */
  const numbered = (names) => names.map((name, k) => `${k + 1}: ${name}`);
  const labelColumn = SITE.names.labelColumn;
  const renamed = { ...points, columns: numbered(points.columns), labelColumn };
  const ways = [points, renamed].flatMap((named) => [
    { named, classes: named.classes },
    // Without the flag the classes are taken in the order of their names.
    { named: { ...named, classes: numbered(named.classes) }, classes: null },
  ]);
  const wanted = String([points.values, points.labels]);
  for (const { named, classes } of ways) {
    const flags = { label: named.labelColumn, classes };
    if (UNQUOTABLE.test(flags.label + asText(classes))) continue;
    const text = asCsv(named);
    let found = "";
    mistakeIn(() => {
      const { values, labels } = readTable(text, { ...SITE.defaults, ...flags }).points;
      found = String([values, labels]);
    });
    if (found === wanted) return fileOf(text, flags);
  }
  return fileOf(asCsv(points), {}); // It lacks a class, so no command reads it.
}

/** @param {Setup} setup @param {Task} task @param {ReturnType<reachOf>} reach @param {ReturnType<fileOf>} [file] */
function commandFor(setup, { options, points }, { passes, corrections }, file) {
  const generator = generatorOf(setup);
  /** @type {Record<string, unknown>} */
  let flags;
  if (generator) {
    // A scenario of the same name may be near, so nothing is left to a default.
    const room = generator.room && (options.room ?? generator.room);
    const count = generator.takes_count ? options.count : null;
    flags = { ...options, room, count, columns: null, label: null, classes: null };
  } else {
    const changes = differences(withOwn(setup, { points }).options, SITE.defaults);
    flags = { ...Object.fromEntries(changes), ...file?.flags };
  }
  const every = corrections > MOST_FRAMES ? Math.ceil((4 * corrections) / MOST_FRAMES) : null;
  const words = Object.entries({ ...flags, passes, every }).flatMap(([key, value]) => {
    if (typeof value === "boolean") return value ? `--${key}` : `--no-${key}`;
    return value === null ? [] : [`--${key}`, asText(value)];
  });
  const source = file?.name ?? options.points;
  return ["only-when-wrong", "animate", source, ...words, "-o", "perceptron.gif"]
    .map((word) => (/^[\w.+-]+$/.test(word) ? word : `"${word}"`))
    .join(" ");
}
