/** Reading a view's knowledge of the crew's hands, rank by rank. */

import { SUITS, rankOf } from "/static/js/skin.js";

/**
 * What the look's `outlook` adds to the view.
 * @type {(view: any) => {risk: Record<"built" | "unbuilt", string>, winning_matches: number[]}}
 */
export const outlookOf = (view) => view.outlook;

/** @param {string} card */
export const isFace = (card) => ["J", "Q", "K"].includes(rankOf(card));

/** The ranks that a hand is known to hold, whether or not the suit is known. @param {Zone} hand */
export function knownRanks(hand) {
  const facts = [...hand.cards.map((card) => [card]), ...(hand.holds_one_of ?? [])];
  const certain = facts.filter((cards) => cards.every((card) => rankOf(card) === rankOf(cards[0])));
  return [...new Set(certain.map(([card]) => rankOf(card)))];
}

/** @type {(view: View, hand: Zone, rank: string) => boolean} */
function mayHide(view, hand, rank) {
  const elsewhere = [...view.zones.flatMap((zone) => zone.cards), ...(hand.ruled_out ?? [])];
  return (
    hand.size > hand.cards.length &&
    Object.keys(SUITS).some((suit) => !elsewhere.includes(rank + suit))
  );
}

/** @type {(view: View, rank: string) => "risk" | "unknown" | "clear"} */
export function riskOf(view, rank) {
  const when = outlookOf(view).risk[view.variables.built.includes(rank) ? "built" : "unbuilt"];
  if (when === "always") return "risk";
  if (when === "never") return "clear";
  const hands = view.zones.filter((zone) => zone.name === "hand");
  if (hands.some((hand) => knownRanks(hand).includes(rank))) return "risk";
  return hands.some((hand) => mayHide(view, hand, rank)) ? "unknown" : "clear";
}

/** Null where the viewer cannot tell. @type {(view: View, hand: Zone) => boolean | null} */
export function knowsFaceCard(view, hand) {
  if (hand.cards.some(isFace) || hand.holds_one_of?.some((cards) => cards.every(isFace)))
    return true;
  return ["J", "Q", "K"].some((rank) => mayHide(view, hand, rank)) ? null : false;
}
