/** The final score, explained card by card, and the score sheet of a match. */

import { cardElement, chips, withChips } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { h } from "../dom.js";
import { byRank, bySuit, counted, nameOf, signed } from "../words.js";
import { avatar, colourOf, seatsInOrder, teamsInOrder } from "./parts.js";
import { holding } from "./seats.js";

/** @typedef {(Pick<Zone, "label" | "cards"> & Partial<Zone>)[]} Groups */

/** A seat's cards by the zone that they lie in. @type {(scene: Scene, seat: number) => Groups} */
function byZone({ view }, seat) {
  return view.zones.filter((zone) => zone.owner === seat && zone.role !== "aside");
}

/** @type {(scene: Scene, groupsOf?: typeof byZone) => Child} */
export function scoreboard(scene, groupsOf = byZone) {
  const { view } = scene;
  const { scores = [], winners = [], story = "" } = view.result ?? {};
  const lastDeal = view.sheet?.at(-1);
  const sign = scene.game.lowest_wins ? 1 : -1;
  /** @type {Team[]} */
  const teams = view.partners
    ? teamsInOrder(scene)
    : seatsInOrder(scene).map((seat) => ({
        seats: [seat],
        name: nameOf(scene, seat),
        won: winners.includes(seat),
      }));
  const ranked = teams.toSorted(
    (a, b) => Number(b.won) - Number(a.won) || sign * (scores[a.seats[0]] - scores[b.seats[0]]),
  );
  const rows = ranked.map(({ seats, name, won }, place) => {
    const score = scores[seats[0]];
    return h(
      "li",
      {
        class: { winner: won },
        vars: { place, share: Math.abs(score) / Math.max(1, ...scores.map(Math.abs)) },
      },
      h(
        "span.avatars",
        null,
        seats.map((seat) => avatar(scene.table.seats[seat], colourOf(scene.table, seat))),
      ),
      h("b.name", null, name, won && [icon("crown"), h("span.unseen", null, ", winner")]),
      h("span.total", null, lettering(String(score), 2)),
      // The cards on the table tell only of a match's last deal.
      h("div.parts", null, !isMatch(view) && parts(scene, seats, groupsOf)),
    );
  });
  return h(
    "div.ending",
    { tabindex: 0, role: "group", "aria-label": "The result" },
    h("h2", null, lettering(view.verdict)),
    h("p.muted", null, story, " ", view.scoring),
    h("ol.scoreboard", null, rows),
    isMatch(view) && lastDeal && [h("h3.caption", null, "The last deal"), account(scene, lastDeal)],
    isMatch(view) && sheet(scene),
  );
}

/** @param {View} view */
function isMatch(view) {
  return (view.sheet?.length ?? 0) > 1;
}

/** @type {(tallies: Tally[], seats: number[]) => [label: string, value: string][]} */
function tallied(tallies, seats) {
  return tallies.map(({ label, texts, by_side }) => [
    label,
    (by_side ? seats.slice(0, 1) : seats).map((seat) => texts[seat]).join(" + "),
  ]);
}

/** @type {(scene: Scene, seats: number[], groupsOf: typeof byZone) => Child} */
function parts(scene, seats, groupsOf) {
  const counters = tallied(scene.view.tallies, seats).map(([label, value]) =>
    h("p", null, h("span", null, `${label} `, h("b", null, value))),
  );
  const lines = seats.flatMap((seat) =>
    groupsOf(scene, seat).map((group) => {
      const points = scene.view.points?.[seat];
      // Where the score is no plain sum of cards, show them all and claim no figure.
      const scoring = points
        ? group.cards.filter((card) => Object.hasOwn(points, card))
        : group.cards;
      const sum = points && scoring.reduce((total, card) => total + points[card], 0);
      const isSets = group.role === "sets";
      const figure = isSets ? group.count : typeof sum === "number" && counted(sum, "point");
      return (
        (isSets ? group.cards : scoring).length > 0 &&
        h(
          "p",
          null,
          h("span", null, `${group.label} `, h("b", null, figure)),
          isSets ? holding(/** @type {Zone} */ (group)) : chips(byRank(scoring)),
        )
      );
    }),
  );
  return [counters, lines];
}

/** Each finished deal: what it gave each side, and the totals after it. @param {Scene} scene */
export function sheet(scene) {
  const { teams, sheet } = scene.view;
  if (!sheet?.length) return h("p.muted", null, "No deal has been scored yet.");
  const order = teamsInOrder(scene).map((team) => teams.indexOf(team));
  const rows = sheet.map(({ number, totals, gains, tallies }) =>
    h(
      "tr",
      { key: number, class: { latest: number === sheet.length } },
      h("th", { scope: "row" }, number),
      order.map((side) =>
        h(
          "td",
          null,
          h("span.gain", null, gains[side] !== null && signed(gains[side])),
          " ",
          h("b", null, totals[side] ?? "?"),
          h(
            "small",
            null,
            tallied(tallies, teams[side].seats).map((pair) => h("span", null, pair.join(" "))),
          ),
        ),
      ),
    ),
  );
  const heads = order.map((side) => h("th", { scope: "col" }, teams[side].name));
  return h(
    "table.sheet",
    null,
    h("caption.caption", null, "Each deal's points, then the total"),
    h("thead", null, h("tr", null, h("th", { scope: "col" }, "Deal"), heads)),
    h("tbody", null, rows.reverse()),
  );
}

/** How a deal ended: the cards on show, and what its points were for. @type {(scene: Scene, deal: SheetRow) => Child} */
function account(scene, { shown, account }) {
  const players = seatsInOrder(scene).filter((seat) => shown.some(({ owner }) => owner === seat));
  /** @param {Zone} zone */
  const cardsOf = (zone) =>
    h(
      "div",
      null,
      h("span.caption", null, zone.label),
      zone.shape === "row"
        ? holding(zone)
        : h("span.chips", null, chips(bySuit(zone.cards, scene.view.ranks))),
    );
  return [
    account.length > 0 &&
      h(
        "ul.account",
        null,
        account.map((line) => h("li", null, withChips(line))),
      ),
    players.length > 0 &&
      h(
        "ul.final-cards",
        { "aria-label": "The final cards" },
        players.map((seat) =>
          h(
            "li",
            null,
            h("b", null, nameOf(scene, seat)),
            shown.filter(({ owner }) => owner === seat).map(cardsOf),
          ),
        ),
      ),
  ];
}

/** The pause between two deals of a match. @type {(scene: Scene, deal: SheetRow) => Child} */
export function dealResult(scene, deal) {
  const { number, played } = deal;
  const last = played?.cards.slice(-scene.table.seats.length) ?? [];
  return h(
    "div.ending.deal-result",
    { tabindex: 0, role: "group", "aria-label": `The result of deal ${number}` },
    h("h2", null, lettering(`Deal ${number}`)),
    last.length > 0 &&
      h(
        "div.last-played",
        null,
        h("span.caption", null, "Played last"),
        last.map(({ card, seat }) =>
          h(
            "div.played",
            null,
            card && cardElement(card),
            seat !== null &&
              h("span.caption", null, nameOf(scene, seat), seat === played?.taker && " ✓"),
          ),
        ),
      ),
    account(scene, deal),
    sheet(scene),
  );
}
