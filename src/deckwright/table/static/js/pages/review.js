/** A finished game, face up: a replay with a scrubber, and where it turned. */

import { reasonOf, tableApi } from "../api.js";
import { icon } from "../art/icons.js";
import { openDialog } from "../dialog.js";
import { field, h, render } from "../dom.js";
import { skinOf } from "../skins/index.js";
import { hand } from "../skins/parts.js";
import { sheet } from "../skins/scores.js";
import { chart } from "../table/chart.js";
import { loadFrames } from "../table/frames.js";
import { inventory } from "../table/inventory.js";
import { costliestMoves, frameAt, turningPoint } from "../table/judgement.js";
import { announce, isBusyElsewhere } from "../table/keyboard.js";
import { ticker } from "../table/log.js";
import { withMotion } from "../table/motion.js";
import { offerPlayOn } from "../table/play-on.js";
import { showRules } from "../table/rules.js";
import { botTitle, percent, sentence } from "../words.js";
import { bar, dress, gameOf, tool } from "./shell.js";

const FRAME_TIME = 1100;
const NOTING_TIME = 300;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** @type {(root: HTMLElement, site: Site, id: string, signal: AbortSignal) => Promise<void>} */
export async function reviewPage(root, site, id, signal) {
  render(
    root,
    h("main.problem", null, h("p.muted.waiting", { role: "status" }, "Turning the cards face up…")),
  );
  /** @type {[Table, Frame[], {crew?: Crew, calls: Call[]}]} */
  const [table, frames, { crew, calls }] = await Promise.all([
    tableApi(id, ""),
    loadFrames(id),
    tableApi(id, "/calls"),
  ]);
  if (signal.aborted) return;
  const game = gameOf(site, table.game);
  const skin = skinOf(game);
  const last = frames.length - 1;
  /** @type {Review | null} */
  let review = null;
  let refusal = "";
  let done = 0;
  const moment = frameAt(frames, table.watch?.step ?? 0);
  // An example is seen from the seat whose choice it is about.
  const seat = table.yours?.[0] ?? (table.watch ? frames[moment].to_move : null) ?? 0;
  // Another page can point at a position, as #move=N.
  const pointed = /^#move=(\d+)$/.exec(location.hash)?.[1];
  let at = pointed ? frameAt(frames, Number(pointed)) : moment;
  let playing = 0;
  let noting = 0;

  /** A reload, or the way back from playing on, then comes to the same position. */
  function notePosition() {
    if (!signal.aborted) history.replaceState(null, "", `#move=${frames[at].number}`);
  }

  /** @param {number} frame */
  function show(frame) {
    const isNext = frame === at + 1 && frame <= last;
    at = Math.max(0, Math.min(last, frame));
    if (at === last) stop();
    // Safari refuses an address that changes as fast as a slider moves.
    clearTimeout(noting);
    noting = setTimeout(notePosition, NOTING_TIME);
    if (!isNext) return draw();
    withMotion(root, frames[at].events, draw);
    for (const { text } of frames[at].log) announce(text);
  }

  function stop() {
    clearInterval(playing);
    playing = 0;
  }

  /** @param {number} frame */
  function jump(frame) {
    stop();
    show(frame);
  }

  /** On a phone the list lies below the table that it refers to. @param {number} frame */
  function point(frame) {
    jump(frame);
    scrollTo(0, 0);
  }

  function showFindings() {
    root.querySelector(".side")?.scrollIntoView();
  }

  function togglePlaying() {
    if (playing) return jump(at);
    playing = setInterval(() => show(at + 1), FRAME_TIME);
    show(at === last ? 0 : at + 1);
  }

  /** The crew, with the plan that was in force at the position on show. */
  function crewNow() {
    const call = calls.findLast(({ number }) => number <= frames[at].number);
    return crew && { ...crew, following: call?.plan ?? crew.advised, caller: call?.seat ?? null };
  }

  function draw() {
    const sofar = frames.slice(0, at + 1);
    const mistake = review?.mistakes.find(({ number }) => number === frames[at].number);
    /** @type {Scene} */
    const scene = {
      game,
      table: {
        ...table,
        crew: crewNow(),
        to_act: frames[at].to_move,
        awaited: [frames[at].to_move ?? []].flat(),
        phase: at === last ? "finished" : "playing",
      },
      view: frames[at],
      seat,
      yours: table.yours?.length === 1,
      events: sofar.flatMap((frame) => frame.events),
      log: sofar.flatMap((frame) => frame.log),
      drafts: [],
      choices: [],
      hinted: mistake?.better ?? [],
      replaying: true,
      play() {},
      passTurn() {},
      inspect: () => openDialog("Cards in sight", () => inventory(scene)),
    };
    const planTitle = crew?.plans.find(({ name }) => name === crewNow()?.following)?.title;
    render(root, [
      bar(
        game.title,
        [`/t/${id}`, "Back to the score"],
        frames[last].sheet &&
          tool("Scores", "chart", () =>
            openDialog("Score sheet", () => sheet({ ...scene, view: frames[last] })),
          ),
        tool("Rules", "book", () => showRules(game, table.rules)),
      ),
      h(
        "main.table.review",
        null,
        table.watch && caption(table.watch.caption),
        h(
          "button.to-findings",
          { onclick: showFindings },
          icon("chart"),
          "See the chart and the costly plays",
          icon("next"),
        ),
        h("div.stage", null, skin.stage(scene)),
        h("div.commentary", null, ticker(scene.log)),
        h("section.dock", { "aria-label": "Replay" }, scrubber(), hand(scene)),
        h(
          "aside.side",
          { "aria-label": "Review", tabindex: 0 },
          h("p.outcome", null, frames[last].verdict),
          crew && h("p.plan-then", null, "The plan at this point: ", h("b", null, planTitle)),
          table.doubt && h("p.muted.small", null, sentence(table.doubt)),
          h("h2.eyebrow", null, "Chances of winning"),
          analysis(scene),
        ),
      ),
    ]);
  }

  /** What an example shows, and who plays in it. @param {string} text */
  function caption(text) {
    const players = table.seats.flatMap(({ name, bot }) =>
      bot ? [`${name}: ${botTitle(bot)}`] : [],
    );
    return h(
      "div.banners",
      null,
      h(
        "div.notice.example",
        { role: "note", "aria-label": "What to look at" },
        h("div", null, h("b", null, text), h("p.muted", null, players.join(" · "))),
        h(
          "button.quiet",
          { disabled: at === moment, onclick: () => jump(moment) },
          moment ? "Back to that moment" : "Back to the deal",
        ),
      ),
    );
  }

  function scrubber() {
    const place = at < last ? `Before play ${at + 1} of ${last}` : "The end";
    /** @param {Event} event */
    const oninput = (event) => jump(Number(field(event).value));
    return h(
      "div.scrubber",
      null,
      h(
        "button.tool",
        { "aria-label": "Previous play", onclick: () => jump(at - 1) },
        icon("back"),
      ),
      h(
        "button.tool.round",
        { "aria-label": playing ? "Pause" : "Play", onclick: togglePlaying },
        icon(playing ? "pause" : "play"),
      ),
      h("button.tool", { "aria-label": "Next play", onclick: () => jump(at + 1) }, icon("next")),
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: at,
        "aria-label": "Position in the game",
        "aria-valuetext": place,
        oninput,
      }),
      h("span.count", null, place),
      h(
        "button.quiet.play-on",
        { disabled: at === last, onclick: () => offerPlayOn(table, frames[at]) },
        icon("again"),
        "Play on from here",
      ),
    );
  }

  /** @param {Scene} scene */
  function analysis(scene) {
    if (refusal) return h("p.error", { role: "alert" }, refusal);
    if (!review)
      return h(
        "p.muted.waiting",
        { role: "status" },
        "Playing out every choice, many times over…",
        h("span", { "aria-hidden": "true" }, ` ${percent(done)}`),
      );
    const shown = { review, frames, scene, at, show: point };
    return [
      chart({ review, frames, table, at, show: jump }),
      h("h2.eyebrow", null, "The turning point"),
      turningPoint(shown),
      h(
        "h2.eyebrow",
        null,
        review.turning_point?.kind === "mistake" ? "Other costly moves" : "Costliest moves",
      ),
      review.judged_by === "score" &&
        h(
          "p.muted.small",
          null,
          `This game is played for the score, so each figure is the score to expect${game.lowest_wins ? ", and lower is better" : ""}.`,
          game.cooperative && ` ${frames[0].scoring}`,
        ),
      costliestMoves(shown),
      h(
        "p.muted.small",
        null,
        `Each figure rests on what that seat knew at the time, so they need not add up. They come from ${review.simulations.toLocaleString("en")} simulated endings a step.`,
        crew &&
          " Each play is judged by the plan that the crew was following then, and by the endings which that plan aims for.",
      ),
    ];
  }

  signal.addEventListener("abort", stop);
  addEventListener(
    "keydown",
    ({ key }) => key in ARROWS && !isBusyElsewhere() && jump(at + ARROWS[key]),
    { signal },
  );
  dress(`Review of ${game.title}`, game);
  draw();
  while (!review && !refusal && !signal.aborted) {
    try {
      ({ review, done } = await tableApi(id, "/review"));
    } catch (error) {
      refusal = reasonOf(error);
    }
    draw();
  }
}
