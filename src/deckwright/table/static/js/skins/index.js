/** Which look a game gets. Any game without one of its own gets the plain table. */

import { ice } from "./ice.js";
import { mission } from "./mission.js";
import { plain } from "./plain.js";

const SKINS = new Map([
  ["twenty-below", ice],
  ["seven-minutes", mission],
]);

/** @param {Game} game */
export function skinOf(game) {
  return SKINS.get(game.slug) ?? plain;
}
