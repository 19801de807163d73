/** The studio's page. It draws the state that the studio sends, leading with the last save. */

import { reasonOf } from "/static/js/api.js";
import { icon } from "/static/js/art/icons.js";
import { lettering } from "/static/js/art/lettering.js";
import { closeDialog, openDialog } from "/static/js/dialog.js";
import { byId, h, render } from "/static/js/dom.js";
import { listed } from "/static/js/words.js";
import { address, command, invite, page, play, request } from "./actions.js";
import { alarmBar, alarmOf } from "./alarm.js";
import { cardWorths } from "./cards.js";
import { results } from "./figures.js";
import { code, fault, fold, menu, panel, progress, timeOf } from "./parts.js";
import { diagnosis, varying } from "./questions.js";
import { checking, history, ratings } from "./sidebar.js";
import { training } from "./training.js";

const RECONNECT_TIME = 1500;
const HEADING_HEIGHT = 90;
const NATURES = new Map([
  ["greedy", " (quick)"],
  ["search:100", " (thinks ahead)"],
]);

/** @type {Studio.State | undefined} */
let state;
let trouble = "";
let isScrolled = false;

function follow() {
  const socket = new WebSocket(`ws://${location.host}${address("/socket")}`);
  socket.onmessage = ({ data }) => {
    [state, trouble] = [JSON.parse(data), ""];
    draw();
  };
  socket.onclose = async () => {
    trouble = await request("/state").then(() => "", reasonOf);
    draw();
    setTimeout(follow, RECONNECT_TIME);
  };
}

function draw() {
  const warning = trouble || page.refusal;
  render(byId("page"), [
    warning && h("p.error.floating", { role: "alert" }, warning),
    state && [masthead(state), body(state), isScrolled && alarmBar(state)],
  ]);
  const mark = state && alarmOf(state) ? "Error · " : state?.version ? `v${state.version} · ` : "";
  document.title = `${mark}${state?.game?.title ?? state?.file ?? "Deckwright"} · Studio`;
}

/** @param {Studio.State} state */
function masthead(state) {
  const { game, file, path, version, versions, reading, shared_url } = state;
  const error = alarmOf(state);
  const saved = version && `Version ${version}, saved ${timeOf(versions[version - 1].saved)}`;
  const status = trouble
    ? "Not watching"
    : reading
      ? "Reading your save…"
      : (error?.words ?? saved);
  return h(
    "header.top",
    null,
    h(
      "div.name",
      null,
      h("p.eyebrow", null, "Deckwright studio"),
      h("h1", null, lettering(game?.title ?? file)),
      h(
        "p.status",
        {
          role: "status",
          "data-state": trouble ? "error" : reading ? "reading" : error ? "error" : "ready",
        },
        h("code", { title: path }, file),
        status,
      ),
    ),
    game &&
      h(
        "div.actions",
        null,
        h("button.primary", { onclick: () => play(game) }, icon("play"), `Play version ${version}`),
        game.seats > 1 &&
          h(
            "button",
            { onclick: () => (shared_url ? invite(game) : askToInvite()) },
            icon("people"),
            "Invite friends",
          ),
        h("a.button", { href: `/new/${game.slug}`, target: "_blank" }, "Set up a table"),
      ),
  );
}

function askToInvite() {
  const onclick = () => {
    closeDialog();
    if (state?.game) invite(state.game);
  };
  openDialog("Invite friends", () => [
    h(
      "p",
      null,
      "This opens the table to your network until the studio stops. Anyone there can play your game and read its rules, and the traffic is not encrypted.",
    ),
    h("p.muted", null, "Your code, its errors and this page stay on this computer."),
    h("button.primary", { onclick }, "Open the table to my network"),
  ]);
}

/** @param {Studio.State} state */
function body(state) {
  const { game, error, version, runs } = state;
  const hasFindings =
    runs.check.findings.some((each) => each.tone !== "note") || runs.check.status === "failed";
  const still = version
    ? `Version ${version} is still playable, and is what you see below.`
    : "Mend it and save again.";
  return h(
    "main.studio",
    { "data-version": version },
    error &&
      h(
        "section.panel.broken",
        { key: "error", role: "alert" },
        h("h2", null, icon("warning"), " This save cannot be played"),
        fault(error),
        h("p.muted", null, still),
      ),
    game && [
      h(
        "div.column",
        { key: "main" },
        hasFindings && checking(state),
        lastSave(state),
        cardWorths(state, game),
        varying(state, game),
        diagnosis(state),
      ),
      h(
        "div.column",
        { key: "side" },
        !hasFindings && checking(state),
        history(state, game),
        training(state),
        ratings(state),
      ),
    ],
  );
}

/** @param {Studio.State} state */
function invitation({ built_in, path, file }) {
  const [before, place, after] = built_in
    ? ["To change this built-in game, copy ", path, " and open the studio on your copy."]
    : ["Change a rule in ", file, " and save. What that did will appear here."];
  return h("p.invitation", null, before, h("code", null, place), after);
}

/** @param {Studio.State} state */
function lastSave(state) {
  const { runs, version, pinned, changes, bots, wanted_bots, offered, error } = state;
  const { playtest } = runs;
  const { baseline, passed_over = [] } = playtest;
  const since =
    baseline === pinned || passed_over.length
      ? `What has changed since version ${baseline}`
      : `What ${error ? `version ${version}` : "your last save"} changed`;
  const edits = changes.map(({ file, lines, cut, folded }) => {
    const shown = lines.length > 0 && [
      code(lines, `What changed in ${file}`),
      cut > 0 && h("p.muted.small", null, `And ${cut} more lines.`),
    ];
    if (folded) return fold(file, `The lines of ${file}`, shown);
    const place = h("p.place", null, `${file}, version ${baseline} → ${version}`);
    return h("div.edited", { key: file }, place, shown);
  });
  return panel(
    "playtest",
    baseline ? since : `How version ${version} plays`,
    [
      playtest.status === "cancelled" &&
        h("button.slim", { onclick: () => command("/playtest", { bots }) }, "Run again"),
      menu(
        "Bots",
        bots,
        offered.map((bot) => [bot, bot + (NATURES.get(bot) ?? "")]),
        (bots) => command("/playtest", { bots }),
      ),
    ],
    baseline ? edits : !passed_over.length && invitation(state),
    wanted_bots !== bots &&
      h("p.outdated", null, `The ${wanted_bots} bot cannot play this version, so ${bots} does.`),
    passed_over.length > 0 && passedOver(passed_over),
    progress("playtest", playtest, "Dealing the first games…"),
    results("playtest", playtest),
  );
}

/** @param {NonNullable<Studio.Run["passed_over"]>} failed */
function passedOver(failed) {
  const numbers = listed(failed.map(({ version }) => `${version}`).toReversed());
  const summary =
    failed.length > 1
      ? `Versions ${numbers} are left out, since their games failed`
      : `Version ${numbers} is left out, since its games failed`;
  return fold("passed", summary, fault(failed[0].fault));
}

addEventListener("scroll", () => {
  if (isScrolled === scrollY > HEADING_HEIGHT) return;
  isScrolled = !isScrolled;
  draw();
});
page.draw = draw;
follow();
