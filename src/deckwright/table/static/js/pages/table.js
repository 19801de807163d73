/** A live table, from the lobby to the final score. */

import { closeDialog, openDialog, refreshDialog } from "../dialog.js";
import { byId, h, render } from "../dom.js";
import { FEATURES } from "../features.js";
import { loadSite } from "../site.js";
import { skinOf } from "../skins/index.js";
import { Afterwards } from "../table/afterwards.js";
import { DealPause } from "../table/deal-pause.js";
import { Tips, dock, promptOf } from "../table/dock.js";
import { choiceSaid, stillChoosing, yoursToAct } from "../table/choosing.js";
import { HandOver, awaitsHandOver, otherChoosers, showsOnePlayer } from "../table/hand-over.js";
import { inventory } from "../table/inventory.js";
import { announce, isBusyElsewhere, keepFocus } from "../table/keyboard.js";
import { logList, ticker } from "../table/log.js";
import { duration, withMotion } from "../table/motion.js";
import { People } from "../table/people.js";
import { showPreferences } from "../table/preferences.js";
import { showRules } from "../table/rules.js";
import { takeOfferedSeat } from "../table/seat-links.js";
import { Session } from "../table/session.js";
import { isYourTurn } from "../table/turn-alerts.js";
import { dealResult, sheet } from "../skins/scores.js";
import { sentence } from "../words.js";
import { bar, dress, gameOf, showProblem, tool } from "./shell.js";

/** @type {(root: HTMLElement, site: Site, id: string, signal: AbortSignal) => Promise<void>} */
export async function tablePage(root, site, id, signal) {
  await takeOfferedSeat(root, id);
  if (!signal.aborted) showTable(root, site, id, signal);
}

/** @type {(root: HTMLElement, site: Site, id: string, signal: AbortSignal) => void} */
function showTable(root, site, id, signal) {
  const session = new Session(id, changed, signal);
  const people = new People(session, site, draw);
  const afterwards = new Afterwards(session, draw);
  const handOver = new HandOver(draw, signal);
  const tips = new Tips();
  const pause = new DealPause(draw);
  const parts = FEATURES.flatMap(
    (each) => each.table?.({ session, site, redraw: draw, signal }) ?? [],
  );
  for (const part of parts) session.listeners.push((message) => part.received?.(message));
  // The last play stays on show for a moment before the score replaces it.
  let lingering = false;
  let spoken = "";
  let wasOffline = false;
  let wantsHandHidden = false;

  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && !isBusyElsewhere() && session.takeBack(0),
    { signal },
  );

  ignoreSecondClicks(root);

  /** @param {"news" | "draft" | "other"} change */
  function changed(change) {
    const { state, view } = session;
    if (session.problem) return showProblem(root, session.problem);
    if (!state) return;
    // The server may have been restarted with an edited game.
    if (wasOffline && session.online) loadSite().then(draw, () => {});
    wasOffline = !session.online;
    if (state.you.seat === null) wantsHandHidden = false;
    if (mustHideHand(state)) return hideHand();
    const skin = skinOf(gameOf(site, state.table.game));
    if (change === "draft" && skin.hurries && view?.legal_moves.length === 1)
      return session.play(view.legal_moves);
    if (change === "news") {
      for (const { text } of view?.log ?? []) announce(text);
      if (state.table.phase === "finished" && !view?.finale) linger();
    }
    // The cards of a new deal have nowhere to fly to while the last one's result is on show.
    const dealtAgain = view?.events.some(({ kind }) => kind === "gather");
    if (change === "other" || dealtAgain) draw();
    else withMotion(root, change === "news" ? (view?.events ?? []) : [], draw);
    if (change === "draft" && skin.suggests) session.askHint();
  }

  /** On a shared device a hand goes when another's turn comes, or all may look at a result. @param {State} state */
  function mustHideHand(state) {
    if (!showsOnePlayer(state)) return false;
    return wantsHandHidden || awaitsHandOver(session) || pause.due(session) !== null;
  }

  /** Nothing of the last player's stays: not on the page, in a dialog, or for a screen reader. */
  function hideHand() {
    session.look(null);
    closeDialog();
    byId("announcer").replaceChildren();
    draw();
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
    if (!state || signal.aborted || session.problem) return;
    const { table } = state;
    const game = gameOf(site, table.game);
    const skin = skinOf(game);
    const hidden = mustHideHand(state);
    const scene = hidden ? null : sceneOf(session, game, parts);
    dress(isYourTurn(state) ? `Your turn · ${game.title}` : game.title, game);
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
        scene || hidden ? "main.table" : "main.waiting",
        {
          "data-phase": table.phase,
          "data-number": state.number,
          "data-pending": session.pending !== null,
        },
        !session.online &&
          h("p.error.floating", { role: "status" }, "Reconnecting… Your game is safe."),
        scene
          ? playArea(state, scene, skin)
          : hidden
            ? awaitsHandOver(session) && !pause.due(session) && handOver.draw(session, state)
            : people.lobby(state, game, skin),
      ),
    ]);
    refreshDialog();
    handOver.drawn();
    if (scene?.view.deal && !pause.due(session)) session.reach(scene.view.deal.number);
    keepFocus();
    if (awaitsHandOver(session) && !pause.due(session))
      speak(`${table.seats[yoursToAct(state)[0]].name} is next.`);
    else if (scene)
      speak(
        session.notice ||
          (table.phase === "finished"
            ? scene.view.verdict
            : scene.chosen && !scene.drafts.length && !scene.asking
              ? `${choiceSaid(scene, scene.chosen)} ${stillChoosing(scene)}`
              : scene.choices.length
                ? `Your turn. ${promptOf(session, scene)}`
                : ""),
      );
  }

  /** @type {(state: State, scene: Scene, skin: Skin) => Child} */
  function playArea(state, scene, skin) {
    const ended = state.table.phase === "finished" && !lingering;
    const deal = pause.due(session);
    const foot = ended
      ? afterwards.draw(
          state,
          scene.game,
          parts.map((part) => part.afterwards?.(state, scene.game)),
        )
      : deal
        ? pause.dock(deal)
        : awaitsHandOver(session)
          ? handOver.draw(session, state)
          : dock(
              session,
              scene,
              skin,
              showsOnePlayer(state)
                ? (scene.chosen || !scene.choices.length) && hideButton()
                : otherChoosers(session),
            );
    const banners = parts.map((part) => part.banner?.(state, scene)).filter(Boolean);
    const stopped = ended && state.table.stopped;
    const comment = parts.map((part) => part.commentary?.(state, scene)).find(Boolean);
    return [
      banners.length > 0 && h("div.banners", null, banners),
      h(
        "div.stage",
        null,
        stopped
          ? h("p.outcome", { role: "status" }, sentence(stopped))
          : ended
            ? skin.ending(scene)
            : deal
              ? dealResult(scene, deal)
              : skin.stage(scene),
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

  function hideButton() {
    const onclick = () => {
      wantsHandHidden = true;
      hideHand();
    };
    return h("button.quiet", { key: "hide", onclick }, "Hide my cards");
  }

  /** @param {string} text */
  function speak(text) {
    if (text && text !== spoken) announce(text);
    spoken = text;
  }
}

/** @type {(session: Session, game: Game, parts: TablePart[]) => Scene | null} */
function sceneOf(session, game, parts) {
  const { state, number } = session;
  if (!state || !session.view) return null;
  // One who has chosen may choose again.
  const view = { ...session.view, ...session.view.chosen?.instead };
  const { seat, seats } = state.you;
  const mayMove =
    seat !== null && state.table.phase === "playing" && !state.table.seats[seat].standing_in;
  /** @type {(steps: string[] | null, send: () => void) => void} */
  const ask = (steps, send) => {
    // An answer that comes after the game has moved on is to another question.
    const sendInTime = () => void (session.number === number && send());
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
    chosen: state.view?.chosen,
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
  return parts.reduce((each, part) => part.adjust?.(each) ?? each, scene);
}

/** By the second click of a pair, another button or page may lie under the pointer. @param {HTMLElement} root */
function ignoreSecondClicks(root) {
  let beganHere = false;
  /** @param {MouseEvent} event */
  const check = (event) => {
    beganHere ||= event.detail < 2;
    if (event.detail < 2 || !(event.target instanceof Element)) return;
    // A run of clicks through the last moves must not carry on into Rematch, and skip the ending.
    const guarded = event.detail === 2 ? ".dock:not(.finale) .actions" : ".afterwards .actions";
    if (!event.target.closest(guarded) && (beganHere || event.detail > 2)) return;
    event.stopPropagation();
    event.preventDefault();
  };
  root.addEventListener("click", check, { capture: true });
}
