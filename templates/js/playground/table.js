// The reader's own table: dropped, pasted or chosen, and the menus for its columns and classes.
import { all, field, onButtons, one } from "../page/dom.js";
import { SITE, UserError } from "../site.js";
import { number, say } from "../wording.js";
import { isTyped } from "./playground.js";
import { reader, withOptions, withOwn, withReader } from "./setup.js";

/** @typedef {import("./playground.js").Playground} Playground */
/** @typedef {{cell?: string, readings?: {decimal: string, value: number}[]}} TwoWays */

/** @param {Playground} playground */
export function mountImports(playground) {
  const { root } = playground;
  const [stage, panel] = [one(root, ".stage"), one(root, ".data")];

  /** @param {File | string | undefined} source A file, or the text of a table. */
  async function use(source, near = stage) {
    if (source === undefined) return;
    const limit = SITE.limits.FILE_BYTES;
    await new Promise((go) => withReader(true, () => go(null)));
    try {
      if (typeof source === "string") useTable(playground, { text: source }, near);
      else if (source.size > limit)
        throw new UserError(say("playground.data.too_large", { limit: limit / 1e6 }));
      else {
        const { text, notes } = await reader().readFile(new Uint8Array(await source.arrayBuffer()));
        useTable(playground, { text }, near, {}, notes);
      }
    } catch (error) {
      refuseTable(playground, error, near);
    }
  }

  const chooser = field(root, "file");
  chooser.addEventListener("change", async () => {
    await use(chooser.files?.[0], panel);
    chooser.value = "";
  });
  onButtons(root, { "use-text": () => use(field(root, "table").value, panel) });
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    event.preventDefault();
    use(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text"));
  });
  document.addEventListener("paste", (event) => {
    if (!playground.isAttended || isTyped(event)) return;
    const text = event.clipboardData?.getData("text");
    const link = text?.trim().match(/^\S*#(?:[\w-]+&)?(\w+=\S*)$/);
    if (link) root.dispatchEvent(new CustomEvent("drive", { detail: { fragment: link[1] } }));
    else use(text || event.clipboardData?.files[0]);
  });
}

/** The latest table, since reading a large one is slow. @type {{table: Table, grid: Grid} | undefined} */
let latest;

/** @param {Table} table */
function gridOf(table) {
  if (latest?.table !== table)
    latest = { table, grid: reader().readGrid(table.text, null, table.decimal) };
  return latest.grid;
}

/**
 * Puts a table's points in play, guessing whatever is not given.
 * @param {Playground} playground @param {Table} table @param {HTMLElement} near Where to complain.
 * @param {Partial<Choice>} given @param {string[]} notes
 */
function useTable(playground, table, near, given = {}, notes = []) {
  const { root, session } = playground;
  try {
    const grid = gridOf(table);
    const found = reader().pointsIn(grid, reader().offerFor(grid, given).choice);
    const { points, leftOut } = found;
    playground.touched = true;
    // A scenario's seed stays with its points.
    const { seed } = session.setup.own ? session.setup.options : SITE.defaults;
    session.change(withOwn(withOptions(session.setup, { axes: null, seed }), { points, table }));
    const read = say("playground.data.read", { count: points.labels.length });
    const gaps = leftOut ? say("playground.data.left_out", { count: leftOut }) : "";
    playground.tell([read, gaps, ...notes, ...found.notes].join(" "));
    if (!given.label)
      for (const part of [one(root, ".stage"), playground.playButton])
        part.scrollIntoView({ block: "nearest" });
  } catch (error) {
    refuseTable(playground, error, near, (decimal) =>
      useTable(playground, { ...table, decimal }, near, given, notes),
    );
  }
}

/**
 * Says why a table was not used. Of a number that reads two ways, such as 30,000, it asks which.
 * @param {Playground} playground @param {unknown} error @param {HTMLElement} near
 * @param {(decimal: string) => void} [retry]
 */
function refuseTable(playground, error, near, retry) {
  if (!(error instanceof UserError)) throw error;
  const { cell, readings = [] } = /** @type {TwoWays} */ (error.cause ?? {});
  const why = cell
    ? say("playground.data.which", { cell })
    : `${error.message} ${say("playground.data.unchanged")}`;
  const buttons = readings.map(({ decimal, value }) =>
    Object.assign(document.createElement("button"), {
      textContent: number(value, 15, false),
      onclick() {
        playground.root.focus({ preventScroll: true });
        retry?.(decimal);
      },
    }),
  );
  playground.tell(why, { isError: !cell, near, buttons });
}

/** @param {Playground} playground */
export function mountColumns(playground) {
  const { root, session } = playground;
  const group = one(root, ".columns");
  /** @type {HTMLSelectElement[]} */
  const menus = all(group, "select");
  /** @type {Table | undefined} */
  let shownTable;
  let shown = [""];

  function show() {
    const { table, points } = session.setup.own ?? {};
    group.hidden = !table;
    if (!table || !points) return;
    const { columns, labelColumn: label, classes } = points;
    const values = [...columns, label, ...classes];
    if (table !== shownTable || String(values) !== String(shown)) {
      const offer = reader().offerFor(gridOf(table), { columns, label });
      const lists = [offer.numbers, offer.numbers, offer.labels, offer.classes, offer.classes];
      menus.forEach((menu, k) =>
        menu.replaceChildren(...lists[k].map((name) => new Option(name, name))),
      );
    }
    menus.forEach((menu, k) => (menu.value = values[k]));
    [shownTable, shown] = [table, values];
  }

  /** Choosing what the other of a pair holds swaps the two, and keeps any edits. @param {Own} own */
  function choose({ table, points, view }) {
    const [x, y, label, violet, pink] = menus.map((menu) => menu.value);
    const { values, labels, columns, classes, labelColumn } = points;
    /** @template T @param {T[]} pair */
    const turned = ([a, b]) => [b, a];
    /** @param {Partial<Points>} changes */
    const swap = (changes) =>
      session.change(withOwn(session.setup, { table, view, points: { ...points, ...changes } }));
    if (x === y) {
      view &&= [view[1], view[0], view[3], view[2]];
      swap({ columns: turned(columns), values: values.map(turned) });
    } else if (violet === pink) swap({ classes: turned(classes), labels: labels.map((t) => -t) });
    else if (table) {
      const read = reader().pointsIn(gridOf(table), {
        columns,
        classes,
        label: labelColumn,
      }).points;
      const edited = String([read.values, read.labels]) !== String([values, labels]);
      const given = {
        label,
        ...(![x, y].includes(label) && { columns: [x, y] }),
        ...(label === labelColumn && { classes: [violet, pink] }),
      };
      useTable(
        playground,
        table,
        one(root, ".setup"),
        given,
        edited ? [say("playground.data.edits_lost")] : [],
      );
    }
  }

  group.addEventListener("change", () => {
    if (session.setup.own) choose(session.setup.own);
    show();
  });
  session.addEventListener("task", show);
}
