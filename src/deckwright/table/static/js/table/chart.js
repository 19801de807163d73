/** Each side's chances through a game. */

import { h, svg } from "../dom.js";
import { colourOf, seatColour } from "../skins/parts.js";
import { percent } from "../words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 168, 44, 332, 10, 158];
const DASHES = ["", "7 4", "2 4", "10 4 2 4", "4 4", "12 3"];

/**
 * @param {object} of
 * @param {Review} of.review
 * @param {Frame[]} of.frames
 * @param {Table} of.table
 * @param {number} of.at The frame on show.
 * @param {(frame: number) => void} of.show
 */
export function chart({ review, frames, table, at, show }) {
  const last = frames.length - 1;
  const { teams } = frames[last];
  const winners = teams.filter(({ won }) => won).length;
  /** @param {number} frame */
  const x = (frame) => LEFT + ((RIGHT - LEFT) * frame) / Math.max(1, last);
  /** @param {number} chance */
  const y = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const frameOf = new Map(frames.map(({ number }, index) => [number, index]));
  const series = teams.map(({ seats, won }) => [
    ...review.chances
      .filter((each) => seats.includes(each.seat))
      .map(({ number, chance }) => [frameOf.get(number) ?? 0, chance]),
    [last, won ? 1 / winners : 0],
  ]);
  /** @param {number} side */
  const pen = (side) => ({
    stroke: seatColour(side),
    "stroke-dasharray": DASHES[side % DASHES.length],
  });
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    show(
      Math.round(((((event.clientX - box.x) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT)) * last),
    );
  };
  const plot = svg(
    "svg.chart",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Each side's chance of winning, play by play",
      onclick,
    },
    [0, 0.25, 0.5, 0.75, 1].map((chance, index) => [
      svg("path.rule", { d: `M${LEFT} ${y(chance)}H${RIGHT}` }),
      index % 2 === 0 && svg("text", { x: LEFT - 6, y: y(chance) + 3.5 }, percent(chance)),
    ]),
    svg("path.cursor", { d: `M${x(at)} ${TOP - 6}V${BOTTOM + 6}` }),
    series.map((points, side) =>
      svg("polyline", {
        points: levelled(points)
          .map(([frame, chance]) => `${x(frame)},${y(chance)}`)
          .join(" "),
        ...pen(side),
      }),
    ),
    review.mistakes.map(({ number, chance, seat }) => {
      const played = review.chances.find((each) => each.number === number)?.chance ?? chance;
      return svg("circle", {
        cx: x(frameOf.get(number) ?? 0),
        cy: y(played),
        r: 4.5,
        stroke: colourOf(table, seat),
      });
    }),
  );
  const legend = teams.map(({ name }, side) => {
    const [, chance] = series[side].findLast(([frame]) => frame <= at) ?? series[side][0];
    const sample = svg(
      "svg",
      { viewBox: "0 0 24 4", "aria-hidden": "true" },
      svg("path", { d: "M1 2h22", ...pen(side) }),
    );
    return h("li", null, sample, h("span", null, name), h("b", null, percent(chance)));
  });
  return [plot, h("ul.legend", { class: { wide: teams.length < table.seats.length } }, legend)];
}

/** A side's figure holds until its next play. @param {number[][]} points */
function levelled(points) {
  return points.flatMap(([frame, chance], index) => [
    [index ? frame - 1 : 0, points[Math.max(0, index - 1)][1]],
    [frame, chance],
  ]);
}
