/** The cards of a designer's list, for the game on show. The server has said how each is drawn. */

/** @typedef {{slug: string, faces: Map<string, Face>, named: Map<string, Face>, names: RegExp | null}} OwnCards */

/** @type {OwnCards} */
const NONE = { slug: "", faces: new Map(), named: new Map(), names: null };
/** @type {WeakMap<Game, OwnCards>} */
const known = new WeakMap();
let current = NONE;

/** From now on, a card's text means a card of this game. @param {Game} [game] */
export function useCardsOf(game) {
  if (game?.faces.length && !known.has(game)) known.set(game, ownCards(game));
  current = (game && known.get(game)) ?? NONE;
}

/** @type {(game: Game) => OwnCards} */
function ownCards({ slug, faces }) {
  // A card called "7" or "A" would turn up in sentences that are not about it.
  const distinct = faces.filter(({ name }) => /\p{L}.|.\p{L}/u.test(name));
  const named = new Map(distinct.map((face) => [face.name, face]));
  const names = [...named.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return {
    slug,
    faces: new Map(faces.map((face) => [face.card, face])),
    named,
    // Safari 16.2 cannot look behind, so the letter before a name is matched too.
    names: names.length
      ? new RegExp(`(^|[^\\p{L}\\p{N}])(${names.join("|")})(?: ×(\\d+))?(?![\\p{L}\\p{N}])`, "gu")
      : null,
  };
}

/** @param {string} card */
export const faceOf = (card) => current.faces.get(card);

/** Where the list has it, or -1. @param {string} card */
export const placeInList = (card) => [...current.faces.keys()].indexOf(card);

/** Whether any of its cards has a face of its own. */
export const hasOwnFaces = () => [...current.faces.values()].some(({ drawing }) => drawing);

/** @param {string} key */
export const pictureAddress = (key) => `/pictures/${current.slug}/${key}`;

/** A sentence in pieces, of which each card that it names is one. @param {string} text */
export function splitAtNames(text) {
  /** @type {(string | {card: string, copies: number})[]} */
  const pieces = [];
  let end = 0;
  for (const found of current.names ? text.matchAll(current.names) : []) {
    const { card } = /** @type {Face} */ (current.named.get(found[2]));
    pieces.push(text.slice(end, found.index) + found[1], { card, copies: Number(found[3] ?? 1) });
    end = found.index + found[0].length;
  }
  return [...pieces, text.slice(end)];
}

/** Each card once, with its number of copies. @type {(cards: string[]) => [string, number][]} */
export function stacked(cards) {
  const counts = new Map();
  for (const card of cards) counts.set(card, (counts.get(card) ?? 0) + 1);
  return [...counts];
}
