/** Our own capitals and figures, drawn as strokes, so that cards look the same on every device. */

import { h, svg } from "../dom.js";

const HEIGHT = 14;
/** Each letter's width and path. @type {Record<string, [number, string]>} */
const LETTERS = {
  A: [11, "M0 14 5.5 0 11 14M2 9.6h7"],
  B: [9, "M0 0v14h5.2a3.75 3.75 0 0 0 0-7.5H0h4.6a3.25 3.25 0 0 0 0-6.5z"],
  C: [11, "M11 1.6a6.6 7 0 1 0 0 10.8"],
  D: [10.5, "M0 0v14h3.5a7 7 0 0 0 0-14z"],
  E: [8, "M8 0H0v14h8M0 6.8h7"],
  F: [7.5, "M8 0H0v14M0 6.8h7"],
  G: [12.5, "M11 1.6a6.6 7 0 1 0 1.4 9.2V7.5H7.6"],
  H: [10, "M0 0v14M10 0v14M0 6.8h10"],
  I: [0, "M0 0v14"],
  J: [7, "M3 0h4v10.2a3.6 3.8 0 0 1-7 1.2"],
  K: [9, "M0 0v14M8.6 0 0 8.6M3.2 5.6 9 14"],
  L: [7, "M0 0v14h7.6"],
  M: [13, "M0 14V0l6.5 10L13 0v14"],
  N: [10, "M0 14V0l10 14V0"],
  O: [13, "M6.5 0a6.5 7 0 0 0 0 14 6.5 7 0 0 0 0-14z"],
  P: [8.5, "M0 14V0h4.6a4.1 4.1 0 0 1 0 8.2H0"],
  Q: [11.5, "M5.6 0a5.6 7 0 0 0 0 14 5.6 7 0 0 0 0-14zM7 10l4.5 4.6"],
  R: [9, "M0 14V0h4.6a3.9 3.9 0 0 1 0 7.8H0h4.4L9 14"],
  S: [9, "M8.4 1.4C6-1 .4-.4.4 3.5c0 4.3 8.5 2.4 8.5 6.9 0 4.2-6.2 4.7-8.9 1.8"],
  T: [10, "M0 0h10M5 0v14"],
  U: [10, "M0 0v9a5 5 0 0 0 10 0V0"],
  V: [11, "m0 0 5.5 14L11 0"],
  W: [17, "m0 0 4.2 14L8.5 1l4.3 13L17 0"],
  X: [10, "m0 0 10 14M10 0 0 14"],
  Y: [10, "m0 0 5 8 5-8M5 8v6"],
  Z: [9, "M0 0h9L0 14h9"],
  0: [8, "M4 0C1.2 0 0 2.6 0 7s1.2 7 4 7 4-2.6 4-7-1.2-7-4-7z"],
  1: [2.4, "M0 1.6 2.4 0v14"],
  2: [8.4, "M.2 3.2C1-1.2 8-1 8 3.7 8 7 3.5 9.8 0 14h8.4"],
  3: [8.4, "M.6 0h7L3.4 5.5C10 5 10 14 4 14c-2 0-3.3-.8-4-2"],
  4: [9.4, "M7 14V0L0 10h9.4"],
  5: [8.4, "M7.6 0H1.4L.7 6.2C4 4 8.4 5.4 8.4 9.5c0 5-6.4 5.7-8.4 2.6"],
  6: [8.8, "M6 0 .8 7.1a4.4 4.4 0 1 0 7.2 5 4.4 4.4 0 0 0-7.2-5"],
  7: [8.4, "M0 0h8.4L2.8 14"],
  8: [
    8.4,
    "M4.2 6.3a3.5 3.15 0 0 0 0-6.3 3.5 3.15 0 0 0 0 6.3 4.2 3.85 0 0 0 0 7.7 4.2 3.85 0 0 0 0-7.7",
  ],
  9: [8.8, "M2.8 14 8 6.9a4.4 4.4 0 1 0-7.2-5 4.4 4.4 0 0 0 7.2 5"],
};
const TIGHT_PAIRS = ["TY", "LO", "AT", "TA", "AV", "WA", "AY", "LY", "AF", "LA", "AC", "KW", "RO"];

/** Text as strokes from the origin, 14 units high. @type {(text: string, gap: number, weight: number) => [SVGElement, number]} */
export function strokes(text, gap, weight) {
  let x = 0;
  const paths = [...text].map((letter, index) => {
    const [width, d] = LETTERS[letter];
    const path = svg("path", { d, transform: `translate(${x})` });
    x += width + gap - (TIGHT_PAIRS.includes(text.slice(index, index + 2)) ? 0.8 : 0);
    return path;
  });
  const pen = {
    fill: "none",
    stroke: "currentColor",
    "stroke-width": weight,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  return [svg("g", pen, paths), x - gap];
}

/** A heading in our capitals, or as plain text if it has a letter that we lack. @type {(text: string, weight?: number) => Child} */
export function lettering(text, weight = 1.7) {
  const words = text.toUpperCase().split(" ");
  if (![...words.join("")].every((letter) => letter in LETTERS)) return text;
  const drawn = words.map((word) => {
    const [group, width] = strokes(word, 3.2 + weight, weight);
    return svg("svg", { viewBox: `-1.5 -1.5 ${width + 3} ${HEIGHT + 3}` }, group);
  });
  return [
    h("span.unseen", null, text),
    h("span.lettering", { "aria-hidden": "true", key: text }, drawn),
  ];
}
