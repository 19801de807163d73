/** The server's games. A restart can change them under a page that was left open. */

import { api } from "./api.js";
import { loadSkin } from "./skins/index.js";

/** @type {Site} */
const site = { games: [], shared_url: null };
/** @type {Map<string, Promise<void>>} */
const skins = new Map();

/** Always the same object, brought up to date. */
export async function loadSite() {
  const loaded = /** @type {Site} */ (await api("/games"));
  await Promise.all(
    loaded.games.map((game) => {
      const key = JSON.stringify([game.slug, game.skin]);
      if (!skins.has(key)) skins.set(key, loadSkin(game));
      return skins.get(key);
    }),
  );
  return Object.assign(site, loaded);
}

/** Runs `work` whenever the person comes back to this page. @type {(work: () => Promise<unknown>, signal: AbortSignal) => void} */
export function onReturn(work, signal) {
  // If the server is down, the next thing that the person asks for says so.
  const run = () => document.hidden || work().catch(() => {});
  addEventListener("focus", run, { signal });
  document.addEventListener("visibilitychange", run, { signal });
}
