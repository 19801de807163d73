/** The drawings on the standard cards. Each is made once, and shown wherever it is needed. */

import { byId, svg } from "../dom.js";
import { isRed, standardRank, standardSuit } from "../words.js";
import { ICONS } from "./icons.js";
import { strokes } from "./lettering.js";

const GOLD = "#e2a53a";
const SKIN = "#f6dcb8";
const INK = "#1d2836";
/** Each fits the square from -10 to 10. The joker has a star. @type {Record<string, string>} */
export const SUIT_PATHS = {
  H: "M0 9.5C-3.5 5.5-10 1.5-10-3.8-10-7.2-7.6-9.2-5-9.2-2.8-9.2-.9-7.9 0-5.6.9-7.9 2.8-9.2 5-9.2 7.6-9.2 10-7.2 10-3.8 10 1.5 3.5 5.5 0 9.5Z",
  D: "M0-10.5Q3.6-4.6 8.4 0 3.6 4.6 0 10.5-3.6 4.6-8.4 0-3.6-4.6 0-10.5Z",
  S: "M0-10.5C3.5-6 9.6-2.6 9.6 2.2a4.5 4.5 0 0 1-8.4 2.3C1.4 7 2.2 8.8 3.8 10h-7.6C-2.2 8.8-1.4 7-1.2 4.5A4.5 4.5 0 0 1-9.6 2.2C-9.6-2.6-3.5-6 0-10.5Z",
  C: "M-2.9-1.9a4.6 4.6 0 1 1 5.8 0A4.6 4.6 0 1 1 1.1 3.9C1.3 6.8 2.1 8.7 3.8 10h-7.6C-2.1 8.7-1.3 6.8-1.1 3.9A4.6 4.6 0 1 1-2.9-1.9Z",
  "": "M0-10 2.7-3.4 9.8-3 4.4 1.7 6.1 8.6 0 4.9-6.1 8.6-4.4 1.7-9.8-3-2.7-3.4Z",
};
/** For each number, the heights of the pairs of pips, then of the single ones. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [38, 102]],
  3: [[], [36, 70, 104]],
  4: [[38, 102], []],
  5: [[38, 102], [70]],
  6: [[36, 70, 104], []],
  7: [[34, 70, 106], [52]],
  8: [
    [34, 70, 106],
    [52, 88],
  ],
  9: [[28, 56, 84, 112], [70]],
  10: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};
/** The shapes behind and in front of each court card's head. @type {Record<string, [string, string][][]>} */
const COURTS = {
  K: [
    [["M38 60c-5 14-4 22 2 27h32c6-5 7-13 2-27z", "#c9ced6"]],
    [
      ["M41 74c3 5 8 2 15 1 7 1 12 4 15-1 0 13-7 21-15 25-8-4-15-12-15-25z", "#e8ebef"],
      ["M52 81q4 3 8 0-4 5-8 0z", INK],
      ["M39 57 35 32l12 11 9-17 9 17 12-11-4 25z", GOLD],
      ["M39 53h34v5H39z", "currentColor"],
    ],
  ],
  Q: [
    [["M56 46c-20 0-20 20-22 32-1 8-5 12-3 20h50c2-8-2-12-3-20-2-12-2-32-22-32z", "#7a4526"]],
    [
      ["M56 53c-3 8-9 11-16 12 0-11 6-16 16-16s16 5 16 16c-7-1-13-4-16-12z", "#7a4526"],
      ["M41 52 38 37q7 8 11 5 4-2 7-12 3 10 7 12 4 3 11-5l-3 15q-15-5-30 0z", GOLD],
      ["M52 78q4-2 8 0-4 5-8 0z", "#c2392f"],
    ],
  ],
  J: [
    [["M38 58c-3 10-3 18 0 24h36c3-6 3-14 0-24z", GOLD]],
    [
      ["M63 47c1-13 10-21 23-22-2 13-9 21-23 22z", GOLD],
      ["M37 59c-7-9 3-17 19-17s26 8 19 17q-19-5-38 0z", "currentColor"],
      ["M51 77q5 4 10 0-5 7-10 0z", INK],
    ],
  ],
};

/** @type {(suit: string, x: number, y: number, size: number) => SVGElement} */
function pip(suit, x, y, size) {
  return svg("path", {
    d: SUIT_PATHS[suit],
    fill: "currentColor",
    transform: `translate(${x} ${y}) scale(${size / 20})`,
  });
}

/** @type {(text: string, x: number, y: number, height: number, centred?: boolean) => SVGElement} */
function index(text, x, y, height, centred = false) {
  const [group, width] = strokes(text, 3.6, 2.4);
  const scale = height / 14;
  const across = text.length > 1 ? scale * 0.86 : scale;
  group.setAttribute(
    "transform",
    `translate(${centred ? x - (width * across) / 2 : x} ${y}) scale(${across} ${scale})`,
  );
  return group;
}

/** @type {(rank: string, suit: string) => Child} */
function portrait(rank, suit) {
  /** @param {[string, string][]} layer */
  const shapes = (layer) => layer.map(([d, fill]) => svg("path", { d, fill }));
  const [behind, before] = COURTS[rank];
  return [
    svg("circle", { cx: 56, cy: 70, r: 34, fill: "currentColor", opacity: 0.1 }),
    shapes(behind),
    shapes([
      ["M20 132c0-26 12-40 36-42 24 2 36 16 36 42z", "currentColor"],
      ["M36 96q8-6 20-7 12 1 20 7l-20 13z", GOLD],
      ["M50 82h12v10l-6 6-6-6z", "#e9c79b"],
      ["M41 56h30v13a15 17 0 0 1-30 0z", SKIN],
      ["M46 66q3 3 7 0-3 5.5-7 0zM59 66q4 3 7 0-4 5.5-7 0z", INK],
    ]),
    shapes(before),
    svg("g", { color: "#fffaf0" }, pip(suit, 56, 120, 14)),
  ];
}

/** @type {Record<string, (card: string, rank: string, suit: string) => Child>} */
const STYLES = {
  full(_, rank, suit) {
    const corner = () => [index(rank, 14, 10, 17, true), pip(suit, 14, 39, 12)];
    if (rank in COURTS) return [portrait(rank, suit), corner()];
    const [pairs, singles] = PIPS[rank] ?? [[], []];
    const size = [24, 24, 18, 17, 15.5][pairs.length];
    return [
      corner(),
      svg("g", { transform: "rotate(180 50 70)" }, corner()),
      pairs.map((y) => [pip(suit, 36, y, size), pip(suit, 64, y, size)]),
      singles.map((y) => pip(suit, 50, y, size)),
      !(rank in PIPS) && pip(suit, 50, 70, 46),
    ];
  },
  compact: (_, rank, suit) => [
    index(rank, 24, 13, 31, true),
    pip(suit, 24, 66, 25),
    pip(suit, 65, 105, 46),
  ],
  tile(card, rank, suit) {
    const pen = {
      fill: isRed(card) ? "currentColor" : "none",
      stroke: "currentColor",
      "stroke-width": 1.5,
      "stroke-linecap": "round",
    };
    const mark = {
      d: ICONS[isRed(card) ? "flame" : "snow"],
      transform: "translate(10 66)",
      opacity: 0.5,
    };
    return [index(rank, 16, 16, 34), pip(suit, 68, 70, 36), svg("path", { ...pen, ...mark })];
  },
};

/** @type {(card: string, style: "full" | "compact" | "tile") => SVGElement} */
export function face(card, style) {
  const id = `${style}-${card}`;
  if (!byId(id))
    byId("sprites").append(
      svg("g", { id }, STYLES[style](card, standardRank(card), standardSuit(card))),
    );
  const box = style === "tile" ? "0 0 100 100" : "0 0 100 140";
  return svg(
    `svg.${style}-face`,
    { viewBox: box, "aria-hidden": "true" },
    svg("use", { href: `#${id}` }),
  );
}
