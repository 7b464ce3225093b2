// The reader's own table: dropped, pasted or chosen, and the menus for its columns and classes.
import { all, field, onButtons, one } from "../page/dom.js";
import { SITE, UserError } from "../site.js";
import { say } from "../wording.js";
import { isTyped } from "./playground.js";
import { reader, withOptions, withOwn, withReader } from "./setup.js";

/** @param {import("./playground.js").Playground} playground */
export function mountImports(playground) {
  const { root } = playground;
  const [stage, panel] = [one(root, ".stage"), one(root, ".data")];

  /** @param {File | string | undefined} source A file, or the text of a table. */
  async function use(source, near = stage) {
    if (source === undefined) return;
    const limit = SITE.limits.FILE_BYTES;
    await new Promise((go) => withReader(true, () => go(null)));
    try {
      if (typeof source === "string") useTable(playground, source);
      else if (source.size > limit)
        throw new UserError(say("playground.data.too_large", { limit: limit / 1e6 }));
      else {
        const { text, notes } = await reader().readFile(new Uint8Array(await source.arrayBuffer()));
        useTable(playground, text, {}, notes);
      }
      stage.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      playground.tell(`${error.message} ${say("playground.data.unchanged")}`, {
        isError: true,
        near,
      });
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
    use(event.clipboardData?.getData("text") || event.clipboardData?.files[0]);
  });
}

/** The latest table, since reading a large one is slow. @type {{text: string, grid: Grid} | undefined} */
let latestTable;

/** @param {string} text */
function gridOf(text) {
  if (latestTable?.text !== text) latestTable = { text, grid: reader().readGrid(text) };
  return latestTable.grid;
}

/**
 * Puts a table's points in play, guessing whatever is not given.
 * @param {import("./playground.js").Playground} playground @param {string} table
 * @param {Partial<Choice>} given @param {string[]} notes
 */
function useTable(playground, table, given = {}, notes = []) {
  const { session } = playground;
  const grid = gridOf(table);
  const { points, leftOut } = reader().pointsIn(grid, reader().offerFor(grid, given).choice);
  playground.touched = true;
  // A scenario's seed stays with its points.
  const { seed } = session.setup.own ? session.setup.options : SITE.defaults;
  session.change(withOwn(withOptions(session.setup, { axes: null, seed }), { points, table }));
  const read = say("playground.data.read", { count: points.labels.length });
  const gaps = leftOut ? say("playground.data.left_out", { count: leftOut }) : "";
  playground.tell([read, gaps, ...notes, ...grid.notes].join(" "));
}

/** @param {import("./playground.js").Playground} playground */
export function mountColumns(playground) {
  const { root, session } = playground;
  const group = one(root, ".columns");
  /** @type {HTMLSelectElement[]} */
  const menus = all(group, "select");
  let [shownTable, shown] = ["", [""]];

  function show() {
    const { table = "", points } = session.setup.own ?? {};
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

  /** Choosing what the other of a pair holds swaps the two. @param {number} first */
  function pair(first) {
    const [a, b] = [first, first + 1].map((k) => menus[k].value);
    return a === b ? [shown[first + 1], shown[first]] : [a, b];
  }

  group.addEventListener("change", () => {
    const [columns, label] = [pair(0), menus[2].value];
    const given = {
      label,
      ...(!columns.includes(label) && { columns }),
      ...(label === shown[2] && { classes: pair(3) }),
    };
    playground.attempt(() => useTable(playground, shownTable, given), one(root, ".setup"));
    show();
  });
  session.addEventListener("task", show);
}
