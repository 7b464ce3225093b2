// The theme's colours, as the stylesheet has them now.

/** @type {Map<string, string>} */
const knownColours = new Map();

export const forgetColours = () => knownColours.clear();

/** @param {string} name */
export function colour(name) {
  const value =
    knownColours.get(name) ??
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  knownColours.set(name, value);
  return value;
}
