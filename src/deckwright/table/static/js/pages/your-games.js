/** The front page's lists of this browser's games, in play and finished. */

import { api } from "../api.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { keepToken, tickets } from "../memory.js";
import { differences, rulesName } from "../table/differences.js";
import { listed, sentence } from "../words.js";

const FINISHED_AT_FIRST = 3;
const DATE = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});
const YEAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
/** @type {Record<string, string>} */
const ORIGINS = { "same-deal": "Same deal", position: "Played on", lesson: "Lesson" };

export class YourGames {
  /** @type {GameRow[]} */
  #rows = [];
  #all = false;
  #site;
  #attempt;

  /** @param {Site} site @param {(work: () => Promise<void>) => void} attempt */
  constructor(site, attempt) {
    this.#site = site;
    this.#attempt = attempt;
  }

  async load() {
    const tokens = Object.fromEntries(tickets());
    this.#rows = tickets().length ? (await api("/my-games", { body: { tokens } })).games : [];
  }

  unfinished() {
    const rows = this.#rows.filter(({ phase }) => phase !== "finished");
    return this.#shelf("Your unfinished games", "ul.unfinished", rows, null);
  }

  finished() {
    const rows = this.#rows.filter(({ phase }) => phase === "finished");
    const shown = this.#all ? rows : rows.slice(0, FINISHED_AT_FIRST);
    const onclick = () => this.#attempt(async () => void (this.#all = !this.#all));
    const more =
      rows.length > FINISHED_AT_FIRST &&
      h("button.quiet", { onclick }, this.#all ? "Show fewer" : `Show all ${rows.length}`);
    return this.#shelf("Your finished games", "ul.finished", shown, more);
  }

  /** @type {(title: string, list: string, rows: GameRow[], more: Child) => Child} */
  #shelf(title, list, rows, more) {
    const items = rows.map((row) => this.#row(row));
    return (
      rows.length > 0 &&
      h("section.yours", { key: title }, h("h2.shelf", null, title), h(list, null, items), more)
    );
  }

  /** @param {GameRow} row */
  #row(row) {
    const game = this.#site.games.find(({ slug }) => slug === row.game);
    const title = row.title ?? "A saved game";
    const names = row.seats.filter((each, seat) => !each.open && !row.yours.includes(seat));
    const changed = game ? differences(game, row.rules) : [];
    const facts = [
      row.played && dateOf(row.played),
      game && !row.problem && rulesName(game, row.rules),
      ORIGINS[row.origin ?? ""],
    ];
    const body = [
      h("b", null, title),
      h(
        "small",
        null,
        h("em", null, statusOf(row)),
        names.length > 0 && ` · with ${listed(names.map(({ name }) => name))}`,
      ),
      h("small", { title: changed.join("\n") || null }, facts.filter(Boolean).join(" · ")),
      row.problem && h("small.error", null, sentence(row.problem)),
    ];
    return h(
      "li.panel",
      { key: row.id, "data-skin": row.game },
      row.problem ? h("div.about", null, body) : h("a.about", { href: `/t/${row.id}` }, body),
      row.phase === "finished" && !row.problem
        ? h("a.button.quiet", { href: `/t/${row.id}/review` }, icon("chart"), "Review")
        : h(
            "button.tool",
            { "aria-label": `Leave this game of ${title}`, onclick: () => this.#leave(row) },
            icon("close"),
          ),
    );
  }

  /** @param {GameRow} row */
  #leave(row) {
    this.#attempt(async () => {
      if (!confirm("Leave this game for good?")) return;
      // The server keeps a table at which other people sit, and one that it cannot open.
      const alone = row.seats.every(
        (each, seat) => each.bot || each.open || row.yours.includes(seat),
      );
      if (alone && !row.problem)
        await api(`/tables/${row.id}`, { method: "DELETE", table: row.id });
      keepToken(row.id, null);
      this.#rows = this.#rows.filter((other) => other !== row);
    });
  }
}

/** @param {number} seconds */
function dateOf(seconds) {
  const date = new Date(1000 * seconds);
  return (date.getFullYear() === new Date().getFullYear() ? DATE : YEAR).format(date);
}

/** @param {GameRow} row */
function statusOf({ result, seats, yours, phase, awaited, stopped, problem }) {
  if (result) {
    const alone = yours.length === 1 ? yours[0] : -1;
    const winners = result.winners.map((seat) => (seat === alone ? "You" : seats[seat].name));
    const everyone = seats.length > 1 && winners.length === seats.length;
    const who = everyone
      ? "Everyone"
      : listed(winners.sort((a, b) => +(b === "You") - +(a === "You")));
    return `${who || "Nobody"} won${alone < 0 ? "" : `, your score ${result.scores[alone]}`}`;
  }
  if (problem) return "Cannot be opened";
  if (stopped) return "Stopped before its end";
  if (phase === "finished") return "Finished, under rules that have since changed";
  if (phase === "waiting") return "Waiting for friends";
  return yours.some((seat) => awaited.includes(seat)) ? "Your turn" : "In play";
}
