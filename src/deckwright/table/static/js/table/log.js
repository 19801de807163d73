/** The story of the game so far. */

import { withChips } from "../art/cards.js";
import { h } from "../dom.js";

const LINES_SHOWN = 300;

/** It is laid out from the bottom, so that it stays at the latest line. @param {LogLine[]} log */
export function logList(log) {
  const first = Math.max(0, log.length - LINES_SHOWN);
  const lines = log.slice(first).map(({ text, play }, index) =>
    h(
      "li",
      {
        key: first + index,
        class: { latest: play === log.at(-1)?.play },
      },
      withChips(text),
    ),
  );
  return h(
    "div.log",
    { tabindex: 0, role: "group", "aria-label": "What has happened" },
    log.length ? h("ol", null, lines) : h("p", null, "The cards are dealt."),
  );
}

/** The latest two lines, where there is no room for the log. @param {LogLine[]} log */
export function ticker(log) {
  const lines = log.slice(-2).map(({ text }) => h("p", null, withChips(text)));
  return h("div.ticker", { "aria-hidden": "true", key: log.length }, lines);
}
