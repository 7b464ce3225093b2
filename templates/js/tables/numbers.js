import { fitsLimits } from "./cells.js";

export const isWithinLimits = fitsLimits;
