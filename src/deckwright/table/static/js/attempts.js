/** Requests that a person starts: one at a time, so that a second click makes no second table. */

import { reasonOf } from "./api.js";
import { h } from "./dom.js";

export class Attempts {
  #refusal = "";
  #busy = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {() => Promise<void>} work */
  run = async (work) => {
    if (this.#busy) return;
    this.#busy = true;
    this.forget();
    await work().catch((error) => (this.#refusal = reasonOf(error)));
    this.#busy = false;
    this.#redraw();
  };

  /** A refusal is about the choices that were made then. */
  forget() {
    this.#refusal = "";
  }

  error(selector = "p.error") {
    return this.#refusal && h(selector, { role: "alert" }, this.#refusal);
  }
}
