/** What a person is told on coming to a table, until they have read it. */

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { hasRead, markRead } from "../memory.js";
import { gameOf } from "../pages/shell.js";
import { counted, listed, sentence } from "../words.js";
import { differences } from "./differences.js";
import { presetOf } from "./rules.js";

const DEPARTURES = {
  moved: "Your seat has moved to another device",
  freed: "The host has freed your seat",
};

/** @type {Feature} */
export const notices = {
  table({ session, site, redraw }) {
    /** @type {(key: string, title: string, lines?: string[]) => Child} */
    function notice(key, title, lines = []) {
      const mark = `${session.id} ${key}`;
      const onclick = () => {
        markRead(mark);
        redraw();
      };
      const items = lines.map((line) => h("li", null, sentence(line)));
      return (
        !hasRead(mark) &&
        h(
          "div.notice",
          { key, role: "status" },
          h("div", null, h("b", null, title), lines.length > 0 && h("ul", null, items)),
          h("button.tool", { "aria-label": "Dismiss this notice", onclick }, icon("close")),
        )
      );
    }

    /** @param {State} state */
    function aboutRules({ table, you }) {
      const game = gameOf(site, table.game);
      const unusual = differences(game, table.rules);
      const preset = presetOf(game, table.rules);
      if (table.earlier_rules && you.seats.length) {
        const changed = differences(game, table.rules, table.earlier_rules);
        const now = unusual.length ? preset && `to ${preset.title}` : "back to the standard ones";
        const title = `The rules have changed ${now ?? "since the last game"}.`;
        return changed.length > 0 && notice("rules", title, changed);
      }
      const title = `This table differs from the standard${preset ? ` (${preset.title})` : ""}.`;
      return unusual.length > 0 && notice("rules", title, unusual);
    }

    /** @param {State} state */
    function aboutWatching({ table, you }) {
      if (you.seats.length) return null;
      if (you.departed)
        return notice(you.departed, "You are now watching.", [DEPARTURES[you.departed]]);
      if (you.host || table.phase === "finished") return null;
      return table.seats.some((seat) => seat.open)
        ? notice("open", "A seat is free.", ["Take it under Players"])
        : notice("full", "This table was full, so you are watching.");
    }

    /** A further late play makes it a new notice. @param {State} state */
    function aboutLatePlays({ table, you }) {
      const late = you.seats.filter((seat) => table.seats[seat].late_plays);
      const count = late.reduce((sum, seat) => sum + table.seats[seat].late_plays, 0);
      const whom =
        you.seats.length > 1 ? listed(late.map((seat) => table.seats[seat].name)) : "you";
      const title = `Time ran out, so a bot has made ${counted(count, "play")} for ${whom}.`;
      return count > 0 && notice(`late ${count}`, title);
    }

    return {
      // On a phone the rules take the board's room, so they go once the reader has played by them.
      received({ type }) {
        const mark = `${session.id} rules`;
        if (type === "accepted" && !hasRead(mark)) markRead(mark);
      },

      banner(state) {
        const { phase, doubt, watch } = state.table;
        const all = [
          watch && notice("watch", watch.caption),
          aboutWatching(state),
          aboutLatePlays(state),
          phase === "playing" && aboutRules(state),
          phase === "finished" && doubt && notice("doubt", sentence(doubt)),
        ].filter(Boolean);
        return all.length > 0 && all;
      },
    };
  },
};
