/** The rest between two deals of a match. Each person ends it for themselves, holding up nobody. */

import { h } from "../dom.js";

/** A spectator has no move that waits for them, so their pause ends by itself. */
const WATCHING_TIME = 6000;

export class DealPause {
  /** The latest deal whose result has been seen. @type {number | null} */
  #seen = null;
  #timer = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** The deal to rest on, if any. @type {(session: import("./session.js").Session) => SheetRow | null} */
  due({ state, events }) {
    if (!state?.view) return null;
    const {
      view,
      you: { seats },
      table,
    } = state;
    const latest = view.sheet?.at(-1);
    const since = events.slice(events.findLastIndex(({ kind }) => kind === "deal"));
    // After a reload, only one who has not yet moved in the new deal is shown the last one.
    const hasMoved =
      since.some(
        ({ kind, seat }) => ["move", "choose"].includes(kind) && seats.includes(seat ?? -1),
      ) || table.round?.seats.some((seat) => seats.includes(seat) && !table.awaited.includes(seat));
    this.#seen ??= hasMoved || !seats.length ? (latest?.number ?? 0) : 0;
    if (!latest || view.result || table.stopped || latest.number <= this.#seen) return null;
    if (!seats.length) this.#timer ||= setTimeout(() => this.#end(latest), WATCHING_TIME);
    return latest;
  }

  /** @param {SheetRow} deal */
  dock(deal) {
    return h(
      "section.dock.your-turn.between-deals",
      { key: "between-deals", "aria-label": "Between deals" },
      h(
        "div.actions",
        null,
        h("button.primary.move", { onclick: () => this.#end(deal) }, "Next deal"),
      ),
    );
  }

  /** @param {SheetRow} deal */
  #end({ number }) {
    clearTimeout(this.#timer);
    [this.#seen, this.#timer] = [number, 0];
    this.#redraw();
  }
}
