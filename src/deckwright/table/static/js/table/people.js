/** Who is at the table: the invitation, the lobby, stand-ins and the hand-over screen. */

import { reasonOf, tableApi } from "../api.js";
import { icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { field, h } from "../dom.js";
import { changeSettings, keepToken, settings } from "../memory.js";
import { avatar, colourOf } from "../skins/parts.js";
import { counted, partnersOf, roleOf } from "../words.js";
import { changedRules } from "./rules.js";

/** @typedef {import("./session.js").Session} Session */

export class People {
  #name = settings().name;
  #refusal = "";
  #copied = false;
  #session;
  #site;
  #redraw;

  /** @param {Session} session @param {Site} site @param {() => void} redraw */
  constructor(session, site, redraw) {
    this.#session = session;
    this.#site = site;
    this.#redraw = redraw;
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
      ),
    );
  }

  /** @param {State} state */
  dialog(state) {
    const { watching = 0, seats } = state.table;
    return [
      this.#joinForm(state),
      this.#seats(state),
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
    const onsubmit = async (event) => {
      event.preventDefault();
      try {
        const { token } = await tableApi(table.id, "/join", { name: this.#name });
        keepToken(table.id, token);
        changeSettings({ name: this.#name.trim() });
        this.#session.rejoin();
      } catch (error) {
        this.#refusal = reasonOf(error);
        this.#redraw();
      }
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
      this.#refusal && h("p.error", { role: "alert" }, this.#refusal),
    );
  }

  #invitation() {
    const { id } = this.#session;
    const link = `${this.#site.shared_url ?? location.origin}/t/${id}`;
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
      h("img", {
        src: `/api/tables/${id}/invitation.svg`,
        alt: "The invitation link as a QR code",
        width: 132,
        height: 132,
      }),
      h(
        "div",
        null,
        h("label.field", null, "Invitation link", h("input", { value: link, readonly: true })),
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
        mayGive &&
          h("button.quiet", { onclick }, occupant.standing_in ? "Hand back" : "Give to a bot"),
      );
    });
    return h("ul.seat-list", null, rows);
  }
}

/** Between two players who share a device. @type {(state: State, look: () => void) => Child} */
export function handOver({ table }, look) {
  const seat = table.to_act ?? 0;
  const { name } = table.seats[seat];
  return h(
    "section.dock.hand-over.your-turn",
    { key: "hand-over", "aria-label": "Hand over" },
    avatar(table.seats[seat], colourOf(table, seat)),
    h("h2", null, `Pass the device to ${name}`),
    h("p.muted", null, "Every hand is hidden until then."),
    h("div.actions", null, h("button.primary", { onclick: look }, `I am ${name}: show my cards`)),
  );
}
