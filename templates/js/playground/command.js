// The command that animates the run on screen, and the file of points that it reads.
import { SITE, mistakeIn } from "../site.js";
import { asCsv } from "../tables/writing.js";
import { foresee } from "./forecast.js";
import { asText, differences } from "./options.js";
import { effortOf, walkerOf } from "./run.js";
import { MOST_REPLAYED } from "./session.js";
import { generatorOf, withOwn } from "./setup.js";
import { reader } from "./tables.js";

export const POINTS_FILE = "perceptron-points.csv";
const MOST_FRAMES = 2000;
/** No way of quoting these means the same to cmd.exe and to a Unix shell. */
const UNQUOTABLE = /["$`\\!%\p{C}]/u;

/**
 * How far to give a run: to its end if it has one, and in whole passes within the limits.
 * @param {import("./run.js").Run} run
 */
export function reachOf({ task, pass }) {
  const endless = task.bound === null && !foresee(task)?.done;
  const most = endless ? Math.max(pass, task.options.passes ?? SITE.inseparablePasses) : Infinity;
  const learner = walkerOf(task);
  let [passes, corrections] = [0, 0];
  while (!learner.done) {
    [passes, corrections] = [learner.pass, learner.corrections];
    learner.check();
    if (learner.pass > most) return { passes, corrections, cut: false };
    const far = Math.max(learner.corrections, learner.pass) > SITE.limits.CORRECTIONS;
    if (far || effortOf(learner) > MOST_REPLAYED)
      return { passes: learner.pass - 1, corrections, cut: true };
  }
  return { passes: learner.pass, corrections, cut: false };
}

/**
 * The points as a file, with the flags that read it back right. Names that cannot be quoted, or
 * cannot be told apart, are changed.
 * @param {Points} points
 */
export function pointsFile(points) {
  /** @param {string[]} names */
  const numbered = (names) => names.map((name, k) => `${k + 1}: ${name}`);
  const labelColumn = SITE.names.labelColumn;
  const renamed = { ...points, columns: numbered(points.columns), labelColumn };
  const ways = [points, renamed].flatMap((named) => [
    { named, classes: named.classes },
    // Without the flag the classes are taken in the order of their names.
    { named: { ...named, classes: numbered(named.classes) }, classes: null },
  ]);
  const { readTable } = reader();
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
    if (found === wanted) return { text, flags };
  }
  return { text: asCsv(points), flags: {} }; // It lacks a class, so no command reads it.
}

/** @param {Setup} setup @param {Task} task @param {ReturnType<reachOf>} reach */
export function commandFor(setup, { options, points }, { passes, corrections }) {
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
    flags = { ...Object.fromEntries(changes), ...pointsFile(points).flags };
  }
  const every = corrections > MOST_FRAMES ? Math.ceil((4 * corrections) / MOST_FRAMES) : null;
  const words = Object.entries({ ...flags, passes, every }).flatMap(([key, value]) => {
    if (typeof value === "boolean") return value ? `--${key}` : `--no-${key}`;
    return value === null ? [] : [`--${key}`, asText(value)];
  });
  const source = generator ? options.points : POINTS_FILE;
  return ["only-when-wrong", "animate", source, ...words, "-o", "perceptron.gif"]
    .map((word) => (/^[\w.+-]+$/.test(word) ? word : `"${word}"`))
    .join(" ");
}
