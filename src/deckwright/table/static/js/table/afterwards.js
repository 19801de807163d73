/** What comes after a game: a rematch, the review, the record and a word for the designer. */

import { reasonOf, tableApi } from "../api.js";
import { icon } from "../art/icons.js";
import { closeDialog, openDialog, refreshDialog } from "../dialog.js";
import { field, h, range } from "../dom.js";
import { keepToken, tokenFor } from "../memory.js";
import { go } from "../navigation.js";
import { RulesForm } from "../pages/rules-form.js";
import { counted } from "../words.js";

export class Afterwards {
  /** @type {number | null} */
  #rating = null;
  #comment = "";
  #sent = false;
  #refusal = "";
  #id;
  #redraw;

  /** @param {string} id @param {() => void} redraw */
  constructor(id, redraw) {
    this.#id = id;
    this.#redraw = redraw;
  }

  /** @type {(state: State, game: Game, more: Child) => Child} */
  draw({ table, you }, game, more) {
    const plays = table.origin !== "record" && (you.host || you.seats.length > 0);
    const { sequel } = table;
    const joining = sequel?.origin === "same-deal" ? "the same deal" : "the rematch";
    return h(
      "section.dock.afterwards",
      { key: "afterwards", tabindex: -1, "aria-label": "After the game" },
      h(
        "div.actions",
        null,
        sequel
          ? h(
              "button.primary",
              { onclick: () => this.#enter(sequel.id) },
              icon("again"),
              `${plays ? "Join" : "Watch"} ${joining}`,
            )
          : plays &&
              h("button.primary", { onclick: () => this.#rematch({}) }, icon("again"), "Rematch"),
        h("a.button", { href: `/t/${table.id}/review` }, icon("chart"), "Review the game"),
      ),
      h(
        "div.actions.lesser",
        null,
        plays &&
          game.options.some(({ name }) => name !== game.seat_option) &&
          h(
            "button.quiet",
            { onclick: () => this.#chooseRules(game, table) },
            icon("swap"),
            "Same deal, other rules",
          ),
        more,
        you.seats.length > 0 &&
          h(
            "button.quiet",
            { onclick: () => openDialog("Tell the designer", () => this.#feedback(you.seat)) },
            icon(this.#sent ? "check" : "star"),
            this.#sent ? "Thank you" : "Rate it",
          ),
        h(
          "a.button.quiet",
          { href: `/api/tables/${table.id}/record`, download: true },
          icon("download"),
          "Record",
        ),
      ),
      this.#error(),
    );
  }

  #error() {
    return this.#refusal && h("p.error", { role: "alert" }, this.#refusal);
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    this.#refusal = "";
    await work().catch((error) => (this.#refusal = reasonOf(error)));
    this.#redraw();
  }

  /** @param {string} id */
  #enter(id) {
    keepToken(id, tokenFor(id) ?? tokenFor(this.#id));
    go(`/t/${id}`);
  }

  /** @param {object} wish */
  #rematch(wish) {
    this.#attempt(async () => this.#enter((await tableApi(this.#id, "/rematch", wish)).id));
  }

  /** @type {(game: Game, table: Table) => void} */
  #chooseRules(game, table) {
    const form = new RulesForm(game, table.rules, refreshDialog);
    const onclick = () => this.#rematch({ same_deal: true, rules: form.rules });
    openDialog("Same deal, other rules", () => [
      h(
        "p.muted",
        null,
        "The same seats and the same order of cards. Change a rule, and see what it does.",
      ),
      form.presets(),
      form.options(),
      h(
        "div.submit",
        null,
        form.error(),
        this.#error(),
        h("button.primary", { onclick }, "Deal it again"),
      ),
    ]);
  }

  /** @param {number | null} seat */
  #feedback(seat) {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#attempt(async () => {
        await tableApi(this.#id, "/feedback", {
          rating: this.#rating,
          comment: this.#comment,
          seat,
        });
        this.#sent = true;
        closeDialog();
      });
    };
    const stars = range(5).map((index) => {
      const onchange = () => {
        this.#rating = index + 1;
        refreshDialog();
      };
      const input = {
        type: "radio",
        name: "rating",
        checked: this.#rating === index + 1,
        "aria-label": counted(index + 1, "star"),
        onchange,
      };
      return h(
        "label",
        { class: { lit: index < (this.#rating ?? 0) } },
        h("input", input),
        icon("star"),
      );
    });
    /** @param {Event} event */
    const oninput = (event) => (this.#comment = field(event).value);
    return h(
      "form.stack",
      { onsubmit },
      h("fieldset", null, h("legend", null, "How was this game?"), h("div.stars", null, stars)),
      h(
        "label.field",
        null,
        "What worked, and what did not?",
        h("textarea", { rows: 4, maxlength: 2000, oninput }, this.#comment),
      ),
      h(
        "p.muted.small",
        null,
        "Both are optional. They are saved with the game's record, on the computer that runs this table.",
      ),
      this.#error(),
      h("button.primary", null, "Send"),
    );
  }
}
