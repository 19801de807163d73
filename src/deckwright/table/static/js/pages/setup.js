/** Setting up a table: who sits where, who starts, and the rules. */

import { api } from "../api.js";
import { lettering } from "../art/lettering.js";
import { Attempts } from "../attempts.js";
import { field, h, render } from "../dom.js";
import { FEATURES } from "../features.js";
import { changeSettings, keepToken, settings } from "../memory.js";
import { go } from "../navigation.js";
import { loadSite, onReturn } from "../site.js";
import { avatar, colourOf } from "../skins/parts.js";
import { showRules } from "../table/rules.js";
import { botTitle, hasPartners, listed } from "../words.js";
import { RulesForm } from "./rules-form.js";
import { bar, dress, gameOf, tool } from "./shell.js";

/** @typedef {{player: string, name: string}} Wish */

// Sets a bot apart from the kinds of person, since a strategy may be called "friend".
const BOT = "bot:";
const LEVELS = new Map([
  ["random", " (beginner)"],
  ["greedy", " (casual)"],
  ["search", " (strong)"],
]);

/** @type {(root: HTMLElement, site: Site, slug: string, signal: AbortSignal) => void} */
export function setupPage(root, site, slug, signal) {
  const game = gameOf(site, slug);
  const attempts = new Attempts(draw);
  const form = new RulesForm(game, game.rules, changed);
  /** @type {Wish[]} */
  const wishes = [{ player: "here", name: settings().name }];
  let first = "0";

  function changed() {
    attempts.forget();
    draw();
  }

  /** An edit to the game may have changed its options, so the form begins again. */
  async function checkGame() {
    const now = (await loadSite()).games.find((each) => each.slug === slug);
    if (JSON.stringify(now) !== JSON.stringify(game)) go(location.pathname);
  }

  function seated() {
    while (wishes.length < form.seats) wishes.push({ player: `${BOT}search`, name: "" });
    for (const wish of wishes) {
      const isBot = wish.player.startsWith(BOT);
      if (isBot && !form.bots.includes(wish.player.slice(BOT.length))) wish.player = `${BOT}search`;
    }
    return wishes.slice(0, form.seats);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const seats = seated().map(({ player, name }) =>
      player.startsWith(BOT)
        ? { kind: "bot", bot: player.slice(BOT.length) }
        : { kind: player, name: player === "here" ? name : "" },
    );
    attempts.run(async () => {
      const { id, token } = await api("/tables", {
        body: { game: slug, rules: form.rules, seats, first: first ? Number(first) : null },
      });
      keepToken(id, token);
      if (wishes[0].player === "here") changeSettings({ name: wishes[0].name.trim() });
      go(`/t/${id}`);
    });
  }

  function draw() {
    if (Number(first) >= form.seats) first = "0";
    const starters = seated().map(({ player, name }, seat) => {
      const label =
        player === "here"
          ? name.trim() || (seat ? "Same device" : "Me")
          : player === "friend"
            ? "A friend"
            : botTitle(player.slice(BOT.length));
      return [String(seat), `Seat ${seat + 1}: ${label}`];
    });
    // The seats are turned so that the one who starts is first, and sides follow the turned order.
    const sides = form.sides.map(
      (_, seat) => form.sides[(seat + form.seats - Number(first)) % form.seats],
    );
    const teams = [...new Set(sides)].map((side) =>
      listed([...sides.keys()].filter((seat) => sides[seat] === side).map((seat) => `${seat + 1}`)),
    );
    const invites = seated().some(({ player }) => player === "friend");
    const hasOptions = game.options.some(({ name }) => name !== game.seat_option);
    render(root, [
      bar(
        game.title,
        ["/", "All games"],
        tool("Rules", "book", () => showRules(game, form.rules)),
      ),
      h(
        "main.setup",
        null,
        h(
          "form",
          { onsubmit, class: { single: !hasOptions } },
          h(
            "section.panel.stack",
            { key: "seats" },
            h("h2", null, lettering("Players")),
            form.players(),
            h(
              "ol.seat-wishes",
              null,
              seated().map((wish, seat) => seatRow(wish, seat, sides, form.bots, changed)),
            ),
            hasPartners(sides) &&
              h("p.muted.small", null, `Seats ${teams.join(" play against ")}.`),
            h(
              "label.field",
              null,
              game.who_starts,
              select([...starters, ["", "Draw lots"]], first, (value) => {
                first = value;
                changed();
              }),
            ),
          ),
          hasOptions &&
            h(
              "section.panel.stack",
              { key: "rules" },
              h("div.spread", null, h("h2", null, lettering("Rules")), form.file()),
              FEATURES.map((feature) => feature.setup?.(game, form)),
              form.presets(),
              h(
                "details",
                { open: !game.presets.length },
                h("summary", null, "Change single rules"),
                form.options(),
              ),
              form.summary(),
            ),
          h(
            "div.submit",
            null,
            attempts.error() || form.error(),
            h("button.primary", null, invites ? "Invite friends" : "Deal the cards"),
          ),
        ),
      ),
    ]);
  }

  onReturn(checkGame, signal);
  dress(`Set up ${game.title}`, game);
  draw();
}

/** @type {(wish: Wish, seat: number, sides: number[], bots: string[], redraw: () => void) => Child} */
function seatRow(wish, seat, sides, bots, redraw) {
  const people = seat
    ? [
        ["friend", "A friend, by link"],
        ["here", "Same device"],
      ]
    : [["here", "Me"]];
  /** @param {string} player */
  const choose = (player) => {
    wish.player = player;
    redraw();
  };
  /** @param {Event} event */
  const oninput = (event) => {
    wish.name = field(event).value;
    redraw();
  };
  const name = {
    value: wish.name,
    maxlength: 24,
    placeholder: seat ? "Name" : "Your name",
    "aria-label": `Name for seat ${seat + 1}`,
    oninput,
  };
  return h(
    "li",
    { key: seat },
    avatar({ name: String(seat + 1), bot: null, standing_in: false }, colourOf({ sides }, seat)),
    select(
      [...people, ...bots.map((bot) => [BOT + bot, botTitle(bot) + (LEVELS.get(bot) ?? "")])],
      wish.player,
      choose,
      `Seat ${seat + 1}`,
    ),
    wish.player === "here" && h("input", name),
  );
}

/** @type {(choices: string[][], chosen: string, choose: (value: string) => void, label?: string) => Child} */
function select(choices, chosen, choose, label) {
  /** @param {Event} event */
  const onchange = (event) => choose(field(event).value);
  return h(
    "select",
    { "aria-label": label, onchange },
    choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}
