/** The parts of the client that add to its pages. types.d.ts says what a `Feature` may do. */

/** @type {Feature[]} */
export const FEATURES = [
  // A feature joins the pages by a line here.
];
