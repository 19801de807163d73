/** Cards, moves and seats in people's words. */

import { faceOf, placeInList } from "./own-cards.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/** @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** The standard card that it is drawn as, or "" if it has a face of its own. @param {string} card */
export const standardOf = (card) => faceOf(card)?.standard ?? card;
/** @param {string} card */
const isJoker = (card) => card.startsWith("JOKER");
/** @param {string} standard */
export const standardRank = (standard) => (isJoker(standard) ? "" : standard.slice(0, -1));
/** @param {string} standard */
export const standardSuit = (standard) => (isJoker(standard) ? "" : standard.slice(-1));
/** @param {string} standard */
export const isRed = (standard) => standard === "JOKER2" || /^(\w\d?)?[DH]$/.test(standard);
/** As the view's `ranks` have it. @param {string} card */
export const rankOf = (card) => faceOf(card)?.rank ?? standardRank(card);
/** @param {string} rank */
export const rankWord = (rank) => (Object.hasOwn(RANK_WORDS, rank) ? RANK_WORDS[rank] : rank);
/** @param {string} rank */
export const rankPlural = (rank) => `${rankWord(rank)}s`;
/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");
/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
/** @param {string[]} things */
export const listed = (things) => new Intl.ListFormat("en-GB").format(things);
/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : String(number));
/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** @param {string} card */
export function cardName(card) {
  const [face, standard] = [faceOf(card), standardOf(card)];
  if (face && (!standard || isJoker(standard))) return face.name;
  if (isJoker(card)) return card === "JOKER" ? "joker" : "second joker";
  return `${rankWord(standardRank(standard))} of ${SUITS[standardSuit(standard)]}`;
}

/** `ranks` run from the lowest up. @type {(cards: string[], ranks?: string[]) => string[]} */
export function byRank(cards, ranks = RANKS) {
  /** @param {string} card */
  const height = (card) => (!standardOf(card) && ranks === RANKS ? 0 : ranks.indexOf(rankOf(card)));
  return cards.toSorted((a, b) => height(a) - height(b) || placeInList(a) - placeInList(b));
}

/** Black and red suits alternate. @type {(cards: string[], ranks?: string[]) => string[]} */
export function bySuit(cards, ranks = RANKS) {
  /** @param {string} card */
  const suit = (card) =>
    standardOf(card)
      ? "CDSH".indexOf(standardSuit(standardOf(card)))
      : 4 + (faceOf(card)?.group ?? 0);
  return byRank(cards, ranks).sort((a, b) => suit(a) - suit(b));
}

/** @type {(scene: Scene, seat: number) => string} */
export function nameOf(scene, seat) {
  return scene.yours && seat === scene.seat ? "You" : scene.table.seats[seat].name;
}

/** The name that it has in commands and reports, as in "Search bot" or "Never build bot". @param {string} bot */
export function botTitle(bot) {
  // An opened record may name a file, or a number of simulations.
  const [kind] = bot.split(":");
  if (/[./\\]/.test(kind) || /^.:/.test(bot)) return "Bot";
  const words = kind.replace(/(^|-)bot$/, "").replaceAll("-", " ");
  return words ? `${words[0].toUpperCase()}${words.slice(1)} bot` : "Bot";
}

/** @param {Seat} seat */
export function roleOf(seat) {
  if (seat.bot && seat.bot_missing) return `Stand-in for missing ${botTitle(seat.bot)}`;
  if (seat.bot) return botTitle(seat.bot);
  return seat.standing_in ? "Bot standing in" : "";
}

/** @param {number[]} sides */
export function hasPartners(sides) {
  const count = new Set(sides).size;
  return count > 1 && count < sides.length;
}

/** "With Ada", for a seat that has partners. @type {(sides: number[], seat: number, name: (seat: number) => string) => string} */
export function partnersOf(sides, seat, name) {
  const others = [...sides.keys()].filter((each) => each !== seat && sides[each] === sides[seat]);
  return hasPartners(sides) && others.length ? `With ${listed(others.map(name))}` : "";
}
