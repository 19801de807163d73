/** What the host sets for the whole table: the turn clock, and whether messages are allowed. */

import { h } from "../dom.js";
import { segments } from "../pages/rules-form.js";
import { tick } from "../pages/shell.js";
import { hasCompany } from "./messages.js";

/** @type {[number | null, string][]} */
const CLOCKS = [
  [null, "Off"],
  [15, "15 s"],
  [30, "30 s"],
  [60, "1 min"],
  [180, "3 min"],
];

/** @type {(session: import("./session.js").Session, state: State) => Child} */
export function hostOptions(session, state) {
  const { table, you } = state;
  const clock = table.clock?.seconds ?? null;
  const wait =
    table.clock &&
    ` The clock first waits up to ${table.clock.seconds_to_arrive} seconds for somebody who is ` +
      "reading a deal's result, or has not yet come to a rematch.";
  if (!you.host)
    return (
      clock && h("p.muted", null, `After ${clock} seconds, a bot makes a player's play.`, wait)
    );
  if (!hasCompany(state) && !clock) return null;
  return h(
    "div.host-options",
    null,
    segments("Turn clock", CLOCKS, clock, (seconds) => session.send({ type: "clock", seconds })),
    h("p.muted.small", null, "When a player's time runs out, a bot makes that one play.", wait),
    tick("Allow messages at this table", Boolean(table.messages_allowed), (on) =>
      session.send({ type: "allow-messages", on }),
    ),
  );
}
