/** The craft and the planet, at each stage of the descent. */

import { range, svg } from "/static/js/skin.js";

const [WHITE, GREY, DARK, FOIL] = ["#f1ece4", "#a9a6ab", "#2b2530", "#dda94c"];

/** @type {(d: string, fill: string, name?: string) => SVGElement} */
const shape = (d, fill, name) => svg(name ? `path.${name}` : "path", { d, fill });
/** @type {(d: string, stroke: string, width: number, name?: string) => SVGElement} */
const line = (d, stroke, width, name) =>
  svg(name ? `path.${name}` : "path", {
    d,
    stroke,
    "stroke-width": width,
    fill: "none",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
/** @type {(cx: number, cy: number, r: number, fill: string) => SVGElement} */
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });
/** @type {(transform: string, ...children: Child[]) => SVGElement} */
const placed = (transform, ...children) => svg("g", { transform }, children);

const shell = () => [
  shape("M-26 6-16-10-7-19H7l9 9L26 6z", WHITE),
  shape("M4-19h3l9 9L26 6H12z", GREY),
  line("M-15-9h30", DARK, 1),
  shape("M-5-23H5v4H-5z", FOIL),
];
const shield = () => shape("M-27 6h54C20 14 8 18 0 18s-20-4-27-12z", "#7d4327");

/** Heat shield down. `heat` is 0 or 1, or -1 for no flames at all. @param {number} heat */
export function capsule(heat) {
  const reach = 90 + 70 * heat;
  const flames = [
    shape(
      `M0 30C-30 28-44 8-42-14L-34-${reach * 0.6}-20-34 0-${reach} 20-34 34-${reach * 0.6} 42-14C44 8 30 28 0 30z`,
      "#ff6a2b66",
      "flame",
    ),
    shape(
      `M0 25C-24 24-35 8-33-8L-22-${reach * 0.4}-12-26 0-${reach * 0.65} 12-26 22-${reach * 0.4} 33-8C35 8 24 24 0 25z`,
      "#ffb347b0",
      "flame",
    ),
    line("M-30 7C-20 19-8 22 0 22s20-3 30-15", "#fff4cf", 4),
  ];
  return [heat >= 0 && flames, shell(), shield()];
}

const parachute = () => [
  line("M0-23-46-76M0-23-22-76M0-23V-76M0-23 22-76M0-23 46-76", "#ffffff90", 0.7),
  shape("M-46-76C-46-122 46-122 46-76q-12-5-24 0-11-5-22 0-11-5-22 0-12-5-24 0z", WHITE),
  shape(
    "M0-110.5C-14-108-22-94-22-76q5-2.5 11-2.5C-11-94-7-106 0-110.5 7-106 11-94 11-78.5q6 0 11 2.5c0-18-8-32-22-34.5z",
    "#f2662f",
  ),
];

const rover = () => [
  line("M12-12v-20M-14-12l-3-9", GREY, 2.4),
  shape("M7-40h15v9H7z", WHITE),
  dot(18, -35.5, 2.4, DARK),
  dot(-18, -23, 4, FOIL),
  shape("M-22-13h42v13h-42z", WHITE),
  shape("m-22-10-9-7-3 5 12 10z", GREY),
  shape("M-16-9h14v5h-14z", FOIL),
  line("m20-6 10 2 5-7", GREY, 2),
  line("M-23 11-13 2-2 11M-13 2 4-3l18 7v7", DARK, 2.2),
  [-23, -2, 22].map((x) => [dot(x, 12, 6.5, DARK), dot(x, 12, 2.4, GREY)]),
];

const rockets = () => [
  [-1, 1].map((side) =>
    placed(
      `scale(${side} 1)`,
      shape("M25 6 44 52 32 3z", "#ffb347c0", "flame"),
      shape("M26 6 36 30 31 4z", "#fff4cf"),
    ),
  ),
  shape("M-32 4-22-8h44L32 4 24 8 18 1h-36l-6 7z", GREY),
  [-11, 0, 11].map((x) => dot(x, -9, 6, FOIL)),
];

/** The craft before the first card, and after each of the next six. @type {(() => Child)[]} */
const STAGES = [
  () => placed("rotate(-62)", capsule(-1)),
  () => placed("rotate(-58)", capsule(0)),
  () => placed("rotate(-48)", capsule(1)),
  () => placed("translate(0 34) rotate(-14)", parachute(), capsule(-1)),
  () =>
    placed(
      "translate(0 24) rotate(-5)",
      parachute(),
      shell(),
      placed("translate(8 38) rotate(24)", shield()),
    ),
  () =>
    placed("translate(0 14)", shape("M0 6-46 120h92z", "#7cf5d433", "flame"), parachute(), shell()),
  () =>
    placed(
      "translate(0 -24)",
      rockets(),
      line("M-8 0-10 44M8 0l2 44", "#ffffffa0", 0.8),
      placed("translate(0 54) scale(.72)", rover()),
    ),
];

/** @type {(colour: string, dashes?: string) => Child} */
const signal = (colour, dashes = "") =>
  range(3).map((ring) =>
    svg("path.signal", {
      d: "M-44-33a28 28 0 0 1 30-18",
      fill: "none",
      stroke: colour,
      "stroke-width": 2,
      "stroke-linecap": "round",
      "stroke-dasharray": dashes,
      vars: { ring },
    }),
  );

/** @param {number} x */
const sprout = (x) =>
  placed(
    `translate(${x} ${20 + (Math.abs(x) % 7)}) scale(${0.6 + (Math.abs(x) % 5) / 6})`,
    svg(
      "g.sprout",
      { vars: { ring: Math.abs(x) / 40 } },
      line("M0 0c-2-9 2-14 0-22", "#7cf5b0", 1.8),
      shape("M0-10c-9 1-13-4-13-10 8-1 12 3 13 10zM0-15c8 0 12-5 12-11-8 0-12 5-12 11z", "#5fe39a"),
      dot(0, -25, 7, "#c9ffe340"),
      dot(0, -25, 3, "#eafff3"),
    ),
  );

/** @type {Record<string, () => Child>} */
const ENDINGS = {
  safe: () => [line("M-140 21h108", "#00000030", 3), rover(), signal("#7cf5d4")],
  glitch: () => [
    placed("rotate(-6)", rover()),
    shape("M12 20l6-7 12 1 5 6z", "#5d2a1c"),
    shape("m36-22 5-10-1 8 8-3-7 9 1-5z", "#ffe066", "spark"),
    signal("#ffd166"),
  ],
  garbled: () => [
    placed("translate(0 3) rotate(13)", rover()),
    range(3).map((ring) =>
      svg("circle.smoke", { cx: -16, cy: -18, r: 7, fill: "#3b3138", vars: { ring } }),
    ),
    signal("#ff9d78", "2 7 9 5"),
  ],
  lost: () => [
    shape("M-70 18q70-22 140 0-70 20-140 0z", "#1c0e0d"),
    placed("translate(14 10) rotate(128) scale(.7)", shell()),
    dot(-52, 14, 5, DARK),
    shape("M60 22c10-12 30-10 52 2-20-3-34 2-52-2z", "#b9aaa2"),
    range(3).map((ring) =>
      svg("circle.smoke", { cx: -6, cy: 4, r: 10, fill: "#554a50", vars: { ring } }),
    ),
  ],
  life: () => [rover(), [-118, -83, -54, 52, 74, 101, 133].map(sprout), signal("#9dffc8")],
};

/** The view from the window after so many cards, or at the end. @type {(minute: number, outcome: string) => Child} */
export function descent(minute, outcome) {
  const landed = Object.hasOwn(ENDINGS, outcome);
  const craft = landed
    ? placed("translate(0 84) scale(1.35)", ENDINGS[outcome]())
    : STAGES[Math.min(minute, STAGES.length - 1)]();
  return svg(
    "svg.descent",
    { viewBox: "-400 -150 800 300", preserveAspectRatio: "xMidYMax slice", "aria-hidden": "true" },
    svg(
      "g.stars",
      null,
      range(46).map((star) =>
        dot(
          ((star * 211) % 800) - 400,
          ((star * star * 37) % 230) - 150,
          0.5 + (star % 3) * 0.35,
          "#fff",
        ),
      ),
    ),
    svg(
      "g.sun",
      null,
      dot(230, 20, 34, "#ffffff14"),
      dot(230, 20, 20, "#ffffff24"),
      dot(230, 20, 10, "#f4fbff"),
    ),
    svg(
      "g.planet",
      null,
      dot(0, 1010, 922, "#ff9d6a22"),
      dot(0, 1010, 910, "#ff9d6a44"),
      dot(0, 1010, 900, "#b4502a"),
    ),
    svg(
      "g.ground",
      null,
      shape(
        "M-400 70-340 52l50 10 70-38 46 8 60 34 90 6 70-20 60 12 84-42 52 4 58 32 100-8v170h-800z",
        "#9a4a2d",
      ),
      shape("M-400 96q130-26 260-8t270-4 270 6v130h-800z", "#b85c33"),
      shape("M-400 122q200-22 400-10t400-4v112h-800z", "#8d3f24"),
      [-310, -190, -96, 150, 268, 350].map((x, index) =>
        shape(`m${x} ${128 + (index % 3) * 6} 5-8 10-1 7 9z`, "#5d2a1c"),
      ),
    ),
    svg("g.lander", { key: outcome || minute, class: { aloft: !landed } }, craft),
  );
}
