/** What the page asks of the studio and of the table. */

import { api, reasonOf } from "/static/js/api.js";
import { range } from "/static/js/dom.js";
import { keepToken, settings } from "/static/js/memory.js";
import { sentence } from "/static/js/words.js";

const SECONDS_TO_READ = 8;

/** What the page knows that the studio does not. */
export const page = { refusal: "", busy: false, draw() {} };
let fading = 0;

/** Behind a proxy, the link that the studio printed ends in a key. @param {string} path */
export function address(path) {
  return `/studio/api${path}?key=${encodeURIComponent(location.hash.slice(1))}`;
}

/** @type {(path: string, body?: object) => Promise<any>} */
export async function request(path, body) {
  const sent = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(address(path), sent).catch(() => {
    throw new Error("The studio cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(sentence(answer.reason ?? "the studio ran into a fault"));
  return answer;
}

/** One at a time, so that a double click does a thing once. @param {() => Promise<unknown>} work */
async function attempt(work) {
  if (page.busy) return;
  Object.assign(page, { busy: true, refusal: "" });
  await work().catch((error) => {
    page.refusal = reasonOf(error);
    clearTimeout(fading);
    fading = setTimeout(() => Object.assign(page, { refusal: "" }).draw(), SECONDS_TO_READ * 1000);
  });
  Object.assign(page, { busy: false }).draw();
}

/** @type {(path: string, body?: object) => Promise<void>} */
export function command(path, body = {}) {
  return attempt(() => request(path, body));
}

/**
 * The tab opens at the click, before its address is known, or a browser would block it.
 * @param {() => Promise<{id: string, token: string, path?: string}>} make
 */
function openTable(make) {
  return attempt(async () => {
    const tab = open();
    try {
      const { id, token, path = `/t/${id}` } = await make();
      keepToken(id, token);
      (tab ?? window).location.assign(new URL(path, location.href));
    } catch (error) {
      tab?.close();
      throw error;
    }
  });
}

/** @type {(game: Game, others: "bot" | "friend") => Promise<any>} */
function newTable(game, others) {
  const seats = range(game.seats).map((seat) =>
    seat ? { kind: others } : { kind: "here", name: settings().name },
  );
  return api("/tables", { body: { game: game.slug, seats } });
}

/** @param {Game} game */
export function play(game) {
  return openTable(() => newTable(game, "bot"));
}

/** @param {Game} game */
export function invite(game) {
  return openTable(() => request("/invite", {}).then(() => newTable(game, "friend")));
}

/** @type {(run: Studio.RunKind, game: string) => Promise<void>} */
export function watch(run, game) {
  return openTable(() => request("/watch", { run, game }));
}
