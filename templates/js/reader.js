// Reads tables and writes files. A script of its own, fetched only when a playground needs it.
import { takeAway } from "./playground/exports.js";
import { bringTable, chooseColumns, showColumns } from "./playground/table.js";
import { readTable } from "./tables/reading.js";

export const tableReader = { bringTable, chooseColumns, showColumns, readTable, takeAway };
Object.assign(window, { tableReader });
