import { cellsOf } from "./writing.js";

/** @type {(text: string, delimiter: ",") => {rows: string[][]}} */
export const split = (text) => ({ rows: [cellsOf(text)] });
