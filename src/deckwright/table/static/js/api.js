/** Requests to the server. */

import { tokenFor } from "./memory.js";
import { sentence } from "./words.js";

/**
 * Throws an Error whose message is fit to show.
 * @param {string} path
 * @param {{body?: object, method?: string, table?: string}} [options]
 */
export async function api(path, { body, method = body ? "POST" : "GET", table } = {}) {
  const token = table && tokenFor(table);
  const response = await fetch(`/api${path}`, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(sentence(answer.reason ?? "the server ran into a fault"));
  return answer;
}

/** @type {(table: string, path: string, body?: object) => Promise<any>} */
export function tableApi(table, path, body) {
  return api(`/tables/${encodeURIComponent(table)}${path}`, { body, table });
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
