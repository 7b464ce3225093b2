// One row of names, as a link or a CSV file spells it.

/** @param {string[]} cells */
export const csvRow = (cells) =>
  cells
    .map((cell) => (/[",;\t|\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
    .join(",");

/** The cells of one row, as `csvRow` or a person writes it. @param {string} row */
export const cellsOf = (row) =>
  [...`,${row}`.matchAll(/, *(?:"((?:[^"]|"")*)")?([^,]*)/g)].map(
    ([, quoted = "", rest]) => quoted.replaceAll('""', '"') + rest,
  );
