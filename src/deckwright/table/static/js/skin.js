/** All that a game's own skin may import. docs/looks.md describes it. */

export { cardBack, cardElement, chip } from "./art/cards.js";
export { icon } from "./art/icons.js";
export { lettering } from "./art/lettering.js";
export { h, range, svg } from "./dom.js";
export {
  avatar,
  choiceButton,
  colourOf,
  liveCard,
  passTurnButton,
  scoreOf,
  seatPanel,
  seatsInOrder,
  smallHand,
  zoneOf,
} from "./skins/parts.js";
export { scoreboard } from "./skins/scores.js";
export { RANKS, SUITS, byRank, counted, listed, nameOf, rankOf, rankPlural } from "./words.js";
