// Reads tables. A script of its own, fetched only when a playground first needs one.
import { offerFor } from "./tables/columns.js";
import { readGrid } from "./tables/grid.js";
import { pointsIn, readFile, readTable } from "./tables/reading.js";

export const tableReader = { offerFor, pointsIn, readFile, readGrid, readTable };
Object.assign(window, { tableReader });
