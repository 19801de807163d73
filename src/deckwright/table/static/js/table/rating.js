/** A word for the designer. Each seat has its own, and only what was changed is sent. */

import { tableApi } from "../api.js";
import { icon } from "../art/icons.js";
import { Attempts } from "../attempts.js";
import { closeDialog, openDialog, refreshDialog } from "../dialog.js";
import { field, h, range } from "../dom.js";
import { segments } from "../pages/rules-form.js";
import { counted } from "../words.js";
import { questions } from "./questions.js";

export class Rating {
  /** What has been changed and not yet sent, by seat. @type {Record<number, Partial<Feedback>>} */
  #changes = {};
  #seat = 0;
  #attempts = new Attempts(refreshDialog);
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {State} state */
  button({ you }) {
    const waiting = you.seats.filter((seat) => !this.#stored(seat));
    const onclick = () => {
      this.#seat = waiting[0] ?? you.seats[0];
      this.#attempts.forget();
      openDialog("Tell the designer", () => this.#session.state && this.#form(this.#session.state));
    };
    return (
      you.seats.length > 0 &&
      h(
        "button.quiet",
        { key: "rate", onclick },
        icon(waiting.length ? "star" : "check"),
        waiting.length ? "Rate it" : "Thank you",
      )
    );
  }

  /** @param {number} seat */
  #stored(seat) {
    return this.#session.state?.you.feedback?.find((each) => each.seat === seat);
  }

  /** @param {State} state */
  #form({ table, you }) {
    const seat = this.#seat;
    const changes = (this.#changes[seat] ??= {});
    const { rating, comment, answers } = { ...this.#stored(seat), ...changes };
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#attempts.run(async () => {
        // One who filled the form in and passed the device on has had their say too.
        for (const [other, fields] of Object.entries(this.#changes)) {
          if (Object.keys(fields).length)
            await tableApi(table.id, "/feedback", { ...fields, seat: Number(other) });
        }
        this.#changes = {};
        closeDialog();
      });
    };
    const stars = range(5).map((index) => {
      const onchange = () => {
        changes.rating = index + 1;
        refreshDialog();
      };
      const input = {
        type: "radio",
        name: "rating",
        checked: rating === index + 1,
        "aria-label": counted(index + 1, "star"),
        onchange,
      };
      return h("label", { class: { lit: index < (rating ?? 0) } }, h("input", input), icon("star"));
    });
    /** @param {Event} event */
    const oninput = (event) => (changes.comment = field(event).value);
    /** @type {[number, string][]} */
    const people = you.seats.map((each) => [each, table.seats[each].name]);
    return h(
      "form.stack",
      { onsubmit },
      people.length > 1 &&
        segments("Who is rating?", people, seat, (chosen) => {
          this.#seat = chosen;
          refreshDialog();
        }),
      h("fieldset", null, h("legend", null, "How was this game?"), h("div.stars", null, stars)),
      questions(you.questions ?? {}, answers ?? {}, (all) => (changes.answers = all)),
      h(
        "label.field",
        null,
        "What worked, and what did not?",
        h("textarea", { rows: 4, maxlength: 2000, oninput }, comment),
      ),
      h(
        "p.muted.small",
        null,
        "All of it is optional. It is saved with the game's record, on the computer that runs this table.",
      ),
      this.#attempts.error(),
      h("button.primary", null, "Send"),
    );
  }
}
