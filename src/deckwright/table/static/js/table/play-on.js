/** Starting a new game from a position of a finished one. */

import { reasonOf, tableApi } from "../api.js";
import { openDialog, refreshDialog } from "../dialog.js";
import { h } from "../dom.js";
import { keepToken } from "../memory.js";
import { go } from "../navigation.js";

/** @type {(table: Table, frame: Frame) => void} */
export function offerPlayOn(table, { number, names, to_move }) {
  const yours = table.yours ?? [];
  let refusal = "";
  let asking = false;

  /** @param {number[]} seats */
  async function playOn(seats) {
    if (asking) return;
    asking = true;
    try {
      const { id, token } = await tableApi(table.id, "/play-on", { number, seats });
      keepToken(id, token);
      go(`/t/${id}`);
    } catch (error) {
      [refusal, asking] = [reasonOf(error), false];
      refreshDialog();
    }
  }

  const usual = yours.length ? yours : [to_move];
  /** @type {(label: string, seats: number[]) => Child} */
  const button = (label, seats) =>
    h(
      "button",
      { class: { primary: String(seats) === String(usual) }, onclick: () => playOn(seats) },
      label,
    );
  openDialog("Play on from here", () => [
    h(
      "p.muted",
      null,
      "A new game starts from this position, and bots take the other seats. You have seen the cards, so its record is marked as a known deal.",
    ),
    h(
      "div.actions",
      null,
      yours.length > 1 && button("In all our seats", yours),
      names.map((name, seat) =>
        button(name === "You" ? "In my seat" : `In ${name}’s seat`, [seat]),
      ),
    ),
    refusal && h("p.error", { role: "alert" }, refusal),
  ]);
}
