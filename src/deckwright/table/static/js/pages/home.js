/** The front page: the games, and your unfinished tables. */

import { api, reasonOf } from "../api.js";
import { icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { h, range, render } from "../dom.js";
import { FEATURES } from "../features.js";
import { keepToken, settings, tickets } from "../memory.js";
import { go } from "../navigation.js";
import { skinOf } from "../skins/index.js";
import { credit, presetOf, showRules } from "../table/rules.js";
import { hasPartners, listed } from "../words.js";
import { dress, filePicker, gameOf } from "./shell.js";

/** @type {(root: HTMLElement, site: Site) => Promise<void>} */
export async function homePage(root, site) {
  /** @type {Table[]} */
  let unfinished = [];
  let refusal = "";
  let busy = false;

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    if (busy) return;
    [busy, refusal] = [true, ""];
    await work().catch((error) => (refusal = reasonOf(error)));
    busy = false;
    draw();
  }

  /** @param {Game} game */
  const playNow = (game) =>
    attempt(async () => {
      const seats = range(game.seats).map((seat) =>
        seat ? { kind: "bot" } : { kind: "here", name: settings().name },
      );
      const { id, token } = await api("/tables", { body: { game: game.slug, seats } });
      keepToken(id, token);
      go(`/t/${id}`);
    });

  /** @param {File} file */
  const openRecord = (file) =>
    attempt(async () => go(`/t/${(await api("/records", { body: file })).id}/review`));

  /** @param {Table} table */
  const abandon = (table) =>
    attempt(async () => {
      if (!confirm("Leave this game for good?")) return;
      // The server keeps a table at which other people sit.
      const alone = table.seats.every(
        (occupant, seat) => occupant.bot || occupant.open || table.yours?.includes(seat),
      );
      if (alone) await api(`/tables/${table.id}`, { method: "DELETE", table: table.id });
      keepToken(table.id, null);
      unfinished = unfinished.filter((other) => other !== table);
    });

  /** @param {Game} game */
  const buttons = (game) => [
    h("button.primary", { onclick: () => playNow(game) }, "Play now"),
    FEATURES.map((feature) => feature.card?.(game, attempt)),
  ];

  function draw() {
    const featured = site.games.filter((game) => game.built_in && game.skin.script);
    const designed = site.games.filter((game) => !game.built_in);
    const classics = site.games.filter((game) => game.built_in && !featured.includes(game));
    /** @type {(title: string, games: Game[]) => Child} */
    const shelf = (title, games) =>
      games.length > 0 &&
      h(
        "section",
        { key: title },
        h("h2.shelf", null, title),
        h(
          "div.games",
          null,
          games.map((game) => gameCard(game, "h3", buttons(game))),
        ),
      );
    render(root, [
      h(
        "header.masthead",
        null,
        h("h1", null, h("img", { src: "/static/art/icon.svg", alt: "" }), lettering("Deckwright")),
        h("p", null, "New games for an ordinary deck. No sign-up: pick one and play."),
      ),
      h(
        "main.home",
        null,
        refusal && h("p.error.floating", { role: "alert" }, refusal),
        unfinished.length > 0 &&
          h(
            "section",
            { key: "yours" },
            h("h2.shelf", null, "Your unfinished games"),
            h(
              "ul.unfinished",
              null,
              unfinished.map((table) => tableRow(site, table, abandon)),
            ),
          ),
        shelf("Your own games", designed),
        h(
          "div.games.featured",
          null,
          featured.map((game) => gameCard(game, "h2", buttons(game))),
        ),
        shelf("Old favourites", classics),
      ),
      h("footer.colophon", null, filePicker("Open a record", ".json,application/json", openRecord)),
    ]);
  }

  dress("");
  draw();
  if (!tickets().length) return;
  const { tables } = await api("/my-tables", { body: { tokens: Object.fromEntries(tickets()) } });
  unfinished = tables.filter((/** @type {Table} */ table) => table.phase !== "finished");
  draw();
}

/** @type {(game: Game, heading: string, buttons: Child) => Child} */
function gameCard(game, heading, buttons) {
  const skin = skinOf(game);
  const counts = game.options.find(({ name }) => name === game.seat_option)?.values;
  const players = counts ? `${counts[0].value} to ${counts.at(-1)?.value}` : game.seats;
  const house = game.presets[0]?.name === "file" && presetOf(game, game.rules);
  return h(
    "article.game.panel",
    { key: game.slug, "data-skin": game.slug, "data-game": game.slug },
    h("div.poster", null, skin.poster(game)),
    h(
      "div.game-body",
      null,
      h(
        "p.eyebrow",
        null,
        `${players} players`,
        game.cooperative && " · Cooperative",
        hasPartners(game.sides) && " · Partners",
        house && ` · ${house.title}`,
      ),
      h(heading, null, lettering(game.title)),
      h("p.summary", null, game.summary),
      h(
        "div.buttons",
        null,
        buttons,
        h("a.button", { href: `/new/${game.slug}` }, "Set up a table"),
        h(
          "button.tool",
          {
            "aria-label": `Rules of ${game.title}`,
            title: "Rules",
            onclick: () => showRules(game, game.rules),
          },
          icon("book"),
        ),
      ),
      h("p.credit", null, credit(game)),
    ),
  );
}

/** @type {(site: Site, table: Table, abandon: (table: Table) => void) => Child} */
function tableRow(site, table, abandon) {
  const game = gameOf(site, table.game);
  const yours = table.yours ?? [];
  const others = table.seats
    .filter((occupant, seat) => !occupant.open && !yours.includes(seat))
    .map(({ name }) => name);
  const yourTurn = yours.includes(table.to_act ?? -1);
  const status =
    table.phase === "waiting" ? "Waiting for friends" : yourTurn ? "Your turn" : "In play";
  return h(
    "li.panel",
    { key: table.id, "data-skin": game.slug },
    h(
      "a",
      { href: `/t/${table.id}` },
      h("b", null, game.title),
      h("small", null, h("em", null, status), others.length > 0 && ` · with ${listed(others)}`),
    ),
    h(
      "button.tool",
      { "aria-label": `Leave this game of ${game.title}`, onclick: () => abandon(table) },
      icon("close"),
    ),
  );
}
