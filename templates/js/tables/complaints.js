import { UserError } from "../site.js";
import { say } from "../wording.js";

/** @param {string} key @param {Record<string, string | number>} blanks */
export const complaint = (key, blanks = {}) => new UserError(say(key, blanks));
