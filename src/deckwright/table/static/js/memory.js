/** What this browser remembers: its seats, a name and its settings. */

const MOST_TABLES = 100;
const MOST_MARKS = 300;
/** For a browser that refuses storage. @type {Map<string, string>} */
const fallback = new Map();

/** @type {<T>(key: string, otherwise: T) => T} */
function recall(key, otherwise) {
  try {
    return JSON.parse(fallback.get(key) ?? localStorage.getItem(`deckwright.${key}`) ?? "");
  } catch {
    return otherwise;
  }
}

/** @type {(key: string, value: unknown) => void} */
function remember(key, value) {
  try {
    localStorage.setItem(`deckwright.${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, JSON.stringify(value));
  }
}

/** @typedef {{name: string, speed: Speed, tips: boolean, seenTips: string[], sound: boolean, messages: boolean}} Settings */

/** @returns {Settings} */
export function settings() {
  return {
    name: "",
    speed: "normal",
    tips: true,
    seenTips: [],
    sound: false,
    messages: true,
    ...recall("settings", {}),
  };
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  remember("settings", { ...settings(), ...changes });
}

/** Each table's id with the token for it, the latest first. @returns {[string, string][]} */
export function tickets() {
  return recall("tickets", []);
}

/** @param {string} table */
export function tokenFor(table) {
  return tickets().find(([id]) => id === table)?.[1] ?? null;
}

/** A token of null forgets the table. @type {(table: string, token: string | null) => void} */
export function keepToken(table, token) {
  const others = tickets().filter(([id]) => id !== table);
  remember("tickets", token ? [[table, token], ...others].slice(0, MOST_TABLES) : others);
}

/** Kept before a seat is asked for, so that the seat is this browser's even if the answer is lost. @param {string} table */
export function ownToken(table) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
  const token = tokenFor(table) ?? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  keepToken(table, token);
  return token;
}

/** Whether a notice or a message has been seen. @param {string} mark */
export function hasRead(mark) {
  return readMarks().includes(mark);
}

/** @param {string} mark */
export function markRead(mark) {
  remember("read", [mark, ...readMarks()].slice(0, MOST_MARKS));
}

/** @returns {string[]} */
export function readMarks() {
  return recall("read", []);
}
