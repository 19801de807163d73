/** Bringing a seat to this browser: by a private link, or by the token of an earlier game. */

import { tableApi } from "../api.js";
import { lettering } from "../art/lettering.js";
import { Attempts } from "../attempts.js";
import { openDialog, refreshDialog } from "../dialog.js";
import { h, render, svg } from "../dom.js";
import { keepToken, ownToken, tickets } from "../memory.js";
import { LinkField } from "./link-field.js";

const QUIET_ZONE = 2;

/** A seat is its holder's at every table of a series, whichever of them the token came from. @param {string} id */
export async function recognise(id) {
  if (!tickets().length) return;
  const tokens = Object.fromEntries(tickets());
  // If the table cannot be opened, its socket says why.
  const { same_as } = await tableApi(id, "/recognise", { tokens }).catch(() => ({}));
  if (same_as && same_as !== id) keepToken(id, tokens[same_as]);
}

/** Asks first, so that a preview of the link does not use it up. @type {(root: HTMLElement, id: string) => Promise<void>} */
export async function takeOfferedSeat(root, id) {
  const code = location.hash.match(/^#seat=([\w-]+)$/)?.[1];
  if (!code) return;
  await new Promise((done) => {
    const attempts = new Attempts(draw);
    let settled = false;
    const finish = () => done((settled = true));
    const take = async () => {
      await tableApi(id, "/take-seat", { code, token: ownToken(id) });
      finish();
    };
    function draw() {
      if (settled) return;
      render(
        root,
        h(
          "main.problem",
          null,
          h("h1", null, lettering("Your seat")),
          h("p", null, "This link moves a seat to this device. The other device will then watch."),
          attempts.error(),
          h("button.primary", { onclick: () => attempts.run(take) }, "Move the seat here"),
          h("button.quiet", { onclick: finish }, "Leave it, and go to the table"),
        ),
      );
    }
    draw();
  });
  history.replaceState(null, "", location.pathname);
}

/** @type {(session: import("./session.js").Session, site: Site, seat: number) => void} */
export function offerSeat(session, site, seat) {
  /** @type {{link: string, qr: string[]} | undefined} */
  let offer;
  const attempts = new Attempts(refreshDialog);
  const field = new LinkField(site, refreshDialog);
  openDialog("Move a seat to another device", () =>
    session.state?.you.seats.includes(seat)
      ? [
          h(
            "p",
            null,
            "Scan this, or open the link, on the other device. Keep it private: whoever uses it " +
              "gets the seat and its cards. It works once, within 15 minutes.",
          ),
          attempts.error(),
          offer && field.draw("Private link", offer.link, qrCode(offer.qr)),
        ]
      : h("p", { role: "status" }, "The seat has moved."),
  );
  attempts.run(async () => void (offer = await tableApi(session.id, "/seat-link", { seat })));
}

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  return svg(
    "svg.qr",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "The same as a QR code" },
    svg("path", { d: squares.join("") }),
  );
}
