/** Cards as elements: whole, face down, or as a chip in a line of text. */

import { h, svg } from "../dom.js";
import { SUITS, cardName, isRed, rankOf, suitOf } from "../words.js";
import { SUIT_PATHS, face } from "./faces.js";

/** @type {Record<string, string>} */
const SYMBOLS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/**
 * With an `onclick` it is a button.
 * @param {string} card
 * @param {Record<string, any>} [attributes] `tile` makes it square; the rest go on the element.
 */
export function cardElement(card, { tile, ...attributes } = {}) {
  return h(
    `${attributes.onclick ? "button" : "span"}.card`,
    {
      key: card,
      role: !attributes.onclick && "img",
      "aria-label": cardName(card),
      "data-card": card,
      ...attributes,
      class: { red: isRed(card), tile, ...attributes.class },
    },
    tile ? face(card, "tile") : [face(card, "full"), face(card, "compact")],
  );
}

export function cardBack() {
  return h("span.card.back", { "aria-hidden": "true" });
}

/** @param {string} suit */
export function suitMark(suit) {
  const attributes = { viewBox: "-11 -11 22 22", "aria-hidden": "true" };
  return svg("svg.suit", attributes, svg("path", { d: SUIT_PATHS[suit] }));
}

/** @param {string} card */
export function chip(card) {
  const attributes = { class: { red: isRed(card) }, role: "img", "aria-label": cardName(card) };
  return h("span.chip", attributes, rankOf(card), suitMark(suitOf(card)));
}

/** @param {string} suit */
export function suitChip(suit) {
  return h(
    "span.chip",
    { class: { red: isRed(suit) }, role: "img", "aria-label": SUITS[suit] },
    suitMark(suit),
  );
}

/** A sentence from the server, with a chip for each card that it names. @param {string} text */
export function withChips(text) {
  // A full stop after a chip would look stray, and could wrap on to a line of its own.
  return text
    .replace(/([♣♦♥♠])\.$/, "$1")
    .split(/\b((?:10|[2-9AJQK])[♣♦♥♠])/)
    .map((part, index) => (index % 2 ? chip(part.slice(0, -1) + SYMBOLS[part.slice(-1)]) : part));
}

/** The same sentence for a screen reader. @param {string} text */
export function spokenCards(text) {
  return text.replace(/\b(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank, suit) =>
    cardName(rank + SYMBOLS[suit]),
  );
}
