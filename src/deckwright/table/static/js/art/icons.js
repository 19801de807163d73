/** Small line drawings on a 24 x 24 grid. */

import { svg } from "../dom.js";

export const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  book: "M12 6c-2-1.5-5-2-8-1.5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-13c-3-.5-6 0-8 1.5v13",
  people:
    "M9 11a3.2 3.2 0 1 0 0-6.4A3.2 3.2 0 0 0 9 11zM3 19c0-6.5 12-6.5 12 0M16 5c3 1 3 5 0 6M18 14.5c2 .8 3 2.4 3 4.5",
  sliders: "M4 8h8M17 8h3M4 16h3M12 16h8M14.5 5.5v5M9.5 13.5v5",
  list: "M5 7h14M5 12h14M5 17h9",
  bulb: "M9.5 20.5h5M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5z",
  undo: "M9 5 5 9l4 4M5 9h9a5 5 0 0 1 0 10h-4",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  chart: "M4 4v16h16M7.5 15l4-5 3 3L20 6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14",
  again: "M19 5v5h-5M18.6 10A7 7 0 1 0 18 15.7",
  swap: "M4 8h15l-3.5-3.5M20 16H5l3.5 3.5",
  star: "m12 3 2.7 5.9 6.3.7-4.7 4.4 1.3 6.3L12 17.1l-5.6 3.2L7.7 14 3 9.6l6.3-.7z",
  crown: "M4 8l4.5 4L12 5.5l3.5 6.5L20 8l-1.5 10h-13z",
  check: "m5 12.5 4.5 4.5L19 7",
  warning: "M12 4 3 19.5h18zM12 10v4M12 16.8v.2",
  query: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.4-1.8 2.7M12 18.3v.2",
  bot: "M7 8h10a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM12 8V4.5M9.5 12.5v1.5M14.5 12.5v1.5",
  flame:
    "M11 2c5 2.5 5.5 6.5 4.5 9.5 1.3-.3 2.2-1.5 2.5-3 4 6 .8 13-6 13S2.5 15 6.5 8c.2 1.5.7 2.5 1.6 3C10.5 8.5 12 5.5 11 2z",
  snow: "M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9M9.5 4.5 12 7l2.5-2.5M9.5 19.5 12 17l2.5 2.5M4.2 10.4l3.5-.9-1-3.4M19.8 13.6l-3.5.9 1 3.4M4.2 13.6l3.5.9-1 3.4M19.8 10.4l-3.5-.9 1-3.4",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": "true", class: { [`icon-${name}`]: true } },
    svg("path", { d: ICONS[name] }),
  );
}
