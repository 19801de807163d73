/** Teaching a bot the game. */

import { h } from "/static/js/dom.js";
import { command, page } from "./actions.js";
import { menu, panel, progress } from "./parts.js";

const LENGTHS = [
  ["1", "1 minute"],
  ["5", "5 minutes"],
  ["20", "20 minutes"],
];
let minutes = "1";

export function train() {
  document.querySelector(".panel.train")?.scrollIntoView({ block: "nearest" });
  return command("/train", { minutes: Number(minutes) });
}

/** @param {Studio.State} state */
export function training({ runs, offered, hosted, game }) {
  const run = runs.train;
  const ready = hosted.filter(
    (bot) => /^(trained|guided)-v\d+$/.test(bot) && offered.includes(bot),
  );
  const about = ready.length
    ? [
        `You can choose ${ready.slice(0, 2).join(" or ")} under Bots, or `,
        h("a", { href: `/new/${game?.slug}`, target: "_blank" }, "seat them at a table"),
        ". The first plays at once, and the second also thinks ahead.",
      ]
    : run.status === "done"
      ? `The bot that learnt version ${run.version} cannot play this one. Train another.`
      : "A bot teaches itself the latest version. That helps most in games with bids or bluffs.";
  return panel(
    "train",
    "Train a bot",
    null,
    progress("train", run, "It begins once the game is compiled.", "Still learning."),
    h("p.muted.small", null, about),
    run.status !== "running" &&
      h(
        "div.controls",
        null,
        menu("For", minutes, LENGTHS, (chosen) => {
          minutes = chosen;
          page.draw();
        }),
        h("button.slim", { onclick: train }, ready.length ? "Train more" : "Train"),
      ),
  );
}
