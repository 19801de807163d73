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
const MOST_KNOWN_BESIDE_A_TABLEAU = 2;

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
    (zone) =>
      zone.role === "hand" &&
      !isTableau(scene, zone) &&
      (zone.size > 0 || !(hasOthersInPlay || view.unused.includes(zone.id))),
  );
  const others = own.filter(
    (zone) =>
      zone.size > 0 &&
      !["played", "aside"].includes(zone.role) &&
      !hands.includes(zone) &&
      !middle.includes(zone),
  );
  return seatPanel(
    scene,
    seat,
    !view.partners && scoreOf(scene, seat),
    hands.map((zone) => held(scene, seat === scene.seat ? { ...zone, cards: zone.public } : zone)),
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

/** What is known of a hand must not pass for a tableau, or crowd one out. @type {(scene: Scene, zone: Zone) => Child} */
function held(scene, zone) {
  if (!zone.cards.length || !othersTableaus(scene).length) return smallHand(zone);
  const isListed = scene.replaying || new Set(zone.cards).size <= MOST_KNOWN_BESIDE_A_TABLEAU;
  if (isListed)
    return h("div.known-hand", null, h("span.caption", null, zone.label), smallHand(zone));
  const known = zone.cards.length === zone.size ? "seen" : `${zone.cards.length} seen`;
  return [smallHand({ ...zone, cards: [] }), h("span.caption.seen", null, `(${known})`)];
}

/** Whether a seat's cards matter enough to stay in sight. Tricks that are taken do not. @type {(scene: Scene, zone: Zone) => boolean} */
function isTableau({ view }, { owner, role, shape, seen_by }) {
  const hasTricks = view.zones.some((zone) => zone.role === "played");
  const isOpen = seen_by === "everyone" && !hasTricks;
  const isOnShow = role === "spread" || (["kept", "hand"].includes(role) && isOpen);
  return owner !== null && shape !== "row" && isOnShow && hasOwnFaces();
}

/** @type {(scene: Scene) => Zone[]} */
export const tableaus = (scene) => scene.view.zones.filter((zone) => isTableau(scene, zone));

/** Those that are not for their owner alone. @type {(scene: Scene) => Zone[]} */
export const othersTableaus = (scene) => tableaus(scene).filter((zone) => zone.seen_by !== "owner");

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
