/** Who is at the table: the invitation, the lobby, and what can be done with each seat. */

import { tableApi } from "../api.js";
import { lettering } from "../art/lettering.js";
import { Attempts } from "../attempts.js";
import { field, h } from "../dom.js";
import { changeSettings, ownToken, settings } from "../memory.js";
import { gameOf } from "../pages/shell.js";
import { avatar, colourOf } from "../skins/parts.js";
import { counted, partnersOf, roleOf } from "../words.js";
import { tally } from "./afterwards.js";
import { hostOptions } from "./host-options.js";
import { LinkField } from "./link-field.js";
import { changedRules } from "./rules.js";
import { offerSeat } from "./seat-links.js";

/** @typedef {import("./session.js").Session} Session */

export class People {
  #name = settings().name;
  #attempts;
  #link;
  #session;
  #site;

  /** @param {Session} session @param {Site} site @param {() => void} redraw */
  constructor(session, site, redraw) {
    this.#session = session;
    this.#site = site;
    this.#attempts = new Attempts(redraw);
    this.#link = new LinkField(site, redraw);
  }

  /** @type {(state: State, game: Game, skin: Skin) => Child} */
  lobby(state, game, skin) {
    const empty = state.table.seats.filter((seat) => seat.open).length;
    const isGuest = !state.you.host && !state.you.seats.length;
    return h(
      "div.lobby.panel",
      null,
      h("div.poster", null, skin.poster(game)),
      h(
        "div.lobby-body",
        null,
        h("h2", null, lettering(isGuest ? "You are invited" : "Invite your friends")),
        h(
          "p.muted",
          null,
          isGuest
            ? game.summary
            : `The game starts when ${counted(empty, "more seat")} ${empty === 1 ? "is" : "are"} filled.`,
        ),
        changedRules(game, state.table.rules),
        this.#joinForm(state),
        !isGuest && this.#invitation(),
        this.#seats(state),
        hostOptions(this.#session, state),
      ),
    );
  }

  /** @param {State} state */
  dialog(state) {
    const { watching = 0, seats } = state.table;
    return [
      this.#joinForm(state),
      this.#seats(state),
      tally(state, gameOf(this.#site, state.table.game)),
      h(
        "h3",
        null,
        seats.some((seat) => seat.open) ? "Invite a friend" : "Invite somebody to watch",
      ),
      watching > 0 && h("p.muted", null, `${counted(watching, "spectator")} now.`),
      this.#invitation(),
    ];
  }

  /** @param {State} state */
  #joinForm({ you, table }) {
    if (you.host || you.seats.length || !table.seats.some((seat) => seat.open)) return null;
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      // If the answer is lost, the table's next state still shows that the seat is this browser's.
      const token = ownToken(table.id);
      this.#session.rejoin();
      this.#attempts.run(async () => {
        await tableApi(table.id, "/join", { name: this.#name, token });
        changeSettings({ name: this.#name.trim() });
      });
    };
    /** @param {Event} event */
    const oninput = (event) => (this.#name = field(event).value);
    const input = {
      value: this.#name,
      maxlength: 24,
      required: true,
      autocomplete: "nickname",
      oninput,
    };
    return h(
      "form.join",
      { onsubmit },
      h("label.field", null, "Your name", h("input", input)),
      h("button.primary", null, "Take a seat"),
      this.#attempts.error(),
    );
  }

  #invitation() {
    const { id } = this.#session;
    const link = `${this.#site.shared_url ?? location.origin}/t/${id}`;
    const code = h("img", {
      src: `/api/tables/${id}/invitation.svg`,
      alt: "The invitation link as a QR code",
      width: 132,
      height: 132,
    });
    return this.#link.draw("Invitation link", link, code);
  }

  /** @param {State} state */
  #seats({ table, you }) {
    const rows = table.seats.map((occupant, seat) => {
      const own = you.seats.includes(seat);
      const status = occupant.open
        ? "Empty seat"
        : roleOf(occupant) || (own ? "This device" : occupant.present ? "Here" : "Away");
      const partners = partnersOf(table.sides, seat, (other) => table.seats[other].name);
      const mayGive =
        !occupant.bot &&
        table.phase !== "finished" &&
        (occupant.standing_in ? own || you.host : you.host && !own);
      const onclick = () =>
        this.#session.send({ type: "stand-in", seat, on: !occupant.standing_in });
      const isOn = table.phase === "waiting" || table.phase === "playing";
      const mayFree = you.host && isOn && !own && !occupant.bot && !occupant.open;
      const free = () => {
        if (
          confirm(`Take ${occupant.name} out of this seat? The next person to join gets its cards.`)
        )
          this.#session.send({ type: "free-seat", seat });
      };
      const move = () => offerSeat(this.#session, this.#site, seat);
      return h(
        "li",
        { class: { empty: occupant.open } },
        avatar(occupant, colourOf(table, seat)),
        h(
          "span.who",
          null,
          h("b", null, occupant.name),
          h("small", null, status, partners && ` · ${partners}`),
        ),
        h(
          "span.seat-actions",
          null,
          mayGive &&
            h("button.quiet", { onclick }, occupant.standing_in ? "Hand back" : "Give to a bot"),
          mayFree && h("button.quiet", { key: "free", onclick: free }, "Free the seat"),
          own && h("button.quiet", { key: "move", onclick: move }, "Move to another device"),
        ),
      );
    });
    return h("ul.seat-list", null, rows);
  }
}
