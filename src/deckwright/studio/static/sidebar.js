/** The proofreader's findings, people's ratings, and the list of versions. */

import { h } from "/static/js/dom.js";
import { command } from "./actions.js";
import { findingList, fold, panel, progress, timeOf } from "./parts.js";

const VERSIONS_IN_SIGHT = 6;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Studio.State} state */
export function checking({ runs: { check, obstacle }, build }) {
  const faults = check.findings.filter((each) => each.tone !== "note").length;
  const verdict = faults ? counted(faults, "finding") : "Nothing found";
  const compiling = {
    off: "Compiling is turned off, so bots are slow.",
    compiling: "Compiling, so that bots run faster. Nothing waits for it.",
    compiled: "Compiled, so bots run at full speed.",
    impossible: `It runs interpreted, so bots are slow${obstacle.reason ? `: ${obstacle.reason}` : ""}.`,
  }[build];
  return panel(
    "check",
    "Check",
    (check.status === "done" || faults > 0) &&
      h("span.verdict", { "data-state": faults ? "found" : "not-found" }, verdict),
    findingList(check.findings, "check"),
    progress("check", check, "Looking for stuck games, lost cards and leaks…"),
    h("p.build.muted.small", { "data-build": build }, compiling),
  );
}

/** @param {Studio.Rated["questions"][number]} asked */
function poll({ question, counts, replies }) {
  const said = Object.entries(counts).map(([answer, count]) => `${answer}: ${count}`);
  return [
    h("p.small", null, h("b", null, question), " ", said.join(" · ")),
    replies.map((reply) => h("blockquote", null, reply)),
  ];
}

/** @param {Studio.State} state */
export function ratings({ runs }) {
  const groups = (runs.ratings.groups ?? []).map((group) => {
    const rating = group.metrics.rating?.mean.toFixed(1);
    return h(
      "li.rated",
      null,
      h(
        "div.spread",
        null,
        h("b", null, `Version ${group.version}`),
        rating && h("span.stars", null, `★ ${rating} of 5`),
      ),
      h(
        "p.muted.small",
        null,
        `${counted(group.games, "game")} and ${counted(group.ratings, "rating")}, under ${group.label}`,
      ),
      group.questions.map(poll),
      group.comments.map(({ name, comment }) =>
        h("blockquote", null, comment, h("small", null, ` — ${name}`)),
      ),
    );
  });
  const none = "When a game ends, its players can rate it. What they say comes here, by version.";
  return panel(
    "ratings",
    "What people said",
    null,
    groups.length ? h("ul.stack", null, groups) : h("p.muted.small", null, none),
  );
}

/** @type {(state: Studio.State, game: Game) => Child} */
export function history({ versions, pinned, version: latest }, game) {
  const rows = versions.toReversed().map(({ number, saved, edit, failed }) => {
    const isPinned = number === pinned;
    return h(
      "li.version",
      { key: number, class: { latest: number === latest } },
      h(
        "div",
        null,
        h(
          "a",
          {
            href: `/new/${game.slug.replace(/\d+$/, `${number}`)}`,
            target: "_blank",
            title: "Play this version",
          },
          `Version ${number}`,
        ),
        h("small", null, ` ${timeOf(saved)}`),
        failed && h("small.failed", null, " Its games failed"),
        h("code.edit", { title: edit }, edit),
      ),
      h(
        "button.slim",
        {
          "aria-pressed": `${isPinned}`,
          "aria-label": `Pin version ${number}`,
          onclick: () => command("/pin", { version: isPinned ? null : number }),
        },
        isPinned ? "Pinned" : "Pin",
      ),
    );
  });
  const older = rows.slice(VERSIONS_IN_SIGHT);
  return panel(
    "history",
    "Versions",
    null,
    h(
      "p.muted.small",
      null,
      "Each save is compared with the last that worked, or with one that you pin.",
    ),
    h("ol.rows", null, rows.slice(0, VERSIONS_IN_SIGHT)),
    older.length > 0 && fold("older", `${older.length} older`, h("ol.rows", null, older)),
  );
}
