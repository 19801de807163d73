/** The front page: the games, and your own tables. */

import { api } from "../api.js";
import { icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { Attempts } from "../attempts.js";
import { h, range, render } from "../dom.js";
import { FEATURES } from "../features.js";
import { keepToken, settings } from "../memory.js";
import { go } from "../navigation.js";
import { loadSite, onReturn } from "../site.js";
import { useCardsOf } from "../own-cards.js";
import { skinOf } from "../skins/index.js";
import { credit, presetOf, showRules } from "../table/rules.js";
import { hasPartners } from "../words.js";
import { dress, filePicker, gameOf } from "./shell.js";
import { YourGames } from "./your-games.js";

/** @type {(root: HTMLElement, site: Site, signal: AbortSignal) => Promise<void>} */
export async function homePage(root, site, signal) {
  const attempts = new Attempts(draw);
  const attempt = attempts.run;
  const yours = new YourGames(site, attempt);

  /** @param {Game} game */
  const playNow = (game) =>
    attempt(async () => {
      const seats = range(gameOf(await loadSite(), game.slug).seats).map((seat) =>
        seat ? { kind: "bot" } : { kind: "here", name: settings().name },
      );
      const { id, token } = await api("/tables", { body: { game: game.slug, seats } });
      keepToken(id, token);
      go(`/t/${id}`);
    });

  /** @param {File} file */
  const openRecord = (file) =>
    attempt(async () => go(`/t/${(await api("/records", { body: file })).id}/review`));

  /** @param {Game} game */
  const buttons = (game) => [
    h("button.primary", { onclick: () => playNow(game) }, "Play now"),
    FEATURES.map((feature) => feature.card?.(game, attempt)),
  ];

  function draw() {
    const featured = site.games.filter((game) => game.built_in && game.skin.script);
    const designed = site.games.filter((game) => !game.built_in && !game.superseded);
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
        attempts.error("p.error.floating"),
        yours.unfinished(),
        yours.finished(),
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
  onReturn(() => Promise.all([loadSite(), yours.load()]).then(draw), signal);
  await yours.load();
  draw();
}

/** @type {(game: Game, heading: string, buttons: Child) => Child} */
function gameCard(game, heading, buttons) {
  useCardsOf(game);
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
            onclick: () => showRules(game, game.rules),
          },
          icon("book"),
          "Rules",
        ),
      ),
      h("p.credit", null, credit(game)),
    ),
  );
}
