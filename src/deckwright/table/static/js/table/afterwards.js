/** What comes after a game: the tally, a rematch, the review, the record and a rating. */

import { tableApi } from "../api.js";
import { icon } from "../art/icons.js";
import { Attempts } from "../attempts.js";
import { openDialog, refreshDialog } from "../dialog.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { RulesForm } from "../pages/rules-form.js";
import { counted, hasPartners, listed } from "../words.js";
import { hasCompany } from "./messages.js";
import { joinButton } from "./next-game.js";
import { Rating } from "./rating.js";

export class Afterwards {
  #session;
  #rating;
  #attempts;

  /** @param {import("./session.js").Session} session @param {() => void} redraw */
  constructor(session, redraw) {
    this.#session = session;
    this.#rating = new Rating(session);
    this.#attempts = new Attempts(redraw);
  }

  /** @type {(state: State, game: Game, more: Child) => Child} */
  draw(state, game, more) {
    const { table, you } = state;
    const plays = table.origin !== "record" && you.in_series;
    return h(
      "section.dock.afterwards",
      { key: "afterwards", tabindex: -1, "aria-label": "After the game" },
      (table.tally?.games ?? 0) > 1 && tally(state, game),
      h(
        "div.actions",
        null,
        table.sequel && !(plays && table.sequel.finished)
          ? joinButton(table.sequel, plays)
          : plays &&
              h("button.primary", { onclick: () => this.#rematch({}) }, icon("again"), "Rematch"),
        h("a.button", { href: `/t/${table.id}/review` }, icon("chart"), "Review the game"),
      ),
      h(
        "div.actions.lesser",
        null,
        plays &&
          game.options.some(({ name }) => name !== game.seat_option) &&
          h(
            "button.quiet",
            { key: "same-deal", onclick: () => this.#chooseRules(game, table) },
            icon("swap"),
            "Same deal, other rules",
          ),
        more,
        this.#rating.button(state),
        h(
          "a.button.quiet",
          { href: `/api/tables/${table.id}/record`, download: true },
          icon("download"),
          "Record",
        ),
      ),
      this.#attempts.error(),
    );
  }

  /** @param {object} wish */
  #rematch(wish) {
    this.#attempts.run(async () =>
      go(`/t/${(await tableApi(this.#session.id, "/rematch", wish)).id}`),
    );
  }

  /** @type {(game: Game, table: Table) => void} */
  #chooseRules(game, table) {
    const form = new RulesForm(game, table.rules, () => {
      this.#attempts.forget();
      refreshDialog();
    });
    const onclick = () => this.#rematch({ same_deal: true, rules: form.rules });
    openDialog("Same deal, other rules", () => {
      const { state } = this.#session;
      if (state?.table.sequel?.finished === false && hasCompany(state))
        return [
          h("p", { role: "status" }, "The next game has been chosen, and your seat is waiting."),
          joinButton(state.table.sequel, true),
        ];
      return [
        h(
          "p.muted",
          null,
          "The same seats and the same order of cards. Change a rule, and see what it does.",
        ),
        form.presets(),
        form.options(),
        h(
          "div.submit",
          null,
          this.#attempts.error() || form.error(),
          h("button.primary", { onclick }, "Deal it again"),
        ),
      ];
    });
  }
}

/** The wins so far, over this table and those before it. @type {(state: State, game: Game) => Child} */
export function tally({ table, you }, game) {
  if (!table.tally?.games) return null;
  const { games, wins } = table.tally;
  const seats = [...wins.keys()];
  /** @param {number} seat */
  const name = (seat) => (String(you.seats) === String(seat) ? "You" : table.seats[seat].name);
  // Partners are counted as one, unless the turning of the seats has mixed them up.
  const groups = seats.map((seat) =>
    hasPartners(table.sides)
      ? seats.filter((each) => table.sides[each] === table.sides[seat] && wins[each] === wins[seat])
      : [seat],
  );
  const counts = groups
    .filter((group, seat) => group[0] === seat)
    .sort((a, b) => wins[b[0]] - wins[a[0]])
    .map((group) => `${listed(group.map(name))} ${wins[group[0]]}`);
  return h(
    "p.running-tally",
    null,
    h("b", null, `Wins after ${counted(games, "game")}: `),
    game.cooperative ? `${Math.max(...wins)} together` : counts.join(" · "),
  );
}
