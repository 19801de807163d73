/** A link to pass on, beside its QR code. */

import { icon } from "../art/icons.js";
import { field, h } from "../dom.js";

export class LinkField {
  #copied = false;
  #site;
  #redraw;

  /** @param {Site} site @param {() => void} redraw */
  constructor(site, redraw) {
    this.#site = site;
    this.#redraw = redraw;
  }

  /** @type {(label: string, link: string, code: Child) => Child} */
  draw(label, link, code) {
    /** @param {Event} event */
    const copy = async (event) => {
      field(event).parentElement?.querySelector("input")?.select();
      // Pages served over plain HTTP to a home network have no clipboard object.
      this.#copied = await (navigator.clipboard?.writeText(link).then(
        () => true,
        () => false,
      ) ?? document.execCommand("copy"));
      this.#redraw();
    };
    return h(
      "div.invitation",
      null,
      code,
      h(
        "div",
        null,
        h("label.field", null, label, h("input", { value: link, readonly: true })),
        h("button", { onclick: copy }, this.#copied ? [icon("check"), "Copied"] : "Copy the link"),
      ),
      !this.#site.shared_url &&
        h(
          "p.muted.small",
          null,
          "This link works only on this computer. To let phones and laptops on your network in, start the table with ",
          h("code", null, "deckwright serve --host 0.0.0.0"),
          ".",
        ),
    );
  }
}
