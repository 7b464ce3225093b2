// Makes the marks of site_builder/plot/marks.py, for the pictures that the page draws itself.

/** @param {Spot[][]} paths @param {string} colour @param {number} width @param {Partial<LinesMark>} [more] @returns {LinesMark} */
export const linesMark = (paths, colour, width, more) => ({
  is: "lines",
  paths,
  colour,
  width,
  ...more,
});

/** @param {Spot[]} at @param {string} colour @param {number} radius @returns {DotsMark} */
export const dotsMark = (at, colour, radius, shape = "circle") => ({
  is: "dots",
  at,
  colour,
  radius,
  shape,
});

/** @param {Spot[][]} paths @param {string} colour @returns {AreaMark} */
export const areaMark = (paths, colour, opacity = 1) => ({ is: "area", paths, colour, opacity });

/** @param {Spot} at @param {string} text @param {Partial<TextMark>} [more] @returns {TextMark} */
export const textMark = (at, text, more) => ({
  is: "text",
  at,
  text,
  colour: "muted",
  size: 12,
  ...more,
});
