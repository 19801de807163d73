/** Cards as elements: whole, face down, or as a chip in a line of text. */

import { h, svg } from "../dom.js";
import { faceOf, pictureAddress, splitAtNames, stacked } from "../own-cards.js";
import { SUITS, cardName, isRed, standardOf, standardRank, standardSuit } from "../words.js";
import { SUIT_PATHS, face } from "./faces.js";

/** @type {Record<string, string>} */
const SYMBOLS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/**
 * With an `onclick` it is a button.
 * @param {string} card
 * @param {Record<string, any>} [attributes] `tile` makes it square, and `copies` a counted stack.
 * The rest go on the element.
 */
export function cardElement(card, { tile, copies = 1, ...attributes } = {}) {
  const [own, standard] = [faceOf(card), standardOf(card)];
  const said = [attributes["aria-label"] || cardName(card), copies > 1 && `${copies} copies`];
  const label = [said.filter(Boolean).join(", "), own?.description].filter(Boolean).join(". ");
  // A button that shows words may not have a label that reads otherwise.
  const isWorded = attributes.onclick && own && (own.drawing || copies > 1);
  return h(
    `${attributes.onclick ? "button" : "span"}.card`,
    {
      key: card,
      role: !attributes.onclick && "img",
      "data-card": card,
      "data-face": Boolean(own?.drawing || own?.description) && card,
      "data-copies": copies > 1 && copies,
      ...attributes,
      "aria-label": !isWorded && label,
      class: { red: isRed(standard), own: !standard, tile: tile && standard, ...attributes.class },
    },
    own?.drawing
      ? built(own.drawing)
      : tile
        ? face(standard, "tile")
        : [face(standard, "full"), face(standard, "compact")],
    copiesMark(copies),
    isWorded && h("span.unseen", null, label),
  );
}

/** @type {(part: FacePart | string) => Child} */
function built(part) {
  if (typeof part === "string") return part;
  const { name, children, vars, path, picture } = part;
  if (path) return symbol(path);
  return h(
    ["span", ...name.split(" ").filter(Boolean)].join("."),
    {
      vars: picture ? { picture: `url("${pictureAddress(picture)}")` } : vars,
      "data-picture": picture,
      "aria-hidden": name === "face" && "true",
      dir: children.some((child) => typeof child === "string") && "auto",
    },
    children.map(built),
  );
}

/** @param {string} path */
function symbol(path) {
  const attributes = { viewBox: "-10 -10 20 20", "aria-hidden": "true" };
  return svg("svg.face-symbol", attributes, svg("path", { d: path }));
}

/** @param {number} copies */
const copiesMark = (copies) =>
  copies > 1 && h("span.copies", { "aria-hidden": "true" }, `×${copies}`);

/** What its drawing has no room for. @param {Face} face */
export function remarkOn({ is_whole, description }) {
  return !is_whole && h("p.remark", { "aria-hidden": "true" }, description);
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
export const chip = (card) => countedChip(card, 1);

/** A chip for each kind, with its number of copies. @param {string[]} cards */
export const chips = (cards) => stacked(cards).map(([card, copies]) => countedChip(card, copies));

/** @type {(card: string, copies: number, isInSentence?: boolean) => HTMLElement} */
function countedChip(card, copies, isInSentence = false) {
  const [own, standard] = [faceOf(card), standardOf(card)];
  const label = cardName(card) + (copies > 1 ? `, ${copies} copies` : "");
  const attributes = { role: "img", "aria-label": label };
  if (own && !standard)
    return h(
      "span.chip.own",
      {
        ...attributes,
        "data-face": card,
        "data-numbers": own.numbers || null,
        vars: { tone: own.tone, ink: own.ink },
      },
      own.symbol && symbol(own.symbol),
      h("bdi", null, isInSentence ? own.name : own.short),
      copiesMark(copies),
    );
  return h(
    "span.chip",
    { ...attributes, class: { red: isRed(standard) } },
    standardRank(standard),
    suitMark(standardSuit(standard)),
    copiesMark(copies),
  );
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
  const pieces = splitAtNames(text).flatMap((piece) =>
    typeof piece !== "string"
      ? [countedChip(piece.card, piece.copies, true)]
      : piece
          .split(/\b((?:10|[2-9AJQK])[♣♦♥♠])/)
          .map((part, index) =>
            index % 2 ? chip(part.slice(0, -1) + SYMBOLS[part.slice(-1)]) : part,
          ),
  );
  // A full stop or a comma after a chip would look stray, and could wrap on to a line of its own.
  return pieces.map((piece, index) =>
    piece === "." && index === pieces.length - 1 ? "" : piece === ", " ? " " : piece,
  );
}

/** The same sentence for a screen reader. @param {string} text */
export function spokenCards(text) {
  return text.replace(/\b(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank, suit) =>
    cardName(rank + SYMBOLS[suit]),
  );
}
