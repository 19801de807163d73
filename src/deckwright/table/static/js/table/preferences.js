/** The settings dialog. */

import { openDialog, refreshDialog } from "../dialog.js";
import { h } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { segments } from "../pages/rules-form.js";
import { tick } from "../pages/shell.js";
import { capital } from "../words.js";
import { hostOptions } from "./host-options.js";

/** @type {Speed[]} */
const SPEEDS = ["slow", "normal", "fast", "instant"];
const KEYS = [
  ["Arrows or Tab", "Move between your choices"],
  ["Enter or Space", "Choose"],
  ["Escape", "Cancel an unfinished play"],
];

/** @type {(session: import("./session.js").Session, parts: TablePart[], redraw: () => void) => void} */
export function showPreferences(session, parts, redraw) {
  /** @param {Speed} speed */
  const setSpeed = (speed) => {
    changeSettings({ speed });
    session.send({ type: "speed", speed });
    refreshDialog();
  };
  /** @param {boolean} tips */
  const setTips = (tips) => {
    changeSettings({ tips, seenTips: [] });
    redraw();
  };
  openDialog("Settings", () => [
    segments(
      "Speed of the bots",
      SPEEDS.map((speed) => [speed, capital(speed)]),
      settings().speed,
      setSpeed,
    ),
    h("p.muted.small", null, "With friends, the table goes at the slowest player's speed."),
    session.state?.table.hurried &&
      h(
        "p.muted.small",
        null,
        "The bots are thinking less than usual, since this game is not compiled yet.",
      ),
    tick("Show first-game tips", settings().tips, setTips),
    parts.map((part) => session.state && part.settings?.(session.state)),
    session.state && hostOptions(session, session.state),
    h("h3", null, "Keyboard"),
    h(
      "dl.rule-list",
      null,
      KEYS.map(([key, use]) => [h("dt", null, key), h("dd", null, use)]),
    ),
  ]);
}
