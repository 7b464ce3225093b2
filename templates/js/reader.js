// Reads tables and writes files. A script of its own, fetched only when a playground needs it.
import { takeAway } from "./playground/exports.js";
import { offerFor } from "./tables/columns.js";
import { readGrid } from "./tables/grid.js";
import { pointsIn, readFile, readTable } from "./tables/reading.js";

export const tableReader = { offerFor, pointsIn, readFile, readGrid, readTable, takeAway };
Object.assign(window, { tableReader });
