/** The players of the default layout, with partners side by side. */

import { cardElement, chip, chips } from "../art/cards.js";
import { h } from "../dom.js";
import { faceOf, hasOwnFaces, stacked } from "../own-cards.js";
import { byRank, bySuit, counted, rankOf, rankPlural } from "../words.js";
import {
  hasSpreadCards,
  isFaceDown,
  liesInTheMiddle,
  scoreOf,
  seatColour,
  seatPanel,
  seatsInOrder,
  smallHand,
  teamsInOrder,
} from "./parts.js";

const MOST_KINDS_DRAWN = 8;

/** `middle` has the zones that are drawn elsewhere. @type {(scene: Scene, middle: Zone[]) => Child} */
export function seats(scene, middle) {
  const { view } = scene;
  const large = scene.table.seats.length > 4;
  /** @param {number[]} these */
  const panels = (these) =>
    h(
      "ul.seats",
      { class: { large: large && !view.partners } },
      seatsInOrder(scene)
        .filter((seat) => these.includes(seat))
        .map((seat) => panel(scene, seat, middle)),
    );
  if (!view.partners) return panels(seatsInOrder(scene));
  const teams = teamsInOrder(scene).map(({ seats, name }) =>
    h(
      "section.team",
      {
        key: seats[0],
        "aria-label": name,
        vars: { seat: seatColour(view.sides[seats[0]]), size: seats.length },
      },
      h(
        "div.team-head",
        null,
        h("b.team-name", null, name),
        view.tallies.filter(({ by_side }) => by_side).map((each) => tally(each, seats[0])),
        scoreOf(scene, seats[0]),
      ),
      panels(seats),
    ),
  );
  return h("div.teams", null, teams);
}

/** @type {(tally: Tally, seat: number) => Child} */
function tally({ label, texts }, seat) {
  return texts[seat] && h("p.caption", { key: label }, `${label} `, h("b", null, texts[seat]));
}

/** @type {(scene: Scene, seat: number, middle: Zone[]) => Child} */
function panel(scene, seat, middle) {
  const { view } = scene;
  const own = view.zones.filter((zone) => zone.owner === seat && !liesInTheMiddle(view, zone));
  const hasOthersInPlay = hasSpreadCards(view, seat);
  const hands = own.filter(
    ({ id, role, size }) =>
      role === "hand" && (size > 0 || !(hasOthersInPlay || view.unused.includes(id))),
  );
  const others = own.filter(
    (zone) =>
      zone.size > 0 && !["hand", "played", "aside"].includes(zone.role) && !middle.includes(zone),
  );
  return seatPanel(
    scene,
    seat,
    !view.partners && scoreOf(scene, seat),
    hands.map((zone) => smallHand(seat === scene.seat ? { ...zone, cards: zone.public } : zone)),
    view.tallies
      .filter(({ by_side }) => !(by_side && view.partners))
      .map((each) => tally(each, seat)),
    others.map((zone) =>
      h(
        "div.holding",
        { key: zone.id, "data-role": zone.role },
        h(
          "span.caption",
          null,
          `${zone.label} `,
          h("b", null, zone.role === "kept" ? counted(zone.count, "card") : zone.count),
        ),
        isTableau(scene, zone) ? tableau(scene, zone) : holding(zone),
      ),
    ),
  );
}

/** Whether a seat's cards matter enough to stay in sight. Tricks that are taken do not. @type {(scene: Scene, zone: Zone) => boolean} */
function isTableau({ view }, { owner, role, shape, seen_by }) {
  const hasTricks = view.zones.some((zone) => zone.role === "played");
  const isOnShow = role === "spread" || (role === "kept" && seen_by === "everyone" && !hasTricks);
  return owner !== null && shape !== "row" && isOnShow && hasOwnFaces();
}

/** @param {Scene} scene */
export const hasTableau = (scene) => scene.view.zones.some((zone) => isTableau(scene, zone));

/** As cards and as chips, of which the style sheet shows whichever fit. @type {(scene: Scene, zone: Zone) => Child} */
function tableau({ view }, zone) {
  // All the seats are drawn alike.
  const alike = view.zones.filter(({ name }) => name === zone.name);
  const kinds = Math.max(...alike.map(({ cards }) => new Set(cards).size));
  const inOrder = (zone.places ?? []).filter((card) => card !== null && faceOf(card));
  const cards = zone.shape === "set" ? bySuit(zone.cards) : /** @type {string[]} */ (inOrder);
  return [
    h(
      "span.tableau",
      { vars: { kinds }, class: { crowded: kinds > MOST_KINDS_DRAWN } },
      kinds <= MOST_KINDS_DRAWN &&
        stacked(cards).map(([card, copies]) => cardElement(card, { copies })),
    ),
    h("span.chips", null, chips(cards)),
  ];
}

/** Another seat's row in miniature, since places matter. @param {Zone} zone */
function smallRow(zone) {
  /** @param {number | null} place */
  const cell = (place) => {
    const card = place === null ? null : zone.places?.[place];
    if (card === "?") return h("span.chip.down", { role: "img", "aria-label": "face down" });
    if (!card) return h("span.chip.gap", { class: { blank: place === null } });
    const known = chip(card);
    known.classList.toggle("face-down", isFaceDown(zone, card));
    return known;
  };
  return h(
    "span.small-row",
    null,
    (zone.grid ?? []).map((line) => h("span", null, line.map(cell))),
  );
}

/** A zone's cards, as small as they can be told. @param {Zone} zone */
export function holding(zone) {
  if (zone.shape === "row") return smallRow(zone);
  if (zone.role === "sets" && !zone.cards.every(rankOf)) return chips(bySuit(zone.cards));
  if (zone.role === "sets")
    return [...new Set(byRank(zone.cards).map(rankOf))].map((rank) =>
      h("span.chip", { role: "img", "aria-label": rankPlural(rank) }, rank),
    );
  const ordered = zone.shape === "set" ? bySuit(zone.cards) : (zone.places ?? []);
  const cards = (zone.role === "pile" ? ordered.slice(-1) : ordered).filter((card) => card !== "?");
  return h(
    "span.chips",
    {
      class: {
        many: new Set(cards).size > 4,
        "put-away": zone.role === "kept" && zone.seen_by !== "side" && zone.seen_by !== "others",
      },
    },
    zone.shape === "set"
      ? chips(/** @type {string[]} */ (cards))
      : cards.map((card) => card && chip(card)),
  );
}
