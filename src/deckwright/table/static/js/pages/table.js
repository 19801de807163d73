/** A live table, from the lobby to the final score. */

import { openDialog, refreshDialog } from "../dialog.js";
import { h, render } from "../dom.js";
import { FEATURES } from "../features.js";
import { skinOf } from "../skins/index.js";
import { Afterwards } from "../table/afterwards.js";
import { DealPause } from "../table/deal-pause.js";
import { Tips, dock, promptOf } from "../table/dock.js";
import { inventory } from "../table/inventory.js";
import { announce, isBusyElsewhere, keepFocus } from "../table/keyboard.js";
import { logList, ticker } from "../table/log.js";
import { duration, withMotion } from "../table/motion.js";
import { People, handOver } from "../table/people.js";
import { showPreferences } from "../table/preferences.js";
import { showRules } from "../table/rules.js";
import { Session } from "../table/session.js";
import { dealResult, sheet } from "../skins/scores.js";
import { bar, dress, gameOf, showProblem, tool } from "./shell.js";

/** @type {(root: HTMLElement, site: Site, id: string, signal: AbortSignal) => void} */
export function tablePage(root, site, id, signal) {
  const session = new Session(id, changed, signal);
  const people = new People(session, site, draw);
  const afterwards = new Afterwards(id, draw);
  const tips = new Tips();
  const pause = new DealPause(draw);
  const parts = FEATURES.flatMap(
    (each) => each.table?.({ session, site, redraw: draw, signal }) ?? [],
  );
  session.listeners = parts.map((part) => (message) => part.received?.(message));
  // The last play stays on show for a moment before the score replaces it.
  let lingering = false;
  let spoken = "";

  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && !isBusyElsewhere() && session.takeBack(0),
    { signal },
  );

  root.addEventListener("click", ignoreSecondClick, { capture: true });

  /** @param {"news" | "draft" | "other"} change */
  function changed(change) {
    const { state, view } = session;
    if (session.problem) return showProblem(root, session.problem);
    if (!state) return;
    const skin = skinOf(gameOf(site, state.table.game));
    if (change === "draft" && skin.hurries && view?.legal_moves.length === 1)
      return session.play(view.legal_moves);
    if (change === "news") {
      for (const { text } of view?.log ?? []) announce(text);
      if (state.table.phase === "finished" && !state.table.finale) linger();
    }
    if (mustHideHand(state)) session.send({ type: "look", seat: null });
    // The cards of a new deal have nowhere to fly to while the last one's result is on show.
    const dealtAgain = view?.events.some(({ kind }) => kind === "gather");
    if (change === "other" || dealtAgain) draw();
    else withMotion(root, change === "news" ? (view?.events ?? []) : [], draw);
    if (change === "draft" && skin.suggests) session.askHint();
  }

  function linger() {
    lingering = duration() > 0;
    setTimeout(() => {
      lingering = false;
      draw();
    }, 3 * duration());
  }

  function draw() {
    const { state } = session;
    if (!state || signal.aborted) return;
    const { table } = state;
    const game = gameOf(site, table.game);
    const skin = skinOf(game);
    const scene = sceneOf(session, game, parts);
    dress(scene?.choices.length ? `Your turn · ${game.title}` : game.title, game);
    render(root, [
      bar(
        game.title,
        ["/", "All games"],
        scene &&
          tool("Log", "list", () => openDialog("What has happened", () => logList(session.log))),
        scene?.view.sheet &&
          tool("Scores", "chart", () =>
            openDialog("Score sheet", () => {
              const now = sceneOf(session, game, parts);
              return now && sheet(now);
            }),
          ),
        tool("Rules", "book", () => showRules(game, table.rules)),
        scene &&
          tool("Players", "people", () =>
            openDialog("Players", () => session.state && people.dialog(session.state)),
          ),
        parts.map((part) => part.tools?.(state)),
        tool("Settings", "sliders", () => showPreferences(session, parts, draw)),
      ),
      h(
        scene ? "main.table" : "main.waiting",
        {
          "data-phase": table.phase,
          "data-number": state.number,
          "data-pending": session.pending !== null,
        },
        !session.online &&
          h("p.error.floating", { role: "status" }, "Reconnecting… Your game is safe."),
        scene ? playArea(state, scene, skin) : people.lobby(state, game, skin),
      ),
    ]);
    refreshDialog();
    keepFocus();
    if (scene)
      speak(
        session.notice ||
          (table.phase === "finished"
            ? scene.view.verdict
            : scene.choices.length
              ? `Your turn. ${promptOf(session, scene)}`
              : ""),
      );
  }

  /** @type {(state: State, scene: Scene, skin: Skin) => Child} */
  function playArea(state, scene, skin) {
    const ended = state.table.phase === "finished" && !lingering;
    const look = () => session.send({ type: "look", seat: state.table.to_act });
    const deal = pause.due(scene, state.you.seats);
    const foot = ended
      ? afterwards.draw(
          state,
          scene.game,
          parts.map((part) => part.afterwards?.(state, scene.game)),
        )
      : deal
        ? pause.dock(deal)
        : awaitsHandOver(state)
          ? handOver(state, look)
          : dock(session, scene, skin);
    const banners = parts.map((part) => part.banner?.(state, scene)).filter(Boolean);
    const comment = parts.map((part) => part.commentary?.(state, scene)).find(Boolean);
    return [
      banners.length > 0 && h("div.banners", null, banners),
      h(
        "div.stage",
        null,
        ended ? skin.ending(scene) : deal ? dealResult(scene, deal) : skin.stage(scene),
      ),
      (comment || (state.table.phase === "playing" && !deal)) &&
        h("div.commentary", null, comment || (tips.draw(scene, skin, draw) ?? ticker(session.log))),
      foot,
      h(
        "aside.side",
        { "aria-label": "Log" },
        h("h2.eyebrow", null, state.you.seats.length ? "The game so far" : "You are watching"),
        logList(session.log),
      ),
    ];
  }

  /** @param {string} text */
  function speak(text) {
    if (text && text !== spoken) announce(text);
    spoken = text;
  }
}

/** Whether the seat to move shares this device, and is not the one on show. @param {State} state */
function awaitsHandOver({ table, you }) {
  const seat = table.to_act ?? -1;
  return (
    table.phase === "playing" &&
    you.seats.includes(seat) &&
    seat !== you.seat &&
    !table.seats[seat].standing_in
  );
}

/** @param {State} state */
function mustHideHand(state) {
  return state.you.seat !== null && awaitsHandOver(state);
}

/** @type {(session: Session, game: Game, parts: TablePart[]) => Scene | null} */
function sceneOf(session, game, parts) {
  const { state, view } = session;
  if (!state || !view) return null;
  const { seat, seats } = state.you;
  const mayMove =
    seat !== null && state.table.phase === "playing" && !state.table.seats[seat].standing_in;
  /** @type {(steps: string[] | null, send: () => void) => void} */
  const ask = (steps, send) => {
    // An answer that comes after the game has moved on is to another question.
    const sendInTime = () => void (session.state?.number === state.number && send());
    if (!parts.some((part) => part.beforeMove?.(scene, steps, sendInTime))) send();
  };
  /** @type {Scene} */
  const scene = {
    game,
    table: state.table,
    view,
    seat,
    yours: seats.length === 1,
    events: session.events,
    log: session.log,
    drafts: session.drafts,
    choices: mayMove ? view.choices : [],
    hinted: session.hint,
    replaying: false,
    play: (...steps) => ask(steps, () => session.play(steps)),
    passTurn: () => ask(null, () => session.passTurn()),
    inspect: () =>
      openDialog("Cards in sight", () => {
        const now = sceneOf(session, game, parts);
        return now && inventory(now);
      }),
  };
  return scene;
}

/** By the second click of a pair, another button may lie under the pointer. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (!(event.target instanceof Element)) return;
  // A run of clicks through the last moves must not carry on into Rematch, and skip the ending.
  const guarded = event.detail === 2 ? ".dock:not(.finale) .actions" : ".afterwards .actions";
  if (event.detail < 2 || !event.target.closest(guarded)) return;
  event.stopPropagation();
  event.preventDefault();
}
