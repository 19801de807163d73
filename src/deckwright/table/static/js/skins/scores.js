/** The final score, explained card by card. */

import { chip } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { h } from "../dom.js";
import { byRank, capital, listed, nameOf } from "../words.js";
import { avatar, seatsInOrder } from "./parts.js";

/** @param {Scene} scene */
export function headline(scene) {
  const { winners = [], story = "" } = scene.view.result ?? {};
  if (scene.game.cooperative) return story || (winners.length ? "Everyone wins" : "Nobody wins");
  const names = winners.map((seat) => nameOf(scene, seat));
  if (names.length > 1) return `${listed(names)} share the win`;
  return names[0] === "You" ? "You win" : `${names[0] ?? "Nobody"} wins`;
}

/** @typedef {[label: string, cards: string[]][]} Groups */

/** A seat's cards by the zone that they lie in. @type {(scene: Scene, seat: number) => Groups} */
function byZone({ view }, seat) {
  return view.zones
    .filter((zone) => zone.owner === seat)
    .map((zone) => [capital(zone.name), zone.cards]);
}

/** @type {(scene: Scene, note: string, groupsOf?: typeof byZone) => Child} */
export function scoreboard(scene, note, groupsOf = byZone) {
  const { scores = [], winners = [], story = "" } = scene.view.result ?? {};
  const sign = scene.game.lowest_wins ? 1 : -1;
  const ranked = seatsInOrder(scene).toSorted((a, b) => sign * (scores[a] - scores[b]));
  const rows = ranked.map((seat, place) =>
    h(
      "li",
      {
        class: { winner: winners.includes(seat) },
        vars: { place, share: Math.abs(scores[seat]) / Math.max(1, ...scores.map(Math.abs)) },
      },
      avatar(scene.table.seats[seat], seat),
      h(
        "b.name",
        null,
        nameOf(scene, seat),
        winners.includes(seat) && [icon("crown"), h("span.unseen", null, ", winner")],
      ),
      h("span.total", null, lettering(String(scores[seat]), 2)),
      h("div.parts", null, parts(scene, seat, groupsOf(scene, seat))),
    ),
  );
  const title = headline(scene);
  return h(
    "div.ending",
    null,
    h("h2", null, lettering(title)),
    h("p.muted", null, story !== title && story, " ", note),
    h("ol.scoreboard", null, rows),
  );
}

/** @type {(scene: Scene, seat: number, groups: Groups) => Child} */
function parts({ view }, seat, groups) {
  const points = view.points?.[seat];
  const counters = Object.entries(view.counters).map(([name, numbers]) =>
    h("p", null, h("span", null, `${capital(name)} `, h("b", null, numbers[seat]))),
  );
  const lines = groups.map(([label, cards]) => {
    // Where the score is no plain sum of cards, show them all and claim no figure.
    const scoring = points ? cards.filter((card) => card in points) : cards;
    const sum = points && scoring.reduce((total, card) => total + points[card], 0);
    return (
      scoring.length > 0 &&
      h("p", null, h("span", null, `${label} `, h("b", null, sum)), byRank(scoring).map(chip))
    );
  });
  return [counters, lines];
}
