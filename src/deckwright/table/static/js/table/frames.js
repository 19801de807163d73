/** A finished game's replay. */

import { tableApi } from "../api.js";

/** Each frame gets the whole score sheet so far. @type {(id: string) => Promise<Frame[]>} */
export async function loadFrames(id) {
  /** @type {{frames: Frame[]}} */
  const { frames } = await tableApi(id, "/replay");
  /** @type {SheetRow[]} */
  let sheet = [];
  for (const frame of frames) frame.sheet &&= sheet = withRows(sheet, frame.sheet);
  return frames;
}

/** The server sends each row of a score sheet once. @type {(sheet: SheetRow[], rows: SheetRow[]) => SheetRow[]} */
export function withRows(sheet, rows) {
  return rows.length ? [...sheet.filter(({ number }) => number < rows[0].number), ...rows] : sheet;
}
