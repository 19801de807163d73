/** A game against bots in one tap, and the house rules that a game recommends for it. */

import { api } from "../api.js";
import { h, range } from "../dom.js";
import { keepToken, settings } from "../memory.js";
import { go } from "../navigation.js";

/** @param {{id: string, token: string}} table */
export function enter({ id, token }) {
  keepToken(id, token);
  go(`/t/${id}`);
}

/** @type {(game: Game, rules?: Rules) => Promise<void>} */
export async function playAgainstBots(game, rules = {}) {
  const count = Number(rules[game.seat_option ?? ""] ?? game.seats);
  const seats = range(count).map((seat) =>
    seat ? { kind: "bot" } : { kind: "here", name: settings().name },
  );
  enter(await api("/tables", { body: { game: game.slug, rules, seats } }));
}

/** @type {Feature} */
export const recommended = {
  card: (game, attempt) =>
    game.presets
      .filter(({ name }) => name in game.recommends)
      .map(({ name, title, rules }) =>
        h(
          "button.recommended",
          { onclick: () => attempt(() => playAgainstBots(game, rules)) },
          h("b", null, `Play ${title}`),
          h("small", null, game.recommends[name]),
        ),
      ),
};
